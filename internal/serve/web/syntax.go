package web

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/docugraph/docugraph/internal/read/markdown"
)

// This file parses what wikis and site generators add to GitHub's Markdown.

var proseParser = sync.OnceValue(func() parser.Parser {
	// Goldmark tries a quotation at 800 and a link at 200.
	return parser.New(
		parser.WithExtensions(extension.NewGFMParser(), extension.NewFootnoteParser()),
		parser.WithBlockParsers(util.Prioritized[parser.BlockParser](calloutParser{}, 790)),
		parser.WithInlineParsers(
			util.Prioritized[parser.InlineParser](wikilinkParser{}, 190), util.Prioritized[parser.InlineParser](anchorParser{}, 190),
		),
	)
})

var (
	kindCallout  = ast.NewNodeKind("Callout")
	kindWikilink = ast.NewNodeKind("Wikilink")
)

// A callout is a box of text: GitHub's and Obsidian's "> [!NOTE]", MkDocs' "!!! note" or tab, or Docusaurus' ":::note".
type callout struct {
	ast.BaseBlock
	marker, sort, title string
}

func (*callout) Kind() ast.NodeKind          { return kindCallout }
func (c *callout) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(c, nil) }

// tone returns the colour of a sort of callout.
func (c *callout) tone() string {
	switch c.sort {
	case "warning", "important", "attention":
		return "warning"
	case "caution", "danger", "error", "failure", "bug":
		return "error"
	case "tip", "hint", "success":
		return "pass"
	}
	return "info"
}

// calloutOpenings have three groups: the marker, the sort and the title.
var calloutOpenings = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`^ {0,3}(>) ?\[!(\w+)\][+-]?(.*)`),
		regexp.MustCompile(`^ {0,3}(!!!|\?\?\?)\+? ?(\w+)[\w ]*(?:"(.*)")?\s*$`),
		regexp.MustCompile(`^ {0,3}(===)[+!]* ()"(.*)"\s*$`),
		regexp.MustCompile(`^ {0,3}(:{3,}) ?(\w+)(?:\[(.*)\]|[ \t]|\s*$)(.*)`),
	}
})

const calloutIndent = 4

type calloutParser struct{}

func (calloutParser) Trigger() []byte                             { return []byte(">!?=:") }
func (calloutParser) CanInterruptParagraph() bool                 { return true }
func (calloutParser) CanAcceptIndentedLine() bool                 { return false }
func (calloutParser) Close(ast.Node, text.Reader, parser.Context) {}

func (calloutParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	const deepest = 32 // markers that are never closed would otherwise nest without end
	line, _ := reader.PeekLine()
	for _, opening := range calloutOpenings() {
		if match := opening.FindStringSubmatch(string(line)); match != nil && len(context.OpenedBlocks()) < deepest {
			node := &callout{marker: match[1], sort: strings.ToLower(match[2])}
			node.title = cmp.Or(strings.TrimSpace(strings.Join(match[3:], "")), label(cmp.Or(node.sort, "tab")))
			node.Init(node)
			reader.AdvanceToEOL()
			return node, parser.HasChildren
		}
	}
	return nil, parser.NoChildren
}

func (calloutParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	line, _ := reader.PeekLine()
	switch marker := node.(*callout).marker; {
	case marker == ">":
		return parser.NewBlockquoteParser().Continue(node, reader, context)
	case string(bytes.TrimSpace(line)) == marker && marker[0] == ':':
		reader.AdvanceToEOL()
		return parser.Close
	case marker[0] != ':' && !util.IsBlank(line):
		position, padding := util.IndentPosition(line, reader.LineOffset(), calloutIndent)
		if position < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(position, padding)
	}
	return parser.Continue | parser.HasChildren
}

// A wikilink is [[target]] or [[target|label]].
type wikilink struct {
	ast.BaseInline
	target text.Index
	label  string
}

func (*wikilink) Kind() ast.NodeKind          { return kindWikilink }
func (w *wikilink) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(w, nil) }

var wikilinkPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^!?\[\[([^\s\[\]|][^\[\]|\n]*?)\\?(?:\|([^\[\]\n]*))?\]\]`)
})

type wikilinkParser struct{}

func (wikilinkParser) Trigger() []byte { return []byte("![") }

func (wikilinkParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	at := wikilinkPattern().FindSubmatchIndex(line)
	if at == nil || bytes.HasPrefix(line[at[1]:], []byte("(")) { // [[1]](url) is a link with brackets in its text
		return nil
	}
	node := &wikilink{target: text.NewIndex(segment.Start+at[2], segment.Start+at[3]), label: string(line[at[2]:at[3]])}
	if at[4] < at[5] {
		node.label = string(line[at[4]:at[5]])
	}
	node.Init(node)
	reader.Advance(at[1])
	return node
}

// anchorParser passes over {#id}, which no reader of a site sees. The graph leads a link to it to the node around it.
type anchorParser struct{}

func (anchorParser) Trigger() []byte { return []byte("{") }

func (anchorParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	const longest = 300
	line, segment := reader.PeekLine()
	length := markdown.AnchorLength(string(line[:min(len(line), longest)]))
	if length == 0 {
		return nil
	}
	reader.Advance(length)
	end := segment.Start + length
	return ast.NewText(text.NewSingleLineValueFromIndex(text.NewIndex(end, end), reader.Decoder()))
}

// htmlAnchor matches HTML that only sets an anchor.
var htmlAnchor = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*(<(a|span)\s+(id|name)=("[^"]*"|'[^']*'|[^\s>]+)\s*/?>|<!-- *#\S+ *-->)\s*$`)
})
