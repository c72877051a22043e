package workflow_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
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

// An agent is a service with short forms of the commonest calls.
type agent struct{ *service.Service }

func (s agent) As(caller work.Caller) agent { return agent{s.Service.As(caller)} }

func (s agent) At(root string) (agent, error) {
	there, err := s.Service.At(root)
	return agent{there}, err
}

func (s agent) write(ctx context.Context, change func(*workflow.Transaction) error) (workflow.Written, error) {
	return workflow.Write(ctx, s.Session(), change)
}

func (s agent) start(id string) (*workflow.ItemResult, error) {
	return s.Start(context.Background(), workflow.StartRequest{ID: id})
}
func (s agent) finish(id string) (*workflow.ItemResult, error) {
	return s.Done(context.Background(), workflow.DoneRequest{ID: id})
}

func (s agent) asPerson() agent {
	return s.As(work.Caller{Name: "owner", Person: true, Surface: work.SurfaceCLI})
}

// agentIn returns the service of a named agent, as a process of its own would have it.
func agentIn(t testing.TB, dir, name string) agent {
	t.Helper()
	s, err := service.New(service.Options{Root: dir, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return agent{s}.As(work.Caller{Name: name, Surface: work.SurfaceMCP})
}

func contentOf(t testing.TB, dir, file string) string {
	t.Helper()
	raw, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

func wantRefusal(t testing.TB, err error, kind fault.Kind, words ...string) {
	t.Helper()
	if err == nil || fault.KindOf(err) != kind || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(err.Error(), word) }) {
		t.Fatalf("got %v (kind %d), want kind %d with %q", err, fault.KindOf(err), kind, words)
	}
}

func wantReady(t *testing.T, s agent, ids ...string) *work.TaskList {
	t.Helper()
	list := got(s.SelectTasks(t.Context(), work.SelectRequest{Ready: true}))
	if !slices.EqualFunc(list.Tasks, ids, func(task work.ItemSummary, id string) bool { return task.ID == id }) {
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
