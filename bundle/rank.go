package bundle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/search"
)

// Priorities that stand outside the scale of weights, which ends near 1.
const (
	targetPriority       = 10
	targetRecordPriority = 0.04
	recordPriority       = 0.03 // times the weight
)

// What a piece must reach to be wanted at all: the budget is a ceiling, not something to fill.
const (
	leastPriority            = 0.25
	leastPriorityOfDetail    = 0.36
	leastRelevanceCited      = 0.3
	leastRelevanceBackground = 0.5
)

// rank gives each piece its priority, and says whether it is wanted.
func (b *builder) rank() {
	brief := b.briefWords()
	declaredBytes := 0
	for _, p := range b.pieces {
		if p.visit.declared && isItem(p.visit.node) {
			declaredBytes += p.size()
		}
	}
	// Where everything that is declared fits with room to spare, none of it is second-guessed.
	roomy := declaredBytes <= b.options.MaxTokens*bytesPerToken*2/3
	for _, v := range b.visits {
		v.lead, v.answered = leadOf(v.node), b.isAnswered(v)
		for _, p := range v.pieces {
			v.size += p.size()
		}
	}
	b.measureRelevance()
	for _, v := range b.visits {
		for _, p := range v.pieces {
			b.rankPiece(p, brief, roomy)
			if v.host == nil {
				continue
			}
			// Being named by something far off must not cost a section its place in a near file.
			inHost := *p
			inHost.visit = v.host
			if b.rankPiece(&inHost, brief, roomy); v.host.mode >= cited && inHost.wanted {
				p.priority, p.matched, p.wanted = max(p.priority, inHost.priority), inHost.matched && (p.matched || !p.wanted), true
			}
		}
		limitMatches(v)
	}
}

func (b *builder) rankPiece(p *piece, brief []search.Term, roomy bool) {
	switch v := p.visit; {
	case v == b.target:
		p.priority, p.wanted = targetPiecePriority(p), true
	case v.mode == frame:
		p.priority, p.wanted = v.weight, !isBareHeading(p) || v.node.Role == "" && len(strings.Fields(v.node.Title)) > 1
	case v.answered:
	case isItem(v.node):
		if rankItemPiece(p); v.declared && (roomy || v.size <= shortText) {
			p.wanted, p.matched = true, false
		}
	default:
		b.rankSpecPiece(p, brief)
	}
}

// limitMatches keeps the best of the pieces that are wanted for their likeness alone. A long task
// shares words with most of any specification.
func limitMatches(v *visit) {
	room := 2 * longText
	switch {
	case v.via.Relation == graph.Mentions || !v.lineage:
		room = longText / 2
	case v.mode == background || v.depth > 1:
		room = longText
	}
	matches := slices.DeleteFunc(slices.Clone(v.pieces), func(p *piece) bool { return !p.wanted || !p.matched })
	slices.SortStableFunc(matches, func(x, y *piece) int { return cmp.Compare(y.relevance, x.relevance) })
	for _, p := range matches {
		p.wanted, room = room > 0, room-p.size()
	}
}

// isItem reports a node that is read as work is: what it is and when it is done come first.
func isItem(node *graph.Node) bool {
	return node.Kind.IsWork() || node.Kind == graph.KindPlan && node.Local != ""
}

func isCore(p *piece) bool {
	return p.node == p.visit.node && p.opens() || p.node.Role == graph.RoleCriteria || p.node == p.visit.lead
}

// leadOf returns the first section that says what an item is; the rest are its circumstances.
func leadOf(item *graph.Node) *graph.Node {
	for _, section := range item.Children {
		if (section.Role == "" || section.Role == graph.RoleSummary) && strings.Contains(strings.TrimSpace(section.OwnText()), "\n") && !isFields(section) {
			return section
		}
	}
	return nil
}

// isFields reports a section that holds little but a value, as "Status" does.
func isFields(section *graph.Node) bool {
	_, body, _ := strings.Cut(section.Text(), "\n")
	return len(strings.Fields(body)) < 4
}

// targetPiecePriority keeps the target whole before anything else, but for its records, which go first.
func targetPiecePriority(p *piece) float64 {
	switch role := p.node.Role; {
	case role == graph.RoleRecord && p.visit.node.Role != graph.RoleRecord:
		return targetRecordPriority
	case p.node == p.visit.node && p.opens():
		return targetPriority + 3
	case isCore(p) || role == graph.RoleSummary:
		return targetPriority + 2
	case role == graph.RoleExcluded || role == graph.RoleRelated:
		return targetPriority
	}
	return targetPriority + 1
}

// greatestShareOfDetail is the most of its item's weight that a piece outside the core can get below.
const greatestShareOfDetail = 0.8

