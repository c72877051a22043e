package work

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// maxInStatus keeps a status within what a client shows whole.
const maxInStatus = 10

// countedUnknown is the key under which items are counted whose status is not a known one.
const countedUnknown = "UNKNOWN"

// ProjectStatus is the state of all the work. Each list is capped; Counts and Totals are whole.
type ProjectStatus struct {
	Root        string                    `json:"root"`
	Branch      string                    `json:"branch,omitempty"`
	Notice      string                    `json:"notice,omitempty" help:"Set when the folder holds no documents."`
	Counts      map[string]map[string]int `json:"counts" help:"By stories or tasks, then by status."`
	InProgress  []ItemSummary             `json:"in_progress"`
	ReviewReady []ItemSummary             `json:"review_ready"`
	Blocked     []ItemSummary             `json:"blocked"`
	Ready       []ItemSummary             `json:"ready"`
	Stopped     []ItemSummary             `json:"stopped"`
	Blockers    []Blocker                 `json:"blockers"` // the open ones
	Drift       []Drift                   `json:"drift"`
	Unverified  []Unverified              `json:"unverified"`
	Claims      []Claim                   `json:"claims"`
	// FinishedElsewhere is the work that is finished on branches which are not merged here.
	FinishedElsewhere []FinishedElsewhere `json:"finished_elsewhere"`
	Totals            map[string]int      `json:"totals"` // the length of each list before its cap
}

// ProjectStatus returns the state of all work that is not archived.
func (m *Model) ProjectStatus() *ProjectStatus {
	status := &ProjectStatus{
		Root: m.Place.Root, Branch: m.Place.Branch, Notice: m.EmptyNotice(),
		Counts: map[string]map[string]int{"stories": {}, "tasks": {}}, Totals: map[string]int{},
	}
	byStatus := map[graph.Status][]*graph.Node{}
	var stopped []*graph.Node
	for _, item := range m.LiveItems() {
		own := m.Status(item)
		byStatus[own] = append(byStatus[own], item)
		status.count(item.Kind, own)
		if m.Stop(item) != nil {
			stopped = append(stopped, item)
		}
	}
	status.InProgress = m.ItemSummaries(capped(status, "in_progress", byStatus[graph.StatusInProgress]))
	status.ReviewReady = m.ItemSummaries(capped(status, "review_ready", byStatus[graph.StatusReviewReady]))
	status.Blocked = m.ItemSummaries(capped(status, "blocked", byStatus[graph.StatusBlocked]))
	status.Ready = m.ItemSummaries(capped(status, "ready", m.Ready(byStatus[graph.StatusTodo])))
	status.Stopped = m.ItemSummaries(capped(status, "stopped", stopped))
	status.Blockers = capped(status, "blockers", m.OpenBlockers())
	status.Drift = lists.Map(capped(status, "drift", m.Drift()), m.WithRewordings)
	status.Unverified = capped(status, "unverified", m.Unverified())
	status.FinishedElsewhere = capped(status, "finished_elsewhere", m.Unmerged())
	// An agent must be able to find its own claim, so these are not capped.
	status.Claims = m.Claims()
	status.Totals["claims"] = len(status.Claims)
	return status
}

func (s *ProjectStatus) count(kind graph.Kind, status graph.Status) {
	group := s.Counts["tasks"]
	if kind == graph.KindStory {
		group = s.Counts["stories"]
	}
	switch {
	case status == "":
		group[string(NoStatus)]++
	case status.Known():
		group[string(status)]++
	default:
		group[countedUnknown]++
	}
}

// capped returns the start of one of a status's lists, and notes its whole length there.
func capped[T any](status *ProjectStatus, list string, all []T) []T {
	status.Totals[list] = len(all)
	return lists.First(all, maxInStatus)
}

// DescribeCounts puts the counts of a ProjectStatus into words, in the order of the lifecycle.
func DescribeCounts(counts map[string]int) string {
	var parts []string
	add := func(key, words string) {
		if counts[key] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[key], words))
		}
	}
	for _, status := range Statuses {
		add(string(status), string(status))
	}
	add(countedUnknown, "of unknown status")
	add(string(NoStatus), "without a status")
	return strings.Join(parts, ", ")
}
