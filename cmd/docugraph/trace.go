package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

func init() { register(checkGroup, (*app).traceCommand) }

func (a *app) traceCommand() *cobra.Command {
	return reads(a, &cobra.Command{
		Use:   "trace [TARGET]",
		Short: "Trace requirements to stories, tasks, criteria and evidence",
		Long: `Print the matrix from requirement to story, task, criterion and evidence, with its coverage,
and the source files and tests that are declared for each requirement.
TARGET, a node or a folder, keeps the rows that touch it. The formats are text, markdown, csv and json.`,
		Example: "  docugraph trace\n  docugraph trace US-01 --gaps\n  docugraph trace --format csv > trace.csv",
		Args:    takes(0, 1),
	}, &query.TraceRequest{}, (*service.Service).Trace, func(trace *query.Trace) error {
		coverage := sheet{summary: describeCoverage(trace.Coverage)}
		return a.print(trace, formats{
			"text": func(out *bytes.Buffer) {
				a.writeSheets(out, traceSheet(trace, brief), tracedCodeSheet(trace, 2), coverage)
			},
			"markdown": func(out *bytes.Buffer) {
				coverage.writeMarkdown(out)
				traceSheet(trace, strings.TrimSpace).writeMarkdown(out)
				tracedCodeSheet(trace, math.MaxInt).writeMarkdown(out)
			},
			"csv": func(out *bytes.Buffer) { fullTraceSheet(trace).writeCSV(out) },
		})
	})
}

func describeCoverage(coverage query.Coverage) string {
	var parts []string
	for _, part := range []struct {
		what string
		query.Share
	}{
		{"requirements covered", coverage.Requirements}, {"stories with tasks", coverage.Stories},
		{"tasks done", coverage.Tasks}, {"criteria passed", coverage.Criteria},
		{"executable criteria passed by a run", coverage.Runs},
		{"requirements with code", coverage.WithCode}, {"requirements with tests", coverage.WithTests},
	} {
		if part.Total > 0 {
			parts = append(parts, fmt.Sprintf("%d of %d %s (%d%%)", part.Count, part.Total, part.what, 100*part.Count/part.Total))
		}
	}
	if parts == nil {
		return "There are no requirements, stories or tasks to trace."
	}
	return "Coverage: " + strings.Join(parts, ", ") + "."
}

// stepsOf returns the steps of a row, with the zero value for one that is missing.
func stepsOf(row query.TraceRow) (requirement, story, task work.Summary, criterion work.Criterion) {
	none := &work.Summary{}
	return *cmp.Or(row.Requirement, none), *cmp.Or(row.Story, none), *cmp.Or(row.Task, none),
		*cmp.Or(row.Criterion, &work.Criterion{})
}

func traceSheet(trace *query.Trace, shorten func(string) string) sheet {
	s := sheet{
		header: []string{"REQUIREMENT", "STORY", "TASK", "CRITERION", "STATE", "EVIDENCE"},
		more:   trace.Total - len(trace.Rows),
	}
	for _, row := range trace.Rows {
		requirement, story, task, criterion := stepsOf(row)
		s.rows = append(s.rows, []string{
			requirement.ID, withAssignment(story.ID, story), withAssignment(task.ID, task),
			shorten(strings.TrimSpace(criterion.ID + " " + criterion.Text)), row.State, shorten(describeEvidence(criterion)),
		})
	}
	return s
}

func describeEvidence(criterion work.Criterion) string {
	if event := criterion.Evidence; event != nil {
		return strings.TrimSpace(criterion.Source + " " + event.Time.Format(time.DateOnly) + " " + event.Actor + " " + event.Text)
	}
	return criterion.Source
}

// tracedCodeSheet lists at most so many files in a cell.
func tracedCodeSheet(trace *query.Trace, most int) sheet {
	s := sheet{header: []string{"REQUIREMENT", "CODE", "TESTS"}}
	if len(trace.Code) > 0 {
		s.summary = "The source files that are declared for them:"
	}
	for _, traced := range trace.Code {
		s.rows = append(s.rows, []string{traced.Requirement, joinPlaces(traced.Code, most), joinPlaces(traced.Tests, most)})
	}
	return s
}

func joinPlaces(files []query.LinkedFile, most int) string {
	joined := strings.Join(lists.Map(lists.First(files, most), placeOf), ", ")
	if len(files) > most {
		joined += fmt.Sprintf(" and %d more", len(files)-most)
	}
	return joined
}

func fullTraceSheet(trace *query.Trace) sheet {
	s := sheet{header: []string{
		"requirement", "requirement_title", "story", "story_title", "story_status", "task", "task_title", "task_status",
		"criterion", "criterion_text", "level", "method", "state",
		"evidence_time", "evidence_actor", "evidence_commit", "evidence", "story_assignment", "task_assignment", "evidence_source",
		"requirement_code", "requirement_tests",
	}}
	traced := map[string]query.TracedCode{}
	for _, code := range trace.Code {
		traced[code.Requirement] = code
	}
	for _, row := range trace.Rows {
		requirement, story, task, criterion := stepsOf(row)
		event, when := cmp.Or(criterion.Evidence, &work.Event{}), ""
		if criterion.Evidence != nil {
			when = event.Time.Format(time.RFC3339)
		}
		s.rows = append(s.rows, []string{
			requirement.ID, requirement.Title, story.ID, story.Title, string(story.Status), task.ID, task.Title, string(task.Status),
			criterion.ID, criterion.Text, criterion.Level, criterion.Method, row.State,
			when, event.Actor, event.Commit, event.Text, story.Note(), task.Note(), criterion.Source,
			joinPlaces(traced[requirement.ID].Code, math.MaxInt), joinPlaces(traced[requirement.ID].Tests, math.MaxInt),
		})
	}
	return s
}
