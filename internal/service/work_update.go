package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// UpdateRequest changes a story or task.
type UpdateRequest struct {
	ID              string   `json:"task_id" arg:"required,target"`
	Title           string   `json:"title" alias:"name" flag:"title" help:"The new title."`
	Description     string   `json:"description" alias:"spec" flag:"description text" help:"The new description or spec, in Markdown."`
	Status          string   `json:"status" flag:"status" help:"DISCOVERY, TODO, IN_PROGRESS or BLOCKED. To finish, mark it done."`
	Priority        string   `json:"priority" flag:"priority" help:"The new priority."`
	Category        string   `json:"category" flag:"category" help:"The new category."`
	ParentID        string   `json:"parent_id" alias:"parent" flag:"parent ID" help:"The new parent."`
	DependsOn       []string `json:"depends_on" flag:"depends-on IDs" help:"Replaces the work that it waits on."`
	RemoveDependsOn []string `json:"remove_depends_on" flag:"remove-depends-on IDs" help:"Dependencies to take out, also on a story or spec."`
	AddCriteria     []string `json:"add_criteria" arg:"criteria" flag:"criterion text" help:"Criteria to add, written as in a new story."`
	Note            string   `json:"note" flag:"note text" help:"For whoever takes over; it shows in their bundle."`
	Clear           []string `json:"clear" flag:"clear fields" help:"Fields to empty: description, priority, category, parent_id, depends_on."`
}

// clearable maps the spellings of what an update can empty to the fields.
var clearable = map[string]string{
	"description": "description", "spec": "description", "priority": "priority", "category": "category",
	"parent id": "parent", "parent": "parent", "depends on": "depends_on",
}

// An update is a request with its arguments checked.
type update struct {
	UpdateRequest
	content content
	cleared []string // the names of fields
}

func parseUpdate(request UpdateRequest) (u update, err error) {
	u.UpdateRequest = request
	u.DependsOn, u.RemoveDependsOn = given(u.DependsOn), given(u.RemoveDependsOn)
	if err := cmp.Or(cleanLines(&u.Title, &u.Category, &u.ParentID, &u.Status), cleanTexts(&u.Note)); err != nil {
		return u, err
	}
	if u.content, err = parseContent(u.Description, u.Priority, u.AddCriteria); err != nil {
		return u, err
	}
	u.content.category = u.Category
	isGiven := map[string]bool{
		"description": u.content.description != "", "priority": u.content.priority != "", "category": u.Category != "",
		"parent": u.ParentID != "", "depends_on": len(u.DependsOn) > 0,
	}
	for _, written := range given(u.Clear) {
		switch field := clearable[vocab.Normalize(written)]; {
		case field == "":
			return u, fail(Invalid, "%q cannot be cleared; name description, priority, category, parent_id or depends_on", written)
		case isGiven[field]:
			return u, fail(Invalid, "%s is both given and to be cleared; do one", written)
		default:
			u.cleared = append(u.cleared, field)
		}
	}
	return u, nil
}

func (u update) clears(field string) bool { return slices.Contains(u.cleared, field) }

func (u update) replacesDependencies() bool { return len(u.DependsOn) > 0 || u.clears("depends_on") }

func (u update) changesDependencies() bool {
	return u.replacesDependencies() || len(u.RemoveDependsOn) > 0
}

func (u update) changesParent() bool { return u.ParentID != "" || u.clears("parent") }

// Update changes what the request gives, and empties only what it names under Clear.
func (s *Service) Update(ctx context.Context, request UpdateRequest) (*ItemResult, error) {
	u, err := parseUpdate(request)
	if err != nil {
		return nil, err
	}
	return writeWork(ctx, s, func(c *change) (func(*workState) *ItemResult, error) {
		node, err := c.update(u)
		return func(after *workState) *ItemResult {
			result := c.itemResult(after, node)
			if !u.changesDependencies() && !u.changesParent() {
				c.warnOfLostDependencies(node, result.DependsOn)
			}
			return result
		}, err
	})
}

