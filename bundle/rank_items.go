package bundle

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// leadOf returns the first section that says what an item is; the rest are its circumstances.
func leadOf(item *graph.Node) *graph.Node {
	for _, section := range item.Children {
		isPlain := section.Role == "" || section.Role == graph.RoleSummary
		if isPlain && strings.Contains(strings.TrimSpace(section.OwnText()), "\n") && !isFields(section) {
			return section
		}
	}
	return nil
}

// isFields reports a section that holds little but a value, as "Status" does, or only labelled lines.
func isFields(section *graph.Node) bool {
	_, body, _ := strings.Cut(section.Text(), "\n")
	for line := range strings.Lines(body) {
		isField := strings.HasPrefix(strings.TrimLeft(line, "- "), "**") && strings.Contains(line, ":") && len(line) <= longestField
		if !isField && !isBlank(line) {
			return len(strings.Fields(body)) < 4
		}
	}
	return true
}

const longestField = 80

// targetPiecePriority keeps the target whole before anything else, but for its records, which go first.
func targetPiecePriority(p *piece) float64 {
	switch {
	case p.isRecord():
		return targetRecordPriority
	case p.opensVisit():
		return targetPriority + 3
	case p.isCore() || p.node.Role == graph.RoleSummary:
		return targetPriority + 2
	case isAside(p.node.Role):
		return targetPriority
	}
	return targetPriority + 1
}

// The shares of the parts of a work item other than the target.
var (
	coreShare    = share{0.95, 0.05}
	summaryShare = share{0.55, 0.25} // the greatest outside the core
	detailShare  = share{0.42, 0.35}
	stepsShare   = share{0.35, 0.3}
	linksShare   = share{base: 0.3} // lists of other things, which the walk has already read
)

func rankItemPiece(p *piece) {
	switch v := p.visit; {
	case p.node.Role == graph.RoleRecord:
		p.priority, p.wanted = recordShare.of(p), false
	case p.opensVisit():
		p.priority, p.wanted = v.weight, v.declared || v.weight >= leastPriority
	case p.isCore():
		p.priority = coreShare.of(p)
		p.wanted = p.priority >= leastPriority
	case v.size > longItem:
		p.priority = shareOfDetail(p.node.Role).of(p)
		p.matched = true
		p.wanted = p.priority >= leastPriorityOfDetail && p.relevance >= leastRelevanceCited
	default:
		p.priority = shareOfDetail(p.node.Role).of(p)
		p.matched = v.depth > 1
		p.wanted = p.priority >= leastPriorityOfDetail || v.depth == 1 && p.relevance >= leastRelevanceCited
	}
}

func shareOfDetail(role graph.Role) share {
	switch role {
	case graph.RoleSummary:
		return summaryShare
	case graph.RoleSteps:
		return stepsShare
	case graph.RoleExcluded, graph.RoleRelated, graph.RoleInputs:
		return linksShare
	default:
		return detailShare
	}
}

// isSettled reports a piece of a far item, whose place its words could not change: its core is
// wanted whatever they are, and the rest could not reach the priority that it needs.
func isSettled(p *piece) bool {
	v := p.visit
	best := v.weight * (summaryShare.base + summaryShare.byRelevance)
	return isItem(v.node) && v.depth > 1 && (p.isCore() || best < leastPriorityOfDetail)
}
