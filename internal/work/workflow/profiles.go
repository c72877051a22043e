package workflow

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/ledger"
	"github.com/docugraph/docugraph/internal/work/match"
)

// This file keeps the profiles by which state finds its item again; see package match.

// profileOf describes an item as this write leaves it.
func (tx *Transaction) profileOf(node *graph.Node) match.Profile {
	profile := tx.Profile(node, node).After(tx.HistoryProfile(node))
	if successor := tx.successors[node]; successor != nil {
		return tx.Profile(node, successor).After(profile)
	}
	return profile
}

// describedKey returns an item's key, and stores its profile under that. Every write to the ledger needs it.
func (tx *Transaction) describedKey(node *graph.Node) string {
	key, profile := tx.Key(node), tx.profileOf(node)
	item, known := tx.Ledger.Items[key]
	if known {
		profile = profile.After(item.Profile)
	}
	item.Profile = profile
	tx.Ledger.Items[key] = item
	return key
}

// Follow makes an item's state stay with it through an edit of this write, which leaves it as successor.
func (tx *Transaction) Follow(node, successor *graph.Node) error {
	tx.successors[node] = successor
	if _, stored := tx.Ledger.Items[tx.Key(node)]; stored || slices.Contains(tx.Ledger.Keys(), tx.Key(node)) {
		tx.describedKey(node)
	}
	for _, file := range tx.HistoryPaths(node) {
		if err := tx.appendHistory(file, tx.profileOf(node), ""); err != nil {
			return err
		}
	}
	return nil
}

// appendHistory adds entries for the item with a profile to a file of HistoryFolder that exists.
func (tx *Transaction) appendHistory(file string, profile match.Profile, entries string) error {
	text, err := tx.Text(file)
	if err != nil {
		return fileError(err)
	}
	if entries = work.ProfileLine(text, profile) + entries; entries != "" && !strings.HasSuffix(text, "\n") {
		entries = "\n" + entries
	}
	return tx.Splice(file, store.Splice{Start: len(text), End: len(text), Text: entries})
}

// recordInFolder adds an entry to the history of an item that has none in its own file.
func (tx *Transaction) recordInFolder(node *graph.Node, entry string) error {
	file := tx.HistoryPath(node)
	if _, err := tx.Text(file); errors.Is(err, fs.ErrNotExist) {
		text := tx.HistoryHeading(node) + work.ProfileLine("", tx.profileOf(node)) + entry
		return errors.Join(tx.createFile(file, text), tx.mergeHistoriesByUnion())
	}
	return tx.appendHistory(file, tx.profileOf(node), entry)
}

// introduce makes sure that a new item gets no state of another: of one that it shares its title with, or
// of one that was removed.
func (tx *Transaction) introduce(node *graph.Node) error {
	if before := tx.Graph.Document(node.Document.Path); before != nil {
		isTwin := func(other *graph.Node) bool {
			return other != node && other.Kind.IsWork() && strings.EqualFold(edit.Title(other), edit.Title(node))
		}
		successors := lists.Filter(node.Document.Nodes, isTwin)
		for i, twin := range lists.First(lists.Filter(before.Nodes, isTwin), len(successors)) {
			if err := tx.Follow(twin, successors[i]); err != nil {
				return err
			}
		}
	}
	return tx.ruleOut(node, lists.Filter(tx.Doubts(), func(d *work.Doubt) bool {
		return d.Path == node.Document.Path || d.Title == edit.Title(node) || node.Global && strings.EqualFold(d.GlobalID(), node.Local)
	}))
}

// ruleOut records that an item is not the one that some doubts are about.
func (tx *Transaction) ruleOut(node *graph.Node, doubts []*work.Doubt) error {
	for _, d := range doubts {
		d.Profile = tx.Without(d, node)
		if d.Key != "" {
			item := tx.Ledger.Items[d.Key]
			item.Profile = d.Profile
			tx.Ledger.Items[d.Key] = item
		} else if err := tx.appendHistory(d.HistoryFile, d.Profile, ""); err != nil {
			return err
		}
	}
	return nil
}

// haltsOn returns the stops and blockers that may be an item's.
func (tx *Transaction) haltsOn(node *graph.Node) []*work.Doubt {
	return lists.Filter(tx.DoubtsOn(node), func(d *work.Doubt) bool { return d.IsHalt })
}

// refuseIfInDoubt keeps work from starting or ending on an item that may be stopped, blocked, or another's.
func (tx *Transaction) refuseIfInDoubt(node *graph.Node) error {
	doubts := tx.DoubtsHolding(node)
	if len(doubts) == 0 {
		return nil
	}
	d, doubted := doubts[0], node
	for _, ancestor := range tx.Ancestors(node) {
		if !slices.Contains(d.Likely, doubted) {
			doubted = ancestor
		}
	}
	address := tx.Graph.Address(doubted)
	return fault.Errorf(fault.Refused, "since an edit, %s may be %s; %s", address, d.Describe(), d.Advice(address))
}

// syncProfiles gives a profile to each key that an earlier release stored without one, and drops those
// of keys that hold nothing any more.
func (tx *Transaction) syncProfiles() {
	inUse := map[string]bool{}
	for _, key := range tx.Ledger.Keys() {
		inUse[key] = true
		if _, described := tx.Ledger.Items[key]; !described && tx.Keyed(key) != nil {
			tx.describedKey(tx.Keyed(key))
		}
	}
	maps.DeleteFunc(tx.Ledger.Items, func(key string, _ ledger.Item) bool { return !inUse[key] })
}
