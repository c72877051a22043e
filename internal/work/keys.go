package work

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/match"
)

// ledgerKeys says which item each of the ledger's keys belongs to.
type ledgerKeys struct {
	mutex   sync.Mutex             // guards items and byItem, to which Key adds
	items   map[string]*graph.Node // nil for a key whose item was not found
	byItem  map[*graph.Node]string
	records map[string]match.Record
}

// Key names an item in the ledger. An item keeps the key that its state was first stored under, whatever
// it is called now. Any other gets its default key, or a longer one if that is another task's.
func (m *Model) Key(item *graph.Node) string {
	keys := m.keys()
	keys.mutex.Lock()
	defer keys.mutex.Unlock()
	key, known := keys.byItem[item]
	if !known {
		key = m.freeKey(item, func(key string) bool {
			_, taken := keys.items[key]
			return taken
		})
		keys.items[key], keys.byItem[item] = item, key
	}
	return key
}

// Keyed returns the item that has a key, or nil.
func (m *Model) Keyed(key string) *graph.Node {
	keys := m.keys()
	keys.mutex.Lock()
	item, known := keys.items[key]
	keys.mutex.Unlock()
	if known {
		return item
	}
	if item = m.withDefaultKey(key); item != nil && m.Key(item) == key {
		return item
	}
	return nil
}

// Find returns the item that surely is the given one of another version of the project, or nil.
func (m *Model) Find(item *graph.Node) *graph.Node { return m.matcher.Find(item) }

// Profile returns what to store beside an item's state, so that it is found again. The successor is
// the item as the present write leaves it.
func (m *Model) Profile(item, successor *graph.Node) match.Profile {
	return m.matcher.Describe(successor, item.Document.Path)
}

func (m *Model) matchKeys() *ledgerKeys {
	keys := &ledgerKeys{items: map[string]*graph.Node{}, byItem: map[*graph.Node]string{}, records: map[string]match.Record{}}
	stored := m.Ledger.Keys()
	records := lists.Map(stored, m.recordOfKey)
	for i, item := range m.matcher.Match(records) {
		if _, taken := keys.byItem[item]; item != nil && !taken {
			keys.items[stored[i]], keys.byItem[item] = item, stored[i]
		}
	}
	for i, key := range stored {
		if keys.records[key] = records[i]; keys.items[key] != nil {
			continue
		}
		keys.items[key] = nil
		if item := m.withDefaultKey(key); records[i].IsGuess() && item != nil && keys.byItem[item] == "" {
			keys.items[key], keys.byItem[item] = item, key
		}
	}
	return keys
}

func (m *Model) recordOfKey(key string) match.Record {
	if item, ok := m.Ledger.Items[key]; ok {
		return match.Record{Profile: item.Profile, WasHere: func() bool { return m.hadFile(item.Path) }}
	}
	described := m.Ledger.Stops[key].Title
	if text, ok := m.recorded().files[historyPath(key)]; ok {
		described = cmp.Or(describedItem(text), described)
	}
	return m.inferRecord(key, described)
}

// inferRecord serves state that was stored with no profile, in format 1. Described is the item's title,
// or "TITLE in HEADING". If that finds no item, the state is the one's that has the key.
func (m *Model) inferRecord(key, described string) match.Record {
	record := match.Record{Profile: match.Profile{Inferred: true}}
	at := strings.LastIndex(key, ".md#")
	if at < 0 || described == "" {
		return record
	}
	record.Path, record.Title = key[:at+len(".md")], described
	if at := strings.LastIndex(described, describedIn); at >= 0 {
		record.Title, record.Heading = described[:at], described[at+len(describedIn):]
	}
	if keyed := m.withDefaultKey(key); keyed != nil {
		if record.ID = keyed.Local; describe(keyed) == described || keyed.Title == described {
			return match.Record{Profile: match.Profile{Inferred: true}}
		}
	}
	record.Title = edit.Title(&graph.Node{Title: record.Title, Parent: &graph.Node{}})
	return record
}

// hadFile reports whether this branch ever had a file. It asks git once for each.
func (m *Model) hadFile(file string) bool {
	return m.everHad.Get(file, func() bool {
		return m.Repository == nil || len(m.recorded().byPath[file]) > 0 ||
			m.Repository.EverHad(m.ctx, path.Join(m.FolderInRepository(), file))
	})
}

// freeKey returns an item's default key, or if that is taken, the first longer one that is not.
func (m *Model) freeKey(item *graph.Node, isTaken func(key string) bool) string {
	key := m.defaultKey(item)
	long := key + " " + strings.Join(strings.Fields(edit.Title(item)), " ")
	for n := 1; isTaken(key); n++ {
		if key = long; n > 1 {
			key = fmt.Sprintf("%s (%d)", long, n)
		}
	}
	return key
}

// defaultKey is an item's canonical ID, or the path and title of one that has none. Where a file has
// several with that key, all but the best definition add their title and heading.
func (m *Model) defaultKey(item *graph.Node) string {
	if isKeyedByID(item) {
		return item.ID()
	}
	return cmp.Or(m.defaultKeysIn(item.Document).byItem[item], shortKey(item))
}

// withDefaultKey returns the item whose default key is the given one, or nil.
func (m *Model) withDefaultKey(key string) *graph.Node {
	for i := range len(key) {
		if key[i] == '#' && m.Graph.Document(key[:i]) != nil {
			return m.defaultKeysIn(m.Graph.Document(key[:i])).items[key]
		}
	}
	if nodes := graph.Preferred(m.Graph.Named(name.ID(key)), key); len(nodes) > 0 && nodes[0].Global {
		return nodes[0]
	}
	if document := m.Graph.Document(key); document != nil {
		return document.Root()
	}
	return nil
}

// defaultKeys holds those of the items that are named within one file.
type defaultKeys struct {
	items  map[string]*graph.Node
	byItem map[*graph.Node]string
}

func (m *Model) defaultKeysIn(document *graph.Document) defaultKeys {
	return m.defaults.Get(document, func() defaultKeys { return newDefaultKeys(document) })
}

func newDefaultKeys(document *graph.Document) defaultKeys {
	items := lists.Filter(document.Nodes, func(n *graph.Node) bool { return n.Kind.IsWork() && !isKeyedByID(n) })
	slices.SortStableFunc(items, func(a, b *graph.Node) int { return cmp.Compare(a.Rank, b.Rank) })
	keys, twins := defaultKeys{items: map[string]*graph.Node{}, byItem: map[*graph.Node]string{}}, map[string]int{}
	for _, item := range items {
		key := shortKey(item)
		long := key + " " + describe(item)
		if twins[long]++; twins[long] > 1 {
			key = fmt.Sprintf("%s (%d)", long, twins[long])
		} else if keys.items[key] != nil {
			key = long
		}
		keys.items[key], keys.byItem[item] = item, key
	}
	return keys
}

func isKeyedByID(item *graph.Node) bool { return item.Parent == nil || item.Global }

func shortKey(item *graph.Node) string {
	return item.Document.Path + "#" + cmp.Or(item.Local, name.Slug(item.Title))
}

const describedIn = " in "

// describe returns what tells an item from its namesakes, on one line.
func describe(item *graph.Node) string {
	return strings.Join(strings.Fields(item.Title+describedIn+item.Parent.Title), " ")
}
