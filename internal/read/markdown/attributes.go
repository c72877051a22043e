package markdown

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
)

// This file reads the IDs that site generators let an author set: {#id}, {: #id .wide }, and a comment after a heading.

const attributeList = `\{:? *(?:(?:[#.][^\s{}]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s{}]+)) *)+\}`

var attributePatterns = sync.OnceValue(func() (p struct{ list, id, inHeading *regexp.Regexp }) {
	p.list = regexp.MustCompile(attributeList)
	p.id = regexp.MustCompile(`[{: ](?:#|id=["']?)([^\s{}"']+)`)
	p.inHeading = regexp.MustCompile(`(?:\s\\?(` + attributeList + `)|\\?(\{#[^{}]+\})|(\{/\* *#\S+ *\*/\})|<!-- *#(\S+) *-->)$`)
	return p
})

// headingID returns the ID that ends a heading's text, or "", and the length of the text without its attributes.
func headingID(text string) (id string, length int) {
	if !strings.HasSuffix(text, "}") && !strings.HasSuffix(text, "-->") {
		return "", len(text)
	}
	match := attributePatterns().inHeading.FindStringSubmatch(text)
	switch {
	case match == nil:
		return "", len(text)
	case match[4] != "":
		return match[4], len(text) // no reader sees a comment
	}
	return idIn(cmp.Or(match[1], match[2], commentMarks.Replace(match[3]))), len(text) - len(match[0])
}

// AnchorLength returns the length of the attributes with which a text starts, if they set an ID; or zero.
func AnchorLength(text string) int {
	written := text[:strings.IndexByte(text, '}')+1]
	if id, length := headingID(" " + written); id != "" && strings.TrimSpace((" " + written)[:length]) == "" {
		return len(written)
	}
	return 0
}

func idIn(attributes string) string {
	if match := attributePatterns().id.FindStringSubmatch(attributes); match != nil {
		return match[1]
	}
	return ""
}

// readAttributes records the IDs that are set on anything but a heading.
func (f *File) readAttributes(text string) {
	for i := range f.Blocks {
		block := &f.Blocks[i]
		content := text[block.Text.Start:block.Text.End]
		if block.Kind == Code || block.Kind == Heading || !strings.Contains(content, "{") {
			continue
		}
		for _, at := range attributePatterns().list.FindAllStringIndex(content, -1) {
			span := graph.Span{Start: block.Text.Start + at[0], End: block.Text.Start + at[1]}
			if id := idIn(content[at[0]:at[1]]); id != "" && !f.inCodeSpan(span) {
				f.Anchors = append(f.Anchors, Anchor{Name: id, Offset: span.Start})
			}
		}
	}
}

var commentMarks = strings.NewReplacer("/*", " ", "*/", " ")
