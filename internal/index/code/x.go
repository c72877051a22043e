package code
import "github.com/docugraph/docugraph/internal/index/search"
func (m *Matches) X(query search.Query, k, b float64) []float32 {
	scores, worth := make([]float32, len(m.hits)), make([]float64, len(m.terms))
	for at, term := range m.terms { worth[at] = query[term] * search.Rarity(m.having[at], len(m.hits)) }
	for i, hits := range m.hits {
		length := float64(m.index.Files[i].lengths[m.field]) / m.mean
		for _, hit := range hits { c := float64(hit&mostCount); scores[i] += float32(worth[hit>>countBits]*c/(c+k*(1-b+b*length))) }
	}
	return scores
}
