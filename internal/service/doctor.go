package service

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

// mostRemedyWords caps the words that one remedy proposes.
const mostRemedyWords = 5

// A Checkup says how well a project is understood, and what would mend the largest gaps.
type Checkup struct {
	Root       string             `json:"root"`
	Configured bool               `json:"configured"`
	Documents  int                `json:"documents"`
	Layouts    map[string]int     `json:"layouts"` // documents of each
	Kinds      map[graph.Kind]int `json:"kinds"`
	References int                `json:"references"`
	Resolved   int                `json:"resolved"`
	// Isolated are the tasks and stories whose bundles would hold nothing but themselves.
	Isolated []Summary `json:"no_upstream"`
	Remedies []Remedy  `json:"remedies"` // the widest first
}

// A Remedy is a gap, and the lines of configuration that would close it.
type Remedy struct {
	Gap           string `json:"gap"`
	Affects       int    `json:"affects"`
	Configuration string `json:"configuration"`
}

// Doctor examines the project.
func (s *Service) Doctor() (*Checkup, error) {
	v, err := s.view()
	if err != nil {
		return nil, err
	}
	checkup := &Checkup{
		Root: s.Root(), Configured: len(v.snapshot.Configuration) > 0, Documents: len(v.graph.Documents()),
		Layouts: map[string]int{}, Kinds: map[graph.Kind]int{}, Isolated: []Summary{},
	}
	gaps := gaps{words: v.config.Vocabulary(), labels: tally{}, prefixes: tally{}, statuses: tally{}, folders: tally{}}
	for _, document := range v.graph.Documents() {
		checkup.Layouts[document.Layout]++
		links := v.graph.Links(document)
		written := map[graph.Span]bool{}
		for _, edge := range links.Edges {
			written[edge.Span] = true
			gaps.noteEdge(edge)
		}
		for _, reference := range links.Unresolved {
			written[reference.Span] = false
			gaps.folders[folderOfDocument(document)]++
		}
		delete(written, graph.Span{}) // what a layout implies is not a reference that could fail
		for _, resolved := range written {
			if checkup.References++; resolved {
				checkup.Resolved++
			}
		}
	}
	for node := range v.graph.Nodes() {
		if v.graph.Shadowed(node) {
			continue
		}
		checkup.Kinds[node.Kind]++
		gaps.noteNode(node)
		if node.Kind.IsWork() && node.Kind != graph.KindEpic && len(v.graph.Upstream(node)) == 0 && (node.Parent == nil || !node.Parent.Kind.IsWork()) {
			checkup.Isolated = append(checkup.Isolated, v.summarize(node))
		}
	}
	checkup.Remedies = gaps.remedies(v, checkup)
	return checkup, nil
}

func folderOfDocument(document *graph.Document) string {
	return document.Path[:max(strings.LastIndexByte(document.Path, '/'), 0)]
}

type tally map[string]int

// top returns the commonest keys that were seen at least least times, and their total.
func (t tally) top(least int) (keys []string, total int) {
	keys = slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], strings.Compare(a, b)) })
	keys = slices.DeleteFunc(keys, func(key string) bool { return t[key] < least })
	keys = keys[:min(len(keys), mostRemedyWords)]
	for _, key := range keys {
		total += t[key]
	}
	return keys, total
}

// gaps counts what the documents say in words that the vocabulary lacks.
type gaps struct {
	words                               *vocab.Vocabulary
	labels, prefixes, statuses, folders tally
}

// noteEdge counts the label of a line that names another item and nothing else: it most likely
// declares a relation, in a word that is not known.
func (g *gaps) noteEdge(edge graph.Edge) {
	if edge.Relation != graph.Mentions || edge.Label != "" || edge.Role != "" || !edge.From.Kind.IsWork() || edge.To.Local == "" || edge.From.Document == edge.To.Document {
		return
	}
	text := edge.Document.Text
	label, between, labelled := strings.Cut(text[source.LineStart(text, edge.Span.Start):edge.Span.Start], ":")
	if !labelled {
		if strings.Trim(label, " -*[`") != "" && !strings.HasSuffix(label, "](") {
			return
		}
		for _, node := range edge.Document.Nodes[1:] {
			if node.Anchor != "" && node.Span.Contains(edge.Span) {
				label = node.Title // an entry under a heading
			}
		}
	} else if strings.Trim(between, " *_[`") != "" && !strings.HasSuffix(between, "](") {
		return
	}
	if words := vocab.Normalize(label); words != "" && !name.HasDigit(label) && strings.Count(words, " ") < 3 && g.words.Sense(words) == vocab.None {
		g.labels[words]++
	}
}

