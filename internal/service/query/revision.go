package query

import (
	"context"
	"fmt"
	"hash/maphash"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/docugraph/docugraph/internal/work"
)

var revisionSeed = maphash.MakeSeed()

// Revision returns a word that, within one process, stays the same for as long as the documents,
// their configuration and history, the ledger and the other worktrees' changes do. A project that cannot be read
// has one too, which comes with the error.
func (q Queries) Revision(ctx context.Context, _ struct{}) (string, error) {
	var hash maphash.Hash
	hash.SetSeed(revisionSeed)
	err := q.hashProject(ctx, &hash)
	if err != nil {
		hash.WriteString(err.Error())
	}
	return strconv.FormatUint(hash.Sum64(), 36), err
}

func (q Queries) hashProject(ctx context.Context, hash *maphash.Hash) error {
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return err
	}
	hash.WriteString(m.ConfigText)
	for _, document := range m.Graph.Documents() {
		maphash.WriteComparable(hash, [2]string{document.Path, document.Text})
	}
	if m.LedgerErr != nil {
		return m.LedgerErr
	}
	hash.Write(m.Ledger.Encode())
	for _, claim := range m.Claims() {
		maphash.WriteComparable(hash, claim.Stale) // time alone changes this
	}
	if m.Repository != nil {
		hash.WriteString(m.Repository.Head()) // a merge ends "finished on a branch"
	}
	for _, other := range changesElsewhere(ctx, m) {
		maphash.WriteComparable(hash, other.worktree)
		for _, file := range other.changed {
			if info, err := os.Lstat(filepath.Join(other.worktree.Root, file)); err == nil {
				_, _ = fmt.Fprint(hash, file, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return fs.WalkDir(m.Files, work.HistoryFolder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // most projects have no such folder
		}
		if info, err := entry.Info(); err == nil {
			_, _ = fmt.Fprint(hash, path, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
}
