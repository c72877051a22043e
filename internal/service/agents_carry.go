package service

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/config"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/store"
	"github.com/docugraph/docugraph/internal/work"
)

// papersOf returns, by path, the files that an item needs wherever it is worked on: its own, its
// parents', those that it rests on, their histories, and the configuration.
func (tx *transaction) papersOf(node *graph.Node) (map[string][]byte, error) {
	paths := []string{config.FileName, work.HistoryFolder + "/.gitattributes"}
	seen := map[*graph.Node]bool{}
	for queue := append([]*graph.Node{node}, tx.team.project.Ancestors(node)...); len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]], paths = true, append(paths, queue[0].Document.Path)
		if queue[0].Kind.IsWork() {
			paths = append(paths, work.HistoryPath(queue[0]))
		}
		for part := range queue[0].All() {
			for _, edge := range tx.graph.Upstream(part) {
				queue = append(queue, edge.To)
			}
		}
	}
	root, err := os.OpenRoot(tx.service.Root())
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	papers := map[string][]byte{}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if raw, err := root.ReadFile(path); err == nil {
			papers[path] = raw
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return papers, nil
}

// carry copies papers to the project at dir where it lacks them. Only a fresh checkout of the same
// commit also gets those that differ: anywhere else the difference may be somebody's work.
func (tx *transaction) carry(papers map[string][]byte, dir string, fresh bool) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	batch, err := store.NewBatch(dir)
	if err != nil {
		return err
	}
	defer func() { _ = batch.Close() }()
	var created []string
	for _, path := range slices.Sorted(maps.Keys(papers)) {
		switch _, err = batch.Text(path); {
		case errors.Is(err, fs.ErrNotExist):
			created, err = append(created, path), batch.Create(path, papers[path])
		case err == nil && fresh:
			err = batch.Put(path, source.Decode(papers[path]))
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
	if tx.carried = batch.Changed(); len(tx.carried) > 0 && dir != tx.service.Root() {
		tx.warn("the workspace lacked the current %s, now copied there from %s; before merging, commit or drop the copies that stay behind",
			strings.Join(tx.carried, ", "), tx.service.Root())
	}
	return nil
}