func rankItemPiece(p *piece) {
	v := p.visit
	switch role := p.node.Role; {
	case role == graph.RoleRecord:
		p.priority, p.wanted = recordPriority*v.weight, false
		return
	case p.node == v.node && p.opens():
		p.priority, p.wanted = v.weight, v.declared || v.weight >= leastPriority
		return
	case isCore(p):
		p.priority = v.weight * (0.95 + 0.05*p.relevance)
		p.wanted = p.priority >= leastPriority
		return
	case role == graph.RoleSummary:
		p.priority = v.weight * (0.55 + 0.25*p.relevance)
	case role == graph.RoleExcluded || role == graph.RoleRelated || role == graph.RoleInputs:
		p.priority = v.weight * 0.3
	case role == graph.RoleSteps:
		p.priority = v.weight * (0.35 + 0.3*p.relevance)
	default:
		p.priority = v.weight * (0.42 + 0.35*p.relevance)
	}
	p.matched = v.depth > 1
	p.wanted = p.priority >= leastPriorityOfDetail || v.depth == 1 && p.relevance >= leastRelevanceCited
}

func (b *builder) rankSpecPiece(p *piece, brief []search.Term) {
	v, role, size := p.visit, p.node.Role, p.visit.size
	opening := p.node == v.node && p.opens()
	headed := isNamedBy(p.node, v.node, brief)
	switch {
	case role == graph.RoleRecord && v.node.Role != graph.RoleRecord:
		p.priority, p.wanted = recordPriority*v.weight, v.mode >= cited && size <= shortText
	case v.mode == named && (size <= longText || v.node.Kind.IsContract() || v.via.Label == always):
		// The subsections of a long one yield to the core of a dependency, unless they match well.
		if p.priority = v.weight * (0.95 + 0.1*p.relevance); size > shortText && !opening && !headed && v.via.Label != always && !v.node.Kind.IsContract() {
			p.priority = v.weight * (0.6 + 0.45*p.relevance)
		}
		bears := p.priority >= leastPriorityOfDetail && (v.lineage || size <= shortText || opening || p.relevance >= leastRelevanceBackground)
		if v.via.Relation == graph.Background {
			bears = len(v.from.node.Text()) <= longText || p.relevance >= leastRelevanceBackground // as its counterpart does
		}
		p.wanted = v.declared || v.node.Kind.IsContract() || bears
	case v.mode == background || p.node.Kind.IsContract():
		// The file that the target is written in gives its purpose, whatever the words.
		headed = headed || v.node.Contains(b.target.node) && (opening || role == graph.RoleSummary) && p.size() <= shortText
		p.priority = v.weight * (0.35 + 0.6*p.relevance)
		if headed {
			p.priority = v.weight * 1.2
		}
		aside := role == graph.RoleExcluded || role == graph.RoleRelated
		// Where the chain names sections of a file, it has said which of them matter.
		settled := b.isCitedByPart(v) && (v.depth > 1 || v.via.Relation == graph.Mentions || v.via.Span != graph.Span{} && v.via.From == b.target.node)
		matches := p.relevance >= leastRelevanceBackground && !aside && !settled && !b.isPassedOver(p.node)
		// A feature's own documents each say in a few lines what it is for.
		introduces := v.via.Relation == graph.Background && v.depth == 1 && !settled && p.node == v.lead && role == graph.RoleSummary && p.size() <= shortText/3
		p.matched = !headed && !introduces
		p.wanted = introduces || (matches || headed) && p.priority >= leastPriority || v.depth == 1 && !settled && !aside && isTiny(v.node)
	default:
		base := 0.4
		if opening || role == graph.RoleSummary || v.node.Kind == graph.KindDecision && role != graph.RoleExcluded {
			base = 0.65
		}
		if p.priority = v.weight * (base + 0.45*p.relevance); headed {
			p.priority = v.weight * 1.05
		}
		p.matched = size > longText && !opening && !headed && role != graph.RoleSummary
		bears := !p.matched || p.relevance >= leastRelevanceCited
		p.wanted = bears && (p.priority >= leastPriority || v.declared && (opening || size <= shortText))
	}
}

// isAnswered reports a file that is mostly contracts, one of which is named. Its citation then
// only says where that one is.
func (b *builder) isAnswered(file *visit) bool {
	return file.via.Label != always && isMostlyContracts(file.node) &&
		slices.ContainsFunc(file.node.Document.Nodes, func(n *graph.Node) bool { return n.Kind.IsContract() && b.visited[n] != nil })
}

func isMostlyContracts(file *graph.Node) bool {
	if file.Parent != nil || file.Kind.IsWork() {
		return false
	}
	bytes, count := 0, 0
	for _, node := range file.Document.Nodes[1:] {
		if node.Kind.IsContract() {
			bytes, count = bytes+len(node.Text()), count+1
		}
	}
	return 2*bytes > len(file.Text()) || count > 1 && 4*bytes > len(file.Text()) && file.Kind != graph.KindPlan
}

// isTiny reports a file of plain prose that costs little more than naming its sections would.
func isTiny(file *graph.Node) bool {
	return len(file.Text()) <= shortText/2 && !slices.ContainsFunc(file.Document.Nodes[1:], func(n *graph.Node) bool { return n.Kind != graph.KindSection })
}

func (b *builder) isCitedByPart(file *visit) bool {
	for _, v := range b.visits {
		if v.host == file && v.mode == named {
			return true
		}
	}
	return false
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
