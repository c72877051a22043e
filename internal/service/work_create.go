package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// CreateStoryRequest describes a new story. Each criterion may be led by its level and method.
type CreateStoryRequest struct {
	Name       string   `json:"name" arg:"required" alias:"title"`
	Spec       string   `json:"spec" alias:"description" flag:"description text" help:"What the story is, in Markdown."`
	Criteria   []string `json:"acceptance_criteria" arg:"criteria" alias:"criteria" flag:"criterion text" help:"Each may start with its level (must, should) and method (executable, agent_self_check, visual_render, founder_confirm): \"(must, executable: \x60go test ./auth\x60): A wrong password gets 401.\""`
	EpicID     string   `json:"epic_id" alias:"epic" flag:"epic ID" help:"Its epic."`
	ProjectID  string   `json:"project_id" flag:"project name" help:"Its project."`
	Priority   string   `json:"priority" flag:"priority" help:"critical, high, normal (default) or low."`
	ExternalID string   `json:"external_id" flag:"external-id key" help:"Your own key. A retry with it returns the first item."`
}

// CreateTaskRequest describes a new task.
type CreateTaskRequest struct {
	Title         string   `json:"title" arg:"required" alias:"name"`
	Description   string   `json:"description" flag:"description text" help:"Markdown. Cite \x60operationId: x\x60 or \x60table: y\x60 to bring it into the bundle."`
	Category      string   `json:"category" flag:"category" help:"simple, medium, large, clarify-task, or the project's own."`
	Type          string   `json:"type" flag:"type" help:"task (default), bug, feature, chore or story."`
	ParentID      string   `json:"parent_id" alias:"parent,story_id" flag:"parent ID" help:"The story, task or plan that it is part of."`
	DependsOn     []string `json:"depends_on" flag:"depends-on IDs" help:"What it depends on."`
	Criteria      []string `json:"acceptance_criteria" arg:"criteria" alias:"criteria" flag:"criterion text" help:"Each may start with its level and method, as in a story: \"(should, visual_render): …\""`
	Priority      string   `json:"priority" flag:"priority" help:"critical, high, normal (default) or low."`
	WorkspaceMode string   `json:"workspace_mode" arg:"strict" enum:"inherit_parent,new_workspace" flag:"workspace-mode mode" help:"inherit_parent works where the parent does, and needs a parent; new_workspace gets its own branch and worktree. If omitted, a subtask inherits and a top-level task stays unspecified."`
	ExternalID    string   `json:"external_id" flag:"external-id key" help:"Your own key. A retry with it returns the first item."`
}

// A draft is a new story or task, with its arguments checked.
type draft struct {
	content
	kind         graph.Kind
	status       graph.Status
	title        string
	parent       *graph.Node
	dependencies []*graph.Node
}

// CreateStory adds a story in DISCOVERY. With an external ID that an item has, it returns that item.
func (s *Service) CreateStory(ctx context.Context, request CreateStoryRequest) (*ItemResult, error) {
	if err := cleanLines(&request.Name, &request.EpicID, &request.ProjectID, &request.ExternalID); err != nil {
		return nil, err
	}
	if request.Name == "" {
		return nil, fail(Invalid, "a story needs a name that is not blank")
	}
	text, err := parseContent(request.Spec, request.Priority, request.Criteria)
	if err != nil {
		return nil, err
	}
	text.projectID, text.externalID = request.ProjectID, request.ExternalID
	story := draft{content: text, kind: graph.KindStory, status: graph.StatusDiscovery, title: request.Name}
	return s.createItem(ctx, story, func(c *change, d *draft) (err error) {
		if request.EpicID == "" {
			return nil
		}
		if d.parent, err = c.resolveEpic(request.EpicID); err == nil && d.parent == nil {
			d.epicLabel = request.EpicID
			c.tx.warn("no document defines the epic %s, so it is kept as a label that stories can be listed by", d.epicLabel)
		}
		return err
	})
}

// CreateTask adds a task in TODO. With an external ID that an item has, it returns that item.
func (s *Service) CreateTask(ctx context.Context, request CreateTaskRequest) (*ItemResult, error) {
	if err := cleanLines(&request.Title, &request.Category, &request.Type, &request.ParentID, &request.ExternalID); err != nil {
		return nil, err
	}
	switch mode := request.WorkspaceMode; {
	case request.Title == "":
		return nil, fail(Invalid, "a task needs a title that is not blank")
	case mode != "" && mode != inheritParent && mode != newWorkspace:
		return nil, fail(Invalid, "unknown workspace_mode %q; use %s or %s, or leave it out", mode, inheritParent, newWorkspace)
	case mode == inheritParent && request.ParentID == "":
		return nil, fail(Invalid, "workspace_mode %s needs a parent_id to inherit from; give one, or leave the mode out", mode)
	}
	text, err := parseContent(request.Description, request.Priority, request.Criteria)
	if err != nil {
		return nil, err
	}
	text.category, text.workspaceMode, text.externalID = request.Category, request.WorkspaceMode, request.ExternalID
	task := draft{content: text, status: graph.StatusTodo, title: request.Title}
	if err := task.setType(request.Type); err != nil {
		return nil, err
	}
	return s.createItem(ctx, task, func(c *change, d *draft) (err error) {
		if request.ParentID != "" {
			if d.parent, err = c.resolveParent(request.ParentID, d.kind); err != nil {
				return err
			}
		}
		c.warnOfCategory(request.Category)
		d.dependencies, err = c.resolveAll("depend on", request.DependsOn)
		return err
	})
}

