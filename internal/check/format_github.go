package check

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
)

var githubCommands = map[graph.Severity]string{isError: "error", isWarning: "warning", isNote: "notice"}

// WriteGitHub writes the report as workflow commands, which GitHub shows beside the lines. It shows
// only the first few, so errors come first.
func (r *Report) WriteGitHub(out *bytes.Buffer) {
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, f := range mostSevereFirst(r.Diagnostics) {
		file := property.Replace(display.Inert(path.Join(r.Folder, f.Path)))
		fmt.Fprintf(out, "::%s file=%s,line=%d,", githubCommands[f.Severity], file, f.Line)
		if f.EndLine == f.Line {
			fmt.Fprintf(out, "col=%d,endColumn=%d,", f.Column, max(f.Column, f.EndColumn-1))
		}
		fmt.Fprintf(out, "title=%s::%s", f.Code, data.Replace(display.Inert(f.Message)))
		if f.Suggestion != "" {
			out.WriteString("%0A" + data.Replace(display.Inert(f.Suggestion)))
		}
		out.WriteByte('\n')
	}
	r.writeSummary(out)
}
