package check

import (
	"bytes"
	"fmt"
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/docugraph/docugraph/graph"
)

// Inert returns text from a document as one line that neither a terminal nor a CI runner acts on.
// Each character is replaced by one, so columns hold.
func Inert(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
	// Runners obey "::command" at the start of a line, and "##[command]" or "##vso[command]" anywhere.
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, ":", "\uFFFD", 1)
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "##[", "#\uFFFD["), "##vso[", "#\uFFFDvso[")
}

// cells returns how many columns a terminal gives to text.
func cells(text string) int {
	total := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}

// A palette colours text when it is true.
type palette bool

const (
	bold  = "1"
	faint = "2"
	green = "32"
)

var severityColours = map[graph.Severity]string{isError: "1;31", isWarning: "1;33", isNote: "1;36"}

func (p palette) paint(colour, text string) string {
	if !p {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// WriteText writes the report as a compiler does: each fault with its line, a caret and advice.
func (r *Report) WriteText(out *bytes.Buffer, coloured bool) {
	p := palette(coloured)
	for _, f := range r.Diagnostics {
		colour := severityColours[f.Severity]
		fmt.Fprintf(out, "%s: %s: %s %s\n", p.paint(bold, Inert(fmt.Sprintf("%s:%d:%d", f.Path, f.Line, f.Column))),
			p.paint(colour, string(f.Severity)), Inert(f.Message), p.paint(faint, "["+f.Code+"]"))
		if strings.TrimSpace(f.Source) != "" {
			number := fmt.Sprintf("%5d", f.Line)
			before, fault := Inert(f.Source[:f.marked.Start]), Inert(f.Source[f.marked.Start:f.marked.End])
			fmt.Fprintf(out, "%s %s\n%s %s%s\n", p.paint(faint, number+" |"), Inert(f.Source),
				p.paint(faint, strings.Repeat(" ", len(number))+" |"), strings.Repeat(" ", cells(before)), p.paint(colour, strings.Repeat("^", max(1, cells(fault)))))
		}
		if f.Suggestion != "" {
			fmt.Fprintf(out, "    %s\n", p.paint(green, Inert(f.Suggestion)))
		}
		out.WriteByte('\n')
	}
	r.writeSummary(out)
}

// Count puts a number before a noun whose plural takes an s.
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

func (r *Report) writeSummary(out *bytes.Buffer) {
	fmt.Fprintf(out, "%s: %s, %s", Count(r.Documents, "document"), Count(r.Errors, "error"), Count(r.Warnings, "warning"))
	if r.Notes > 0 {
		out.WriteString(", " + Count(r.Notes, "note"))
	}
	for _, part := range []struct {
		count  int
		format string
	}{
		{r.Suppressed, "; %d suppressed"},
		{r.Baselined, "; %d in the baseline"},
		{r.Omitted, "\n%d not listed; --show info lists all."},
		{r.Fixable, "\n%d can be mended with --fix."},
		{r.Outdated, "\n%d in the baseline no longer found; --write-baseline drops them."},
	} {
		if part.count > 0 {
			fmt.Fprintf(out, part.format, part.count)
		}
	}
	out.WriteByte('\n')
}

// WriteGitHub writes the report as workflow commands, which GitHub shows beside the lines. It shows
// only the first few, so errors come first.
func (r *Report) WriteGitHub(out *bytes.Buffer) {
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, level := range []struct {
		severity graph.Severity
		command  string
	}{{isError, "error"}, {isWarning, "warning"}, {isNote, "notice"}} {
		for _, f := range r.Diagnostics {
			if f.Severity != level.severity {
				continue
			}
			fmt.Fprintf(out, "::%s file=%s,line=%d,", level.command, property.Replace(Inert(path.Join(r.Folder, f.Path))), f.Line)
			if f.EndLine == f.Line {
				fmt.Fprintf(out, "col=%d,endColumn=%d,", f.Column, max(f.Column, f.EndColumn-1))
			}
			fmt.Fprintf(out, "title=%s::%s", f.Code, data.Replace(Inert(f.Message)))
			if f.Suggestion != "" {
				out.WriteString("%0A" + data.Replace(Inert(f.Suggestion)))
			}
			out.WriteByte('\n')
		}
	}
	r.writeSummary(out)
}
