package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// floors measures, within this process, the work that no compiler of the folder could avoid.
func (t *trial) floors() error {
	var texts [][]byte
	if err := walk(t.dir, func(path string, _ fs.DirEntry) error {
		text, err := os.ReadFile(path)
		if facts.IsMarkdown(path) {
			texts = append(texts, text)
		}
		return err
	}); err != nil {
		return err
	}
	walking := func(visit func(string, fs.DirEntry) error) func() (time.Duration, error) {
		return func() (time.Duration, error) { return timed(func() error { return walk(t.dir, visit) }) }
	}
	markdown := parser.New(parser.WithExtensions(extension.NewTableParser()))
	// Each on its own, since one's garbage would be collected in the next one's time.
	for _, f := range []figure{
		{&t.stat, walking(func(_ string, entry fs.DirEntry) error { _, err := entry.Info(); return err })},
		{&t.read, walking(func(path string, _ fs.DirEntry) error { _, err := os.ReadFile(path); return err })},
		{&t.goldmark, func() (time.Duration, error) {
			start := time.Now()
			parallel.For(len(texts), func(i int) { markdown.Parse(texts[i]) })
			return time.Since(start), nil
		}},
	} {
		if err := t.inTurns(f); err != nil {
			return err
		}
	}
	return nil
}

// walk visits each file that may hold a document, on one core.
func walk(dir string, visit func(path string, entry fs.DirEntry) error) error {
	return filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case entry.Type().IsRegular() && facts.IsReadable(path):
			return visit(path, entry)
		}
		return nil
	})
}
