package workflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/shell"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// maxOutputs is how many files and folders a run may make without their counting as code. Each is named in the history.
const maxOutputs = 12

// A run is the commands of one check. Its results belong to the documents and the code as they were when it began.
type run struct {
	began    *work.Model
	before   *work.Code
	commands []Command
	outcomes map[string]shell.Outcome // by command line
}

func actionOf(outcome shell.Outcome) work.Action {
	if outcome.Succeeded {
		return work.Pass
	}
	return work.Fail
}

// recordRun stores a run's results. What keeps it from doing so for the named item is an error, and for another a warning.
// A routine run, of all work, passes over the results that an item has already, so that a check in CI leaves the files alone.
func (tx *Transaction) recordRun(r *run, named *graph.Node, isRoutine bool) error {
	if named != nil && tx.Keyed(r.began.Key(named)) == nil {
		return fault.Errorf(fault.Refused, "%s is gone, so nothing was recorded", r.began.Graph.Address(named))
	}
	after, err := tx.Code()
	if err != nil {
		return err
	}
	outputs := tx.outputsOf(r, after)
	for _, command := range r.commands {
		node, i, err := tx.findRan(r, command)
		if err != nil && command.Named {
			return err
		} else if err != nil {
			tx.warnOnce("the result for %s was not recorded: %v", command.ItemID, err)
			continue
		}
		outcome := r.outcomes[command.Command]
		event := work.Event{
			Action: actionOf(outcome), Subject: command.ID, Wording: command.Digest(), Text: outcome.Ending, Ran: true, Outputs: outputs,
			// A failure holds for the code that it left, or a report could override any command that edits files.
			Code: after.Digest(command.Command, outputs),
		}
		if outcome.Succeeded {
			event.Code, event.Upstream = r.before.Digest(command.Command, outputs), r.began.Basis(command.item).Fingerprint()
			tx.warnOfDrift(node)
			if changes := tx.Basis(node).Since(event.Upstream); len(changes) > 0 {
				tx.warnOnce("while the commands of %s ran, %s, so their passes do not count; check again",
					command.ItemID, drift.Describe(changes))
			}
		}
		if isRoutine && (isKnown(command.Criterion, event) || tx.wouldHideDrift(node, command.Criterion, event)) {
			continue
		}
		if err := tx.recordResult(node, i, event); err != nil {
			return err
		}
	}
	return nil
}

// isKnown reports whether a run's result adds nothing to what a criterion has.
func isKnown(c work.Criterion, event work.Event) bool {
	if event.Action == work.Pass {
		return c.ProvenByRun()
	}
	return c.Status == work.Fail && c.Source == work.Run && c.Evidence.Code == event.Code
}

// wouldHideDrift reports whether a pass would mark finished work as compared with a changed spec. Old tests that
// still pass do not show that, so it takes a check of that item by name.
func (tx *Transaction) wouldHideDrift(node *graph.Node, c work.Criterion, event work.Event) bool {
	return event.Action == work.Pass && c.Status != work.Fail && work.EndsWork(tx.Status(node)) && len(tx.DriftOf(node).Changes) > 0
}

// findRan returns the item of a command as it is now, and the index of its criterion, if a result may be recorded there.
func (tx *Transaction) findRan(r *run, command Command) (node *graph.Node, i int, err error) {
	var criteria []work.Criterion
	if node = tx.Keyed(r.began.Key(command.item)); node != nil {
		criteria = tx.Criteria(node)
	}
	if i = work.Find(criteria, command.ID); i < 0 || criteria[i].Wording != command.Wording {
		return nil, 0, fault.Errorf(fault.Refused, "%s changed while its command ran, so nothing was recorded; check again", command.ID)
	}
	if !command.Named {
		// A result from code that lacks its work would only be in the way of the merge.
		err = tx.refuseIfFinished(node)
	}
	return node, i, cmp.Or(err, tx.RefuseIfStopped(node), tx.refuseIfClaimedElsewhere(node, "reported on"))
}

// outputsOf returns what a run made, such as a coverage file that git does not ignore: the new files, and those that it
// rewrote and an earlier run had made. It warns of any other change, which is one to the code.
func (tx *Transaction) outputsOf(r *run, after *work.Code) work.Scope {
	outputs, changed := after.Since(r.before)
	var earlier []string
	for _, command := range r.commands {
		for _, event := range r.began.History(command.item) {
			earlier = append(earlier, event.Outputs...)
		}
	}
	slices.Sort(earlier)
	earlier = slices.Compact(earlier)
	for _, output := range earlier {
		isIn := work.Scope{output}.Holds
		if slices.ContainsFunc(changed, isIn) || slices.ContainsFunc(outputs, isIn) {
			changed, outputs = slices.DeleteFunc(changed, isIn), append(slices.DeleteFunc(outputs, isIn), output)
		}
	}
	if len(outputs) > maxOutputs {
		changed, outputs = append(changed, outputs...), nil
	}
	if len(changed) > 0 {
		tx.warn("%s changed while the commands ran, so no pass counts for the code as it is now; "+
			"check again, after you delete, or have git ignore, whatever a command writes", nameFiles(changed))
	}
	if fresh := lists.Filter(outputs, func(output string) bool { return !slices.Contains(earlier, output) }); len(fresh) > 0 {
		tx.warn("%s appeared while the commands ran, and counts as their output and not as code; if it is code, check again",
			nameFiles(fresh))
	}
	return outputs
}

func nameFiles(files []string) string {
	const maxNamed = 3
	names := strings.Join(lists.First(files, maxNamed), ", ")
	if len(files) > maxNamed {
		names += " and more"
	}
	return names
}
