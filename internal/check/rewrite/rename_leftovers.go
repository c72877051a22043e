package rewrite

import (
	"fmt"
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const maxLeftoversListed = 20

// leftovers collects at most one note for each place.
type leftovers struct {
	notes []string
	noted map[string]bool
}

func (l *leftovers) add(place, note string) {
	if !l.noted[place] {
		l.noted[place] = true
		l.notes = append(l.notes, place+" "+note)
	}
}

// listLeftovers names what the plan leaves behind: the edges that it loses without having touched
// them, as when it renames one end of a range, and the lines that still hold the old name.
func (r *renaming) listLeftovers(lost []graph.Edge) {
	found := &leftovers{noted: map[string]bool{}}
	for _, edge := range lost {
		if isImplied(edge) {
			found.add(r.moved(edge.From.Document.Path),
				fmt.Sprintf("depends on %s by their places alone, which this changes", r.moved(edge.To.Document.Path)))
			continue
		}
		line, _ := edge.Document.Position(edge.Span.Start)
		found.add(fmt.Sprintf("%s:%d", r.moved(edge.Document.Path), line),
			fmt.Sprintf("will no longer lead to what is now %s", namedEnd(edge).ID()))
	}
	if r.node != nil && !strings.EqualFold(r.node.Local, r.newID) {
		if r.node.Global {
			r.findOldName(r.node.Local, found)
		}
		for _, place := range r.Citing(r.node) {
			found.add(place, "still says "+r.node.Local)
		}
	}
	if strings.Contains(r.from, "/") {
		r.findOldName(r.from, found)
	}
	if r.node != nil && r.from != "" {
		r.findOldName(path.Base(r.from), found)
		r.findNamedFiles(found)
	}
	if more := len(found.notes) - maxLeftoversListed; more > 0 {
		found.notes = append(found.notes[:maxLeftoversListed], "and "+display.Count(more, "more place"))
	}
	r.plan.ToCheck = append(r.plan.ToCheck, found.notes...)
}

// findOldName finds a name where it is no sure reference: in code, or where it names several things.
func (r *renaming) findOldName(old string, found *leftovers) {
	for _, document := range r.Graph.Documents() {
		if !strings.Contains(source.Fold(document.Text).Text, source.Fold(old).Text) {
			continue
		}
		for i, line := range strings.Split(r.plan.textOf(document), "\n") {
			if _, holds := facts.FindWord(line, old); holds {
				found.add(fmt.Sprintf("%s:%d", r.moved(document.Path), i+1), "still says "+old)
			}
		}
	}
}

// findNamedFiles finds the files that stay beside a renamed one, and have its old ID in their names.
func (r *renaming) findNamedFiles(found *leftovers) {
	for _, document := range r.Graph.Documents() {
		stays := r.moved(document.Path) == document.Path && path.Dir(document.Path) == path.Dir(r.from)
		isSameKind := document.Root().Kind == r.node.Kind
		if _, named := facts.FindWord(path.Base(document.Path), r.node.Local); named && stays && !isSameKind {
			found.add(document.Path, "is still named after "+r.node.Local)
		}
	}
}
