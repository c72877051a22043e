package code

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A Field is a part of a file that has terms of its own.
type Field int

// The fields.
const (
	Text    Field = iota // all identifiers, comments and strings
	Symbols              // the names that it defines
	Folder               // the path of its folder
	Name                 // its name, without the extension and the mark of a test
	fieldCount
)

// A File is one source file. It never changes, and holds no source text but names.
//
// Its parts stay encoded as the cache has them, so that a new process pays only for those that it asks for.
type File struct {
	Path   string
	IsTest bool

	stamp              tree.Stamp
	skipped            bool // it is binary, generated or past a limit
	lengths            [fieldCount]int
	postings           [fieldCount]search.Postings
	symbols, citations []byte
}

// readFile returns nil for a file that cannot be read, which is then tried again.
func readFile(t *tree.Tree, file string, stamp tree.Stamp) *File {
	f := &File{Path: file, IsTest: IsTest(file), stamp: stamp, skipped: true}
	if stamp.Size > MaxFileBytes {
		return f
	}
	content, err := t.Read(file)
	if err != nil {
		return nil
	}
	text := source.Decode(content)
	if f.skipped = source.IsBinary(text) || isMinified(text) || isGenerated(text, languageOf(file)); f.skipped {
		return f
	}
	f = NewFile(file, text)
	f.stamp = stamp
	return f
}

// NewFile indexes a text, such as an editor's unsaved one.
func NewFile(file, text string) *File {
	f, outline := &File{Path: file, IsTest: IsTest(file)}, Scan(file, text)
	var names strings.Builder
	for _, symbol := range outline.Symbols {
		names.WriteString(symbol.Name + " ")
		f.symbols = appendNumbers(appendBytes(f.symbols, symbol.Name), symbol.Line)
	}
	for _, c := range outline.Citations {
		f.citations = appendBytes(appendBytes(appendBytes(f.citations, c.Target), c.Form), c.Label)
		f.citations = appendNumbers(f.citations, c.Line, c.Span.Start, c.Span.End, flag(c.InTestName), flag(c.IsPlan))
	}
	for field, words := range [fieldCount]string{text, names.String(), path.Dir(file), Subject(file)} {
		f.postings[field], f.lengths[field] = search.Count(words)
	}
	return f
}

// Length returns how many terms a field has, with repeats.
func (f *File) Length(field Field) int { return f.lengths[field] }

// Terms returns the distinct terms of a field.
func (f *File) Terms(field Field) []search.Term {
	terms := make([]search.Term, f.postings[field].Len())
	for i := range terms {
		terms[i] = f.postings[field].At(i).Term()
	}
	return terms
}

// Has reports whether a field has a term.
func (f *File) Has(field Field, term search.Term) bool { return f.postings[field].Has(term) }

// Symbols returns what the file defines, in source order.
func (f *File) Symbols() (symbols []Symbol) {
	for d := (decoder{f.symbols}); d.more(); {
		symbols = append(symbols, Symbol{Name: d.string(), Line: d.number()})
	}
	return symbols
}

// Citations returns what the file's comments and test names cite, in source order.
func (f *File) Citations() (citations []Citation) {
	for d := (decoder{f.citations}); d.more(); {
		citations = append(citations, Citation{
			Target: d.string(), Form: graph.Form(d.string()), Label: d.string(),
			Line: d.number(), Span: graph.Span{Start: d.number(), End: d.number()},
			InTestName: d.number() == 1, IsPlan: d.number() == 1,
		})
	}
	return citations
}
