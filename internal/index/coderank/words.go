package coderank

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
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

func (r *Ranking) matchWords() {
	t := &r.texts
	heading := []passage{{text: t.title, weight: 2}}
	title, brief, context := r.queryOf(heading), r.queryOf(heading, t.task, t.record), r.queryOf(t.around, t.near)
	var places []passage
	for _, target := range r.Targets {
		places = append(places, passage{text: target.Document.Path + " " + target.Document.Root().Title, weight: 1})
	}
	place := search.Query{}
	for _, p := range places {
		search.Terms(p.text, func(term search.Term, _ int) { place[term] = r.pieces.Rarity(term) })
	}
	text := r.Files.Match(code.Text, title, brief, context, place)
	r.signals[featureText].values = text.Scores(place)
	nm := r.Files.Match(code.Name, place, context)
	r.signals[featureName].values = nm.Scores(place)
	for i, v := range r.Files.Match(code.Folder, place).Scores(place) {
		r.signals[featureName].values[i] += v
	}
	r.signals[nameContext].values = nm.Scores(context)
	for i, f := range r.Files.Files {
		for term, w := range title {
			if f.Has(code.Text, term) {
				r.signals[titleCover].values[i] += float32(w * search.Rarity(text.Having(term), len(r.Files.Files)))
			}
		}
	}
	rarity := func(term search.Term) float64 {
		return is(text.Having(term) > 0) * search.Rarity(text.Having(term), len(r.Files.Files))
	}
	symbols, folders := r.Files.Match(code.Symbols, title, brief), r.Files.Match(code.Folder, title, brief)
	r.signals[x1].values = text.X(brief, 5, .75)
	r.signals[x2].values = text.X(title, 5, .75)
	r.signals[x3].values = text.X(brief, 5, 1)
	r.signals[x4].values = text.X(strongest(brief, 30, rarity), 4, .4)
	r.signals[x5].values = text.X(title, 8, .3)
	r.signals[x6].values = symbols.X(brief, 3, .3)
	r.names, r.brief = r.Files.Match(code.Name, title, brief), brief
	for kind, scores := range map[signalKind][]float32{
		textMatch: text.Scores(brief), titleMatch: text.Scores(title), contextMatch: text.Scores(context),
		rareMatch:       text.Scores(strongest(brief, rareTerms, rarity)),
		identifierMatch: text.Scores(strongest(brief, mostTerms, func(term search.Term) float64 { return is(term.IsIdentifier()) })),
		symbolMatch:     symbols.Scores(brief), symbolTitleMatch: symbols.Scores(title),
		nameMatch: r.names.Scores(brief), nameTitleMatch: r.names.Scores(title),
		folderMatch: folders.Scores(brief), folderTitleMatch: folders.Scores(title),
	} {
		r.signals[kind].values = scores
	}
}

// nameCovered returns the share of the words of a file's name that the task has.
func (c *candidate) nameCovered() float64 {
	terms := c.Terms(code.Name)
	return ratio(float64(len(lists.Filter(terms, func(t search.Term) bool { return c.brief[t] > 0 }))), float64(len(terms)))
}

func (r *Ranking) titleAsksForTests() bool {
	return slices.Contains(search.Words(r.texts.title), code.WholeTerm("test"))
}
