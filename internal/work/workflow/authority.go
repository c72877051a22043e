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
	var reason string
	switch {
	case tx.isDirectPerson() || forced && force.By == work.ByPerson:
		return nil
	case forced && tx.relaysAPerson() && force.Actor != tx.Identity.Agent:
		return nil
	case forced:
		reason = "was forced by the agent " + force.Actor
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

// refuseReopeningAccepted keeps accepted work done. Where a kind of item needs a review, DONE by hand is an acceptance too.
func (tx *Transaction) refuseReopeningAccepted(node *graph.Node) error {
	move, _ := tx.LastMove(node)
	isAccepted := move.Action == work.Accepted || move.To != graph.StatusDone && needsReview(tx.Config.Review, node.Kind)
	if tx.Status(node) != graph.StatusDone || !isAccepted || tx.mayOverrule() {
		return nil
	}
	id := tx.Graph.Address(node)
	return fault.Errorf(fault.Forbidden, "%s was accepted, so only a reviewer can reopen it; create a task for what is left, "+
		"or ask one to run: docugraph task update %s --status TODO", id, display.ShellWord(id))
}

// isConfirmedAbove reports whether a criterion has a person's pass that the caller may not replace.
// That ends once the pass is stale, and never holds for a command, which its own runs judge.
func (tx *Transaction) isConfirmedAbove(c work.Criterion) bool {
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
