package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

const (
	// These keep each answer within what a client shows whole.
	defaultStoryLimit = 50
	maxMappedStories  = 100
)

// ListStoriesRequest filters and pages stories. The default limit is 50.
type ListStoriesRequest struct {
	Status string `json:"status" flag:"status" help:"DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED."`
	EpicID string `json:"epic_id" alias:"epic" flag:"epic ID" usage:"Only this epic's."`
	Limit  int    `json:"limit" flag:"limit" default:"50" usage:"The most to list."`
	Offset int    `json:"offset" flag:"offset" usage:"How many to skip."`
}

// StoryList is a page of stories.
type StoryList struct {
	Stories  []work.ItemSummary `json:"stories"`
	Metadata work.Metadata      `json:"metadata"`
	Notice   string             `json:"notice,omitempty" help:"Set when the folder holds no documents."`
}

// ListStories returns a page of the stories, finished ones included.
func (q Queries) ListStories(ctx context.Context, request ListStoriesRequest) (*StoryList, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	stories, err := m.Filter(work.SelectRequest{Type: "story", Status: cmp.Or(strings.TrimSpace(request.Status), work.AnyStatus)})
	if err != nil {
		return nil, err
	}
	if wanted := strings.TrimSpace(request.EpicID); wanted != "" {
		epic, err := m.ResolveEpic(wanted)
		if err != nil {
			return nil, err
		}
		stories = slices.DeleteFunc(stories, func(story *graph.Node) bool {
			own := m.Epic(story)
			inEpic := epic != nil && own != nil && own.ID() == epic.ID()
			return !inEpic && !strings.EqualFold(edit.Field(story, work.EpicLabelField), wanted)
		})
	}
	stories, metadata, err := page(stories, cmp.Or(request.Limit, defaultStoryLimit), request.Offset)
	if err != nil {
		return nil, err
	}
	return &StoryList{Stories: m.ItemSummaries(stories), Metadata: metadata, Notice: m.EmptyNotice()}, nil
}

// FindStoryRequest names a story loosely.
type FindStoryRequest struct {
	Name string `json:"story-name" arg:"required,target" alias:"story,name" help:"The story's ID, or words of its title such as user-auth."`
}

// FindStory returns the one story with an ID or a title. Of several whose titles match, it prefers
// the unfinished, and the one whose whole title does.
func (q Queries) FindStory(ctx context.Context, request FindStoryRequest) (*work.Item, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(request.Name) == "" {
		return nil, fault.Errorf(fault.Invalid, "name a story, by its ID or a part of its title")
	}
	if node, err := m.ResolveItem(request.Name); err == nil {
		return show(m, node)
	}
	stories, err := m.Filter(work.SelectRequest{Type: "story", Status: work.AnyStatus, TitlePattern: request.Name})
	if err != nil {
		return nil, err
	}
	stories = lists.Prefer(stories, func(n *graph.Node) bool { return !work.Finished(m.Status(n)) })
	stories = lists.Prefer(stories, func(n *graph.Node) bool { return work.SameWords(n.Title, request.Name) })
	switch len(stories) {
	case 0:
		return nil, fault.Errorf(fault.NotFound, "no story matches %q; see list_stories (docugraph story list)", request.Name)
	case 1:
		return show(m, stories[0])
	}
	return nil, fault.Errorf(fault.Ambiguous, "%d stories match %q; name one of: %s",
		len(stories), request.Name, m.ListItems(stories))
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
	work.ItemSummary
	Tasks     int `json:"tasks"`
	TasksDone int `json:"tasks_done"`
}

// StoryMap is the stories under their epics. Those with no epic are in a last group without an ID.
type StoryMap struct {
	Epics    []EpicStories `json:"epics"`
	Metadata work.Metadata `json:"metadata"` // of stories
}

// StoryMapRequest asks for the stories under their epics.
type StoryMapRequest struct {
	Limit int `json:"limit"`
}

// StoryMap returns up to limit stories under their epics. Zero is the default limit.
func (q Queries) StoryMap(ctx context.Context, request StoryMapRequest) (*StoryMap, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	stories, metadata, err := page(m.LiveStories(), cmp.Or(request.Limit, maxMappedStories), 0)
	if err != nil {
		return nil, err
	}
	var groups []EpicStories
	for _, story := range stories {
		group := groupOf(m, story)
		i := slices.IndexFunc(groups, func(other EpicStories) bool { return other.ID == group.ID })
		if i < 0 {
			i = len(groups)
			groups = append(groups, group)
		}
		groups[i].Stories = append(groups[i].Stories, mapStory(m, story))
	}
	slices.SortStableFunc(groups, func(a, b EpicStories) int { return name.Compare(a.ID, b.ID) })
	groups = lists.MoveToEnd(groups, func(group EpicStories) bool { return group.ID == "" })
	return &StoryMap{Epics: append([]EpicStories{}, groups...), Metadata: metadata}, nil
}

// groupOf returns the group that a story belongs in, without its stories.
func groupOf(m *work.Model, story *graph.Node) EpicStories {
	if epic := m.Epic(story); epic != nil {
		// The ID, unlike the address, is the same for each of an epic's descriptions.
		return EpicStories{ID: epic.ID(), Title: edit.Title(epic), Status: string(m.Status(epic))}
	}
	label := edit.Field(story, work.EpicLabelField)
	return EpicStories{ID: label, Title: cmp.Or(label, "No epic")}
}

func mapStory(m *work.Model, story *graph.Node) MappedStory {
	tasks := m.Children(story)
	mapped := MappedStory{ItemSummary: m.ItemSummary(story), Tasks: len(tasks)}
	for _, task := range tasks {
		if m.Status(task) == graph.StatusDone {
			mapped.TasksDone++
		}
	}
	return mapped
}
