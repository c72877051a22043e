package drift_test

import (
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/internal/work/workflow"
	"github.com/docugraph/docugraph/parse"
)

func TestMain(m *testing.M) { testproject.Main(m) }

// Working through a whole project, in any layout, must leave every fingerprint unchanged.
func TestDoingTheWorkIsNoDrift(t *testing.T) {
	for _, fixture := range []string{"product", "work-orders", "spec-kit", "kiro", "openspec", "bmad", "backlog", "file-per-id", "task-tables"} {
		t.Run(fixture, func(t *testing.T) {
			t.Parallel()
			dir := testproject.Copy(t, fixture)
			before, err := parse.Load(dir)
			if err != nil {
				t.Fatal(err)
			}
			s, err := service.New(service.Options{Root: dir, NoCache: true})
			if err != nil {
				t.Fatal(err)
			}
			defer s.Close()
			fingerprints, finished := map[string]string{}, 0
			for item := range before.Nodes() {
				if item.Kind.IsWork() && !before.Shadowed(item) {
					fingerprints[before.Address(item)] = drift.NewIndex(before).Of(item).Fingerprint()
					finished += workOn(t, s, before.Address(item), item.Status)
				}
			}
			after, err := parse.Load(dir)
			if err != nil || finished == 0 {
				t.Fatalf("finished %d items (%v)", finished, err)
			}
			for id, fingerprint := range fingerprints {
				if changes := drift.NewIndex(after).Of(node(t, after, id)).Since(fingerprint); changes != nil {
					t.Errorf("for %s, %s", id, drift.Describe(changes))
				}
			}
		})
	}
}

// workOn takes an open item through the loop, and returns how many it finished.
func workOn(t *testing.T, s *service.Service, id string, status graph.Status) int {
	t.Helper()
	if status != "" && status != graph.StatusTodo && status != graph.StatusInProgress {
		return 0
	}
	started, err := s.Start(t.Context(), workflow.StartRequest{ID: id})
	if err != nil {
		t.Fatal(err)
	}
	if len(started.Criteria) > 0 {
		_, err = s.Report(t.Context(), workflow.ReportRequest{ID: id, Results: []workflow.Result{{CriterionID: started.Criteria[0].ID, Status: "pass", Detail: "Seen."}}})
	}
	if err == nil {
		_, err = s.Update(t.Context(), workflow.UpdateRequest{ID: id, Note: "Half way."})
	}
	if err == nil {
		_, err = s.Done(t.Context(), workflow.DoneRequest{ID: id, Force: true, Reason: "Enough.", Comment: "Uses a queue."})
	}
	if err != nil {
		t.Fatal(err)
	}
	return 1
}
