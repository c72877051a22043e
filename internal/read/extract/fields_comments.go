package extract

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// CommentField returns a field as a comment on a line of its own. It is for files whose tool erases the
// front matter keys that it does not know, and keeps the body.
func CommentField(name, value string) string {
	return "<!-- docugraph " + name + ": " + strings.ReplaceAll(strconv.Quote(value), ">", `\x3e`) + " -->\n"
}

var commentField = regexp.MustCompile(`^<!-- docugraph (\w+): (".*") -->$`)

func (r *Reader) readCommentFields() {
	for i := range r.markdown.Blocks {
		block := &r.markdown.Blocks[i]
		if block.Kind != markdown.HTML {
			continue
		}
		text := r.Document.Slice(block.Text)
		at := commentField.FindStringSubmatchIndex(text)
		if at == nil {
			continue
		}
		if value, err := strconv.Unquote(text[at[4]:at[5]]); err == nil {
			span := graph.Span{Start: block.Text.Start + at[4] + 1, End: block.Text.Start + at[5] - 1}
			r.Root.Fields = append(r.Root.Fields, graph.Field{Name: text[at[2]:at[3]], Value: value, Span: span})
		}
	}
}
