package check

import (
	"errors"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

func unknownAlways(p *Project, report reporter) {
	reportAlways[*graph.UnknownError](p, report, "nothing")
}

func ambiguousAlways(p *Project, report reporter) {
	reportAlways[*graph.AmbiguousError](p, report, "several things")
}

// reportAlways reports the entries of the setting always that fail to resolve in one way.
func reportAlways[Failure error](p *Project, report reporter, names string) {
	for _, entry := range p.Always {
		_, err := p.Graph.Resolve(entry)
		if _, failed := errors.AsType[Failure](err); failed {
			report(p.Settings, entrySpan(p.Settings.Text, entry), isError,
				fmt.Sprintf("always lists %s, which names %s, so no bundle includes it", entry, names),
				strings.Join(strings.Fields(err.Error()), " "))
		}
	}
}

// entrySpan returns where the settings list an entry of always, or else the start of that key.
func entrySpan(settings, entry string) graph.Span {
	key := max(strings.Index("\n"+settings, "\nalways"), 0)
	for from := key; ; {
		at, found := facts.FindWord(settings[from:], entry)
		if !found {
			return graph.Span{Start: key, End: key}
		}
		at = graph.Span{Start: from + at.Start, End: from + at.End}
		if !strings.HasSuffix(settings[:at.Start], "/") { // else it is the end of a longer path
			return at
		}
		from = at.End
	}
}
