package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// verbatimTags hold no prose.
var verbatimTags = []string{"<!", "<?", "<pre", "<script", "<style", "<code", "<textarea", "<svg"}

// readTagged reads the prose that a brief has between tags, as a prompt has within <context>.
// Markdown takes that for HTML up to the next blank line, and so has found no fences or comments in it.
func (s *scanner) readTagged(block *markdown.Block, around stance) {
	if !s.isBrief(s.subject(s.holder, around), s.role) {
		return
	}
	ended := false
	s.contentLines(block.Span, func(line graph.Span) {
		text := s.Document.Slice(line)
		isVerbatim := slices.ContainsFunc(verbatimTags, func(tag string) bool { return strings.Contains(text, tag) })
		ended = ended || isVerbatim || strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
		if hasAttribute := strings.Contains(text, `="`) || strings.Contains(text, "='"); !ended && !hasAttribute {
			s.inlines = nil
			s.scan(line, around)
		}
	})
}
