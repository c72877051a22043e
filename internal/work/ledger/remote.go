package ledger

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/git"
)

// A Remote shares a ledger's claims, finished work, stops and reserved numbers with other clones.
// Each has a ref of its own, so clones race only over the same item. The ledger remembers what it
// last saw of every ref: a ref that moved is another clone's change, and a record that differs is ours.
type Remote struct {
	repository   *git.Repository
	name, prefix string
}

// Remote returns the given remote of a repository, as it serves the ledger at this location.
func (at Location) Remote(repository *git.Repository, name string) *Remote {
	return &Remote{repository: repository, name: name, prefix: "refs/docugraph/" + cmp.Or(at.project, "root") + "/"}
}

// maxSwaps keeps a push within the length that Windows allows a command.
const maxSwaps = 64

// The kinds of ref.
const (
	itemRefs   = "items/"
	stopRefs   = "stops/"
	numberRefs = "ids/"
)

// A record is what one ref holds.
type record struct {
	Version  int       `json:"version"`
	Key      string    `json:"key"`
	Claim    *Claim    `json:"claim,omitempty"`
	Finished *Finished `json:"finished,omitempty"`
	Stop     *Stop     `json:"stop,omitempty"`
	Reserved int       `json:"reserved,omitempty"`
	Item     *Item     `json:"item,omitempty"`
}

func (r record) encode() string {
	r.Version = version
	return string(marshal(r))
}

// records returns what the remote should hold, by the name of each ref. No local path is in it.
func (l *Ledger) records() map[string]record {
	records := map[string]record{}
	for key, claim := range l.Claims {
		claim.Root, claim.Connection = "", ""
		records[itemRefs+label(key)] = record{Key: key, Claim: &claim, Item: l.item(key)}
	}
	for key, finished := range l.Finished {
		finished.Root = ""
		records[itemRefs+label(key)] = record{Key: key, Finished: &finished, Item: l.item(key)}
	}
	for key, stop := range l.Stops {
		records[stopRefs+label(key)] = record{Key: key, Stop: &stop, Item: l.item(key)}
	}
	for key, number := range l.Reserved {
		records[numberRefs+label(key)] = record{Key: key, Reserved: number}
	}
	return records
}

func (l *Ledger) item(key string) *Item {
	if item, ok := l.Items[key]; ok {
		return &item
	}
	return nil
}

// adopt replaces what the ledger holds for a ref, and returns what of the record it understood.
func (l *Ledger) adopt(name string, own, theirs record) (understood record, ok bool) {
	if strings.HasPrefix(name, itemRefs) {
		delete(l.Claims, own.Key)
		delete(l.Finished, own.Key)
	} else if strings.HasPrefix(name, stopRefs) {
		delete(l.Stops, own.Key)
	}
	switch key, kind := theirs.Key, strings.TrimSuffix(name, label(theirs.Key)); {
	case kind == itemRefs && theirs.Finished != nil:
		l.Finished[key] = *theirs.Finished
		understood.Finished = theirs.Finished
	case kind == itemRefs && theirs.Claim != nil:
		l.Claims[key] = *theirs.Claim
		understood.Claim = theirs.Claim
	case kind == stopRefs && theirs.Stop != nil:
		l.Stops[key] = *theirs.Stop
		understood.Stop = theirs.Stop
	case kind == numberRefs:
		l.Reserved[key], understood.Reserved = max(l.Reserved[key], theirs.Reserved), theirs.Reserved
	default:
		return record{}, false
	}
	if understood.Key, understood.Item = theirs.Key, theirs.Item; theirs.Item != nil {
		l.Items[theirs.Key] = *theirs.Item
	}
	return understood, true
}

// Join gives the ledger the identity by which other clones tell its agents from their own.
func (l *Ledger) Join() {
	if l.Clone != "" {
		return
	}
	l.Clone = rand.Text()[:12]
	for key, claim := range l.Claims {
		claim.Clone = l.Clone
		l.Claims[key] = claim
	}
	for key, finished := range l.Finished {
		finished.Clone = l.Clone
		l.Finished[key] = finished
	}
}

// Pull takes in what other clones have changed. Where both changed an item, the remote's is kept.
func (r *Remote) Pull(ctx context.Context, l *Ledger) error {
	commits, err := r.repository.ListRemote(ctx, r.name, r.prefix)
	if err != nil {
		return err
	}
	moved, err := r.fetchMoved(ctx, l, commits)
	if err != nil {
		return err
	}
	own := l.records()
	for _, name := range slices.Sorted(maps.Keys(moved)) {
		theirs, err := unmarshal[record]([]byte(moved[name]))
		if theirs.Version > version {
			return fmt.Errorf("%s%s %w", r.prefix, name, laterFormat(theirs.Version))
		} else if err != nil {
			theirs = record{} // not ours, and free to be replaced
		}
		// With only what was understood as seen, a later release's ref is not taken for a change of ours.
		seen := Seen{Commit: commits[r.prefix+name]}
		if understood, ok := l.adopt(name, own[name], theirs); ok {
			seen.Record = understood.encode()
		}
		l.Remote[name] = seen
	}
	for name := range l.Remote {
		if commits[r.prefix+name] == "" {
			l.adopt(name, own[name], record{})
			delete(l.Remote, name)
		}
	}
	return nil
}

// fetchMoved returns, by name, the record of each listed ref that is not where the ledger last saw it.
func (r *Remote) fetchMoved(ctx context.Context, l *Ledger, commits map[string]string) (map[string]string, error) {
	var names, wanted []string
	for ref, commit := range commits {
		if name := strings.TrimPrefix(ref, r.prefix); commit != l.Remote[name].Commit {
			names, wanted = append(names, name), append(wanted, commit)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	texts, err := r.repository.FetchRecords(ctx, r.name, wanted)
	if err != nil {
		// A host may refuse a commit that its ref has left since it was listed.
		if now, again := r.repository.ListRemote(ctx, r.name, r.prefix); again == nil && !maps.Equal(now, commits) {
			return nil, git.ErrRaced
		}
		return nil, err
	}
	moved := make(map[string]string, len(names))
	for i, name := range names {
		moved[name] = texts[i]
	}
	return moved, nil
}

// Push publishes all that the ledger has changed since it last agreed with the remote. A lost
// race is git.ErrRaced.
func (r *Remote) Push(ctx context.Context, l *Ledger) error {
	texts := map[string]string{}
	for name := range l.Remote {
		texts[name] = ""
	}
	for name, record := range l.records() {
		texts[name] = record.encode()
	}
	var swaps []git.Swap
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if seen := l.Remote[name]; seen.Record != texts[name] {
			swaps = append(swaps, git.Swap{Ref: r.prefix + name, From: seen.Commit, Text: texts[name]})
		}
	}
	for some := range slices.Chunk(swaps, maxSwaps) {
		commits, err := r.repository.SwapRecords(ctx, r.name, r.prefix, some)
		if err != nil {
			return err
		}
		for _, swap := range some {
			if name := strings.TrimPrefix(swap.Ref, r.prefix); swap.Text == "" {
				delete(l.Remote, name)
			} else {
				l.Remote[name] = Seen{Commit: commits[swap.Ref], Record: swap.Text}
			}
		}
	}
	return nil
}
