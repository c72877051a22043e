package workflow

import (
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
)

// This file has the rules that keep a person's decisions from being made, or undone, by an agent.

// isDirectPerson reports whether the caller is a person with no program in between, as a founder_confirm needs.
func (tx *Transaction) isDirectPerson() bool {
	return tx.Caller.Person && (tx.Caller.Surface == work.SurfaceCLI || tx.Caller.Surface == work.SurfaceWeb)
}

// relaysAPerson reports whether the caller has a review token of its own, over REST, as a chat bot does.
// The operator gave it a person's authority by name. Over MCP it is a model that calls, whatever the token.
func (tx *Transaction) relaysAPerson() bool {
	return tx.Caller.Surface == work.SurfaceREST && tx.Caller.Name != "" && tx.Caller.Role == work.RoleReview
}

// mayOverrule reports whether the caller may undo what a person decided. An agent may only with the
// review role from the operator, by a token or a list of toolsets; the command line gives none.
func (tx *Transaction) mayOverrule() bool {
	return tx.Caller.Role.Includes(work.RoleReview) && (tx.Caller.Person || tx.Caller.Surface != work.SurfaceCLI)
}

// refuseAgentsAcceptance leaves it to a person to accept what an agent forced, and to a reviewer
// to accept what awaits a founder_confirm.
func (tx *Transaction) refuseAgentsAcceptance(node *graph.Node, unproven []work.Criterion) error {
	force, forced := tx.Forced(node)
	if tx.isDirectPerson() || forced && force.By == work.ByPerson {
		return nil
	}
	reason := "was"
	if part := tx.partForcedByAgent(node); !forced && part != nil {
		force, forced = tx.Forced(part)
		reason = "has a part, " + tx.Graph.Address(part) + ", that was"
	}
	switch {
	case forced && tx.relaysAPerson() && force.Actor != tx.Identity.Agent:
		return nil
	case forced:
		reason += " forced by the agent " + force.Actor
	case len(personOnly(unproven)) > 0 && !tx.mayOverrule():
		reason = "awaits a person's confirmation of " + work.CriterionIDs(personOnly(unproven))
	default:
		return nil
	}
	id, command := tx.Graph.Address(node), "task"
	if node.Kind == graph.KindStory {
		command = "story"
	}
	return fault.Errorf(fault.Forbidden, "%s %s, so a person must accept it; ask one to run: docugraph %s accept %s",
		id, reason, command, display.ShellWord(id))
}

// partForcedByAgent returns work under an item that an agent forced, and that is neither proven nor accepted since;
// or nil. Tasks need no review by default, so their story's is the only one that they get.
func (tx *Transaction) partForcedByAgent(node *graph.Node) *graph.Node {
	for _, part := range tx.Descendants(node, tx.IsDropped) {
		force, forced := tx.Forced(part)
		if forced && force.By != work.ByPerson && !tx.isAccepted(part) && len(tx.Unproven(part)) > 0 {
			return part
		}
	}
	return nil
}

// isAccepted reports whether a reviewer made an item DONE. Where its kind needs a review, DONE by hand counts too.
func (tx *Transaction) isAccepted(node *graph.Node) bool {
	move, _ := tx.LastMove(node)
	byHand := move.To != graph.StatusDone && needsReview(tx.Config.Review, node.Kind)
	return tx.Status(node) == graph.StatusDone && (move.Action == work.Accepted || byHand)
}

// refuseReopeningAccepted keeps accepted work done, and as it was accepted.
func (tx *Transaction) refuseReopeningAccepted(node *graph.Node) error {
	if !tx.isAccepted(node) || tx.mayOverrule() {
		return nil
	}
	id := tx.Graph.Address(node)
	return fault.Errorf(fault.Forbidden, "%s was accepted, so only a reviewer can reopen it or reword it; "+
		"create a task for what is left, or ask one to run: docugraph task update %s --status TODO", id, display.ShellWord(id))
}

// isProtectedPass reports whether a criterion has a person's pass that the caller may not replace.
// That ends once the pass is stale, and never holds for a command, which its own runs judge.
func (tx *Transaction) isProtectedPass(c work.Criterion) bool {
	if !c.Proven() || c.Runnable() || c.Evidence == nil || c.Evidence.By != work.ByPerson {
		return false
	}
	if c.Method == work.FounderConfirm {
		return !tx.isDirectPerson()
	}
	return !tx.mayOverrule()
}

func (tx *Transaction) overturnError(node *graph.Node, c work.Criterion) error {
	return fault.Errorf(fault.Forbidden, "%s was confirmed by %s, so only a person can overturn it, and nothing was recorded; "+
		"if it no longer holds, say so with raise_blocker (docugraph blocker raise %s)",
		c.ID, c.Evidence.Actor, display.ShellWord(tx.Graph.Address(node)))
}
