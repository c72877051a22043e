package source_test

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/source"
)

func TestFold(t *testing.T) {
	for _, c := range []struct{ text, want, part, written string }{
		{"ADR\u00a07 and ADR&nbsp;8", "ADR 7 and ADR 8", "ADR 8", "ADR&nbsp;8"},
		{"BE\u20111, BE–2–4", "BE-1, BE-2–4", "BE-2", "BE–2"},
		{"依赖：ＢＥ－１（サーバー）。", "依赖: BE-1 (サーバー). ", "BE-1", "ＢＥ－１"},
		{"\u200bBE\u00ad-1\u200b.", "BE-1.", "BE-1", "BE\u00ad-1"},
		{`\_a order\_lines\.`, "_a order_lines.", "order_lines", `order\_lines`},
		{`..\..\_drafts\a.md \[x\]`, `..\..\_drafts\a.md \[x\]`, "a.md", "a.md"},
	} {
		folded := source.Fold(c.text)
		if folded.Text != c.want {
			t.Errorf("%q is folded to %q, want %q", c.text, folded.Text, c.want)
			continue
		}
		at := strings.Index(c.want, c.part)
		start, end := folded.Original(at, at+len(c.part))
		if c.text[start:end] != c.written || folded.Offset(start) != at || folded.Offset(end) != at+len(c.part) {
			t.Errorf("%q in %q is traced to %q, want %q", c.part, c.text, c.text[start:end], c.written)
		}
	}
}
