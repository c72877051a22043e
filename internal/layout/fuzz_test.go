package layout

import (
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

var fuzzPaths = []string{"docs/BE-01_x.md", ".kiro/specs/a/tasks.md", "specs/001-a/spec.md", "docs/adr/2026-01.md", "docs/stories/1.2.story.md", "notes.md"}

func FuzzRead(f *testing.F) {
	for i, seed := range []string{
		"---\nid: BE-01\ndepends_on: [IX-01, 'a.md#b']\nx: &a [1]\ny: *a\n---\n# BE-01: T\n\nUses `operationId: a`, table: `b` and GET/PUT `/x/{id}`.\n",
		"- [ ] 1. A\n  - [x]* 1.1 B [US1] (depends on T001-T003)\n    - _Requirements: 1.1-1.3, All_\n- [-] C\n",
		"### Requirement 1\n#### Acceptance Criteria\n1. A\n```gherkin\nScenario: a\nScenario: b\n```\n- **FR-001**: [[a#b|c]] [x][y]\n\n[y]: <a b.md>\n",
		"+++\nid = \"a\"\ndeps = [\n 'b',\n]\n+++\nT\n=\n<a name=x href='b.md'>\n\n> **Status:** Superseded by ADR 2 | **Epic**: EP1\n",
		"| ID | Depends on | Status |\n|-|-|-|\n| [T1](a.md) | 1, 2 | x |\n| 2 |\n\n[Source: a.md#B c, `b.md:1-3`] Stories 1.1 and 1.2 §3\n",
		"---\ntitle: a: b\nlist:\n  - x\nblock: |\n  ---\n",
		"| a | b |\n|-|-|\n| `x \\| y` | z |\n\nFR1: a\nFR2: b\n  c\n",
		"# BE‑1：题\n**依赖**：任务１和ＢＥ－２。\u200b见a\\_b.md#节（FR–1至3）[[页]]に依存\n\n|表|x\u00a0|\n|-|-|\n|GET|/甲|\n",
		"a `b\n  ` c `\n> d` e ![f](g) ``h` i``",
	} {
		f.Add(uint8(i), seed)
	}
	words := vocab.New(vocab.Additions{})
	f.Fuzz(func(t *testing.T, which uint8, raw string) {
		file := Read(fuzzPaths[int(which)%len(fuzzPaths)], source.Decode([]byte(raw)), words)
		whole := file.Document.Root().Span
		check := func(what string, span, within graph.Span) {
			if span.Start > span.End || !within.Contains(span) {
				t.Errorf("%s spans %v, outside %v", what, span, within)
			}
		}
		for _, node := range file.Document.Nodes {
			if node.Parent != nil {
				check("a node", node.Span, node.Parent.Span)
			}
			for _, field := range node.Fields {
				check("a field", field.Span, whole)
			}
		}
		for _, ref := range file.Refs {
			check("a reference", ref.Span, whole)
			check("a hint", ref.Hint, whole)
		}
		for _, diagnostic := range file.Diagnostics {
			check("a diagnostic", diagnostic.Span, whole)
		}
	})
}
