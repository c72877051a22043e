// Package drift tells what a change to the documents means for the work that depends on them: whether
// an item's upstream has changed since some moment, what lies downstream of a node, and which nodes
// differ between two graphs. All three compare what a node says, never how far along it is.
package drift

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// A fingerprint is the version, then one mark for each upstream node, sorted. A mark is a hash of
// the node's name and a hash of what it says. The first only serves to name a change: a node whose
// words are still there under another name has not changed.
const (
	version     = "v1"
	nameLength  = 3
	wordsLength = 5
	markLength  = nameLength + wordsLength
)

func hash(text string, length int) string {
	sum := sha256.Sum256([]byte(text))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:length])
}

// A Basis is what one item depends on, as it is now.
type Basis struct {
	graph    *graph.Graph
	parts    []part
	dangling []string // upstream references that name nothing, as written
	// inherited returns the parts that the item would have if it left no requirement to other work.
	inherited func() []part
}

type part struct {
	node        *graph.Node
	name, words string // hashes
	loose       bool   // not recorded; known only so that an older fingerprint still finds it
}

// Of returns the basis of a work item.
func (x *Index) Of(item *graph.Node) *Basis {
	basis := &Basis{graph: x.graph, parts: lists.Map(x.upstream(item, true), x.partOf)}
	basis.inherited = sync.OnceValue(func() []part { return lists.Map(x.upstream(item, false), x.partOf) })
	for _, p := range basis.parts {
		basis.addDangling(p.node)
	}
	basis.addDangling(item)
	return basis
}

func (b *Basis) addDangling(node *graph.Node) {
	for _, reference := range b.graph.Links(node.Document).Unresolved {
		if reference.Relation.Upstream() && node.Contains(reference.From) && !slices.Contains(b.dangling, reference.Text) {
			b.dangling = append(b.dangling, reference.Text)
		}
	}
}

// identity names a node without its line numbers.
func identity(node *graph.Node) string {
	if node.Parent != nil && node.Local == "" && node.Anchor == "" {
		return node.Document.Path + "#" + node.Title
	}
	return node.ID()
}

// Fingerprint returns one word of lower-case letters and digits, eight for each upstream node, that
// is safe unquoted in YAML, Markdown and an HTML comment. Equal bases give equal words.
func (b *Basis) Fingerprint() string {
	var marks []string
	for _, p := range b.parts {
		if !p.loose {
			marks = append(marks, p.name+p.words)
		}
	}
	slices.Sort(marks)
	return version + strings.Join(slices.Compact(marks), "")
}

// A Change is an upstream node that no longer says what it did.
type Change struct {
	Name string      // the node's address; for one that is gone, the reference to it or a description
	Node *graph.Node // nil when it is gone
	// Fingerprint is the one that it has changed since.
	Fingerprint string

	names, was []string // the hashes of the name and words that it had: one of each, unless it is gone or renamed
}

// Key is equal for changes from and to the same words.
func (c Change) Key() string { return c.Name + " " + strings.Join(c.was, "") }

// Since returns what has changed since a fingerprint was taken, the nearest first. A node that has
// only been added is no change. An empty or unreadable fingerprint vouches for nothing, and gives none.
func (b *Basis) Since(fingerprint string) []Change {
	marks, ok := strings.CutPrefix(fingerprint, version)
	if !ok || len(marks)%markLength != 0 {
		return nil
	}
	found := b.match(marks)
	var changes, newcomers []Change
	// A hash cannot say what is gone, so it is named by the best sign that there is.
	gone := func(name string, node *graph.Node) Change {
		return Change{Name: name, Node: node, Fingerprint: fingerprint, names: found.goneNames, was: found.goneWords}
	}
	for _, p := range b.parts {
		if was, altered := found.altered[p.name]; altered {
			changes = append(changes, Change{b.graph.Address(p.node), p.node, fingerprint, []string{p.name}, []string{was}})
		} else if len(found.goneNames) > 0 && !found.recorded[p.words] && !p.loose {
			newcomers = append(newcomers, gone(b.graph.Address(p.node), p.node))
		}
	}
	changes = outermost(changes)
	switch {
	case len(found.goneNames) == 0:
	case len(b.dangling) > 0:
		for _, written := range b.dangling {
			changes = append(changes, gone(written, nil))
		}
	case len(newcomers) > 0:
		changes = append(changes, newcomers...) // renamed and reworded at once
	case len(changes) == 0:
		changes = append(changes, gone("a node that it depended on", nil))
	}
	return changes
}

// A match is what the marks of a fingerprint come to in a basis.
type match struct {
	recorded             map[string]bool   // the hashes of the words that it holds
	altered              map[string]string // the hashes of the names that now have other words, and of their old words
	goneNames, goneWords []string          // of the marks of which neither the name nor the words are there
}

func (b *Basis) match(marks string) match {
	said, named := map[string]bool{}, map[string]bool{}
	for _, p := range b.parts {
		said[p.words] = true
		named[p.name] = true
	}
	found := match{recorded: map[string]bool{}, altered: map[string]string{}}
	for ; marks != ""; marks = marks[markLength:] {
		name, words := marks[:nameLength], marks[nameLength:markLength]
		found.recorded[words] = true
		if said[words] {
			continue
		}
		if named[name] {
			found.altered[name] = words
		} else if !slices.ContainsFunc(b.inherited(), func(p part) bool { return p.name == name || p.words == words }) {
			// A requirement that the item has since left to other work is not gone.
			found.goneNames, found.goneWords = append(found.goneNames, name), append(found.goneWords, words)
		}
	}
	return found
}

// outermost drops the changes that lie within another.
func outermost(changes []Change) []Change {
	return slices.DeleteFunc(slices.Clone(changes), func(inner Change) bool {
		return slices.ContainsFunc(changes, func(outer Change) bool {
			return outer.Node != inner.Node && outer.Node.Contains(inner.Node) && contributesTo(inner.Node, outer.Node)
		})
	})
}

// Describe puts changes into a clause: "US-01 and table:users changed; IX-02 is gone".
func Describe(changes []Change) string {
	var altered, gone, clauses []string
	for _, change := range changes {
		switch {
		case slices.Contains(altered, change.Name) || slices.Contains(gone, change.Name): // named already
		case change.Node != nil:
			altered = append(altered, change.Name)
		default:
			gone = append(gone, change.Name)
		}
	}
	if len(altered) > 0 {
		clauses = append(clauses, enumerate(altered)+" changed")
	}
	if len(gone) == 1 {
		clauses = append(clauses, gone[0]+" is gone")
	} else if len(gone) > 1 {
		clauses = append(clauses, enumerate(gone)+" are gone")
	}
	return strings.Join(clauses, "; ")
}

func enumerate(names []string) string {
	const maxNamed = 6
	if more := len(names) - maxNamed + 1; more > 1 {
		names = append(names[:maxNamed-1], fmt.Sprintf("%d more", more))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}
