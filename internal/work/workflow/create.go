package workflow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// CreateStoryRequest describes a new story. Each criterion may be led by its level and method.
type CreateStoryRequest struct {
	Name       string   `json:"name" arg:"required" alias:"title"`
	Spec       string   `json:"spec" alias:"description" flag:"description text" help:"What the story is, in Markdown."`
	Criteria   []string `json:"acceptance_criteria" arg:"criteria" alias:"criteria" flag:"criterion text" help:"Each may start with its level (must, should) and method (executable, agent_self_check, visual_render, founder_confirm): \"(must, executable: \x60go test ./auth\x60): A wrong password gets 401.\""`
	EpicID     string   `json:"epic_id" alias:"epic" flag:"epic ID" usage:"Its epic."`
	ProjectID  string   `json:"project_id" flag:"project name" usage:"Its project."`
	Priority   string   `json:"priority" flag:"priority" help:"critical, high, normal (default) or low."`
	ExternalID string   `json:"external_id" flag:"external-id key" help:"Your own key. A retry with it returns the first item."`
}

// CreateTaskRequest describes a new task.
type CreateTaskRequest struct {
	Title         string   `json:"title" arg:"required" alias:"name"`
	Description   string   `json:"description" flag:"description text" help:"What to do, in Markdown. Cite \x60operationId: x\x60 or \x60table: y\x60 to bring it into the bundle."`
	Category      string   `json:"category" flag:"category" help:"simple, medium, large, clarify-task, or the project's own."`
	Type          string   `json:"type" flag:"type" help:"task (default), bug, feature, chore or story."`
	ParentID      string   `json:"parent_id" alias:"parent,story_id" flag:"parent ID" help:"The story, task or plan that it is part of."`
	DependsOn     []string `json:"depends_on" flag:"depends-on IDs" usage:"What it depends on."`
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
func (w Workflow) CreateStory(ctx context.Context, request CreateStoryRequest) (*ItemResult, error) {
	if err := cleanLines(&request.Name, &request.EpicID, &request.ProjectID, &request.ExternalID); err != nil {
		return nil, err
	}
	if request.Name == "" {
		return nil, fault.Errorf(fault.Invalid, "a story needs a name that is not blank")
	}
	text, err := parseContent(request.Spec, request.Priority, request.Criteria)
	if err != nil {
		return nil, err
	}
	text.projectID, text.externalID = request.ProjectID, request.ExternalID
	story := draft{content: text, kind: graph.KindStory, status: graph.StatusDiscovery, title: request.Name}
	return w.createItem(ctx, story, func(tx *Transaction, d *draft) (err error) {
		if request.EpicID == "" {
			return nil
		}
		if d.parent, err = tx.ResolveEpic(request.EpicID); err == nil && d.parent == nil {
			d.epicLabel = request.EpicID
			tx.warn("no document defines the epic %s, so it is kept as a label that stories can be listed by", d.epicLabel)
		}
		return err
	})
}

// CreateTask adds a task in TODO. With an external ID that an item has, it returns that item.
func (w Workflow) CreateTask(ctx context.Context, request CreateTaskRequest) (*ItemResult, error) {
	if err := cleanLines(&request.Title, &request.Category, &request.Type, &request.ParentID, &request.ExternalID); err != nil {
		return nil, err
	}
	switch mode := request.WorkspaceMode; {
	case request.Title == "":
		return nil, fault.Errorf(fault.Invalid, "a task needs a title that is not blank")
	case mode != "" && mode != work.InheritParent && mode != work.NewWorkspace:
		return nil, fault.Errorf(fault.Invalid, "unknown workspace_mode %q; use %s or %s, or leave it out",
			mode, work.InheritParent, work.NewWorkspace)
	case mode == work.InheritParent && request.ParentID == "":
		return nil, fault.Errorf(fault.Invalid, "workspace_mode %s needs a parent_id to inherit from; give one, or leave the mode out",
			mode)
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
	return w.createItem(ctx, task, func(tx *Transaction, d *draft) (err error) {
		if request.ParentID != "" {
			if d.parent, err = tx.resolveParent(request.ParentID, d.kind); err != nil {
				return err
			}
		}
		tx.warnOfCategory(request.Category)
		d.dependencies, err = tx.resolveAll("depend on", request.DependsOn)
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
		return fault.Errorf(fault.Invalid, "unknown type %q; use one of: %s", written, strings.Join(work.Types, ", "))
	}
	return nil
}

// createItem writes a draft, once relate has given it the nodes that its request names.
func (w Workflow) createItem(ctx context.Context, unrelated draft, relate func(*Transaction, *draft) error) (*ItemResult, error) {
	var existing bool
	result, err := w.writeItem(ctx, func(tx *Transaction) (*graph.Node, error) {
		d := unrelated // the change may run again
		earlier := tx.WithExternalID(d.externalID)
		existing = earlier != nil
		if existing {
			return earlier, tx.RefuseIfStopped(earlier)
		}
		if err := cmp.Or(tx.refuseIfCreatedElsewhere(d.externalID), relate(tx, &d)); err != nil {
			return nil, err
		}
		return tx.createDraft(d)
	})
	if err == nil {
		result.Existing = existing
	}
	return result, err
}

func (tx *Transaction) createDraft(d draft) (*graph.Node, error) {
	place := tx.placementOf(d)
	item, err := tx.newWorkItem(place, d)
	if err != nil {
		return nil, err
	}
	upstream := slices.Clone(d.dependencies)
	if d.parent != nil {
		upstream = append(upstream, d.parent)
	}
	if err := tx.refuseCycle(item.Node(), upstream...); err != nil {
		return nil, err
	}
	if err := cmp.Or(tx.link(item, place, d), tx.fill(item, d.content)); err != nil {
		return nil, fault.Wrap(fault.Refused, err)
	}
	tx.addSteps(layout.Created(layout.Creation{Item: item.Node(), Parent: d.parent, Now: tx.Now, Find: tx.Graph}))
	return item.Node(), tx.stageNewItem(item, place, work.Event{Action: work.Created, To: d.status})
}

func (tx *Transaction) placementOf(d draft) *edit.Placement {
	wanted := edit.Wanted{Kind: d.kind, Bug: d.taskType == "bug", Parent: d.parent, Folder: tx.Config.WorkDir}
	if d.parent != nil {
		wanted.Near = append(wanted.Near, tx.Children(d.parent), []*graph.Node{d.parent})
	}
	wanted.Near = append(wanted.Near, d.dependencies)
	return edit.Place(tx.Graph, wanted)
}

// newItem reserves an ID, and begins an item of any kind with it. The status is as it is to be spelled.
func (tx *Transaction) newItem(place *edit.Placement, title, status string) (*edit.Item, error) {
	number := tx.reserveNumber(place.Sequence, place.Least)
	item, err := place.Create(edit.Draft{Number: number, Title: title, Status: status, Date: tx.Now}, tx.words)
	return item, fault.Wrap(fault.Refused, err)
}

// newWorkItem is newItem with the status spelled as the item's siblings do.
func (tx *Transaction) newWorkItem(place *edit.Placement, d draft) (*edit.Item, error) {
	if word := place.StatusWord(d.status); word != "" {
		return tx.newItem(place, d.title, word)
	}
	if place.Model == nil {
		return tx.newItem(place, d.title, strings.ToLower(string(d.status)))
	}
	return tx.newItem(place, d.title, tx.spelling(place.Model, d.status))
}

// link writes a new item's parent and dependencies.
func (tx *Transaction) link(item *edit.Item, place *edit.Placement, d draft) error {
	if d.parent != nil && !place.ImpliesParent(item.Node()) {
		field := "parent"
		if place.Model != nil {
			if used := tx.ParentField(place.Model); tx.words.Kind(used) == d.parent.Kind {
				field = used
			}
		}
		if err := item.Set(field, item.Refer(tx.Graph, d.parent)); err != nil {
			return err
		}
	}
	dependencies, err := tx.listInputs(item, d.dependencies)
	if err != nil {
		return err
	}
	names := lists.Map(dependencies, func(dependency *graph.Node) string { return item.Refer(tx.Graph, dependency) })
	return item.AddList("depends_on", names)
}

// stageNewItem stages a new item, with the first event of its history.
func (tx *Transaction) stageNewItem(item *edit.Item, place *edit.Placement, event work.Event) (err error) {
	node := item.Node()
	if err := tx.introduce(node); err != nil {
		return err
	}
	if externalID := edit.Field(node, "external_id"); externalID != "" {
		tx.rememberExternalID(externalID, tx.describedKey(node), node.Document.Path)
	}
	switch {
	case place.KeepsHistory():
		if err := item.Append(edit.HistorySection, tx.Sign(event).String()); err != nil {
			return fault.Wrap(fault.Refused, err)
		}
		return tx.createFile(node.Document.Path, item.Text())
	case place.InList():
		err = tx.stage(item)
	default:
		err = tx.createFile(node.Document.Path, item.Text())
	}
	if err != nil {
		return err
	}
	return tx.record(node, event)
}
