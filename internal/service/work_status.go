package service

import (
	"context"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
)

// mostInStatus keeps a status within what a client shows whole.
const mostInStatus = 10

// The keys under which a ProjectStatus counts items whose status is not one of the known ones.
const (
	countedUnknown = "UNKNOWN"
	countedNone    = "NONE"
)

// ProjectStatus is where the work stands. Each list is capped; Counts and Totals are whole.
type ProjectStatus struct {
	Root   string `json:"root"`
	Branch string `json:"branch,omitempty"`
	Notice string `json:"notice,omitempty"` // set when the folder holds no documents
	// Counts is by "stories" or "tasks", then by status.
	Counts      map[string]map[string]int `json:"counts"`
	InProgress  []ItemSummary             `json:"in_progress"`
	ReviewReady []ItemSummary             `json:"review_ready"`
	Blocked     []ItemSummary             `json:"blocked"`
	Ready       []ItemSummary             `json:"ready"`
	Stopped     []ItemSummary             `json:"stopped"`
	Blockers    []Blocker                 `json:"blockers"` // the open ones
	Drift       []Drift                   `json:"drift"`
	Claims      []Claim                   `json:"claims"`
	// FinishedElsewhere is the work that is finished on branches which are not merged here.
	FinishedElsewhere []FinishedElsewhere `json:"finished_elsewhere"`
	Totals            map[string]int      `json:"totals"` // the length of each list before its cap
}

// Drift names the upstream nodes that changed after an item was started.
type Drift struct {
	ID      string   `json:"id"`
	Changed []string `json:"changed"`
}

// Status returns where the project's work stands. Archived work is left out.
func (s *Service) Status(ctx context.Context, _ Empty) (*ProjectStatus, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	return w.projectStatus(), nil
}

func (w *workState) projectStatus() *ProjectStatus {
	status := &ProjectStatus{
		Root: w.team.place.Root, Branch: w.team.place.Branch, Notice: w.emptyNotice(),
		Counts: map[string]map[string]int{"stories": {}, "tasks": {}}, Totals: map[string]int{},
	}
	byStatus := map[graph.Status][]*graph.Node{}
	var stopped []*graph.Node
	drifts := []Drift{}
	for _, item := range w.live() {
		own := w.status(item)
		byStatus[own] = append(byStatus[own], item)
		status.count(item.Kind, own)
		if w.stoppedBy(item) != "" {
			stopped = append(stopped, item)
		}
		if changes := w.drifted(item); len(changes) > 0 {
			drifts = append(drifts, Drift{ID: w.graph.Address(item), Changed: changedNames(changes)})
		}
	}
	shared := w.team.summary()
	status.InProgress = w.summarizeAll(capped(status, "in_progress", byStatus[graph.StatusInProgress]))
	status.ReviewReady = w.summarizeAll(capped(status, "review_ready", byStatus[graph.StatusReviewReady]))
	status.Blocked = w.summarizeAll(capped(status, "blocked", byStatus[graph.StatusBlocked]))
	status.Ready = w.summarizeAll(capped(status, "ready", w.ready(byStatus[graph.StatusTodo])))
	status.Stopped = w.summarizeAll(capped(status, "stopped", stopped))
	status.Blockers = capped(status, "blockers", w.openBlockers())
	status.Drift = capped(status, "drift", drifts)
	status.FinishedElsewhere = capped(status, "finished_elsewhere", shared.FinishedElsewhere)
	// An agent must be able to find its own claim, so these are not capped.
	status.Claims = shared.Claims
	status.Totals["claims"] = len(shared.Claims)
	return status
}

func (s *ProjectStatus) count(kind graph.Kind, status graph.Status) {
	group := s.Counts["tasks"]
	if kind == graph.KindStory {
		group = s.Counts["stories"]
	}
	switch {
	case status == "":
		group[countedNone]++
	case status.Known():
		group[string(status)]++
	default:
		group[countedUnknown]++
	}
}

// capped returns the start of one of a status's lists, and notes its whole length there.
func capped[T any](status *ProjectStatus, list string, all []T) []T {
	status.Totals[list] = len(all)
	return firstOf(all, mostInStatus)
}

// DescribeCounts puts the counts of a ProjectStatus into words, in the order of the lifecycle.
func DescribeCounts(counts map[string]int) string {
	var parts []string
	add := func(key, words string) {
		if counts[key] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[key], words))
		}
	}
	for _, status := range work.Statuses {
		add(string(status), string(status))
	}
	add(countedUnknown, "of unknown status")
	add(countedNone, "without a status")
	return strings.Join(parts, ", ")
}

// Card is an item as a board shows it.
type Card struct {
	ItemSummary
	Criteria int    `json:"criteria"`
	Passed   int    `json:"passed"`
	Ready    bool   `json:"ready"`
	Forced   string `json:"forced,omitempty"` // the reason
}

// Board returns every story and task that is not archived.
func (s *Service) Board(ctx context.Context, _ Empty) ([]Card, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	cards := []Card{}
	for _, item := range w.live() {
		criteria := w.project.Criteria(item)
		card := Card{ItemSummary: w.summarize(item), Criteria: len(criteria), Ready: w.isReady(item), Forced: w.forcedReason(item)}
		for _, criterion := range criteria {
			if criterion.Proven() {
				card.Passed++
			}
		}
		cards = append(cards, card)
	}
	return cards, nil
}
