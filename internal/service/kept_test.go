package service

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
)

// These tests are of what a server keeps between requests.

const listWithHistory = `
-- spec.md --
# Spec

A refund never exceeds the payment.
-- tasks.md --
# Tasks

- [ ] T001 Refund a payment, as spec.md says
- [ ] T002 Refund a part of a payment
-- .docugraph/history/refund.md --
# History of T001

<!-- item:{"path":"tasks.md","id":"T001","title":"Refund a payment, as spec.md says","heading":"Tasks"} -->
- 2026-01-05T10:00:00Z **noted** by ` + "`kim`" + ` (person, cli)
  > Ask Ann.
`

func openList(t *testing.T, options Options) (s *Service, bundle func() string) {
	t.Helper()
	s, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s, func() string {
		built, err := s.Bundle(t.Context(), query.BundleRequest{Target: "T001"})
		if err != nil {
			t.Fatal(err)
		}
		return built.Text
	}
}

func TestEveryChangeToAHistoryIsSeen(t *testing.T) {
	s, bundle := openList(t, Options{Root: testproject.Write(t, listWithHistory), NoCache: true})
	const file = ".docugraph/history/refund.md"
	time.Sleep(60 * time.Millisecond) // a more recent file would be read again whatever its stamp
	if text := bundle(); !strings.Contains(text, "Ask Ann.") {
		t.Fatalf("the note is missing:\n%s", text)
	}
	testproject.Put(t, s.Root(), file, strings.Replace(testproject.Read(t, s.Root(), file), "Ann", "Bob", 1))
	if text := bundle(); !strings.Contains(text, "Ask Bob.") {
		t.Errorf("an edit of the same size is not seen:\n%s", text)
	}
	if err := os.Remove(filepath.Join(s.Root(), file)); err != nil {
		t.Fatal(err)
	}
	if text := bundle(); strings.Contains(text, "Ask ") {
		t.Errorf("a deleted history is still shown:\n%s", text)
	}
}

func TestANewProcessSeesAChangeToACachedHistory(t *testing.T) {
	root, cacheDir := testproject.Write(t, listWithHistory), t.TempDir()
	t.Setenv("DOCUGRAPH_CACHE_DIR", cacheDir)
	for i := range 250 {
		testproject.Put(t, root, fmt.Sprintf(".docugraph/history/old-%d.md", i), "# History of a task that is gone\n")
	}
	time.Sleep(60 * time.Millisecond)
	const file = ".docugraph/history/refund.md"
	for _, name := range []string{"Ann", "Ann", "Bob"} {
		if text := testproject.Read(t, root, file); !strings.Contains(text, name) {
			testproject.Put(t, root, file, strings.Replace(text, "Ann", name, 1))
		}
		_, bundle := openList(t, Options{Root: root})
		if text := bundle(); !strings.Contains(text, "Ask "+name) {
			t.Errorf("the note for %s is missing:\n%s", name, text)
		}
	}
	if stored, _ := filepath.Glob(filepath.Join(cacheDir, "*.histories")); len(stored) != 1 {
		t.Errorf("the cache has %d files of histories", len(stored))
	}
}

func TestAReplacedGraphAndDocumentAreReleased(t *testing.T) {
	s, bundle := openList(t, Options{Root: testproject.Write(t, listWithHistory), NoCache: true})
	bundle()
	m, err := s.Session().Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	oldGraph, oldList := weak.Make(m.Graph), weak.Make(m.Graph.Document("tasks.md"))
	testproject.Put(t, s.Root(), "tasks.md", testproject.Read(t, s.Root(), "tasks.md")+"- [ ] T003 Mail the receipt\n")
	bundle()
	for tries := 0; oldGraph.Value() != nil || oldList.Value() != nil; tries++ {
		if tries == 500 {
			t.Fatalf("still held: the graph %t, the document %t", oldGraph.Value() != nil, oldList.Value() != nil)
		}
		runtime.GC()
		time.Sleep(10 * time.Millisecond) // for the cleanups, which run after a collection
	}
}
