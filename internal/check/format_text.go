package check

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
)

// A painter returns text in a colour, given as the parameters of a terminal's escape code.
type painter func(colour, text string) string

const (
	bold  = "1"
	faint = "2"
	green = "32"
)

var severityColours = map[graph.Severity]string{isError: "1;31", isWarning: "1;33", isNote: "1;36"}

// WriteText writes the report as a compiler does: each fault with its line, a caret and advice.
func (r *Report) WriteText(out *bytes.Buffer) {
	r.writeText(out, func(_, text string) string { return text })
}

// WriteColouredText is WriteText for a terminal.
func (r *Report) WriteColouredText(out *bytes.Buffer) {
	r.writeText(out, func(colour, text string) string { return "\x1b[" + colour + "m" + text + "\x1b[0m" })
}

func (r *Report) writeText(out *bytes.Buffer, paint painter) {
	for _, f := range r.Diagnostics {
		colour := severityColours[f.Severity]
		place := display.Inert(fmt.Sprintf("%s:%d:%d", f.Path, f.Line, f.Column))
		fmt.Fprintf(out, "%s: %s: %s %s\n",
			paint(bold, place), paint(colour, string(f.Severity)), display.Inert(f.Message), paint(faint, "["+f.Code+"]"))
		if strings.TrimSpace(f.Source) != "" {
			before, fault, _ := f.Quote()
			number := fmt.Sprintf("%5d", f.Line)
			indent := strings.Repeat(" ", display.Width(display.Inert(before)))
			carets := strings.Repeat("^", max(1, display.Width(display.Inert(fault))))
			fmt.Fprintf(out, "%s %s\n", paint(faint, number+" |"), display.Inert(f.Source))
			fmt.Fprintf(out, "%s %s%s\n", paint(faint, strings.Repeat(" ", len(number))+" |"), indent, paint(colour, carets))
		}
		if f.Suggestion != "" {
			fmt.Fprintf(out, "    %s\n", paint(green, display.Inert(f.Suggestion)))
		}
		out.WriteByte('\n')
	}
	r.writeSummary(out)
}

func (r *Report) writeSummary(out *bytes.Buffer) {
	fmt.Fprintf(out, "%s: %s, %s",
		display.Count(r.Documents, "document"), display.Count(r.Errors, "error"), display.Count(r.Warnings, "warning"))
	if r.Notes > 0 {
		out.WriteString(", " + display.Count(r.Notes, "note"))
	}
	for _, part := range []struct {
		count  int
		format string
	}{
		{r.Suppressed, "; %d suppressed"},
		{r.Baselined, "; %d in the baseline"},
		{r.Omitted, "\n%d not listed; --show info lists all."},
		{r.Fixable, "\n%d can be fixed with --fix."},
		{r.Outdated, "\n%d in the baseline no longer found; --write-baseline drops them."},
	} {
		if part.count > 0 {
			fmt.Fprintf(out, part.format, part.count)
		}
	}
	out.WriteByte('\n')
}
