package check

import (
	"errors"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

func unknownAlways(p *Project, report reporter) { p.reportAlways(report, false) }

func ambiguousAlways(p *Project, report reporter) { p.reportAlways(report, true) }

// reportAlways reports the entries of always that name several things, or those that name nothing.
func (p *Project) reportAlways(report reporter, several bool) {
	for _, carried := range p.Always {
		_, err := p.Graph.Resolve(carried)
		if ambiguous := (*graph.AmbiguousError)(nil); err == nil || errors.As(err, &ambiguous) != several {
			continue
		}
		key := max(strings.Index("\n"+p.Settings.Text, "\nalways"), 0)
		at := findWord(p.Settings.Text[key:], carried)
		for at.Start > 0 && p.Settings.Text[key+at.Start-1] == '/' { // the end of a longer path
			key += at.End
			at = findWord(p.Settings.Text[key:], carried)
		}
		problem := "names nothing"
		if several {
			problem = "names several things"
		}
		report(p.Settings, graph.Span{Start: key + at.Start, End: key + at.End}, isError,
			"always lists "+carried+", which "+problem+", so no bundle carries it", strings.Join(strings.Fields(err.Error()), " "))
	}
}
