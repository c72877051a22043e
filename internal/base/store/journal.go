package store

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// A journal describes a batch while it is being written, so that the next writer can finish it if
// its process is killed.
type journal struct {
	Prepared bool   `json:"prepared"` // every new content is on the disk, and files may have been replaced
	Steps    []step `json:"steps"`
}

// A step is the change of one file. Contents are given by their digests; "" means no file.
type step struct {
	Path      string `json:"path"`
	Before    string `json:"before,omitempty"`
	After     string `json:"after,omitempty"`
	Temporary string `json:"temporary,omitempty"`
	MovedFrom string `json:"moved_from,omitempty"`
}

func digest(content []byte, exists bool) string {
	if !exists {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(content))
}

// KeepJournal makes the batch recoverable by Recover, through a file that lasts while it is being written.
func (b *Batch) KeepJournal(file string) { b.journal = file }

func (b *Batch) writeJournal(prepared bool) error {
	changes := b.changes()
	if b.journal == "" || len(changes) == 0 {
		return nil
	}
	j := journal{Prepared: prepared}
	for _, f := range changes {
		j.Steps = append(j.Steps, step{
			Path: f.path, Before: digest(f.before, f.existed), After: digest(f.after, f.exists),
			Temporary: f.temporary, MovedFrom: f.movedFrom,
		})
	}
	encoded, _ := json.Marshal(j) // which has only strings
	if err := CreateIgnored(filepath.Dir(b.journal)); err != nil {
		return err
	}
	return Replace(filepath.Dir(b.journal), filepath.Base(b.journal), encoded)
}

// A Recovery says what became of a batch whose writer was killed.
type Recovery struct {
	Finished []string // the files that were still to be written, and now are
	// Changed are the files that are neither as the batch found them nor as it would leave them. If
	// there are any, somebody has taken the work over, and nothing more is written.
	Changed []string
}

// Recover finishes the batch that a journal describes, if there is one and it had begun to replace
// files, and removes its temporary files. The caller holds the lock.
func Recover(dir, journalFile string) (recovery Recovery, err error) {
	encoded, err := os.ReadFile(journalFile)
	if err != nil {
		return recovery, nil // there is seldom one, and a folder that cannot be read fails the write itself
	}
	var j journal
	if err := json.Unmarshal(encoded, &j); err != nil {
		return recovery, fmt.Errorf("%s is damaged (%w); look over git status for a half-done rename, and delete it", journalFile, err)
	}
	b, err := NewBatch(dir)
	if err != nil {
		return recovery, err
	}
	defer func() { _ = b.Close() }()
	for _, s := range j.Steps {
		if j.Prepared && !b.restage(s) {
			recovery.Changed = append(recovery.Changed, s.Path)
		}
	}
	if len(recovery.Changed) == 0 {
		if err := b.Commit(); err != nil {
			return recovery, fmt.Errorf("cannot finish an interrupted write: %w", err)
		}
		recovery.Finished = b.Changed()
	}
	swept := map[string]bool{}
	for _, s := range j.Steps {
		for _, folder := range []string{path.Dir(s.Path), path.Dir(s.MovedFrom)} {
			if !swept[folder] {
				swept[folder] = true
				sweep(b.root, folder)
				removeEmptyFolders(b.root, folder)
			}
		}
	}
	return recovery, os.Remove(journalFile)
}

// restage stages what is left of a step, and reports whether its file is still as the killed writer left it.
func (b *Batch) restage(s step) bool {
	if s.MovedFrom != "" {
		if _, err := b.root.Lstat(s.MovedFrom); errors.Is(err, fs.ErrNotExist) {
			_, err = b.root.Lstat(s.Path)
			return err == nil
		}
		return b.Move(s.MovedFrom, s.Path) == nil
	}
	f, err := b.load(s.Path)
	if err != nil {
		return false
	}
	switch current := digest(f.before, f.existed); {
	case current != s.Before:
		return current == s.After
	case s.After == "":
		f.after, f.exists = nil, false
		return true
	}
	info, err := b.root.Lstat(s.Temporary)
	if err != nil {
		return false // it was written, and has been put back since
	}
	f.after, err = b.root.ReadFile(s.Temporary)
	f.exists, f.mode = true, info.Mode().Perm()
	return err == nil && digest(f.after, true) == s.After
}
