package service

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

var decisionCategories = []string{"architecture", "product", "technical", "trade-off"}

// Decision is a recorded decision.
type Decision struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Status   string   `json:"status"`
	Path     string   `json:"path"`
	Category string   `json:"category,omitempty"`
	Affects  []string `json:"affects"`
}

// DecisionRequest records a decision.
type DecisionRequest struct {
	Title     string   `json:"title" arg:"required"`
	Reasoning string   `json:"reasoning" arg:"required" flag:"reasoning text" help:"Why, in Markdown."`
	Category  string   `json:"category" arg:"required" enum:"architecture,product,technical,trade-off" flag:"category"`
	Affects   []string `json:"affects" flag:"affects nodes" help:"IDs of stories, tasks or specs."`
}

// DecisionResult is a decision that was just recorded.
type DecisionResult struct {
	Decision
	Written
}

// DecisionList is a list of decisions.
type DecisionList struct {
	Decisions []Decision `json:"decisions"`
}

// LogDecision writes one decision, which joins the bundles of what it affects.
func (s *Service) LogDecision(ctx context.Context, request DecisionRequest) (*DecisionResult, error) {
	if err := cmp.Or(cleanLines(&request.Title, &request.Category), cleanTexts(&request.Reasoning)); err != nil {
		return nil, err
	}
	categories := strings.Join(decisionCategories, ", ")
	if request.Title == "" || request.Reasoning == "" || request.Category == "" {
		return nil, fail(Invalid, "a decision needs a title, its reasoning and a category (%s)", categories)
	}
	i := slices.IndexFunc(decisionCategories, func(known string) bool { return work.SameWords(known, request.Category) })
	if i < 0 {
		return nil, fail(Invalid, "unknown category %q; use one of: %s", request.Category, categories)
	}
	request.Category = decisionCategories[i]
	return writeWork(ctx, s, func(c *change) (func(*workState) *DecisionResult, error) {
		node, err := c.fileDecision(request)
		return func(after *workState) *DecisionResult {
			c.findWritten(after, node) // for its warning
			return &DecisionResult{Decision: describeDecision(node.ID(), node)}
		}, err
	})
}

func (c *change) fileDecision(request DecisionRequest) (*graph.Node, error) {
	affected, err := c.resolveAll("affect", request.Affects)
	if err != nil {
		return nil, err
	}
	for _, node := range affected {
		if !node.Kind.IsWork() {
			continue
		}
		if err := c.stopped(node); err != nil {
			return nil, err
		}
	}
	place := edit.Place(c.graph, edit.Wanted{Kind: graph.KindDecision, Folder: c.config.WorkDir})
	item, err := c.newItem(place, request.Title, "accepted")
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(
		item.Set("date", c.team.now.Format(time.DateOnly)),
		item.Set("category", request.Category),
		item.AddList("affects", edit.Cite(c.graph, affected...)),
		item.SetDescription(request.Reasoning),
	); err != nil {
		return nil, refusal(err)
	}
	return item.Node(), c.tx.create(item.Node().Document.Path, item.Text())
}

// Decisions returns every decision that has a file, in the order of their names.
func (s *Service) Decisions(ctx context.Context, _ Empty) (*DecisionList, error) {
	v, err := s.viewEvenIfEmpty(ctx)
	if err != nil {
		return nil, err
	}
	return &DecisionList{Decisions: v.describeDecisions(s.workOf(v).Decisions())}, nil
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
	decision := Decision{
		ID: id, Title: node.Title, Status: edit.Field(node, "status"), Path: node.Document.Path,
		Category: edit.Field(node, "category"), Affects: []string{},
	}
	for _, field := range node.Fields {
		if field.Name == "affects" {
			decision.Affects = append(decision.Affects, field.Value)
		}
	}
	return decision
}
