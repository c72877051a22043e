package service

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/work"
)

// A draft is a new story or task, with its arguments checked.
type draft struct {
	kind                         graph.Kind
	status                       graph.Status
	title, description, priority string
	sort                         string      // bug, feature or chore
	fields                       [][2]string // further names and values; empty ones are skipped
	criteria                     []work.Wording
	parent                       *graph.Node
	dependencies                 []*graph.Node
}

// CreateStory adds a story in DISCOVERY. With an external ID that an item has, it returns that item.
func (s *Service) CreateStory(request CreateStoryRequest) (*ItemResult, error) {
	if err := cleanLines(&request.Name, &request.EpicID, &request.ProjectID, &request.ExternalID); err != nil {
		return nil, err
	}
	if request.Name == "" {
		return nil, fail(Invalid, "a story needs a name that is not blank")
	}
	d := draft{kind: graph.KindStory, status: graph.StatusDiscovery, title: request.Name, description: request.Spec}
	if err := d.read(request.Priority, request.Criteria); err != nil {
		return nil, err
	}
	return s.createItem(request.ExternalID, func(c *change) (draft, error) {
		d, label := d, ""
		if request.EpicID != "" {
			epic, err := c.resolveEpic(request.EpicID)
			if err != nil {
				return d, err
			}
			if d.parent = epic; epic == nil {
				label = request.EpicID
				c.tx.warn("no document defines the epic %s, so it is kept as a label that stories can be listed by", label)
			}
		}
		d.fields = [][2]string{{epicLabel, label}, {"project_id", request.ProjectID}, {"external_id", request.ExternalID}}
		return d, nil
	})
}

// CreateTask adds a task in TODO. With an external ID that an item has, it returns that item.
func (s *Service) CreateTask(request CreateTaskRequest) (*ItemResult, error) {
	if err := cleanLines(&request.Title, &request.Category, &request.Type, &request.ParentID, &request.ExternalID); err != nil {
		return nil, err
	}
	d := draft{kind: graph.KindTask, status: graph.StatusTodo, title: request.Title, description: request.Description}
	switch mode := request.WorkspaceMode; {
	case request.Title == "":
		return nil, fail(Invalid, "a task needs a title that is not blank")
	case mode != "" && mode != inheritParent && mode != newWorkspace:
		return nil, fail(Invalid, "unknown workspace_mode %q; use %s or %s, or leave it out", mode, inheritParent, newWorkspace)
	case mode == inheritParent && request.ParentID == "":
		return nil, fail(Invalid, "workspace_mode %s needs a parent_id to inherit from; give one, or leave the mode out", inheritParent)
	}
	if err := cmp.Or(d.readType(request.Type), d.read(request.Priority, request.Criteria)); err != nil {
		return nil, err
	}
	d.fields = [][2]string{{"category", request.Category}, {"workspace_mode", request.WorkspaceMode}, {"external_id", request.ExternalID}}
	return s.createItem(request.ExternalID, func(c *change) (_ draft, err error) {
		d := d
		if request.ParentID != "" {
			if d.parent, err = c.resolveParent(request.ParentID, d.kind); err != nil {
				return d, err
			}
		}
		c.warnOfCategory(request.Category)
		d.dependencies, err = c.resolveAll("depend on", request.DependsOn)
		return d, err
	})
}

func (d *draft) readType(written string) error {
	switch sort := strings.ToLower(written); {
	case sort == "" || sort == "task":
	case sort == "story":
		d.kind = graph.KindStory
	case slices.Contains(work.Types, sort):
		d.sort = sort
	default:
		return fail(Invalid, "unknown type %q; use one of: %s", written, strings.Join(work.Types, ", "))
	}
	return nil
}

func (d *draft) read(priority string, criteria []string) (err error) {
	if d.priority, err = parsePriority(priority); err != nil {
		return err
	}
	if d.criteria, err = parseCriteria(criteria); err != nil {
		return err
	}
	return cleanTexts(&d.description)
}

func parsePriority(written string) (string, error) {
	priority := work.ParsePriority(written)
	if priority == "" && strings.TrimSpace(written) != "" {
		return "", fail(Invalid, "unknown priority %q; use one of: %s", written, strings.Join(work.Priorities, ", "))
	}
	return priority, nil
}

// mostCriteria bounds one request, each of whose criteria costs a reading of the file.
const mostCriteria = 200

func parseCriteria(written []string) ([]work.Wording, error) {
	if len(written) > mostCriteria {
		return nil, fail(Invalid, "%d criteria are over the limit of %d; split the item", len(written), mostCriteria)
	}
	var criteria []work.Wording
	for _, text := range given(written) {
		if err := cleanTexts(&text); err != nil {
			return nil, err
		}
		wording, err := work.ParseWording(text)
		if err != nil {
			return nil, &Error{Kind: Invalid, Err: err}
		}
		if wording.Text == "" {
			return nil, fail(Invalid, "the criterion %q says nothing after its level and method; add what must hold", text)
		}
		criteria = append(criteria, wording)
	}
	return criteria, nil
}

