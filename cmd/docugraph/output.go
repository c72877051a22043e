package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/ordered"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// formats maps each format that a command has, other than json, to the function that writes it.
type formats map[string]func(out *bytes.Buffer)

// chosenFormat returns the format asked for, in lower case.
func (a *app) chosenFormat() string { return cmp.Or(strings.ToLower(a.format), "text") }

// requireFormat refuses a format that is neither json nor one of those named.
func (a *app) requireFormat(names ...string) error {
	if format := a.chosenFormat(); format == "json" || slices.Contains(names, format) {
		return nil
	}
	return usageError("unknown format %q; this command has %s and json", a.format, strings.Join(names, ", "))
}

// print writes a result in the format asked for: data as JSON, or by one of the writers.
func (a *app) print(data any, writers formats) error {
	if err := a.requireFormat(slices.Sorted(maps.Keys(writers))...); err != nil {
		return err
	}
	var out bytes.Buffer
	if write := writers[a.chosenFormat()]; write != nil {
		write(&out)
	} else if err := ordered.Write(&out, data, "  "); err != nil {
		return err
	}
	// Documents are other people's text, and a pipe often ends at a terminal or in a log, which must not obey it.
	printable := display.Printable
	if a.wantsJSON() || a.chosenFormat() == "sarif" {
		printable = display.PrintableJSON
	}
	a.printed = true
	_, err := io.WriteString(a.stdout, printable(out.String()))
	return err
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// isColoured reports whether results may be written in colour.
func (a *app) isColoured() bool {
	if os.Getenv("NO_COLOR") != "" {
		return false
	}
	if forced := os.Getenv("CLICOLOR_FORCE"); forced != "" && forced != "0" {
		return true
	}
	// The old Windows console prints escape codes as text. Newer terminals there say what they are.
	oldConsole := runtime.GOOS == "windows" && os.Getenv("WT_SESSION")+os.Getenv("TERM")+os.Getenv("TERM_PROGRAM") == ""
	return isTerminal(a.stdout) && os.Getenv("TERM") != "dumb" && !oldConsole
}

// table writes rows aligned under a header on a terminal, and as bare tab-separated lines in a pipe.
func (a *app) table(out *bytes.Buffer, header []string, rows [][]string) {
	lines := lists.Map(rows, func(row []string) []string { return lists.Map(row, oneLine) })
	if isTerminal(a.stdout) && len(lines) > 0 {
		writeAligned(out, append([][]string{header}, lines...))
		return
	}
	for _, cells := range lines {
		fmt.Fprintln(out, strings.Join(cells, "\t"))
	}
}

func oneLine(text string) string { return display.Printable(strings.Join(strings.Fields(text), " ")) }

// writeAligned pads by columns on the screen. text/tabwriter counts characters, of which those of
// Chinese, Japanese and Korean take two columns.
func writeAligned(out *bytes.Buffer, rows [][]string) {
	const gap = 2
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], display.Width(cell))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-display.Width(cell)+gap))
		}
		fmt.Fprintln(out, strings.TrimRight(line.String(), " "))
	}
}

// note tells the user something that is not the result.
func (a *app) note(format string, arguments ...any) {
	_, _ = fmt.Fprintln(a.stderr, display.Printable(fmt.Sprintf(format, arguments...)))
}

func (a *app) noteWarnings(written workflow.Written) {
	for _, warning := range written.Warnings {
		a.note("warning: %s", warning)
	}
}

// asText returns a printer for a result that has no format but text and json.
func asText[Result any](a *app, write func(*bytes.Buffer, Result)) func(Result) error {
	return func(result Result) error {
		return a.print(result, formats{"text": func(out *bytes.Buffer) { write(out, result) }})
	}
}

// orFail makes a printer take an operation's two results, and return its error if there is one.
func orFail[Result any](show func(Result) error) func(Result, error) error {
	return func(result Result, err error) error {
		if err != nil {
			return err
		}
		return show(result)
	}
}
