package extract

import (
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// takesCriteria reports a place among the criteria that is not yet inside one.
func takesCriteria(holder *graph.Node, role graph.Role) bool {
	return role == graph.RoleCriteria && holder.Kind != graph.KindCriterion
}

// isCriterion reports a list item among the criteria, other than a label or a nested bullet.
func (r *itemReader) isCriterion(holder *graph.Node, index int, role graph.Role) bool {
	item := &r.markdown.Blocks[index]
	if item.Kind != markdown.Item || !takesCriteria(holder, role) {
		return false
	}
	if announced, _ := r.announcement(index); announced.sense != vocab.None {
		return false
	}
	return isBoxed(item) || item.Number != "" || item.Within < 0
}

// countCriterion counts one more criterion of the holder's item, and returns its position there.
func (r *itemReader) countCriterion(holder *graph.Node) int {
	owner := r.owner(holder)
	r.criteria[owner]++
	return r.criteria[owner]
}

// makeCriterion names a criterion that has no ID: 5.2 under "Requirement 5", else by a "#4" that
// leads it, else by its position.
func (r *itemReader) makeCriterion(node *graph.Node, item *markdown.Block) {
	node.Kind = graph.KindCriterion
	node.Title = r.itemTitle(item, item.Text)
	position := r.countCriterion(node.Parent)
	if number := r.numberInRequirement(node.Parent, item); number != "" {
		node.Local = number
		node.Rank = facts.RankItem
		r.AddKeys(node, "REQ-"+number)
	} else if rest, ok := strings.CutPrefix(r.Document.Slice(item.Text), "#"); ok && numberLength(rest) > 0 {
		node.Local = "AC-" + leadingNumber(rest)
	} else {
		node.Local = "AC-" + strconv.Itoa(position)
	}
}

// numberInRequirement returns "5.2" for an item under "Requirement 5" that is numbered 5.2 or 2.
func (r *itemReader) numberInRequirement(holder *graph.Node, item *markdown.Block) string {
	for holder.Parent != nil && holder.Local == "" {
		holder = holder.Parent
	}
	requirement, ok := strings.CutPrefix(holder.Local, "REQ-")
	if !ok {
		return ""
	}
	if own := leadingNumber(r.Document.Slice(item.Text)); strings.HasPrefix(own, requirement+".") {
		return own
	}
	if item.Number != "" {
		return requirement + "." + item.Number
	}
	return ""
}

var scenarioWords = []string{"scenario", "scenario outline", "escenario"}

// scenarios adds a criterion for each Gherkin scenario in a block, and reports whether it found any.
// Together they span the block, with its fences.
func (r *itemReader) scenarios(holder *graph.Node, block *markdown.Block) bool {
	var last *graph.Node
	offset := block.Text.Start
	for line := range strings.Lines(r.Document.Slice(block.Text)) {
		word, title, _ := strings.Cut(strings.Trim(line, " \t\n*"), ":")
		if slices.Contains(scenarioWords, vocab.Normalize(word)) {
			span := block.Span
			if last != nil {
				span.Start = max(span.Start, source.LineStart(r.text, offset))
				last.Span.End = span.Start
			}
			last = r.Add(holder, &graph.Node{
				Kind: graph.KindCriterion, Role: graph.RoleCriteria, Title: strings.Trim(title, " *"),
				Local: "AC-" + strconv.Itoa(r.countCriterion(holder)), Span: span,
			})
		}
		offset += len(line)
	}
	r.scenario = last
	return last != nil
}

// continuesScenario reports a step that is written as an item under its scenario's line.
func (r *itemReader) continuesScenario(block *markdown.Block) bool {
	step, _, _ := strings.Cut(strings.TrimLeft(r.Document.Slice(block.Text), "*"), " ")
	return block.Kind == markdown.Item && !isBoxed(block) && r.scenario.Parent.Span.Contains(block.Span) &&
		slices.Contains([]string{"given", "when", "then", "and", "but"}, vocab.Normalize(step))
}

// isNumberedCriterion reports a numbered item under a numbered requirement, whatever heads its list.
func (r *Reader) isNumberedCriterion(item *markdown.Block, holder *graph.Node) bool {
	numbered := item.Number != "" || item.Text.Start < item.Text.End && name.IsDigit(r.text[item.Text.Start])
	return r.NumbersRequirements && item.Kind == markdown.Item && numbered && strings.HasPrefix(r.owner(holder).Local, "REQ-")
}
