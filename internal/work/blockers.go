package work

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// The sections of a blocker's file.
const (
	AttemptingSection = "Attempting"
	FailingSection    = "Failing"
	DecisionSection   = "Decision needed"
	AnswerSection     = "Answer"
)

// A Blocker is a question that stops an item until a person answers it.
type Blocker struct {
	Node *graph.Node // its file
	ID   string
	Item *graph.Node // nil when that is gone
	Open bool

	Summary, Attempting, Failing, DecisionNeeded, Answer string
	RaisedBy, RaisedAt                                   string
}

// Blockers returns every blocker, answered ones included, in the order of their IDs.
func (p *Project) Blockers() []Blocker { return p.blockers() }

func (p *Project) listBlockers() []Blocker {
	var found []Blocker
	for _, document := range p.graph.Documents() {
		node := document.Root()
		if node.Kind.IsWork() || !strings.EqualFold(edit.Field(node, "type"), "blocker") {
			continue
		}
		blocker := Blocker{
			Node: node, ID: node.ID(), Open: !Finished(node.Status), Summary: node.Title,
			Attempting: edit.SectionText(node, AttemptingSection), Failing: edit.SectionText(node, FailingSection),
			DecisionNeeded: edit.SectionText(node, DecisionSection), Answer: edit.SectionText(node, AnswerSection),
			RaisedBy: edit.Field(node, "raised_by"), RaisedAt: edit.Field(node, "raised_at"),
		}
		if item, err := p.graph.Resolve(edit.Field(node, "related")); err == nil {
			blocker.Item = p.Item(item)
		} else {
			blocker.Item = p.raisedOn(blocker.ID, edit.Field(node, "related"))
		}
		found = append(found, blocker)
	}
	slices.SortStableFunc(found, func(a, b Blocker) int { return name.Compare(a.ID, b.ID) })
	return found
}

// raisedOn finds a blocker's item by its history, once a namesake that came or went has changed its address.
func (p *Project) raisedOn(id, address string) *graph.Node {
	raises := func(e Event) bool { return e.Action == Raised && e.Subject == id }
	for _, item := range p.Items() {
		if strings.HasPrefix(address, item.Document.Path) && slices.ContainsFunc(p.History(item), raises) {
			return item
		}
	}
	return nil
}
