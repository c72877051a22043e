package workflow

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// replacedFolder, beside the ledger, holds copies of files as they were before an update.
const replacedFolder = "replaced"

// keepReplaced copies an item's file as it was, if an update replaces a title, a line of description or
// a note that git could not bring back. It returns the copy's path, or "".
func (tx *Transaction) keepReplaced(node *graph.Node, u update) (string, error) {
	file, before := node.Document.Path, node.Document.Text
	var lost []string
	if u.content.description != "" || u.clears("description") {
		lost = linesMissing(u.content.description, slices.Collect(strings.Lines(edit.Description(node))))
	}
	phrases := slices.Clone(tx.removed) // these need not be whole lines
	if title := edit.Title(node); u.Title != "" && !strings.Contains(u.Title, title) {
		phrases = append(phrases, title)
	}
	if len(lost)+len(phrases) > 0 && tx.Repository != nil {
		raw, _ := tx.Repository.FileAt(tx.ctx, "HEAD", tx.Repository.Prefix(tx.Root)+file) // a new file is in no commit
		committed := source.Decode([]byte(raw))
		if committed == before {
			return "", nil
		}
		lost = linesMissing(committed, lost)
		phrases = slices.DeleteFunc(phrases, func(phrase string) bool { return strings.Contains(committed, phrase) })
	}
	if len(lost)+len(phrases) == 0 {
		return "", nil
	}
	folder := filepath.Join(tx.LedgerAt.Dir(), replacedFolder)
	// The ending keeps the copy from being read as a second definition of the item.
	name := fmt.Sprintf("%s-%.4x%s.txt", tx.Now.UTC().Format("20060102-150405"), sha256.Sum256([]byte(before)), path.Ext(file))
	if err := store.CreateIgnored(tx.LedgerAt.Dir()); err != nil {
		return "", fmt.Errorf("cannot keep the text that this replaces, so nothing was changed: %w", err)
	}
	if err := store.Replace(folder, name, []byte(before)); err != nil {
		return "", fmt.Errorf("cannot keep the text that this replaces in %s, so nothing was changed: %w", folder, err)
	}
	kept := filepath.Join(folder, name)
	tx.undo = append(tx.undo, func() error { return os.Remove(kept) })
	tx.warn("this replaced text that is in no commit; %s as it was is kept in %s", file, kept)
	return kept, nil
}

// linesMissing returns the lines of prose that a text lacks, whatever their indentation.
func linesMissing(text string, lines []string) []string {
	present := map[string]bool{"": true}
	for line := range strings.Lines(text) {
		present[strings.TrimSpace(line)] = true
	}
	return slices.DeleteFunc(lines, func(line string) bool { return present[strings.TrimSpace(line)] })
}
