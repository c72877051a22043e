package editor_test

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/editor"
)

var folder = flag.String("folder", "../../../fixtures/product", "the project to type in")

// BenchmarkKeystroke checks five random open files and completes in one of them. It is for profiles; bench/editor has
// the figures.
func BenchmarkKeystroke(b *testing.B) {
	s, err := service.New(service.Options{Root: *folder, NoCache: true})
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	m, err := s.Session().ReadDocuments(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	documents, random := lists.Filter(m.Graph.Documents(), (*graph.Document).IsMarkdown), rand.New(rand.NewPCG(1, 1))
	var open []*graph.Document
	for i := 0; b.Loop(); i++ {
		for len(open) < 5 || i%10 == 0 && len(open) < 6 {
			open = append(open, documents[random.IntN(len(documents))])
		}
		open = lists.Last(open, 5)
		unsaved, typedIn := map[string]string{}, open[4].Path
		for _, document := range open {
			unsaved[document.Path] = document.Text
		}
		unsaved[typedIn] += "\n[a](gone" + strconv.Itoa(i) + ".md)\n\n" + []string{"[b](", "Depends on: "}[i%2]
		e := s.Editor(unsaved)
		if i%10 != 0 {
			e = e.WhileTyping()
		}
		if _, err := e.Findings(b.Context()); err != nil {
			b.Fatal(err)
		}
		if _, err := e.Complete(b.Context(), editor.Cursor{Path: typedIn, Offset: len(unsaved[typedIn])}, false); err != nil {
			b.Fatal(err)
		}
	}
}
