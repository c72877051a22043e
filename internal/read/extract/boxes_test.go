package extract

import (
	"testing"

	"github.com/docugraph/docugraph/internal/read/facts"
)

func TestABoxThatSpeaksOfAnIDDoesNotDefineIt(t *testing.T) {
	const text = "# Sprint\n#### P1-01: Totals\n#### BT-00: Builds\n## Checks\n- [ ] P1-01 through P1-08 pass\n- [ ] BT-00 passes\n"
	for _, node := range read("sprint.md", text).Document.Nodes {
		if node.Rank == facts.RankItem && len(node.Keys) > 0 {
			t.Errorf("%q defines %s", node.Text(), node.Local)
		}
	}
}
