package work

import (
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// StopOn returns the ledger's stop on this very item, or nil.
func (m *Model) StopOn(item *graph.Node) *ledger.Stop {
	if len(m.Ledger.Stops) == 0 {
		return nil
	}
	if stop, ok := m.Ledger.Stops[m.Key(item)]; ok {
		return &stop
	}
	return nil
}

// Stop returns the stop in force on this very item, from the ledger or else from its history; or nil.
func (m *Model) Stop(item *graph.Node) *ledger.Stop {
	if stop := m.StopOn(item); stop != nil || m.FileStatus(item) != graph.StatusCancelled {
		return stop
	}
	if move, _ := m.LastMove(item); move.Action == Stopped {
		return &ledger.Stop{Title: item.Title, Reason: move.Text, By: move.Actor, At: move.Time}
	}
	return nil
}

// StoppedBy returns the nearest of an item and those above it that has a stop in force, or nil.
func (m *Model) StoppedBy(item *graph.Node) *graph.Node {
	for _, stopped := range append([]*graph.Node{item}, m.Ancestors(item)...) {
		if m.Stop(stopped) != nil {
			return stopped
		}
	}
	return nil
}

// RefuseIfStopped returns an error if an item, or one above it, was stopped.
func (m *Model) RefuseIfStopped(item *graph.Node) error {
	stopped := m.StoppedBy(item)
	if stopped == nil {
		return nil
	}
	reason := m.Stop(stopped).Reason
	if reason != "" {
		reason = "\nReason: " + reason
	}
	return fault.Errorf(fault.Refused, "🛑 Development of %s was cancelled. Stop working on it now. "+
		"A person can undo this with: docugraph resume %s%s", edit.Title(stopped), m.Graph.Address(stopped), reason)
}

// RefuseAgentIfStopped keeps an agent from reading any part of a stopped item. A person still may.
func (m *Model) RefuseAgentIfStopped(node *graph.Node) error {
	if item := m.Item(node); item != nil && !m.Caller.Person {
		return m.RefuseIfStopped(item)
	}
	return nil
}
