package rewrite

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/docugraph/docugraph/internal/compile/tree"
)

// checkIgnored refuses to move a file that git ignores to where it would not, since the next commit
// would publish it. It names a file that goes the other way, which the next commit would lack.
func (r *renaming) checkIgnored() error {
	if len(r.plan.Moves) == 0 {
		return nil
	}
	// Ignore files move with their folder.
	rules, from, to := map[string]string{}, []string{}, []string{}
	for _, move := range r.plan.Moves {
		from, to = append(from, move.From), append(to, move.To)
		if path.Base(move.From) == tree.IgnoreFile {
			text, err := fs.ReadFile(r.Files, move.From)
			if err != nil {
				return err
			}
			rules[move.To] = string(text)
		}
	}
	before, err := r.Ignored(from, nil)
	if err != nil {
		return err
	}
	after, err := r.Ignored(to, rules)
	if err != nil {
		return err
	}
	for i, move := range r.plan.Moves {
		switch {
		case before[i] && !after[i]:
			return fmt.Errorf("git ignores %s and would not ignore %s, so the next commit could publish it; "+
				"add a rule for the new path to %s first, or move the file out of the folder", move.From, move.To, tree.IgnoreFile)
		case !before[i] && after[i]:
			r.plan.ToCheck = append(r.plan.ToCheck, move.To+" is ignored there; to commit it, use git add --force")
		}
	}
	return nil
}
