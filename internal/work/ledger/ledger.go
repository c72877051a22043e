// Package ledger keeps what agents must learn of each other before their branches merge. It is one
// small JSON file that is replaced atomically, so reading it takes no lock. The documents stay the
// truth: losing the ledger loses no document and no finished work.
package ledger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/work/match"
)

// version is the format that this release reads and writes. A new member does not raise it.
const version = 1

// A Ledger is the shared state of one project. Its maps are never nil, and all except Reserved and
// Remote are keyed by item.
type Ledger struct {
	Version  int                 `json:"version"`
	Claims   map[string]Claim    `json:"claims,omitempty"`
	Finished map[string]Finished `json:"finished,omitempty"`
	Stops    map[string]Stop     `json:"stops,omitempty"`
	Notes    map[string][]Note   `json:"notes,omitempty"`
	Blockers []Blocker           `json:"blockers,omitempty"`
	// Verdicts is the confirmations, refusals and rejections that other worktrees' histories lack until a merge.
	Verdicts map[string][]Verdict `json:"verdicts,omitempty"`
	// Items describes the item of each key, so that it is found again after an edit.
	Items map[string]Item `json:"items,omitempty"`
	// Created is the items that were made with an external ID, so that a retry elsewhere makes no second.
	Created []Created `json:"created,omitempty"`
	// Reserved is the highest number given out in each sequence of IDs.
	Reserved map[string]int `json:"reserved,omitempty"`
	// Branches is the branch made for an item, so that a new title does not make a second.
	Branches map[string]string `json:"branches,omitempty"`
	// Clone tells this clone from others, once a remote coordinates them.
	Clone string `json:"clone,omitempty"`
	// Remote is each ref of the coordinating remote as it was last seen.
	Remote map[string]Seen `json:"remote,omitempty"`
	unknown
}

// An Item is the profile of the item that a key stands for.
type Item struct {
	match.Profile
	unknown
}

// A Place is where an agent works.
type Place struct {
	Clone    string `json:"clone,omitempty"`    // tells clones apart; set where a remote coordinates
	Worktree string `json:"worktree,omitempty"` // git's name for it; empty for the main one
	Root     string `json:"root,omitempty"`
	Branch   string `json:"branch,omitempty"`
}

// A Claim says that one agent is working on an item.
type Claim struct {
	Agent string `json:"agent"`
	// Client is set for an agent with no name of its own, which is known by its client and worktree.
	Client string `json:"client,omitempty"`
	// Connection is set for an agent that holds the claim through a Connection.
	Connection string `json:"connection,omitempty"`
	Place
	Since   time.Time `json:"since"`
	Renewed time.Time `json:"renewed"`
	Uses    []string  `json:"uses,omitempty"` // the tables and operations that the item uses
	unknown
}

// Finished says that an item was finished on a branch, which others may not have merged.
type Finished struct {
	By string `json:"by"`
	Place
	Commit string    `json:"commit,omitempty"` // the branch's tip just before
	At     time.Time `json:"at"`
	unknown
}

