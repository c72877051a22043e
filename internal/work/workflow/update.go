package workflow

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// UpdateRequest changes a story or task.
type UpdateRequest struct {
	ID              string   `json:"task_id" arg:"required,target"`
	Title           string   `json:"title" alias:"name" flag:"title" usage:"The new title."`
	Description     string   `json:"description" alias:"spec" flag:"description text" usage:"The new description or spec, in Markdown."`
	Status          string   `json:"status" flag:"status" help:"DISCOVERY, TODO, IN_PROGRESS or BLOCKED. To finish, mark it done."`
	Priority        string   `json:"priority" flag:"priority" usage:"The new priority."`
	Category        string   `json:"category" flag:"category" usage:"The new category."`
	ParentID        string   `json:"parent_id" alias:"parent" flag:"parent ID" usage:"The new parent."`
	DependsOn       []string `json:"depends_on" flag:"depends-on IDs" help:"Replaces the work that it depends on."`
	RemoveDependsOn []string `json:"remove_depends_on" flag:"remove-depends-on IDs" help:"Dependencies to take out, also on a story or spec."`
	AddCriteria     []string `json:"add_criteria" arg:"criteria" flag:"criterion text" help:"Criteria to add, written as in a new story."`
	Note            string   `json:"note" flag:"note text" help:"For whoever takes over; it shows in their bundle."`
	Clear           []string `json:"clear" flag:"clear fields" help:"Fields to empty: description, priority, category, parent_id, depends_on."`
	Revision        string   `json:"revision" flag:"revision" help:"The item's, as you read it. The update is refused if it has changed since."`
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
	u.DependsOn, u.RemoveDependsOn = lists.NonBlank(u.DependsOn), lists.NonBlank(u.RemoveDependsOn)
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
	for _, written := range lists.NonBlank(u.Clear) {
		switch field := clearable[vocab.Normalize(written)]; {
		case field == "":
			return u, fault.Errorf(fault.Invalid, "%q cannot be cleared; name description, priority, category, parent_id or depends_on",
				written)
		case isGiven[field]:
			return u, fault.Errorf(fault.Invalid, "%s is both given and to be cleared; do one", written)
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

// changesBrief reports whether an update changes what the item asks for.
func (u update) changesBrief() bool {
	return u.Title != "" || u.content.description != "" || u.clears("description") || len(u.content.criteria) > 0
}

// Update changes what the request gives, and empties only what it names under Clear.
func (w Workflow) Update(ctx context.Context, request UpdateRequest) (*ItemResult, error) {
	u, err := parseUpdate(request)
	if err != nil {
		return nil, err
	}
	return writeWork(ctx, w.session, func(tx *Transaction) (func(*work.Model) *ItemResult, error) {
		node, err := tx.update(u)
		return func(after *work.Model) *ItemResult {
			result := tx.itemResult(after, node)
			if !u.changesDependencies() && !u.changesParent() {
				tx.warnOfLostDependencies(node, result.DependsOn)
			}
			return result
		}, err
	})
}

func (tx *Transaction) update(u update) (*graph.Node, error) {
	node, err := tx.target(u.ID)
	if err != nil {
		return nil, err
	}
	if err := tx.RequireRevision(node, u.Revision); err != nil {
		return nil, err
	}
	if u.changesBrief() {
		if err := tx.refuseReopeningAccepted(node); err != nil {
			return nil, err
		}
	}
	// The status comes first, since starting may take the change to another worktree.
	if u.Status != "" {
		if node, err = tx.updateStatus(node, u.Status); err != nil {
			return nil, err
		}
	}
	tx.warnOfCategory(u.Category)
	if err := tx.edit(node, func(item *edit.Item) error { return tx.rewrite(item, node, u) }); err != nil {
		return nil, err
	}
	if tx.replacedIn, err = tx.keepReplaced(node, u); err != nil {
		return nil, err
	}
	if u.Note == "" {
		return node, nil
	}
	tx.shareNote(tx.describedKey(node), u.Note)
	return node, tx.record(node, work.Event{Action: work.Noted, Text: u.Note})
}

func (tx *Transaction) updateStatus(node *graph.Node, written string) (*graph.Node, error) {
	wanted, err := tx.ParseStatus(written)
	if err != nil {
		return nil, err
	}
	state := tx.lifecycle(node)
	switch to, err := state.Set(wanted); {
	case err != nil:
		return nil, err
	case to == state.Status && to == tx.LocalStatus(node):
		return node, nil
	case to == graph.StatusInProgress:
		return tx.start(node)
	}
	if err := tx.refuseReopeningAccepted(node); err != nil {
		return nil, err
	}
	if claim := tx.ClaimOn(node); claim != nil && !claim.Mine && !claim.Stale && !tx.Caller.Person {
		return nil, fault.Errorf(fault.Refused, "%[1]s is claimed by %[2]s, so its status is theirs to change; "+
			"have the claim released first (docugraph release %[1]s)", claim.ID, claim.Holder())
	}
	// Whoever holds a blocked item keeps it.
	if wanted != graph.StatusBlocked || work.Finished(state.Status) {
		if err := tx.refuseIfFinished(node); err != nil {
			return nil, err
		}
		tx.reopen(node)
	}
	return node, tx.move(node, work.Event{Action: work.Moved, To: wanted})
}

// rewrite makes all of an update's edits except the status and the note. Node is the item as the graph has it.
func (tx *Transaction) rewrite(item *edit.Item, node *graph.Node, u update) error {
	if u.Title != "" {
		if err := item.SetTitle(u.Title); err != nil {
			return err
		}
	}
	for _, field := range u.cleared {
		if err := tx.clear(item, node, field); err != nil {
			return err
		}
	}
	if u.changesDependencies() {
		if err := tx.relink(item, node, u); err != nil {
			return err
		}
	}
	if u.ParentID != "" {
		if err := tx.setParent(item, node, u.ParentID); err != nil {
			return err
		}
	}
	var err error
	if u.content.criteria, err = tx.newCriteria(node, u.content.criteria); err != nil {
		return err
	}
	return tx.fill(item, u.content)
}

// newCriteria returns the criteria that an item lacks, so that a retry adds none twice. One that is led by
// the ID of another is meant to replace it, and is refused.
func (tx *Transaction) newCriteria(node *graph.Node, wanted []work.Wording) (fresh []work.Wording, err error) {
	existing := tx.Criteria(node)
	for _, wording := range wanted {
		lead, _, _ := strings.Cut(strings.ReplaceAll(wording.Text, "*", ""), ":")
		lead, _, _ = strings.Cut(lead, " (")
		if slices.ContainsFunc(existing, func(other work.Criterion) bool { return other.Wording == wording }) {
			continue
		}
		if i := slices.IndexFunc(existing, func(other work.Criterion) bool { return work.SameWords(other.ID, lead) }); i >= 0 {
			return nil, fault.Errorf(fault.Invalid, "%s already has %s, and an update only adds criteria; to reword it, edit %s",
				tx.Graph.Address(node), existing[i].ID, existing[i].Node.Location())
		}
		fresh = append(fresh, wording)
	}
	return fresh, nil
}

func (tx *Transaction) clear(item *edit.Item, node *graph.Node, field string) error {
	switch field {
	case "description":
		return item.SetDescription("")
	case "parent":
		return tx.clearParent(item, node)
	case "depends_on":
		return nil // relink does that
	}
	return item.Clear(field)
}

// warnOfLostDependencies names what a title or description stated, and went with the old text.
func (tx *Transaction) warnOfLostDependencies(node *graph.Node, left []string) {
	lost := slices.DeleteFunc(tx.Addresses(tx.Declared(node)), func(id string) bool { return slices.Contains(left, id) })
	if len(lost) > 0 {
		tx.warn("%s no longer depends on %s, which the replaced text named; to keep that, give it in depends_on",
			tx.Graph.Address(node), strings.Join(lost, ", "))
	}
}
