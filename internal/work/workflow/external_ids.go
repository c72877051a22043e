package workflow

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// rememberExternalID tells the other worktrees that the item with an external ID was made here.
func (tx *Transaction) rememberExternalID(externalID, id, path string) {
	tx.Ledger.Created = slices.DeleteFunc(tx.Ledger.Created, func(old ledger.Created) bool { return old.ExternalID == externalID })
	created := ledger.Created{ExternalID: externalID, Item: id, Path: path, Place: tx.Place, At: tx.Now}
	tx.Ledger.Created = append(tx.Ledger.Created, created)
}

// refuseIfCreatedElsewhere refuses an external ID whose item is only in another worktree, for as
// long as its file is there.
func (tx *Transaction) refuseIfCreatedElsewhere(externalID string) error {
	for _, created := range tx.Ledger.Created {
		if created.ExternalID != externalID || tx.IsHere(created.Place) || tx.Keyed(created.Item) != nil {
			continue
		}
		if _, err := os.Stat(filepath.Join(created.Root, filepath.FromSlash(created.Path))); err == nil {
			return fault.Errorf(fault.Refused, "the external ID %q already names %s, which was created on branch %s in %s; "+
				"merge that branch, or name that worktree as the root",
				externalID, cmp.Or(tx.Ledger.Items[created.Item].GlobalID(), created.Item), tx.BranchName(created.Place), created.Root)
		}
	}
	return nil
}
