package parse

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/dbschema"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/openapi"
	"github.com/docugraph/docugraph/internal/read/site"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A file is what is known of one listed path.
type file struct {
	path  string
	stamp tree.Stamp       // taken before the last read
	facts *facts.File      // nil when the file is no document, or could not be read
	fault graph.Diagnostic // why it could not be read
	// misencoded is the warning for bytes that are not Unicode, which counts if the file proves a document.
	misencoded graph.Diagnostic
}

// refresh reads the file again unless its stamp shows it unchanged, and parses it if its text differs.
func (f *file) refresh(from *tree.Tree, words *vocab.Vocabulary, now time.Time) {
	stamp := from.Stamp(f.path, now)
	if f.stamp.ProvesUnchanged(stamp) {
		return
	}
	known := f.facts
	*f = file{path: f.path, stamp: stamp}
	raw, err := from.Read(f.path)
	text := source.Decode(raw)
	f.misencoded = checkEncoding(f.path, raw, text)
	switch {
	case errors.Is(err, fs.ErrNotExist): // deleted since the listing
	case errors.Is(err, tree.ErrTooLarge) && isDataDump(f.path, text): // no document
	case err != nil:
		f.fault = tree.Unreadable(f.path, err)
		f.stamp = tree.Stamp{} // the failure may be temporary, so the file is tried again
	case known != nil && text == known.Document.Text:
		f.facts = known
	default:
		if f.facts, err = read(f.path, text, words); err != nil {
			f.fault = tree.Unreadable(f.path, err)
		}
	}
}

// checkEncoding returns a warning for the first bytes that could not be decoded, or the zero Diagnostic.
func checkEncoding(filePath string, raw []byte, text string) graph.Diagnostic {
	at := source.FirstUndecoded(raw, text)
	if at < 0 {
		return graph.Diagnostic{}
	}
	document := graph.Document{Path: filePath, Text: text}
	return document.Diagnose(graph.Span{Start: at, End: at + len("\uFFFD")}, graph.SeverityWarning, "bad-encoding",
		"this line is not UTF-8, so some of the file's characters cannot be read",
		"save the file as UTF-8; it may be in an older encoding, such as Windows-1252, Shift-JIS or GBK")
}

// read returns the facts of a file, or nil if it is not a document. A reader's panic becomes that file's error.
func read(filePath, text string, words *vocab.Vocabulary) (file *facts.File, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			file, err = nil, fmt.Errorf("docugraph's reader failed on it, which is a bug worth reporting (%v)", failure)
		}
	}()
	if site.IsConfig(filePath) {
		return site.Read(filePath, text), nil
	}
	if !facts.IsMarkdown(filePath) {
		if auxiliary := layout.ReadAuxiliary(filePath, text, words); auxiliary != nil {
			return auxiliary, nil
		}
		return readContract(filePath, text), nil
	}
	if source.IsBinary(text) {
		return nil, tree.ErrNotText
	}
	return layout.Read(filePath, text, words), nil
}

// readContract returns the facts of an API contract or a database schema, or nil.
func readContract(filePath, text string) *facts.File {
	if file := openapi.Read(filePath, text); file != nil {
		return file
	}
	return dbschema.Read(filePath, text)
}

// isDataDump reports whether the head of an oversized file shows plain data, which needs no warning.
func isDataDump(filePath, head string) bool {
	switch strings.ToLower(path.Ext(filePath)) {
	case ".json", ".yaml", ".yml":
		return !openapi.MayBeContract(head)
	case ".sql":
		return dbschema.Read(filePath, head) == nil
	}
	return false
}
