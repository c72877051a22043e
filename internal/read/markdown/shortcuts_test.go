package markdown

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"github.com/docugraph/docugraph/internal/base/source"
)

// structure describes what a parser finds in a text. A code span that starts or ends at a line's
// edge may or may not count the marks there as content, so its backticks alone are compared.
func structure(using parser.Parser, text string) string {
	file := &File{}
	readBlocks(file, using, text, 0)
	for _, block := range file.Blocks {
		for i, inline := range block.Inlines {
			if inline.Kind == CodeSpan && strings.Contains(text[inline.Span.Start:inline.Span.End], "\n") {
				block.Inlines[i].Text = inline.Span
			}
		}
	}
	return fmt.Sprintf("%+v %+v %+v", file.Blocks, file.Anchors, file.Definitions)
}

func withoutShortcuts() parser.Parser {
	return newParser(util.Prioritized(parser.LinkReferenceParagraphTransformer, asDefinitions))
}

func BenchmarkShortcuts(b *testing.B) {
	page, err := os.ReadFile("../../../docs/agents.md")
	if err != nil {
		b.Fatal(err)
	}
	for name, using := range map[string]parser.Parser{"with": structureParser(), "without": withoutShortcuts()} {
		b.Run(name, func(b *testing.B) {
			for text := source.Decode(page); b.Loop(); {
				readBlocks(&File{}, using, text, 0)
			}
		})
	}
}

func FuzzShortcutsChangeNothing(f *testing.F) {
	for _, seed := range []string{
		"plain `a` and ``b ` c`` and `unclosed\n\n\\`no` `yes` \\\\`yes`\n",
		"Title `a`\n---\n\nOther\n===\n> quoted `over\n> lines`\n> ---\n",
		"- item `a`\n  more\n- [x] box `b`\n\n  second\n1. ```\n",
		"lead `a`\n| x | `y` |\n|---|---|\n| 1 | 2 |\n---\n",
		"[a]: b.md\nafter `c`\n\n[a] <b id=c> `d`\n",
	} {
		f.Add(seed)
	}
	plain := withoutShortcuts()
	f.Fuzz(func(t *testing.T, raw string) {
		text := source.Decode([]byte(raw))
		if got, want := structure(structureParser(), text), structure(plain, text); got != want {
			t.Errorf("%q gives\n%s\nand without the shortcuts\n%s", text, got, want)
		}
	})
}
