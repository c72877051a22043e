package coderank

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
)

// How many terms a query keeps.
const (
	mostTerms = 300
	rareTerms = 20
)

// queryOf weighs the terms of some passages by how rare they are in the documents. The words of a
// template, such as "criteria", are rare in source files and would otherwise seem telling.
func (r *Ranking) queryOf(passages ...[]passage) search.Query {
	query := search.Query{}
	for _, p := range slices.Concat(passages...) {
		search.Terms(p.text, func(term search.Term, _ int) { query[term] += p.weight })
	}
	for term, weight := range query {
		query[term] = math.Log1p(weight) * r.pieces.Rarity(term)
	}
	return strongest(query, mostTerms, func(search.Term) float64 { return 1 })
}

// strongest returns the part of a query with the highest products of weight and worth.
func strongest(query search.Query, most int, worth func(search.Term) float64) search.Query {
	terms := lists.Map(slices.Collect(maps.Keys(query)), func(t search.Term) search.Weighted {
		return search.Weighted{Term: t, Worth: query[t] * worth(t)}
	})
	slices.SortFunc(terms, func(a, b search.Weighted) int {
		return cmp.Or(cmp.Compare(b.Worth, a.Worth), cmp.Compare(a.Term, b.Term))
	})
	kept := search.Query{}
	for _, t := range lists.First(terms, most) {
		if t.Worth > 0 {
			kept[t.Term] = query[t.Term]
		}
	}
	return kept
}

// matchWords scores the parts of each file by BM25.
func (r *Ranking) matchWords() {
	t := &r.texts
	heading := []passage{{text: t.title, weight: 2}}
	title, context, feature := r.queryOf(heading), r.queryOf(t.around, t.near), search.Query{}
	for _, target := range r.Targets {
		search.Terms(target.Document.Path+" "+target.Document.Root().Title, func(term search.Term, _ int) {
			feature[term] = r.pieces.Rarity(term)
		})
	}
	r.words = r.Files.Match(code.Text, title, r.brief, context, feature)
	text := r.words.Scores(r.brief, strongest(r.brief, rareTerms, r.rarity), title, context, feature)
	folders := r.Files.Match(code.Folder, r.brief, feature).Scores(r.brief, feature)
	names := r.Files.Match(code.Name, title, feature).Scores(title, feature)
	for i, inFolder := range folders[1] {
		names[1][i] += inFolder
	}
	for kind, scores := range map[signalKind][]float32{
		textMatch: text[0], rareMatch: text[1], titleMatch: text[2], contextMatch: text[3], featureInText: text[4],
		symbolMatch: r.Files.Match(code.Symbols, r.brief).Scores(r.brief)[0],
		folderMatch: folders[0], nameMatch: names[0], featureInPath: names[1],
	} {
		r.signals[kind].values = scores
	}
}

// rarity returns how few files have a term of the brief; 0 if none does.
func (r *Ranking) rarity(term search.Term) float64 {
	having := r.words.Having(term)
	return score.Is(having > 0) * search.Rarity(having, len(r.Files.Files))
}
