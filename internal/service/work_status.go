package service

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	// These keep each answer within what a client shows whole.
	mostInStatus      = 10
	defaultStoryCount = 100
)

// Status returns where the project's work stands. Archived work is left out.
func (s *Service) Status() (*ProjectStatus, error) {
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	status := w.overview()
	status.Root, status.Branch, status.Notice = s.Root(), w.team.place.Branch, w.emptyNotice()
	return status, nil
}

// live returns the stories and tasks that are not archived.
func (w *workState) live() []*graph.Node {
	return slices.DeleteFunc(slices.Clone(w.project.Items()), func(n *graph.Node) bool { return n.Kind == graph.KindEpic || n.Document.Archived })
}

func (w *workState) overview() *ProjectStatus {
	status := &ProjectStatus{Counts: map[string]map[string]int{"stories": {}, "tasks": {}}, Totals: map[string]int{}}
	byStatus, items := map[graph.Status][]*graph.Node{}, w.live()
	var stopped []*graph.Node
	drifts := []Drift{}
	for _, item := range items {
		own, group := w.status(item), "tasks"
		if item.Kind == graph.KindStory {
			group = "stories"
		}
		if byStatus[own] = append(byStatus[own], item); own == "" {
			own = "NONE"
		} else if !own.Known() {
			own = "UNKNOWN"
		}
		status.Counts[group][string(own)]++
		if _, inFile := w.project.Stopped(item); inFile || w.team.stopOn(item) != nil {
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
	status.Blockers = capped(status, "blockers", w.describeBlockers(false))
	status.Drift = capped(status, "drift", drifts)
	status.Claims, status.Totals["claims"] = shared.Claims, len(shared.Claims)
	status.FinishedElsewhere = capped(status, "finished_elsewhere", shared.FinishedElsewhere)
	return status
}

func capped[T any](status *ProjectStatus, list string, all []T) []T {
	status.Totals[list] = len(all)
	return all[:min(len(all), mostInStatus)]
}

// Board returns every story and task that is not archived.
func (s *Service) Board() ([]Card, error) {
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	cards := []Card{}
	for _, item := range w.live() {
		card := Card{ItemSummary: w.summarize(item), Ready: w.isReady(item), Forced: w.forcedReason(item)}
		for _, criterion := range w.project.Criteria(item) {
			if card.Criteria++; criterion.Status == work.Pass && len(criterion.Changed) == 0 {
				card.Passed++
			}
		}
		cards = append(cards, card)
	}
	return cards, nil
}

// StoryMap returns up to limit stories under their epics. Zero is the default limit.
func (s *Service) StoryMap(limit int) (*StoryMap, error) {
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	stories := slices.DeleteFunc(w.live(), func(n *graph.Node) bool { return n.Kind != graph.KindStory })
	stories, metadata, err := page(stories, limit, 0, defaultStoryCount)
	if err != nil {
		return nil, err
	}
	mapped := &StoryMap{Epics: []EpicStories{}, Metadata: metadata}
	for _, story := range stories {
		entry := MappedStory{ItemSummary: w.summarize(story)}
		for _, task := range w.project.Children(story) {
			if entry.Tasks++; w.status(task) == graph.StatusDone {
				entry.TasksDone++
			}
		}
		key, epic := entry.EpicID, w.project.Epic(story)
		if epic != nil {
			key = epic.ID() // the same for each of an epic's descriptions
		}
		i := slices.IndexFunc(mapped.Epics, func(group EpicStories) bool { return group.ID == key })
		if i < 0 {
			group := EpicStories{ID: key, Title: cmp.Or(key, "No epic")}
			if epic != nil {
				group.Title, group.Status = edit.Title(epic), string(w.status(epic))
			}
			i, mapped.Epics = len(mapped.Epics), append(mapped.Epics, group)
		}
		mapped.Epics[i].Stories = append(mapped.Epics[i].Stories, entry)
	}
	slices.SortStableFunc(mapped.Epics, func(a, b EpicStories) int {
		return cmp.Or(rankOf(a.ID == "")-rankOf(b.ID == ""), work.CompareNames(a.ID, b.ID))
	})
	return mapped, nil
}
