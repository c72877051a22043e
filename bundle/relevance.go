package bundle

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
)

// isHeaded reports a piece under a heading that stands in the target's own words, or that holds a
// name which does.
func (r ranker) isHeaded(p *piece) bool {
	for node := p.node; node != p.visit.node && node != nil; node = node.Parent {
		if node.Anchor == "" || node.Role != "" || len(node.Text()) > longText {
			continue
		}
		title, remark, _ := strings.Cut(strings.TrimLeft(node.Title, "0123456789. "), " (")
		if !strings.ContainsAny(remark, "./_") {
			remark = "" // "(New)", as against "(src/main.js)"
		}
		for _, phrase := range []string{title, remark} {
			if words := search.Words(phrase); len(words) > 1 && search.IndexPhrase(r.brief, words) >= 0 {
				return true
			}
		}
	}
	return false
}

// briefWords returns the words by which the target may name sections: all of a short one, and the
// title and inputs of a long one, which would otherwise name half of any file by chance.
func (b *builder) briefWords() []search.Term {
	target := b.target.node
	if len(target.Text()) <= shortText/2 {
		return search.Words(target.Text())
	}
	words := search.Words(target.Title)
	for _, p := range b.target.pieces {
		if p.node.Role == graph.RoleInputs {
			words = append(words, search.Words(p.text())...)
		}
	}
	return words
}

// measureRelevance scores every piece against the target's words, from 0 to 1.
func (b *builder) measureRelevance() {
	if len(b.visits) == 1 {
		return
	}
	scores := b.scores()
	best, bestIn := 0.0, map[*graph.Document]float64{}
	for i, p := range b.pieces {
		if !isItem(p.visit.node) {
			best = max(best, scores[i])
		}
		bestIn[p.node.Document] = max(bestIn[p.node.Document], scores[i])
	}
	// A piece is measured against the best of its file, tempered by the best of all, so that each
	// file gives what it has, but one that has nothing does not give its least bad.
	for i, p := range b.pieces {
		if own := bestIn[p.node.Document]; own > 0 {
			p.relevance = min(1, scores[i]/((own+max(best, own))/2))
		}
	}
	b.liftRequirements()
}

func (b *builder) scores() []float64 {
	query := b.query()
	counter := query.Counter()
	counts := make([]search.Counts, len(b.pieces))
	for i, p := range b.pieces {
		if p.visit.isTarget() || p.visit.mode == frame || p.node.Role == graph.RoleRecord || isSettled(p) {
			continue
		}
		title := ""
		if p.node.Anchor != "" && p.node.Parent != nil {
			title = p.node.Title
		}
		counts[i] = counter.Count(title, p.text())
	}
	return query.Scores(counts)
}

// liftedRelevance is what the best requirement of a file gets: enough for it and its near equals to be wanted.
const liftedRelevance = 0.62

// liftRequirements makes up for a requirement of one line being unable to score as a section does.
func (b *builder) liftRequirements() {
	bestRequirement := map[*graph.Document]float64{}
	isLine := func(p *piece) bool { return p.node.Kind == graph.KindRequirement && p.node.Anchor == "" }
	for _, p := range b.pieces {
		if isLine(p) {
			bestRequirement[p.node.Document] = max(bestRequirement[p.node.Document], p.relevance)
		}
	}
	for _, p := range b.pieces {
		if top := bestRequirement[p.node.Document]; isLine(p) && top >= leastRelevanceCited/2 {
			p.relevance = max(p.relevance, liftedRelevance*p.relevance/top)
		}
	}
}

// query weighs the target's words: its title most, then what it is for, and a little of what
// directly surrounds a target that is too short to say much.
func (b *builder) query() *search.Query {
	query, target := &search.Query{}, b.target.node
	query.Add(target.Title, 3)
	for inner := range target.All() {
		weight := 0.5
		switch inner.Role {
		case graph.RoleRecord, graph.RoleExcluded, graph.RoleRelated:
			continue
		case graph.RoleSummary, graph.RoleCriteria, graph.RoleInputs:
			weight = 1
		default:
			if inner == target {
				weight = 1
			}
		}
		query.Add(inner.OwnText(), weight)
	}
	if len(target.Text()) <= shortText {
		for _, v := range b.visits {
			if v.from == b.target && v.lineage && v.node.Parent != nil {
				query.Add(v.node.Title, 0.5)
			}
		}
	}
	return query
}
