package service

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/work"
)

var decisionCategories = []string{"architecture", "product", "technical", "trade-off"}

// LogDecision writes one decision, which joins the bundles of what it affects.
func (s *Service) LogDecision(request DecisionRequest) (*DecisionResult, error) {
	if err := cmp.Or(cleanLines(&request.Title), cleanTexts(&request.Reasoning)); err != nil {
		return nil, err
	}
	category := slices.IndexFunc(decisionCategories, func(known string) bool { return letters(known) == letters(request.Category) })
	switch {
	case request.Title == "" || request.Reasoning == "":
		return nil, fail(Invalid, "a decision needs a title and its reasoning")
	case category < 0:
		return nil, fail(Invalid, "unknown category %q; use one of: %s", request.Category, strings.Join(decisionCategories, ", "))
	}
	var result DecisionResult
	written, err := s.write(func(tx *transaction) error {
		c := tx.change()
		affected, err := c.resolveAll("affect", request.Affects)
		if err != nil {
			return err
		}
		for _, node := range affected {
			if node.Kind.IsWork() && c.stopped(node) != nil {
				return c.stopped(node)
			}
		}
		place := edit.Place(c.graph, edit.Wanted{Kind: graph.KindDecision, Folder: c.config.WorkDir})
		item, err := place.Create(edit.Draft{Number: tx.reserve(place.Sequence, place.Least), Title: request.Title, Status: "accepted", Date: c.team.now}, c.words)
		if err != nil {
			return refusal(err)
		}
		if err := cmp.Or(item.Set("date", c.team.now.Format(time.DateOnly)), item.Set("category", decisionCategories[category]),
			item.SetList("affects", c.citations(affected...)), item.SetDescription(request.Reasoning)); err != nil {
			return refusal(err)
		}
		result.Decision = describeDecision(item.Node().ID(), item.Node())
		return tx.create(item.Node().Document.Path, item.Text())
	})
	if err != nil {
		return nil, err
	}
	result.Written = written
	return &result, nil
}

// citations returns how a file that is not work names nodes. There a bare number would be read as a
// requirement's, so story 2.1 goes by its path.
func (c *change) citations(nodes ...*graph.Node) []string {
	names := c.addresses(nodes)
	for i, node := range nodes {
		if names[i] != node.Local || !name.IsDigit(node.Local[0]) {
			continue
		}
		if names[i] = node.Document.Path; node.Parent != nil {
			names[i] += "#" + cmp.Or(node.Anchor, node.Local)
		}
	}
	return names
}

// Decisions returns every decision that has a file, in the order of their names.
func (s *Service) Decisions() (*DecisionList, error) {
	v, err := s.viewEvenIfEmpty()
	if err != nil {
		return nil, err
	}
	return &DecisionList{Decisions: v.describeDecisions(v.decisions())}, nil
}

func (v *view) decisions() []*graph.Node {
	var found []*graph.Node
	for _, document := range v.graph.Documents() {
		// A folder of decisions also holds templates and notes, which have neither a number nor a date.
		if root := document.Root(); root.Kind == graph.KindDecision && len(root.Keys) > 0 && !document.Archived {
			found = append(found, root)
		}
	}
	slices.SortStableFunc(found, func(a, b *graph.Node) int { return work.CompareNames(a.Document.Path, b.Document.Path) })
	return found
}

func (v *view) describeDecisions(nodes []*graph.Node) []Decision {
	described := make([]Decision, len(nodes))
	for i, node := range nodes {
		described[i] = describeDecision(v.graph.Address(node), node)
	}
	return described
}

// describeDecision gives the status as written: "accepted" says more of a decision than DONE.
func describeDecision(id string, node *graph.Node) Decision {
	decision := Decision{ID: id, Title: node.Title, Status: edit.Field(node, "status"), Path: node.Document.Path, Category: edit.Field(node, "category"), Affects: []string{}}
	for _, field := range node.Fields {
		if field.Name == "affects" {
			decision.Affects = append(decision.Affects, field.Value)
		}
	}
	return decision
}
