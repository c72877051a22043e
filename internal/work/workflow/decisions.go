package workflow

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

var decisionCategories = []string{"architecture", "product", "technical", "trade-off"}

// DecisionRequest records a decision.
type DecisionRequest struct {
	Title     string   `json:"title" arg:"required"`
	Reasoning string   `json:"reasoning" arg:"required" flag:"reasoning text" usage:"Why, in Markdown."`
	Category  string   `json:"category" arg:"required" enum:"architecture,product,technical,trade-off" flag:"category"`
	Affects   []string `json:"affects" flag:"affects nodes" help:"IDs of stories, tasks or specs."`
}

// DecisionResult is a decision that was just recorded.
type DecisionResult struct {
	work.Decision
	Written
}

// LogDecision writes one decision, which joins the bundles of what it affects.
func (w Workflow) LogDecision(ctx context.Context, request DecisionRequest) (*DecisionResult, error) {
	if err := cmp.Or(cleanLines(&request.Title, &request.Category), cleanTexts(&request.Reasoning)); err != nil {
		return nil, err
	}
	categories := strings.Join(decisionCategories, ", ")
	if request.Title == "" || request.Reasoning == "" || request.Category == "" {
		return nil, fault.Errorf(fault.Invalid, "a decision needs a title, its reasoning and a category (%s)", categories)
	}
	i := slices.IndexFunc(decisionCategories, func(known string) bool { return work.SameWords(known, request.Category) })
	if i < 0 {
		return nil, fault.Errorf(fault.Invalid, "unknown category %q; use one of: %s", request.Category, categories)
	}
	request.Category = decisionCategories[i]
	return writeWork(ctx, w.session, func(tx *Transaction) (func(*work.Model) *DecisionResult, error) {
		node, err := tx.writeDecision(request)
		return func(after *work.Model) *DecisionResult {
			tx.findWritten(after, node) // for its warning
			return &DecisionResult{Decision: work.DescribeDecision(node.ID(), node)}
		}, err
	})
}

func (tx *Transaction) writeDecision(request DecisionRequest) (*graph.Node, error) {
	affected, err := tx.resolveAll("affect", request.Affects)
	if err != nil {
		return nil, err
	}
	for _, node := range affected {
		if !node.Kind.IsWork() {
			continue
		}
		if err := tx.RefuseIfStopped(node); err != nil {
			return nil, err
		}
	}
	place := edit.Place(tx.Graph, edit.Wanted{Kind: graph.KindDecision, Folder: tx.Config.WorkDir})
	item, err := tx.newItem(place, request.Title, "accepted")
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(
		item.Set("date", tx.Now.Format(time.DateOnly)),
		item.Set("category", request.Category),
		item.AddList("affects", edit.Cite(tx.Graph, affected...)),
		item.SetDescription(request.Reasoning),
	); err != nil {
		return nil, fault.Wrap(fault.Refused, err)
	}
	return item.Node(), tx.createFile(item.Node().Document.Path, item.Text())
}
