package main

import (
	"strconv"
	"testing"

	"github.com/docugraph/docugraph/parse"
)

// BenchmarkKeystroke compiles with one unsaved file and takes that file's diagnostics and references.
// The floor beside it only checks that nothing has changed.
func BenchmarkKeystroke(b *testing.B) {
	project, err := parse.Open(projectDir(b), parse.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = project.Close() }()
	compile := func(b *testing.B, files map[string]string) *parse.Snapshot {
		snapshot, err := project.Compile(b.Context(), parse.Overlay{Files: files})
		if err != nil {
			b.Fatal(err)
		}
		return snapshot
	}
	documents := compile(b, nil).Graph.Documents()
	edited := documents[len(documents)/2]
	b.Run("floor", func(b *testing.B) {
		for b.Loop() {
			compile(b, nil)
		}
	})
	b.Run("overlay", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			g := compile(b, map[string]string{edited.Path: edited.Text + strconv.Itoa(i)}).Graph
			g.Links(g.Document(edited.Path))
			g.References(g.Document(edited.Path))
		}
	})
}
