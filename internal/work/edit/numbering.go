package edit

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// This file gives a new item its ID and its file's name.

// withNextNumber sets Sequence, and sets Least to one more than the highest number in use, counting archived items.
func (p *Placement) withNextNumber(g *graph.Graph) *Placement {
	p.Sequence = strings.ToUpper(strings.TrimRight(p.stem, "-_"))
	local := p.style.PerFolder || p.Model != nil && !p.Model.Global
	if local {
		p.Sequence = p.home + "#" + p.Sequence
	} else if strings.Contains(p.rule.Scope, "/") {
		p.Sequence = p.rule.Scope + "#" + p.Sequence
	}
	for _, document := range g.Documents() {
		inOtherScope := p.rule.Scope != "" && document.Scope != "" && document.Scope != p.rule.Scope
		if inOtherScope || local && document.Path != p.home && path.Dir(document.Path) != p.home {
			continue
		}
		if p.style.NumberInName {
			p.noteUsed(path.Base(document.Path))
			continue
		}
		for _, node := range document.Nodes {
			if node.Local != "" && (node.Global || local && node.Kind == p.kind) {
				p.noteUsed(node.Local)
			}
		}
	}
	for _, file := range g.NotCheckedOut() {
		if !local || path.Dir(file) == p.home {
			p.noteUsed(path.Base(file))
		}
	}
	p.Least++
	return p
}

// noteUsed raises Least and width for an ID or file name in use, if it belongs to this sequence.
func (p *Placement) noteUsed(id string) {
	start := name.IndexDigit(id)
	if name.HasDigit(p.stem) {
		start = min(len(p.stem), len(id))
	}
	if start < 0 || !strings.EqualFold(strings.TrimRight(id[:start], "-_"), strings.TrimRight(p.stem, "-_")) {
		return
	}
	digits := id[start:name.DigitsEnd(id, start)]
	number, err := strconv.Atoi(digits)
	if err != nil || p.style.SkipsYears && isYear(number) {
		return
	}
	p.Least = max(p.Least, number)
	if digits[0] == '0' {
		p.width = max(p.width, len(digits))
	}
}

// isYear tells the start of a dated record's name from a number.
func isYear(number int) bool { return number > 1900 && number <= 9999 }

func (p *Placement) id(number int) string { return fmt.Sprintf("%s%0*d", p.stem, p.width, number) }

// maxSlugLen keeps paths well within Windows' limit.
const maxSlugLen = 40

// slug reduces a title to what is safe in a file's name on every system.
func slug(title string) string {
	title = strings.NewReplacer("'", "", "’", "").Replace(name.Composed(title))
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	joined := strings.Join(words, "-")
	if len(joined) > maxSlugLen {
		joined = strings.ToValidUTF8(joined[:maxSlugLen+1], "")
		if at := strings.LastIndexByte(joined, '-'); at > 0 {
			joined = joined[:at]
		}
	}
	return joined
}

// fileName writes an ID and a title as the model's name does.
func (p *Placement) fileName(id, title string) string {
	separator, words := "_", strings.ToLower(slug(title))
	if p.Model != nil {
		base := path.Base(p.Model.Document.Path)
		base = strings.TrimSuffix(base, path.Ext(base))
		stem := base[:max(name.IndexDigit(base), 0)]
		if strings.EqualFold(stem, p.stem) {
			id = stem + id[len(p.stem):]
			afterID := strings.TrimLeft(base[len(stem):], "0123456789.")
			separator = cmp.Or(afterID[:len(afterID)-len(strings.TrimLeft(afterID, " -_"))], "-")
			if afterID == "" {
				words = ""
			} else if separator == " - " {
				words = slug(title) // names with spaces keep their capitals
			}
		}
	}
	if words == "" {
		return id + ".md"
	}
	return id + separator + words + ".md"
}
