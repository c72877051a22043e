package service

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// taskFile returns a task in the project's own layout, as an entry of a txtar archive.
func taskFile(id, fields, body string) string {
	return fmt.Sprintf("-- docs/tasks/%s.md --\n---\nid: %[1]s\ntitle: Task %[1]s\nstatus: todo\n%s---\n# %[1]s: Task %[1]s\n\n%[3]s\n", id, fields, body)
}

var twoTasks = taskFile("BE-01", "", "First.") + taskFile("BE-02", "depends_on: [BE-01]\n", "Second.")

// got returns a result, and panics with an error, so that a test's steps stay one line each.
func got[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func failure[T any](_ T, err error) error { return err }

func (s *Service) start(id string) (*ItemResult, error) {
	return s.Start(context.Background(), StartRequest{ID: id})
}
func (s *Service) finish(id string) (*ItemResult, error) {
	return s.Done(context.Background(), DoneRequest{ID: id})
}

func (s *Service) asPerson() *Service {
	return s.As(Caller{Name: "owner", Person: true, Surface: SurfaceCLI})
}

// agentIn returns the service of a named agent, as a process of its own would have it.
func agentIn(t testing.TB, dir, name string) *Service {
	t.Helper()
	s, err := New(Options{Root: dir, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s.As(Caller{Name: name, Surface: SurfaceMCP})
}

func contentOf(t testing.TB, dir, file string) string {
	t.Helper()
	raw, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

func wantRefusal(t testing.TB, err error, kind ErrorKind, words ...string) {
	t.Helper()
	if err == nil || KindOf(err) != kind || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(err.Error(), word) }) {
		t.Fatalf("got %v (kind %d), want kind %d with %q", err, KindOf(err), kind, words)
	}
}

func wantReady(t *testing.T, s *Service, ids ...string) *TaskList {
	t.Helper()
	list := got(s.SelectTasks(t.Context(), SelectRequest{Ready: true}))
	if !slices.EqualFunc(list.Tasks, ids, func(task ItemSummary, id string) bool { return task.ID == id }) {
		t.Fatalf("ready for %s: %+v, want %v", s.Caller().Name, list, ids)
	}
	return list
}

func wantSaid(t *testing.T, result any, words ...string) {
	t.Helper()
	for _, word := range words {
		if text := fmt.Sprintf("%+v", result); !strings.Contains(text, word) {
			t.Errorf("%q is missing from: %s", word, text)
		}
	}
}
