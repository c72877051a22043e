package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"golang.org/x/term"
)

// formats maps each format that a command has, other than json, to what writes it.
type formats map[string]func(out *bytes.Buffer)

// print writes a result in the format asked for: data as JSON, or by one of the writers. The
// default is "text".
func (a *app) print(data any, writers formats) error {
	var out bytes.Buffer
	format := strings.ToLower(a.format)
	if format == "" {
		format = "text"
	}
	switch write := writers[format]; {
	case write != nil:
		write(&out)
	case format == "json":
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(data); err != nil {
			return err
		}
	default:
		return fmt.Errorf("unknown format %q; this command has %s and json", a.format, strings.Join(slices.Sorted(maps.Keys(writers)), ", "))
	}
	// Documents are other people's text. A pipe gets their exact bytes; a terminal must not obey them.
	text := out.String()
	if isTerminal(a.stdout) {
		text = printable(text)
	}
	_, err := io.WriteString(a.stdout, text)
	return err
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// printable replaces the control characters that a terminal would act on.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// table writes rows aligned under a header on a terminal, and as bare tab-separated lines in a pipe.
func (a *app) table(out *bytes.Buffer, header []string, rows [][]string) {
	var to io.Writer = out
	if isTerminal(a.stdout) && len(rows) > 0 {
		aligned := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		defer func() { _ = aligned.Flush() }() // into a buffer, which cannot fail
		to, rows = aligned, append([][]string{header}, rows...)
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = printable(strings.Join(strings.Fields(cell), " "))
		}
		_, _ = fmt.Fprintln(to, strings.Join(cells, "\t"))
	}
}

// note tells the user something that is not the result.
func (a *app) note(format string, arguments ...any) {
	_, _ = fmt.Fprintln(a.stderr, printable(fmt.Sprintf(format, arguments...)))
}