// setType gives the draft the kind, and the sort of task, that a type stands for.
func (d *draft) setType(written string) error {
	switch wanted := strings.ToLower(written); {
	case wanted == "" || wanted == "task":
		d.kind = graph.KindTask
	case wanted == "story":
		d.kind = graph.KindStory
	case slices.Contains(work.Types, wanted):
		d.kind, d.taskType = graph.KindTask, wanted
	default:
		return fail(Invalid, "unknown type %q; use one of: %s", written, strings.Join(work.Types, ", "))
	}
	return nil
}

// createItem writes a draft, once relate has given it the nodes that its request names.
func (s *Service) createItem(ctx context.Context, unrelated draft, relate func(*change, *draft) error) (*ItemResult, error) {
	var existing bool
	result, err := s.writeItem(ctx, func(c *change) (*graph.Node, error) {
		d := unrelated // the change may run again
		earlier := c.project.WithExternalID(d.externalID)
		existing = earlier != nil
		if existing {
			return earlier, c.stopped(earlier)
		}
		if err := cmp.Or(c.tx.refuseIfCreatedElsewhere(d.externalID), relate(c, &d)); err != nil {
			return nil, err
		}
		return c.create(d)
	})
	if err == nil {
		result.Existing = existing
	}
	return result, err
}

func (c *change) create(d draft) (*graph.Node, error) {
	place := c.place(d)
	item, err := c.newWorkItem(place, d)
	if err != nil {
		return nil, err
	}
	upstream := slices.Clone(d.dependencies)
	if d.parent != nil {
		upstream = append(upstream, d.parent)
	}
	if err := c.refuseCycle(item.Node(), upstream...); err != nil {
		return nil, err
	}
	if err := cmp.Or(c.link(item, place, d), c.fill(item, d.content)); err != nil {
		return nil, refusal(err)
	}
	return item.Node(), c.fileNewItem(item, place, work.Event{Action: work.Created, To: d.status})
}

func (c *change) place(d draft) *edit.Placement {
	wanted := edit.Wanted{Kind: d.kind, Bug: d.taskType == "bug", Parent: d.parent, Folder: c.config.WorkDir}
	if d.parent != nil {
		wanted.Near = append(wanted.Near, c.project.Children(d.parent), []*graph.Node{d.parent})
	}
	wanted.Near = append(wanted.Near, d.dependencies)
	return edit.Place(c.graph, wanted)
}

// newItem reserves an ID, and begins an item of any kind with it. The status is as it is to be spelled.
func (c *change) newItem(place *edit.Placement, title, status string) (*edit.Item, error) {
	number := c.tx.reserve(place.Sequence, place.Least)
	item, err := place.Create(edit.Draft{Number: number, Title: title, Status: status, Date: c.team.now}, c.words)
	return item, refusal(err)
}

// newWorkItem is newItem with the status spelled as the item's siblings do.
func (c *change) newWorkItem(place *edit.Placement, d draft) (*edit.Item, error) {
	if place.Model == nil {
		return c.newItem(place, d.title, strings.ToLower(string(d.status)))
	}
	return c.newItem(place, d.title, c.spelling(place.Model, d.status))
}

// link writes a new item's parent and dependencies.
func (c *change) link(item *edit.Item, place *edit.Placement, d draft) error {
	if d.parent != nil && !place.ImpliesParent(item.Node()) {
		field := "parent"
		if place.Model != nil {
			if used := c.project.ParentField(place.Model); c.words.Kind(used) == d.parent.Kind {
				field = used
			}
		}
		if err := item.Set(field, item.Refer(c.graph, d.parent)); err != nil {
			return err
		}
	}
	var names []string
	for _, dependency := range d.dependencies {
		names = append(names, item.Refer(c.graph, dependency))
	}
	return item.AddList("depends_on", names)
}

// fileNewItem stages a new item, with the first event of its history.
func (c *change) fileNewItem(item *edit.Item, place *edit.Placement, event work.Event) (err error) {
	node := item.Node()
	if externalID := edit.Field(node, "external_id"); externalID != "" {
		c.tx.rememberExternalID(externalID, c.project.Key(node), node.Document.Path)
	}
	switch {
	case place.KeepsHistory():
		if err := item.Append(edit.HistorySection, c.signed(event).String()); err != nil {
			return refusal(err)
		}
		return c.tx.create(node.Document.Path, item.Text())
	case place.InList():
		err = c.stage(item)
	default:
		err = c.tx.create(node.Document.Path, item.Text())
	}
	if err != nil {
		return err
	}
	return c.record(node, event)
}
