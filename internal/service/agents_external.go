package service

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// rememberExternalID tells the other worktrees that the item with an external ID was made here.
func (tx *transaction) rememberExternalID(externalID, id, path string) {
	t := tx.team
	t.ledger.Created = slices.DeleteFunc(t.ledger.Created, func(old ledger.Created) bool { return old.ExternalID == externalID })
	created := ledger.Created{ExternalID: externalID, Item: id, Path: path, Place: t.place, At: t.now}
	t.ledger.Created = append(t.ledger.Created, created)
}

// followRenaming keeps the external ID of an item that was made here taken, under its new ID and path.
func (t *team) followRenaming(item, successor *graph.Node) {
	for i := range t.ledger.Created {
		created := &t.ledger.Created[i]
		if t.isHere(created.Place) && created.Path == item.Document.Path && created.Item == t.key(item) {
			created.Item = t.key(successor)
			created.Path = successor.Document.Path
		}
	}
}

// refuseIfCreatedElsewhere refuses an external ID whose item is only in another worktree, for as
// long as its file is there.
func (tx *transaction) refuseIfCreatedElsewhere(externalID string) error {
	t := tx.team
	for _, created := range t.ledger.Created {
		if created.ExternalID != externalID || t.isHere(created.Place) || tx.team.item(created.Item) != nil {
			continue
		}
		if _, err := os.Stat(filepath.Join(created.Root, filepath.FromSlash(created.Path))); err == nil {
			return fail(Refused, "the external ID %q already names %s, which was created on branch %s in %s; "+
				"merge that branch, or name that worktree as the root",
				externalID, created.Item, t.branchOf(created.Place), created.Root)
		}
	}
	return nil
}
