package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

const (
	// These keep each answer within what a client shows whole.
	defaultStoryLimit = 50
	mostMappedStories = 100
)

// ListStoriesRequest filters and pages stories. The default limit is 50.
type ListStoriesRequest struct {
	Status string `json:"status" flag:"status" help:"DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED."`
	EpicID string `json:"epic_id" alias:"epic" flag:"epic ID" help:"Only this epic's."`
	Limit  int    `json:"limit" flag:"limit" default:"50" help:"The most to list."`
	Offset int    `json:"offset" flag:"offset" help:"How many to skip."`
}

// StoryList is a page of stories.
type StoryList struct {
	Stories  []ItemSummary `json:"stories"`
	Metadata Metadata      `json:"metadata"`
	Notice   string        `json:"notice,omitempty"` // set when the folder holds no documents
}

// ListStories returns a page of the stories, finished ones included.
func (s *Service) ListStories(ctx context.Context, request ListStoriesRequest) (*StoryList, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	stories, err := w.filter(SelectRequest{Type: "story", Status: cmp.Or(strings.TrimSpace(request.Status), anyStatus)})
	if err != nil {
		return nil, err
	}
	if wanted := strings.TrimSpace(request.EpicID); wanted != "" {
		epic, err := w.resolveEpic(wanted)
		if err != nil {
			return nil, err
		}
		stories = slices.DeleteFunc(stories, func(story *graph.Node) bool {
			own := w.project.Epic(story)
			inEpic := epic != nil && own != nil && own.ID() == epic.ID()
			return !inEpic && !strings.EqualFold(edit.Field(story, epicLabel), wanted)
		})
	}
	stories, metadata, err := page(stories, cmp.Or(request.Limit, defaultStoryLimit), request.Offset)
	if err != nil {
		return nil, err
	}
	return &StoryList{Stories: w.summarizeAll(stories), Metadata: metadata, Notice: w.emptyNotice()}, nil
}

// FindStoryRequest names a story loosely.
type FindStoryRequest struct {
	Name string `json:"story-name" arg:"required,target" alias:"story,name" help:"The story's ID, or words of its title such as user-auth."`
}

// FindStory returns the one story with an ID or a title. Of several whose titles match, it prefers
// the unfinished, and the one whose whole title does.
func (s *Service) FindStory(ctx context.Context, request FindStoryRequest) (*Item, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(request.Name) == "" {
		return nil, fail(Invalid, "name a story, by its ID or a part of its title")
	}
	if node, err := w.resolveItem(request.Name); err == nil {
		return w.show(node)
	}
	stories, err := w.filter(SelectRequest{Type: "story", Status: anyStatus, TitlePattern: request.Name})
	if err != nil {
		return nil, err
	}
	stories = narrowed(stories, func(n *graph.Node) bool { return !work.Finished(w.status(n)) })
	stories = narrowed(stories, func(n *graph.Node) bool { return work.SameWords(n.Title, request.Name) })
	switch len(stories) {
	case 0:
		return nil, fail(NotFound, "no story matches %q; see list_stories (docugraph story list)", request.Name)
	case 1:
		return w.show(stories[0])
	}
	return nil, fail(Ambiguous, "%d stories match %q; name one of: %s", len(stories), request.Name, w.candidates(stories))
}

// EpicStories is one group of a StoryMap.
type EpicStories struct {
	ID      string        `json:"id"`
	Title   string        `json:"title"`
	Status  string        `json:"status"`
	Stories []MappedStory `json:"stories"`
}

// MappedStory is a story with the progress of its tasks.
type MappedStory struct {
	ItemSummary
	Tasks     int `json:"tasks"`
	TasksDone int `json:"tasks_done"`
}

// StoryMap is the stories under their epics. Those with no epic are in a last group without an ID.
type StoryMap struct {
	Epics    []EpicStories `json:"epics"`
	Metadata Metadata      `json:"metadata"` // of stories
}

// StoryMapRequest asks for the stories under their epics.
type StoryMapRequest struct {
	Limit int `json:"limit"`
}

// StoryMap returns up to limit stories under their epics. Zero is the default limit.
func (s *Service) StoryMap(ctx context.Context, request StoryMapRequest) (*StoryMap, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	stories, metadata, err := page(w.liveStories(), cmp.Or(request.Limit, mostMappedStories), 0)
	if err != nil {
		return nil, err
	}
	var groups []EpicStories
	for _, story := range stories {
		group := w.groupOf(story)
		i := slices.IndexFunc(groups, func(other EpicStories) bool { return other.ID == group.ID })
		if i < 0 {
			i = len(groups)
			groups = append(groups, group)
		}
		groups[i].Stories = append(groups[i].Stories, w.mapStory(story))
	}
	slices.SortStableFunc(groups, func(a, b EpicStories) int { return name.Compare(a.ID, b.ID) })
	groups = moveToEnd(groups, func(group EpicStories) bool { return group.ID == "" })
	return &StoryMap{Epics: append([]EpicStories{}, groups...), Metadata: metadata}, nil
}

// groupOf returns the group that a story belongs in, without its stories.
func (w *workState) groupOf(story *graph.Node) EpicStories {
	if epic := w.project.Epic(story); epic != nil {
		// The ID, unlike the address, is the same for each of an epic's descriptions.
		return EpicStories{ID: epic.ID(), Title: edit.Title(epic), Status: string(w.status(epic))}
	}
	label := edit.Field(story, epicLabel)
	return EpicStories{ID: label, Title: cmp.Or(label, "No epic")}
}

func (w *workState) mapStory(story *graph.Node) MappedStory {
	tasks := w.project.Children(story)
	mapped := MappedStory{ItemSummary: w.summarize(story), Tasks: len(tasks)}
	for _, task := range tasks {
		if w.status(task) == graph.StatusDone {
			mapped.TasksDone++
		}
	}
	return mapped
}
