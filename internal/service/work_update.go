package service

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/vocab"
	"github.com/docugraph/docugraph/internal/work"
)

// clearable maps the spellings of what an update can empty to the fields.
var clearable = map[string]string{
	"description": "description", "spec": "description", "priority": "priority", "category": "category",
	"parent id": "parent", "parent": "parent", "depends on": "depends_on",
}

// Update changes what the request gives, and empties only what it names under Clear.
func (s *Service) Update(request UpdateRequest) (*ItemResult, error) {
	d := draft{description: request.Description}
	if err := cmp.Or(cleanLines(&request.Title, &request.Category, &request.ParentID, &request.Status), cleanTexts(&request.Note),
		d.read(request.Priority, request.AddCriteria)); err != nil {
		return nil, err
	}
	d.fields = [][2]string{{"category", request.Category}}
	sets := map[string]bool{
		"description": d.description != "", "priority": d.priority != "", "category": request.Category != "",
		"parent": request.ParentID != "", "depends_on": len(given(request.DependsOn)) > 0,
	}
	var clears []string
	for _, written := range given(request.Clear) {
		switch field := clearable[vocab.Normalize(written)]; {
		case field == "":
			return nil, fail(Invalid, "%q cannot be cleared; name description, priority, category, parent_id or depends_on", written)
		case sets[field]:
			return nil, fail(Invalid, "%s is both given and to be cleared; do one", written)
		default:
			clears = append(clears, field)
		}
	}
	return s.writeItem(func(c *change, result *ItemResult) (*graph.Node, error) {
		node, err := c.target(request.ID)
		if err != nil {
			return nil, err
		}
		// The status comes first, since starting may take the transaction to another worktree.
		if request.Status != "" {
			if node, err = c.updateStatus(node, request.Status, result); err != nil {
				return nil, err
			}
			if c.tx.view != c.view {
				c = c.tx.change()
			}
		}
		c.warnOfCategory(request.Category)
		// A retry adds no criterion twice.
		d, existing := d, c.project.Criteria(node)
		d.criteria = slices.DeleteFunc(slices.Clone(d.criteria), func(wording work.Wording) bool {
			return slices.ContainsFunc(existing, func(other work.Criterion) bool { return other.Wording == wording })
		})
		err = c.edit(node, func(item *edit.Item) error {
			if request.Title != "" {
				if err := item.SetTitle(request.Title); err != nil {
					return err
				}
			}
			return cmp.Or(c.clear(item, node, clears), c.relink(item, node, request), c.fill(item, d))
		})
		if err != nil || request.Note == "" {
			return node, err
		}
		c.tx.note(node, request.Note)
		return node, c.record(node, work.Event{Action: work.Noted, Text: request.Note})
	})
}

func (c *change) updateStatus(node *graph.Node, written string, result *ItemResult) (*graph.Node, error) {
	wanted, err := c.parseStatus(written)
	if err != nil {
		return nil, err
	}
	state := c.state(node)
	switch to, err := state.Set(wanted); {
	case err != nil:
		return nil, refusal(err)
	case to == state.Status:
		return node, nil
	case to == graph.StatusInProgress:
		return c.start(node, result)
	case to != graph.StatusBlocked:
		if claim := c.team.claimOn(node); claim != nil && !claim.Mine && !claim.Stale && !c.team.person {
			return nil, fail(Refused, "%s is claimed by %s, so its status is theirs to change; have the claim released first (docugraph release %s)", claim.ID, claim.holder(), claim.ID)
		}
		c.tx.reopen(node)
	}
	return node, c.move(node, work.Event{Action: work.Moved, To: wanted})
}

func (c *change) clear(item *edit.Item, node *graph.Node, fields []string) error {
	for _, field := range fields {
		var err error
		switch field {
		case "description":
			err = item.SetDescription("")
		case "parent":
			err = cmp.Or(c.refuseImpliedParent(node, c.parentField(node), nil), item.Clear(c.parentField(node)))
		case "depends_on":
			err = c.setDependencies(item, node, nil)
		default:
			err = item.Clear(field)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *change) relink(item *edit.Item, node *graph.Node, request UpdateRequest) error {
	dependencies, err := c.resolveAll("depend on", request.DependsOn)
	if err != nil {
		return err
	}
	if len(dependencies) > 0 {
		if err := cmp.Or(c.refuseCycle(node, dependencies...), c.setDependencies(item, node, dependencies)); err != nil {
			return err
		}
	}
	if request.ParentID == "" {
		return nil
	}
	parent, err := c.resolveParent(request.ParentID, node.Kind)
	if err != nil || parent == c.project.Parent(node) {
		return err
	}
	field := c.parentField(node)
	if err := cmp.Or(c.refuseCycle(node, parent), c.refuseImpliedParent(node, field, []*graph.Node{parent})); err != nil {
		return err
	}
	if kind := c.words.Kind(field); kind != "" && kind != parent.Kind {
		if err := item.Clear(field); err != nil {
			return err
		}
		field = "parent"
	}
	return cmp.Or(item.Clear(epicLabel), item.Set(field, c.refer(item, parent)[0]))
}

func (c *change) refuseCycle(node *graph.Node, upstream ...*graph.Node) error {
	for _, other := range upstream {
		if path := c.project.Path(other, node, nil); path != nil {
			return c.cycle(c.graph.Address(node), path)
		}
	}
	return nil
}

// refuseImpliedParent refuses to drop a parent that is stated outside the item's field, in prose, a list
// or another file, since rewriting the field would leave it standing.
func (c *change) refuseImpliedParent(node *graph.Node, field string, kept []*graph.Node) error {
	stored, err := edit.Open(node, node.Document.Text, c.words)
	if err != nil {
		return err
	}
	rewritten := stored.Listed(field)
	for _, edge := range c.graph.From(node) {
		to := c.project.Item(edge.To)
		if edge.Relation != graph.PartOf || to == nil || to == node || slices.Contains(kept, to) || fieldAt(node, rewritten, edge) != "" {
			continue
		}
		if edge.Document != node.Document && len(kept) > 0 {
			continue // an item's own word outweighs its old parent's list
		}
		return fail(Refused, "%s names %s at %s, outside the field that an update rewrites; remove it there by hand, or keep it", c.graph.Address(node), c.graph.Address(to), edge.Document.Location(edge.Span))
	}
	return nil
}

// fieldAt returns the name of the one of a node's fields in which an edge is written, or "".
func fieldAt(node *graph.Node, fields []graph.Field, edge graph.Edge) string {
	for _, field := range fields {
		if edge.Document == node.Document && field.Span.Start < edge.Span.End && edge.Span.Start < field.Span.End {
			return field.Name
		}
	}
	return ""
}

// parentField returns the field in which an item names its parent: "parent", or one such as "epic".
func (w *workState) parentField(node *graph.Node) string {
	for _, edge := range w.graph.From(node) {
		if field := fieldAt(node, node.Fields, edge); edge.Relation == graph.PartOf && edge.To.Kind.IsWork() && field != "" {
			return field
		}
	}
	return "parent"
}

func (c *change) warnOfCategory(category string) {
	if category == "" {
		return
	}
	var known []string
	for _, other := range categoriesOf(c.config) {
		if known = append(known, other.Name); strings.EqualFold(other.Name, category) {
			return
		}
	}
	c.tx.warn("the category %s has no instructions; use one of %s, or describe it under categories in the configuration", category, strings.Join(known, ", "))
}
