package markdown

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/adrg/frontmatter"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const (
	yamlDelimiter = "---"
	tomlDelimiter = "+++"

	codeBadFrontMatter = "bad-front-matter"

	// maxFrontMatterBytes bounds what the decoders are given, since neither can be stopped midway.
	maxFrontMatterBytes = 256 << 10
	// maxTOMLSteps keeps deep nesting from the TOML decoder, whose memory grows with its square.
	maxTOMLSteps = 1000
)

var errTooLong = errors.New("the front matter is too long")

// FrontMatter is the block of fields at the head of a file.
type FrontMatter struct {
	Span    graph.Span // from the start of the file to past the closing line; empty if there is none
	TOML    bool
	Entries []Entry
}

// An Entry is one key of the front matter. Nested keys are entries of their own.
type Entry struct {
	Key    string
	Outer  string // the key that it is nested under, or ""
	At     graph.Span
	Values []Value
}

// A Value is a scalar: its literal text, never a number or a boolean.
type Value struct {
	Text string
	Span graph.Span // inside any quotes
}

// ReadFrontMatter reads the head of a document alone. A faulty block is read line by line, with a diagnostic.
func ReadFrontMatter(document *graph.Document) (FrontMatter, []graph.Diagnostic) {
	block, err := parseBlock(document, 0)
	if err == nil {
		return block.frontMatter(), repeatedKeys(document, block.entries)
	}
	return block.salvage(document, err)
}

// A delimitedBlock is front matter, or what may be.
type delimitedBlock struct {
	opening   graph.Span // the first line that is not blank, trimmed
	delimiter string     // the text of that line
	body      graph.Span // up to the closing line, or else the end of the file
	end       int        // past the closing line
	entries   []Entry
}

func (b delimitedBlock) frontMatter() FrontMatter {
	return FrontMatter{Span: graph.Span{End: b.end}, TOML: b.delimiter == tomlDelimiter, Entries: b.entries}
}

// parseBlock has adrg/frontmatter find the block at an offset and decode it. The error is the
// decoder's, or frontmatter.ErrNotFound for a block that is missing or never closed.
func parseBlock(document *graph.Document, offset int) (delimitedBlock, error) {
	text := document.Text
	start := len(text) - len(strings.TrimLeft(text[offset:], " \t\n"))
	block := delimitedBlock{body: graph.Span{Start: source.LineEnd(text, start), End: len(text)}}
	block.delimiter = strings.TrimSpace(text[start:block.body.Start])
	block.opening = graph.Span{Start: start, End: start + len(block.delimiter)}

	if block.delimiter != yamlDelimiter && block.delimiter != tomlDelimiter {
		return block, frontmatter.ErrNotFound
	}
	head := &headReader{line: text[start:block.body.Start], rest: text[block.body.Start:]}
	format := func(delimiter string, decode func([]byte, *graph.Document, graph.Span) ([]Entry, error)) *frontmatter.Format {
		return frontmatter.NewFormat(delimiter, delimiter, func(data []byte, _ any) (err error) {
			head.rest = "" // the library would go on to copy the body
			data = bytes.ReplaceAll(data, []byte(escape), nil)
			block.body.End = block.body.Start + len(data)
			block.end = source.LineEnd(text, block.body.End)
			if len(data) > maxFrontMatterBytes {
				return errTooLong
			}
			block.entries, err = decode(data, document, block.body)
			return err
		})
	}
	_, err := frontmatter.MustParse(head, nil, format(yamlDelimiter, yamlEntries), format(tomlDelimiter, tomlEntries))
	return block, err
}

// escape is a byte that no valid UTF-8 holds.
const escape = "\xff"

// A headReader hands the library one line at a time, and corrects two lines that it misreads: an
// indented delimiter, which is part of a value, is escaped, and YAML's closing "..." becomes "---".
type headReader struct{ line, rest string }

func (h *headReader) Read(buffer []byte) (int, error) {
	if h.line == "" {
		end := source.LineEnd(h.rest, 0)
		h.line, h.rest = h.rest[:end], h.rest[end:]
		content := strings.TrimSpace(h.line)
		switch indented := !strings.HasPrefix(h.line, content); {
		case end == 0:
			return 0, io.EOF
		case indented && (content == yamlDelimiter || content == tomlDelimiter):
			h.line = escape + h.line
		case !indented && content == "...":
			h.line = strings.Replace(h.line, "...", yamlDelimiter, 1)
		}
	}
	n := copy(buffer, h.line)
	h.line = h.line[n:]
	return n, nil
}

// tomlEntries reads a block line by line. The TOML decoder gives no positions, so it only validates.
func tomlEntries(data []byte, document *graph.Document, body graph.Span) ([]Entry, error) {
	entries := readEntriesByLine(document.Text, body)
	steps := bytes.Count(data, []byte(".")) + bytes.Count(data, []byte("{")) + bytes.Count(data, []byte("["))
	if steps > maxTOMLSteps {
		return entries, nil
	}
	return entries, toml.Unmarshal(data, &map[string]any{})
}

func repeatedKeys(document *graph.Document, entries []Entry) []graph.Diagnostic {
	var faults facts.Faults
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		if entry.Outer != "" {
			continue
		}
		if seen[entry.Key] {
			faults.Add(document, entry.At, graph.SeverityWarning, codeBadFrontMatter, fmt.Sprintf("the key %q is repeated", entry.Key),
				"keep one; until then lists are joined, and of single values the first counts")
		}
		seen[entry.Key] = true
	}
	return faults.Found
}
