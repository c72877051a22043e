package code

import (
	"encoding/binary"
	"path"
	"slices"
	"strings"
	"sync"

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

	stamp   tree.Stamp
	skipped bool // it is binary, generated or past a limit
	lengths [fieldCount]int
	// postings are little-endian words in rising order: a term, above countBits of how often it occurs.
	postings           [fieldCount][]byte
	symbols, citations []byte
}

const (
	countBits = 4
	mostCount = 1<<countBits - 1
)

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
		f.citations = appendNumbers(f.citations, c.Line, c.Span.Start, c.Span.End, flag(c.InTestName))
	}
	for field, words := range [fieldCount]string{text, names.String(), path.Dir(file), Subject(file)} {
		f.postings[field], f.lengths[field] = countTerms(words)
	}
	return f
}

// A counter is a hash table of postings. A map would take a third of the time of indexing.
type counter struct{ slots, used []uint32 }

// firstSlots is room for the terms of most files, and fits in the processor's nearest cache.
const firstSlots = 4096

var counters = sync.Pool{New: func() any { return &counter{slots: make([]uint32, firstSlots)} }}

// add counts a term some more times.
func (c *counter) add(term, times uint32) {
	mask := uint32(len(c.slots) - 1)
	at := term & mask
	for c.slots[at] != 0 && c.slots[at]>>countBits != term {
		at = (at + 1) & mask
	}
	if c.slots[at] == 0 {
		c.used = append(c.used, at)
	}
	c.slots[at] = term<<countBits | min(c.slots[at]&mostCount+times, mostCount)
}

// take empties the table, and returns its postings, which last until the next add.
func (c *counter) take() []uint32 {
	postings := c.used
	for i, at := range c.used {
		postings[i], c.slots[at] = c.slots[at], 0
	}
	c.used = c.used[:0]
	return postings
}

func (c *counter) grow() {
	postings := slices.Clone(c.take())
	c.slots = append(c.slots, make([]uint32, len(c.slots))...)
	for _, posting := range postings {
		c.add(posting>>countBits, posting&mostCount)
	}
}

func countTerms(text string) (encoded []byte, length int) {
	c := counters.Get().(*counter)
	defer counters.Put(c)
	c.slots = c.slots[:firstSlots]
	search.Terms(text, func(term search.Term, _ int) {
		if length++; 2*len(c.used) > len(c.slots) {
			c.grow()
		}
		c.add(uint32(term), 1)
	})
	postings := c.take()
	slices.Sort(postings)
	encoded = make([]byte, 0, 4*len(postings))
	for _, posting := range postings {
		encoded = binary.LittleEndian.AppendUint32(encoded, posting)
	}
	return encoded, length
}

// Length returns how many terms a field has, with repeats.
func (f *File) Length(field Field) int { return f.lengths[field] }

// Terms returns the distinct terms of a field.
func (f *File) Terms(field Field) []search.Term {
	terms := make([]search.Term, len(f.postings[field])/4)
	for i := range terms {
		terms[i] = search.Term(binary.LittleEndian.Uint32(f.postings[field][4*i:]) >> countBits)
	}
	return terms
}

// Has reports whether a field has a term.
func (f *File) Has(field Field, term search.Term) bool {
	postings := f.postings[field]
	for low, high := 0, len(postings)/4; low < high; {
		middle := (low + high) / 2
		switch found := search.Term(binary.LittleEndian.Uint32(postings[4*middle:]) >> countBits); {
		case found == term:
			return true
		case found < term:
			low = middle + 1
		default:
			high = middle
		}
	}
	return false
}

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
			Line: d.number(), Span: graph.Span{Start: d.number(), End: d.number()}, InTestName: d.number() == 1,
		})
	}
	return citations
}