// resolveParent returns what an item of a kind may be put under: other work, or a plan.
func (c *change) resolveParent(target string, kind graph.Kind) (*graph.Node, error) {
	parent, err := c.resolveHolder(target)
	switch {
	case err != nil:
		return nil, fail(KindOf(err), "cannot use that parent: %w", err)
	case parent.Kind.IsWork() && kind.Above(parent.Kind):
		return nil, fail(Invalid, "a %s cannot be a part of %s, which is a %s", kind, c.graph.Address(parent), parent.Kind)
	case parent.Kind.IsWork():
		return parent, c.stopped(parent)
	case parent.Kind != graph.KindPlan && len(c.project.Children(parent)) == 0:
		return nil, fail(Invalid, "%s is a %s; a parent is an epic, a story, a task or a plan. To rest on it, list it in depends_on", c.graph.Address(parent), parent.Kind)
	}
	return parent, nil
}

// resolveAll returns the distinct nodes that a list names; verb is for the error.
func (c *change) resolveAll(verb string, targets []string) ([]*graph.Node, error) {
	var nodes []*graph.Node
	for _, target := range given(targets) {
		node, err := c.resolveHolder(target)
		if err != nil {
			return nil, fail(KindOf(err), "cannot %s that: %w", verb, err)
		}
		if !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}

func (w *workState) byExternalID(id string) *graph.Node {
	for _, item := range w.project.Items() {
		if id != "" && edit.Field(item, "external_id") == id {
			return item
		}
	}
	return nil
}

func (s *Service) createItem(externalID string, prepare func(*change) (draft, error)) (*ItemResult, error) {
	return s.writeItem(func(c *change, result *ItemResult) (*graph.Node, error) {
		if node := c.byExternalID(externalID); node != nil {
			result.Existing = true
			return node, c.stopped(node)
		}
		d, err := prepare(c)
		if err != nil {
			return nil, err
		}
		place := c.place(d)
		item, err := c.begin(place, d)
		if err != nil {
			return nil, err
		}
		// A reference that named nothing until now may close a cycle through the new item.
		isNew := func(text string) bool { return item.Node().Global && name.ID(text) == name.ID(item.Node().Local) }
		for _, upstream := range append(slices.Clip(d.dependencies), d.parent) {
			if upstream == nil {
				continue
			}
			if path := c.project.Path(upstream, nil, isNew); path != nil {
				return nil, c.cycle(item.Node().Local, path)
			}
		}
		if err := cmp.Or(c.link(item, place, d), c.fill(item, d)); err != nil {
			return nil, refusal(err)
		}
		return item.Node(), c.file(item, place, work.Event{Action: work.Created, To: d.status})
	})
}

func (c *change) cycle(id string, path []*graph.Node) error {
	chain := append([]string{id}, c.addresses(path)...)
	if chain[len(chain)-1] != id || len(chain) == 1 {
		chain = append(chain, id)
	}
	return fail(Refused, "that would make a cycle: %s; nothing was stored, so drop one of those dependencies", strings.Join(chain, " → "))
}

func (c *change) place(d draft) *edit.Placement {
	wanted := edit.Wanted{Kind: d.kind, Bug: d.sort == "bug", Parent: d.parent, Folder: c.config.WorkDir}
	if d.parent != nil {
		wanted.Near = append(wanted.Near, c.project.Children(d.parent), []*graph.Node{d.parent})
	}
	wanted.Near = append(wanted.Near, d.dependencies)
	return edit.Place(c.graph, wanted)
}

// begin gives a new item its ID, title and status.
func (c *change) begin(place *edit.Placement, d draft) (*edit.Item, error) {
	status := strings.ToLower(string(d.status))
	if place.Model != nil {
		status = c.spelling(place.Model, d.status)
	}
	item, err := place.Create(edit.Draft{Number: c.tx.reserve(place.Sequence, place.Least), Title: d.title, Status: status, Date: c.team.now}, c.words)
	return item, refusal(err)
}

func (c *change) link(item *edit.Item, place *edit.Placement, d draft) error {
	if d.parent != nil && !place.ImpliesParent(item.Node()) {
		field := "parent"
		if place.Model != nil {
			if used := c.parentField(place.Model); c.words.Kind(used) == d.parent.Kind {
				field = used
			}
		}
		if err := item.Set(field, c.refer(item, d.parent)[0]); err != nil {
			return err
		}
	}
	if len(d.dependencies) == 0 {
		return nil
	}
	return item.SetList("depends_on", c.refer(item, d.dependencies...))
}

func (c *change) refer(from *edit.Item, nodes ...*graph.Node) []string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = edit.Refer(c.graph, from.Node().Document.Path, node, c.words)
	}
	return names
}

// fill writes what a draft gives, and leaves the rest of the item alone.
func (c *change) fill(item *edit.Item, d draft) error {
	fields := append([][2]string{{"type", d.sort}}, d.fields...)
	if node := item.Node(); d.priority != "" && work.ParsePriority(edit.Field(node, "priority")) != d.priority {
		word := edit.Word(node, c.project.Items(), "priority", func(value string) bool { return work.ParsePriority(value) == d.priority })
		fields = slices.Insert(fields, 1, [2]string{"priority", cmp.Or(word, d.priority)})
	}
	for _, field := range fields {
		if field[1] == "" {
			continue
		}
		if err := item.Set(field[0], field[1]); err != nil {
			return err
		}
	}
	if d.description != "" {
		if err := item.SetDescription(d.description); err != nil {
			return err
		}
	}
	for _, wording := range d.criteria {
		if err := item.AddCriterion(wording.Bare(), wording.Full(), func(n *graph.Node) bool { return work.WordingOf(n) == wording }); err != nil {
			return err
		}
	}
	return nil
}

// file stages a new item, with the first event of its history.
func (c *change) file(item *edit.Item, place *edit.Placement, event work.Event) (err error) {
	node := item.Node()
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
