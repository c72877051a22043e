package dbschema

import "github.com/docugraph/docugraph/graph"

// A block is an outermost declaration of Prisma or DBML: a head, and any lines in braces.
type block struct {
	head  tokens
	lines []tokens
	span  graph.Span
}

func blocksIn(text string) []block {
	var blocks []block
	l := lexer{text: text, backslashes: true}
	depth := 0
	for t := l.next(); t.kind != end; t = l.next() {
		if t.kind == comment {
			continue
		}
		if t.startsLine && depth > 0 && opensBlock(t, l) {
			depth = 0 // the last block was never closed
		}
		if len(blocks) == 0 || depth == 0 && !blocks[len(blocks)-1].continuesHead(t) {
			blocks = append(blocks, block{span: t.span})
		}
		b := &blocks[len(blocks)-1]
		b.span.End = t.span.End
		switch {
		case t.is("{"):
			depth++
			b.lines = append(b.lines, nil)
		case t.is("}"):
			depth = max(0, depth-1)
		case depth == 0:
			b.head = append(b.head, t)
		case t.startsLine:
			b.lines = append(b.lines, tokens{t})
		default:
			b.lines[len(b.lines)-1] = append(b.lines[len(b.lines)-1], t)
		}
	}
	for i := range blocks {
		blocks[i].span = withComments(text, blocks[i].span, "//")
		if i > 0 {
			blocks[i].span.Start = max(blocks[i].span.Start, blocks[i-1].span.End)
		}
	}
	return blocks
}

// continuesHead reports whether a token outside all braces still belongs to the block's head.
func (b *block) continuesHead(t token) bool {
	return b.lines == nil && (!t.startsLine || t.is("{", "[", "]"))
}

func opensBlock(t token, ahead lexer) bool {
	return t.is("model", "table", "tablepartial", "enum") && ahead.next().isName() && ahead.next().is("{", "as")
}
