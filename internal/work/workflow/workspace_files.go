package workflow

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/work"
)

// filesNeededBy returns, by path, the files that an item needs wherever it is worked on: its own, its
// parents', those that it depends on, their histories, and the configuration.
func (tx *Transaction) filesNeededBy(node *graph.Node) (map[string][]byte, error) {
	paths := []string{config.FileName, work.HistoryFolder + "/.gitattributes"}
	seen := map[*graph.Node]bool{}
	for queue := append([]*graph.Node{node}, tx.Ancestors(node)...); len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if seen[next] {
			continue
		}
		seen[next] = true
		paths = append(paths, next.Document.Path)
		paths = append(paths, tx.HistoryPaths(next)...)
		for part := range next.All() {
			for _, edge := range tx.Graph.Upstream(part) {
				queue = append(queue, edge.To)
			}
		}
	}
	root, err := os.OpenRoot(tx.Root)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	files := map[string][]byte{}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if raw, err := root.ReadFile(path); err == nil {
			files[path] = raw
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return files, nil
}

// A copyMode says which files a workspace is given.
type copyMode int

const (
	missingOnly copyMode = iota
	missingAndChanged
)

// copyToWorkspace copies files to the project at dir.
func (tx *Transaction) copyToWorkspace(files map[string][]byte, dir string, mode copyMode) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	batch, err := store.NewBatch(dir)
	if err != nil {
		return err
	}
	defer func() { _ = batch.Close() }()
	var created []string
	for _, path := range slices.Sorted(maps.Keys(files)) {
		switch _, err = batch.Text(path); {
		case errors.Is(err, fs.ErrNotExist):
			created = append(created, path)
			err = batch.Create(path, files[path])
		case err == nil && mode == missingAndChanged:
			err = batch.Copy(path, files[path])
		}
		if err != nil {
			return err
		}
	}
	if err := batch.Commit(); err != nil {
		return fileError(err)
	}
	tx.undo = append(tx.undo, func() (err error) {
		for _, path := range created {
			err = errors.Join(err, os.Remove(filepath.Join(dir, path)))
		}
		return err
	})
	tx.copied = batch.Changed()
	if len(tx.copied) > 0 && dir != tx.Root {
		tx.warn("the workspace lacked the current %s, now copied there from %s; "+
			"before merging, commit or drop the copies that stay behind",
			strings.Join(tx.copied, ", "), tx.Root)
	}
	return nil
}
