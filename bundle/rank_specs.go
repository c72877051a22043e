package bundle

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// The shares of the parts of a specification, by how it was reached.
var (
	namedShare        = share{0.95, 0.1}
	subsectionShare   = share{0.6, 0.45} // of a long named one: below a dependency's core, unless it matches well
	citedSummaryShare = share{0.65, 0.45}
	citedShare        = share{0.4, 0.45}
	backgroundShare   = share{0.35, 0.6}

	// A section whose heading the target's own words hold is as good as named.
	headedInCitedShare      = share{base: 1.05}
	headedInBackgroundShare = share{base: 1.2}
)

// rankSpecPiece ranks a piece of anything but work: a specification, a decision or a contract.
func (r ranker) rankSpecPiece(p *piece) {
	switch v := p.visit; {
	case p.isRecord():
		p.priority, p.wanted = recordShare.of(p), v.mode >= cited && v.size <= shortText
	case v.mode == named && (v.size <= longText || isIndivisible(v)):
		r.rankNamedPiece(p)
	case v.mode == background || p.node.Kind.IsContract():
		r.rankBackgroundPiece(p)
	default:
		r.rankCitedPiece(p)
	}
}

// isAmongMany reports a part of a change that is too large for all of it to bear on each task. Its
// requirements are shared out among the tasks sooner than its design is.
func (r ranker) isAmongMany(v *visit, part *graph.Node) bool {
	if part.Kind == graph.KindRequirement || part.Kind == graph.KindCriterion {
		return isImplied(v) && r.impliedBytes > shortText
	}
	return isImplied(v) && r.impliedBytes > 2*longText
}

// isImplied reports a file that the layout declares for all the tasks of a list.
func isImplied(v *visit) bool {
	return v.mode == cited && v.depth == 1 && !isWritten(v.via) && v.via.Label == ""
}

// isIndivisible reports a visit that is wanted whole, however long it is.
func isIndivisible(v *visit) bool { return v.node.Kind.IsContract() || v.via.Label == always }

func (r ranker) rankNamedPiece(p *piece) {
	v := p.visit
	isGist := v.size <= shortText || p.opensVisit()
	p.priority = subsectionShare.of(p)
	if isGist || isIndivisible(v) || r.isHeaded(p) {
		p.priority = namedShare.of(p)
	}
	matches := p.relevance >= leastRelevanceBackground
	switch {
	case v.node.Kind.IsContract():
		p.wanted = true
	case v.declared:
		// What a dependency implements is its own business, unless it touches the target's.
		p.wanted = v.lineage || p.relevance >= leastRelevanceCited
	case v.via.Relation == graph.Background:
		counterpart := v.from.node.Text()
		isWhole := len(counterpart) <= longText && !r.isAmongMany(v.from, p.node)
		p.wanted = (isWhole || matches) && !strings.Contains(counterpart, strings.TrimSpace(p.text()))
	default:
		p.wanted = p.priority >= leastPriorityOfDetail && (v.lineage || isGist || matches)
	}
}

func (r ranker) rankCitedPiece(p *piece) {
	v, role := p.visit, p.node.Role
	isSummary, isHeaded := p.opensVisit() || role == graph.RoleSummary, r.isHeaded(p)
	switch {
	case isHeaded:
		p.priority = headedInCitedShare.of(p)
	case isSummary || v.node.Kind == graph.KindDecision && role != graph.RoleExcluded:
		p.priority = citedSummaryShare.of(p)
	default:
		p.priority = citedShare.of(p)
	}
	isLong := v.size > longText || r.isAmongMany(v, p.node)
	p.matched = isLong && !isSummary && !isHeaded
	bears := !p.matched || p.relevance >= leastRelevanceCited
	isDeclaredGist := v.declared && (p.opensVisit() || v.size <= shortText)
	p.wanted = bears && (p.priority >= leastPriority || isDeclaredGist)
}

func (r ranker) rankBackgroundPiece(p *piece) {
	v := p.visit
	isHeaded := r.isHeaded(p) || r.givesOwnPurpose(p)
	p.priority = backgroundShare.of(p)
	if isHeaded {
		p.priority = headedInBackgroundShare.of(p)
	}
	isOpen := !isAside(p.node.Role) && !r.hasChosenParts(v)
	least := leastRelevanceBackground
	if v.depth == 1 && v.via.Relation == graph.Background && v.size <= longText/2 {
		least = leastRelevanceCited // a short file of the target's own feature is mostly about it
	}
	matches := isOpen && p.relevance >= least && !r.isPassedOver(p.node)
	introduces := isOpen && introducesFeature(p)
	p.matched = !isHeaded && !introduces
	p.wanted = introduces || (matches || isHeaded) && p.priority >= leastPriority || isOpen && v.depth == 1 && isTiny(v.node)
}

// givesOwnPurpose reports the summary of the file that the target is written in.
func (r ranker) givesOwnPurpose(p *piece) bool {
	return p.visit.node.Contains(r.target.node) && (p.opensVisit() || p.node.Role == graph.RoleSummary) && p.size() <= shortText
}

// introducesFeature reports the few lines in which one of a feature's own documents says what it is for.
func introducesFeature(p *piece) bool {
	v := p.visit
	return v.via.Relation == graph.Background && v.depth == 1 &&
		p.node == v.lead && p.node.Role == graph.RoleSummary && p.size() <= shortText/3
}

// isAnswered reports a file that is mostly contracts, one of which is named. Its citation then
// only says where that one is.
func (b *builder) isAnswered(file *visit) bool {
	return file.via.Label != always && isMostlyContracts(file.node) && b.visitsContractIn(file.node.Document)
}

// isTiny reports a file of plain prose that costs little more than naming its sections would.
func isTiny(file *graph.Node) bool {
	isNotProse := func(n *graph.Node) bool { return n.Kind != graph.KindSection }
	return len(file.Text()) <= shortText/2 && !slices.ContainsFunc(file.Document.Nodes[1:], isNotProse)
}

// hasChosenParts reports a file whose sections the chain names, and so has said which of them
// matter. A file that the layout itself gives the target still offers the rest.
func (b *builder) hasChosenParts(file *visit) bool {
	isOwnCitation := isWritten(file.via) && file.via.From == b.target.node
	return (file.depth > 1 || file.via.Relation == graph.Mentions || isOwnCitation) &&
		slices.ContainsFunc(b.visits, func(v *visit) bool { return v.host == file && v.mode == named })
}

// isPassedOver reports a numbered part whose like are cited by number, when it is not: the author
// chose among them, so likeness of words says nothing.
func (b *builder) isPassedOver(node *graph.Node) bool {
	for ; node != nil && node.Parent != nil; node = node.Parent {
		if node.Local == "" {
			continue
		}
		for _, v := range b.visits {
			if v.node.Document == node.Document && v.node.Kind == node.Kind && v.node.Parent != nil && v.lineage {
				return true
			}
		}
	}
	return false
}
