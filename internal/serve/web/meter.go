package web

import (
	"fmt"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service/query"
)

// A band is a stretch of a meter, in hundredths of its length.
type band struct {
	Tone, Title  string
	Start, Width float64
}

// A meter is a bar of bands laid end to end. It is SVG, since the page's policy allows no inline style.
type meter []band

func (m meter) plus(part, whole int, tone, title string) meter {
	if part <= 0 || whole <= 0 {
		return m
	}
	start := 0.0
	if len(m) > 0 {
		start = m[len(m)-1].Start + m[len(m)-1].Width
	}
	return append(m, band{tone, title, start, 100 * float64(part) / float64(whole)})
}

// meterOf returns a meter of one band.
func meterOf(part, whole int, tone any) meter { return meter{}.plus(part, whole, fmt.Sprint(tone), "") }

func progressMeter(p query.Progress) meter {
	return meterOf(p.Done, p.Total, graph.StatusDone).
		plus(p.Active, p.Total, string(graph.StatusInProgress), "").
		plus(p.Blocked, p.Total, string(graph.StatusBlocked), "")
}
