package query

import (
	"context"
	"fmt"
	"hash/maphash"
	"io/fs"
	"strconv"

	"github.com/docugraph/docugraph/internal/work"
)

var revisionSeed = maphash.MakeSeed()

// Revision returns a word that, within one process, stays the same for as long as the documents,
// their configuration and history, and the ledger do. A project that cannot be read has one too, which
// comes with the error.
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