func (g *gaps) noteNode(node *graph.Node) {
	if node.Kind.IsWork() && node.Status != "" && !node.Status.Known() {
		if word := vocab.Normalize(string(node.Status)); word != "" && strings.Count(word, " ") < 3 {
			g.statuses[word]++
		}
	}
	prefix := name.Prefix(node.Local)
	undecided := node.Kind == graph.KindSpec || node.Kind == graph.KindDocument || node.Document.Root().Local == "" && (node.Kind == graph.KindSection || node.Kind == graph.KindRequirement)
	if undecided && node.Status != "" && prefix != "" && name.HasDigit(node.Local) && g.words.PrefixKind(prefix) == "" {
		g.prefixes[prefix]++
	}
}

func quotedList(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func (g *gaps) remedies(v *view, checkup *Checkup) []Remedy {
	remedies := []Remedy{}
	if labels, total := g.labels.top(2); total > 0 {
		remedies = append(remedies, Remedy{
			"Items name each other under labels of unknown meaning. Keep those that point upstream; move the others to downstream or related.",
			total, "labels:\n  upstream: " + quotedList(labels),
		})
	}
	if prefixes, total := g.prefixes.top(2); total > 0 {
		remedies = append(remedies, Remedy{
			"Items with a status are not read as work. If they are tasks or stories, say so.",
			total, "prefixes:\n  " + strings.Join(prefixes, ": task\n  ") + ": task",
		})
	}
	if statuses, total := g.statuses.top(1); total > 0 {
		remedies = append(remedies, Remedy{
			"Some statuses have no known meaning, so their items are neither ready nor done. Put each under its status.",
			total, "statuses:\n  TODO: " + quotedList(statuses),
		})
	}
	// A folder with most of the dead references and none of the work is examples or history.
	for node := range v.graph.Nodes() {
		for folder := folderOfDocument(node.Document); node.Kind.IsWork() && folder != ""; folder = folder[:max(strings.LastIndexByte(folder, '/'), 0)] {
			delete(g.folders, folder)
		}
	}
	for folder := range g.folders {
		inside := slices.DeleteFunc(slices.Clone(v.graph.Documents()), func(d *graph.Document) bool { return !strings.HasPrefix(d.Path, folder) })
		if 4*len(inside) > checkup.Documents {
			delete(g.folders, folder) // too much of the project to give up
		}
	}
	if folders, total := g.folders.top(max(5, (checkup.References-checkup.Resolved)/4)); total > 0 {
		remedies = append(remedies, Remedy{
			"Many references fail in folders that hold no work. If those are examples or history, leave them out.",
			total, "exclude: " + quotedList(folders),
		})
	}
	if hub := v.mostCited(); hub != nil && len(v.config.Always) == 0 && 2*len(checkup.Isolated) > checkup.Kinds[graph.KindTask]+checkup.Kinds[graph.KindStory] {
		remedies = append(remedies, Remedy{
			fmt.Sprintf("Most work names nothing that it rests on. If all of it needs %s, have every bundle carry that.", hub.ID()),
			len(checkup.Isolated), "always: " + quotedList([]string{v.graph.Address(hub)}),
		})
	}
	slices.SortStableFunc(remedies, func(a, b Remedy) int { return b.Affects - a.Affects })
	return remedies
}

// mostCited returns the specification or plan that the most references name, or nil.
func (v *view) mostCited() *graph.Node {
	var hub *graph.Node
	for _, document := range v.graph.Documents() {
		root := document.Root()
		if cited := len(v.graph.To(root)); (root.Kind == graph.KindSpec || root.Kind == graph.KindPlan) && cited >= 3 && (hub == nil || cited > len(v.graph.To(hub))) {
			hub = root
		}
	}
	return hub
}
