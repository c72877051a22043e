package service

import (
	"context"
	"fmt"
	"hash/maphash"
	"io/fs"
	"os"
	"strconv"

	"github.com/docugraph/docugraph/internal/work"
)

var revisionSeed = maphash.MakeSeed()

// Revision returns a word that, within one process, stays the same for as long as the documents,
// their configuration and history, and the ledger do. A project that cannot be read has one too, which
// comes with the error.
func (s *Service) Revision(ctx context.Context, _ Empty) (string, error) {
	var hash maphash.Hash
	hash.SetSeed(revisionSeed)
	err := s.hashProject(ctx, &hash)
	if err != nil {
		hash.WriteString(err.Error())
	}
	return strconv.FormatUint(hash.Sum64(), 36), err
}

func (s *Service) hashProject(ctx context.Context, hash *maphash.Hash) error {
	v, err := s.view(ctx)
	if err != nil {
		return err
	}
	hash.WriteString(v.snapshot.Configuration)
	for _, document := range v.graph.Documents() {
		maphash.WriteComparable(hash, [2]string{document.Path, document.Text})
	}
	t, err := s.team(v)
	if err != nil {
		return err
	}
	hash.Write(t.ledger.Encode())
	return fs.WalkDir(os.DirFS(s.Root()), work.HistoryFolder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // most projects have no such folder
		}
		if info, err := entry.Info(); err == nil {
			_, _ = fmt.Fprint(hash, path, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
}
