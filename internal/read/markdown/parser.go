package markdown

import (
	"sync"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// The order in which goldmark hands a paragraph on. Its table parser comes at 200.
const (
	beforeAll     = 50
	asDefinitions = 100
	afterAll      = 1000
)

var structureParser = sync.OnceValue(func() parser.Parser {
	return newParser(
		util.Prioritized[parser.ParagraphTransformer](definitionsShortcut{}, asDefinitions),
		util.Prioritized[parser.ParagraphTransformer](proseShortcut{}, afterAll),
	)
})

// newParser returns CommonMark with tables, containers and guards for the limits, less the inline parsers
// that say nothing of structure. The priorities are goldmark's own.
func newParser(transformers ...util.PrioritizedValue[parser.ParagraphTransformer]) parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized[parser.BlockParser](nestingGuard{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized[parser.BlockParser](nestingGuard{parser.NewBlockquoteParser()}, 800),
			util.Prioritized[parser.BlockParser](containerParser{}, 850),
			util.Prioritized(parser.NewHTMLBlockParser(), 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
		),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](sizeGuard{}, beforeAll)),
		parser.WithParagraphTransformers(transformers...),
		parser.WithExtensions(extension.NewTableParser()),
	)
}