// A Stop halts work on an item and on everything under it.
type Stop struct {
	Title  string    `json:"title"`
	Reason string    `json:"reason,omitempty"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
	unknown
}

// A Note is left for whoever takes an item over.
type Note struct {
	Text string    `json:"text"`
	By   string    `json:"by"`
	At   time.Time `json:"at"`
	unknown
}

// A Verdict is a reviewer's decision on an item, and the place whose files record it.
type Verdict struct {
	Entry string `json:"entry"` // as the item's history has it
	Place
	At time.Time `json:"at"`
	unknown
}

// A Blocker is a question that holds an item up until a person answers it.
type Blocker struct {
	ID             string `json:"id"`
	Item           string `json:"item"`
	Summary        string `json:"summary"`
	Attempting     string `json:"attempting,omitempty"`
	Failing        string `json:"failing,omitempty"`
	DecisionNeeded string `json:"decision_needed,omitempty"`
	By             string `json:"by"`
	Place
	At         time.Time `json:"at"`
	Answer     string    `json:"answer,omitempty"`
	AnsweredBy string    `json:"answered_by,omitempty"`
	AnsweredAt time.Time `json:"answered_at,omitzero"`
	unknown
}

// Open reports whether the blocker still waits for its answer.
func (b Blocker) Open() bool { return b.AnsweredAt.IsZero() }

// Created says where the item with an external ID was made.
type Created struct {
	ExternalID string `json:"external_id"`
	Item       string `json:"item"`
	Path       string `json:"path"` // of its file, from the project's root
	Place
	At time.Time `json:"at"`
	unknown
}

// Seen is the state of one of the remote's refs.
type Seen struct {
	Commit string `json:"commit"`
	Record string `json:"record"`
	unknown
}

func decode(raw []byte) (*Ledger, error) {
	text := cmp.Or(strings.TrimSpace(source.Decode(raw)), "{}")
	l, err := unmarshal[Ledger]([]byte(text))
	if l.Version > version {
		return nil, laterFormat(l.Version)
	} else if err != nil {
		return nil, fmt.Errorf("is damaged (%w); delete it, which drops claims and stops and loses no document", err)
	}
	l.Version = version
	l.Claims = orEmpty(l.Claims)
	l.Finished = orEmpty(l.Finished)
	l.Stops = orEmpty(l.Stops)
	l.Notes = orEmpty(l.Notes)
	l.Verdicts = orEmpty(l.Verdicts)
	l.Items = orEmpty(l.Items)
	l.Reserved = orEmpty(l.Reserved)
	l.Branches = orEmpty(l.Branches)
	l.Remote = orEmpty(l.Remote)
	return &l, nil
}

// laterFormat returns an error that goes after the name of a file or a ref.
func laterFormat(format int) error {
	return fmt.Errorf("has format %d, and this release reads %d; upgrade docugraph", format, version)
}

func orEmpty[V any](m map[string]V) map[string]V {
	if m == nil {
		return map[string]V{}
	}
	return m
}

// Keys returns each key under which something is stored, once. Those that hold work up come first.
func (l *Ledger) Keys() []string {
	var blocked, answered, created []string
	for _, b := range l.Blockers {
		if b.Open() {
			blocked = append(blocked, b.Item)
		} else {
			answered = append(answered, b.Item)
		}
	}
	for _, c := range l.Created {
		created = append(created, c.Item)
	}
	return lists.Unique(slices.Concat(sortedKeys(l.Stops), blocked, sortedKeys(l.Claims), sortedKeys(l.Finished),
		sortedKeys(l.Verdicts), sortedKeys(l.Notes), sortedKeys(l.Branches), answered, created))
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// Copy returns a ledger that shares nothing with l.
func (l *Ledger) Copy() *Ledger {
	c := *l
	c.Claims = maps.Clone(l.Claims)
	c.Finished = maps.Clone(l.Finished)
	c.Stops = maps.Clone(l.Stops)
	c.Notes = maps.Clone(l.Notes)
	c.Verdicts = maps.Clone(l.Verdicts)
	c.Items = maps.Clone(l.Items)
	c.Reserved = maps.Clone(l.Reserved)
	c.Branches = maps.Clone(l.Branches)
	c.Remote = maps.Clone(l.Remote)
	c.Blockers = slices.Clone(l.Blockers)
	c.Created = slices.Clone(l.Created)
	for key, notes := range c.Notes {
		c.Notes[key] = slices.Clone(notes)
	}
	for key, verdicts := range c.Verdicts {
		c.Verdicts[key] = slices.Clone(verdicts)
	}
	return &c
}

// Encode returns the ledger's file. Equal ledgers give equal bytes.
func (l *Ledger) Encode() []byte {
	var file bytes.Buffer
	_ = json.Indent(&file, marshal(l), "", " ") // it is JSON of our own making
	return append(file.Bytes(), '\n')
}