func (c *change) update(u update) (*graph.Node, error) {
	node, err := c.target(u.ID)
	if err != nil {
		return nil, err
	}
	// The status comes first, since starting may take the change to another worktree.
	if u.Status != "" {
		if node, err = c.updateStatus(node, u.Status); err != nil {
			return nil, err
		}
	}
	c.warnOfCategory(u.Category)
	if err := c.edit(node, func(item *edit.Item) error { return c.rewrite(item, node, u) }); err != nil {
		return nil, err
	}
	if u.Note == "" {
		return node, nil
	}
	c.tx.note(node, u.Note)
	return node, c.record(node, work.Event{Action: work.Noted, Text: u.Note})
}

func (c *change) updateStatus(node *graph.Node, written string) (*graph.Node, error) {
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
		return c.start(node)
	}
	if claim := c.team.claimOn(node); claim != nil && !claim.Mine && !claim.Stale && !c.caller.Person {
		return nil, fail(Refused, "%[1]s is claimed by %[2]s, so its status is theirs to change; "+
			"have the claim released first (docugraph release %[1]s)", claim.ID, claim.holder())
	}
	// Whoever holds a blocked item keeps it.
	if wanted != graph.StatusBlocked || work.Finished(state.Status) {
		c.tx.reopen(node)
	}
	return node, c.move(node, work.Event{Action: work.Moved, To: wanted})
}

// rewrite makes all of an update's edits but for the status and the note. Node is the item as the graph has it.
func (c *change) rewrite(item *edit.Item, node *graph.Node, u update) error {
	if u.Title != "" {
		if err := item.SetTitle(u.Title); err != nil {
			return err
		}
	}
	for _, field := range u.cleared {
		if err := c.clear(item, node, field); err != nil {
			return err
		}
	}
	if u.changesDependencies() {
		if err := c.relink(item, node, u); err != nil {
			return err
		}
	}
	if u.ParentID != "" {
		if err := c.setParent(item, node, u.ParentID); err != nil {
			return err
		}
	}
	var err error
	if u.content.criteria, err = c.newCriteria(node, u.content.criteria); err != nil {
		return err
	}
	return c.fill(item, u.content)
}

// newCriteria returns the criteria that an item lacks, so that a retry adds none twice. One that is led by
// the ID of another is meant to replace it, and is refused.
func (w *workState) newCriteria(node *graph.Node, wanted []work.Wording) (fresh []work.Wording, err error) {
	existing := w.project.Criteria(node)
	for _, wording := range wanted {
		lead, _, _ := strings.Cut(strings.ReplaceAll(wording.Text, "*", ""), ":")
		lead, _, _ = strings.Cut(lead, " (")
		if slices.ContainsFunc(existing, func(other work.Criterion) bool { return other.Wording == wording }) {
			continue
		}
		if i := slices.IndexFunc(existing, func(other work.Criterion) bool { return work.SameWords(other.ID, lead) }); i >= 0 {
			return nil, fail(Invalid, "%s already has %s, and an update only adds criteria; to reword it, edit %s",
				w.graph.Address(node), existing[i].ID, existing[i].Node.Location())
		}
		fresh = append(fresh, wording)
	}
	return fresh, nil
}

func (c *change) clear(item *edit.Item, node *graph.Node, field string) error {
	switch field {
	case "description":
		return item.SetDescription("")
	case "parent":
		return c.clearParent(item, node)
	case "depends_on":
		return nil // relink does that
	}
	return item.Clear(field)
}

// warnOfLostDependencies names what a title or description stated, and went with the old text.
func (c *change) warnOfLostDependencies(node *graph.Node, left []string) {
	lost := slices.DeleteFunc(c.addresses(c.project.Declared(node)), func(id string) bool { return slices.Contains(left, id) })
	if len(lost) > 0 {
		c.tx.warn("%s no longer depends on %s, which the replaced text named; to keep that, give it in depends_on",
			c.graph.Address(node), strings.Join(lost, ", "))
	}
}
