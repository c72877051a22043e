package query

import (
	"cmp"
	"context"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
)

// BlockerList is a list of blockers.
type BlockerList struct {
	Blockers []work.Blocker `json:"blockers"`
}

// ListBlockersRequest asks for the open blockers, or for all of them.
type ListBlockersRequest struct {
	All bool `json:"all" flag:"all" help:"List the answered ones too."`
}

// Blockers returns the blockers of every worktree.
func (q Queries) Blockers(ctx context.Context, request ListBlockersRequest) (*BlockerList, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	if request.All {
		return &BlockerList{Blockers: m.Blockers()}, nil
	}
	return &BlockerList{Blockers: m.OpenBlockers()}, nil
}

// Categories returns the built-in categories of task, with the project's own and its overrides.
func (q Queries) Categories(ctx context.Context, _ struct{}) ([]work.Category, error) {
	m, err := q.session.Read(ctx)
	if err != nil {
		return nil, err
	}
	return work.CategoriesOf(m.Config), nil
}

// DecisionList is a list of decisions.
type DecisionList struct {
	Decisions []work.Decision `json:"decisions"`
}

// Decisions returns every decision that has a file, in the order of their names.
func (q Queries) Decisions(ctx context.Context, _ struct{}) (*DecisionList, error) {
	m, err := q.session.Read(ctx)
	if err != nil {
		return nil, err
	}
	return &DecisionList{Decisions: m.DescribeDecisions(m.Decisions())}, nil
}

// ItemRequest names a story or task.
type ItemRequest struct {
	ID string `json:"story_id" arg:"required,target"`
}

// GetItem returns a story or task. One that was stopped is shown to people alone.
func (q Queries) GetItem(ctx context.Context, request ItemRequest) (*work.Item, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	node, err := m.ResolveItem(request.ID)
	if err != nil {
		return nil, err
	}
	return show(m, node)
}

// GetStory is GetItem for a story or an epic.
func (q Queries) GetStory(ctx context.Context, request ItemRequest) (*work.Item, error) {
	item, err := q.GetItem(ctx, request)
	if err == nil && item.StoryFields == nil {
		return nil, fault.Errorf(fault.Invalid,
			"%s is a %s, not a story; get it with select_tasks or get_task_context (docugraph task show)",
			item.ID, item.Type)
	}
	return item, err
}

func show(m *work.Model, node *graph.Node) (*work.Item, error) {
	if err := m.RefuseAgentIfStopped(node); err != nil {
		return nil, err
	}
	return new(m.Describe(node)), nil
}

// page returns one page of a list.
func page[T any](all []T, limit, offset int) ([]T, work.Metadata, error) {
	if limit < 0 || offset < 0 {
		return nil, work.Metadata{}, fault.Errorf(fault.Invalid, "neither the limit nor the offset can be negative")
	}
	rest := all[min(offset, len(all)):]
	shown := lists.First(rest, limit)
	return shown, work.Metadata{Count: len(shown), TotalMatches: len(all), Limited: len(shown) < len(rest)}, nil
}

// SelectTasks returns the tasks and stories that pass every filter.
func (q Queries) SelectTasks(ctx context.Context, request work.SelectRequest) (*work.TaskList, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	for _, target := range lists.NonBlank([]string{request.ID, request.ParentID}) {
		node, err := m.ResolveItem(target)
		if err != nil {
			continue // a parent may be a plan, and the filters report a target that is wrong
		}
		if err := m.RefuseAgentIfStopped(node); err != nil {
			return nil, err
		}
	}
	matches, list, err := m.Select(request)
	if err != nil {
		return nil, err
	}
	if request.Unique && len(matches) > 1 {
		return nil, fault.Errorf(fault.Ambiguous, "%d items match, and one was asked for; name one of: %s",
			len(matches), m.ListItems(matches))
	}
	matches, metadata, err := page(matches, cmp.Or(request.Limit, work.DefaultLimit), request.Offset)
	if err != nil {
		return nil, err
	}
	list.Tasks, list.Metadata, list.Notice = m.ItemSummaries(matches), metadata, m.EmptyNotice()
	return &list, nil
}

// Status returns the state of the project's work. Archived work is left out.
func (q Queries) Status(ctx context.Context, _ struct{}) (*work.ProjectStatus, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	return m.ProjectStatus(), nil
}
