package search

import (
	"fmt"
	"strings"
	"testing"
)

func TestCountAgreesWithAMap(t *testing.T) {
	for _, distinct := range []int{3 * firstSlots, 0, 40} { // the table grows, and is then used again
		var text strings.Builder
		for i := range distinct {
			text.WriteString(strings.Repeat(fmt.Sprintf("name_%d ", i), i%20+1))
		}
		want, total := map[Term]int{}, 0
		Terms(text.String(), func(term Term, _ int) { want[term], total = want[term]+1, total+1 })
		list, length := Count(text.String())
		if list.Len() != len(want) || length != total || list.Has(Words("absent")[0]) {
			t.Fatalf("%d postings of %d terms, want %d of %d", list.Len(), length, len(want), total)
		}
		for posting := range list.All() {
			if count := min(want[posting.Term()], mostCount); posting.Count() != count || !list.Has(posting.Term()) {
				t.Fatalf("a term counts %d, want %d; found: %v", posting.Count(), count, list.Has(posting.Term()))
			}
		}
	}
}
