package setup_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/setup"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
)

func TestDoctorsJSONKeepsItsReleasedFields(t *testing.T) {
	raw, _ := json.Marshal(setup.DoctorReport{})
	for _, field := range []string{"root", "configured", "documents", "layouts", "kinds", "references", "resolved", "no_upstream", "remedies"} {
		if !strings.Contains(string(raw), `"`+field+`":`) {
			t.Errorf("%s lacks %s", raw, field)
		}
	}
}

func TestDoctorsRemediesCloseTheGapsThatTheyName(t *testing.T) {
	dir := testproject.Write(t, `
-- US-01.md --
# US-01: Export
-- BE-01.md --
# BE-01: Writer
**Status:** Parked
**Serves:** US-01
-- BE-02.md --
# BE-02: Route
**Serves:** US-01
**Depends on:** BE-07
-- OPS-1.md --
# OPS-1: Bucket
Status: todo
-- OPS-2.md --
# OPS-2: Alarm
Status: done
`)
	s, err := service.New(service.Options{Root: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	before, err := s.Doctor(t.Context(), struct{}{})
	if err != nil {
		t.Fatal(err)
	}
	if before.References != 3 || before.Resolved != 2 || before.Kinds[graph.KindTask] != 2 || len(before.Isolated) != 3 {
		t.Errorf("before: %+v", before)
	}
	var settings string
	var proposed []string
	for _, suggestion := range before.Suggestions {
		settings, proposed = settings+suggestion.Configuration+"\n", append(proposed, suggestion.Configuration)
	}
	if want := []string{"labels:\n  upstream: [\"serves\"]", "prefixes:\n  OPS: task", "statuses:\n  TODO: [\"parked\"]"}; !slices.Equal(proposed, want) {
		t.Fatalf("proposed %q, want %q", proposed, want)
	}

	testproject.Put(t, dir, ".docugraph.yaml", settings)
	after, err := s.Doctor(t.Context(), struct{}{})
	if err != nil {
		t.Fatal(err)
	}
	stillIsolated := slices.ContainsFunc(after.Isolated, func(item work.Summary) bool { return item.ID == "BE-01" })
	if len(after.Suggestions) != 0 || after.Kinds[graph.KindTask] != 4 || stillIsolated {
		t.Errorf("after: %+v", after)
	}
}

func TestDoctorProposesOnlyWhatLosesNoWork(t *testing.T) {
	const steps = "Status: todo\n\n| # | Task | Status |\n|---|---|---|\n| 1 | Build | Todo |\n| 2 | Ship | Todo |\n"
	dead := strings.Repeat("[a](gone.md)\n", 5)
	dir := testproject.Write(t, "-- WF0001.md --\n# WF0001: A\n\n"+steps+"-- WF0002.md --\n# WF0002: B\n\n"+steps+
		"-- notes/a.md --\n"+dead+"-- notes-new/a.md --\n-- notes-new/b.md --\n-- work/BUG-1.md --\n"+dead+
		"-- BE-1.md --\n-- BE-2.md --\n-- BE-3.md --\n-- BE-4.md --\n-- spec.md --\n# Spec\n-- README.md --\n[a](spec.md) [b](spec.md) [c](spec.md)\n")
	s, err := service.New(service.Options{Root: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	report, err := s.Doctor(t.Context(), struct{}{})
	if err != nil {
		t.Fatal(err)
	}
	var proposed []string
	for _, suggestion := range report.Suggestions {
		proposed = append(proposed, suggestion.Configuration)
	}
	if want := []string{`exclude: ["notes"]`, `always: ["spec.md"]`}; !slices.Equal(proposed, want) || report.Kinds[graph.KindTask] != 9 {
		t.Errorf("proposed %q, want %q, for %v", proposed, want, report.Kinds)
	}
}
