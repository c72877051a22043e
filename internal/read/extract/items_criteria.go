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

// takesCriteria reports whether a criterion may start here: under a criteria heading, and not inside another.
func takesCriteria(container *graph.Node, role graph.Role) bool {
	return role == graph.RoleCriteria && container.Kind != graph.KindCriterion
}

// isCriterion reports whether a list item is a criterion, and not a label or a nested bullet.
func (r *itemReader) isCriterion(container *graph.Node, index int, role graph.Role) bool {
	item := &r.markdown.Blocks[index]
	if item.Kind != markdown.Item || !takesCriteria(container, role) {
		return false
	}
	if label, _ := r.listLabel(index); label.sense != vocab.None {
		return false
	}
	return hasCheckbox(item) || item.Number != "" || item.Within < 0
}

// countCriterion counts one more criterion of the container's item, and returns its position there.
func (r *itemReader) countCriterion(container *graph.Node) int {
	owner := r.owner(container)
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
func (r *itemReader) numberInRequirement(container *graph.Node, item *markdown.Block) string {
	for container.Parent != nil && container.Local == "" {
		container = container.Parent
	}
	requirement, ok := strings.CutPrefix(container.Local, "REQ-")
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
func (r *itemReader) scenarios(container *graph.Node, block *markdown.Block) bool {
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
			last = r.Add(container, &graph.Node{
				Kind: graph.KindCriterion, Role: graph.RoleCriteria, Title: strings.Trim(title, " *"),
				Local: "AC-" + strconv.Itoa(r.countCriterion(container)), Span: span,
			})
		}
		offset += len(line)
	}
	r.scenario = last
	return last != nil
}

// continuesScenario reports whether a list item is a Given, When or Then step of the scenario above it.
func (r *itemReader) continuesScenario(block *markdown.Block) bool {
	step, _, _ := strings.Cut(strings.TrimLeft(r.Document.Slice(block.Text), "*"), " ")
	return block.Kind == markdown.Item && !hasCheckbox(block) && r.scenario.Parent.Span.Contains(block.Span) &&
		slices.Contains([]string{"given", "when", "then", "and", "but"}, vocab.Normalize(step))
}

// isNumberedCriterion reports whether a list item is numbered and under a numbered requirement, whatever its list's heading.
func (r *Reader) isNumberedCriterion(item *markdown.Block, container *graph.Node) bool {
	numbered := item.Number != "" || item.Text.Start < item.Text.End && name.IsDigit(r.text[item.Text.Start])
	return r.NumbersRequirements && item.Kind == markdown.Item && numbered && strings.HasPrefix(r.owner(container).Local, "REQ-")
}
