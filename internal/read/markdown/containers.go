package markdown

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// A container is a site generator's block whose content is Markdown, where CommonMark would see code or HTML: an
// admonition or tab (!!! note), or a component (<TabItem>).
type container struct {
	ast.BaseBlock
	indent  int          // of its content; -1 in a component until that starts
	opening text.Segment // a component's tag
	closing string       // the tag that ends a component
}

var kindContainer = ast.NewNodeKind("Container")

func (*container) Kind() ast.NodeKind          { return kindContainer }
func (c *container) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(c, nil) }

var (
	admonitionMarker = regexp.MustCompile(`^ {0,3}((?:!!!|\?\?\?\+?) ?|===[+!]* )["\w]`)
	componentTag     = regexp.MustCompile(`^ {0,3}<([A-Z][a-z][\w.]*)(?:\s+[\w-]+(?:=[^\n]*[^/\s]|\s+[\w-]+=[^\n]*[^/\s]))?\s*>\s*$`)
)

const (
	admonitionIndent = 4
	// maxOpenBlocks stops lines that only look like tags, and so are never closed, from nesting without end.
	maxOpenBlocks = 32
)

type containerParser struct{}

func (containerParser) Trigger() []byte                             { return []byte("!?=<") }
func (containerParser) CanInterruptParagraph() bool                 { return true }
func (containerParser) CanAcceptIndentedLine() bool                 { return false }
func (containerParser) Close(ast.Node, text.Reader, parser.Context) {}

func (containerParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if len(context.OpenedBlocks()) >= maxOpenBlocks {
		return nil, parser.NoChildren
	}
	node := &container{indent: admonitionIndent}
	node.Init(node)
	if marker := admonitionMarker.FindSubmatchIndex(line); marker != nil {
		reader.Advance(marker[3]) // its type and title are its first paragraph
		return node, parser.HasChildren
	}
	if tag := componentTag.FindSubmatch(line); tag != nil && !bytes.Contains(line, []byte("</")) {
		node.indent, node.opening, node.closing = -1, segment, "</"+string(tag[1])+">"
		reader.AdvanceToEOL()
		return node, parser.HasChildren
	}
	return nil, parser.NoChildren
}

func (containerParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	c := node.(*container)
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		return parser.Continue | parser.HasChildren
	}
	width, _ := util.IndentWidth(line, reader.LineOffset())
	switch {
	case c.closing == "" && width < c.indent:
		return parser.Close
	case string(bytes.TrimSpace(line)) == c.closing && !c.holdsOpen(context):
		reader.AdvanceToEOL()
		return parser.Close
	case c.indent < 0:
		c.indent = width
	}
	reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, c.indent)))
	return parser.Continue | parser.HasChildren
}

// holdsOpen reports whether a component's closing tag would belong to a block inside it: fenced code, or its namesake.
func (c *container) holdsOpen(context parser.Context) bool {
	for _, block := range slices.Backward(context.OpenedBlocks()) {
		switch inner := block.Node.(type) {
		case *ast.CodeBlock:
			if inner.CodeBlockKind == ast.CodeBlockKindFenced {
				return true
			}
		case *container:
			if inner.closing == c.closing {
				return inner != c
			}
		}
	}
	return false
}

func (r *reader) container(node *container) {
	outer := r.inAdmonition
	if node.closing == "" {
		r.inAdmonition = true
	} else {
		r.html([]text.Segment{node.opening})
	}
	r.children(node.FirstChild())
	r.inAdmonition = outer
}
