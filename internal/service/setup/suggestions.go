package setup

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	maxSuggestedEntries = 5
	maxPhraseWords      = 3 // in words; a longer label or status is a sentence
	minUses             = 2 // uses of a word; one alone may be an accident
	minDeadInFolder     = 5
	minHubCitations     = 3
	// Leaving a folder out must cure this share of the dead references, and cost at most this share of the documents.
	folderShare = 0.25
)

// A Suggestion is a gap, and the lines of configuration that would close it.
type Suggestion struct {
	Gap           string `json:"gap"`
	Affects       int    `json:"affects"` // how many references or items
	Configuration string `json:"configuration"`
}

// suggestions returns those that would affect something, the widest first.
func suggestions(m *work.Model, report *DoctorReport) []Suggestion {
	found := []Suggestion{
		suggestLabels(m), suggestPrefixes(m), suggestStatuses(m), suggestExcludes(m, report), suggestAlways(m, report),
	}
	found = slices.DeleteFunc(found, func(suggestion Suggestion) bool { return suggestion.Affects == 0 })
	slices.SortStableFunc(found, func(a, b Suggestion) int { return b.Affects - a.Affects })
	return found
}

type tally map[string]int

// top returns the commonest keys that were seen at least so often, and their total.
func (t tally) top(least int) (keys []string, total int) {
	keys = slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], strings.Compare(a, b)) })
	keys = lists.First(lists.Filter(keys, func(key string) bool { return t[key] >= least }), maxSuggestedEntries)
	for _, key := range keys {
		total += t[key]
	}
	return keys, total
}

func quotedList(words []string) string {
	quoted := lists.Map(words, strconv.Quote)
	return "[" + strings.Join(quoted, ", ") + "]"
}

func isShortPhrase(words string) bool {
	return words != "" && strings.Count(words, " ") < maxPhraseWords
}

// suggestLabels finds the labels of lines that name another item and nothing else. They most likely
// declare a relation, in a word that is not known.
func suggestLabels(m *work.Model) Suggestion {
	words, labels := m.Config.Vocabulary(), tally{}
	for _, document := range m.Graph.Documents() {
		for _, edge := range m.Graph.Links(document).Edges {
			unlabelled := edge.Relation == graph.Mentions && edge.Label == "" && edge.Role == ""
			betweenItems := edge.From.Kind.IsWork() && edge.To.Local != "" && edge.From.Document != edge.To.Document
			if !unlabelled || !betweenItems {
				continue
			}
			written := labelOf(edge)
			if label := vocab.Normalize(written); isShortPhrase(label) && !name.HasDigit(written) && words.Sense(label) == vocab.None {
				labels[label]++
			}
		}
	}
	top, total := labels.top(minUses)
	return Suggestion{
		Gap: "Items name each other under labels of unknown meaning. " +
			"Keep those that point upstream, and move the others to downstream or related.",
		Affects: total, Configuration: "labels:\n  upstream: " + quotedList(top),
	}
}

// labelOf returns the label right before a reference, or the heading of an entry that starts with
// it. It returns "" for one in the middle of a sentence.
func labelOf(edge graph.Edge) string {
	leadsReference := func(text string) bool { return strings.Trim(text, " -*_[`") == "" || strings.HasSuffix(text, "](") }
	text := edge.Document.Text
	before := text[source.LineStart(text, edge.Span.Start):edge.Span.Start]
	if label, between, labelled := strings.Cut(before, ":"); labelled && leadsReference(between) {
		return label
	} else if labelled || !leadsReference(before) {
		return ""
	}
	heading := ""
	for _, node := range edge.Document.Nodes[1:] {
		if node.Anchor != "" && node.Span.Contains(edge.Span) {
			heading = node.Title
		}
	}
	return heading
}

func suggestPrefixes(m *work.Model) Suggestion {
	words, prefixes, holdsWork := m.Config.Vocabulary(), tally{}, map[string]bool{}
	for node := range m.Graph.Nodes() {
		if node.Kind.IsWork() && node.Parent != nil {
			holdsWork[name.Prefix(node.Document.Root().Local)] = true
		}
		if prefix := name.Prefix(node.Local); mayBeWork(node) && words.PrefixKind(prefix) == "" && !m.Graph.Shadowed(node) {
			prefixes[prefix]++
		}
	}
	// Were such files read as tasks, the tasks in them would become their steps, and be lost.
	maps.DeleteFunc(prefixes, func(prefix string, _ int) bool { return holdsWork[prefix] })
	top, total := prefixes.top(minUses)
	return Suggestion{
		Gap: "Some items have an ID and a status, and are not read as work. " +
			"Keep the prefixes that are tasks, write story for stories, and drop the others.",
		Affects: total, Configuration: "prefixes:\n  " + strings.Join(top, ": task\n  ") + ": task",
	}
}

// mayBeWork reports whether a node has a status and a numbered ID, and only a default kind.
func mayBeWork(node *graph.Node) bool {
	if node.Status == "" || name.Prefix(node.Local) == "" || !name.HasDigit(node.Local) {
		return false
	}
	if node.Kind == graph.KindSection || node.Kind == graph.KindRequirement {
		return node.Document.Root().Local == ""
	}
	return node.Kind == graph.KindSpec || node.Kind == graph.KindDocument
}

func suggestStatuses(m *work.Model) Suggestion {
	statuses := tally{}
	for node := range m.Graph.Nodes() {
		if !node.Kind.IsWork() || m.FileStatus(node).Known() || m.Graph.Shadowed(node) {
			continue
		}
		if status := vocab.Normalize(string(node.Status)); isShortPhrase(status) {
			statuses[status]++
		}
	}
	top, total := statuses.top(1)
	return Suggestion{
		Gap:     "Some statuses have no known meaning, so their items are neither ready nor done. Put each under its status.",
		Affects: total, Configuration: "statuses:\n  TODO: " + quotedList(top),
	}
}

// suggestExcludes finds small folders with many of the dead references and none of the work, which
// tend to be examples or history.
func suggestExcludes(m *work.Model, report *DoctorReport) Suggestion {
	dead := tally{}
	for _, document := range m.Graph.Documents() {
		dead[path.Dir(document.Path)] += len(m.Graph.Links(document).Unresolved)
	}
	least := max(minDeadInFolder, int(folderShare*float64(report.References-report.Resolved)))
	maps.DeleteFunc(dead, func(folder string, count int) bool {
		return count < least || !isDispensable(m.Graph, work.Scope{folder})
	})
	top, total := dead.top(least)
	return Suggestion{
		Gap:     "Many references fail in folders that hold no work. If those are examples or history, leave them out.",
		Affects: total, Configuration: "exclude: " + quotedList(top),
	}
}

func isDispensable(g *graph.Graph, folder work.Scope) bool {
	for node := range g.Nodes() {
		if node.Kind.IsWork() && folder.Holds(node.Document.Path) {
			return false
		}
	}
	return float64(folder.CountDocuments(g)) <= folderShare*float64(len(g.Documents()))
}

func suggestAlways(m *work.Model, report *DoctorReport) Suggestion {
	mostAreIsolated := 2*len(report.Isolated) > report.Kinds[graph.KindTask]+report.Kinds[graph.KindStory]
	hub := mostCited(m.Graph)
	if hub == nil || len(m.Config.Always) > 0 || !mostAreIsolated {
		return Suggestion{}
	}
	return Suggestion{
		Gap:     "Most work names nothing that it depends on. If all of it needs " + hub.ID() + ", have every bundle carry that.",
		Affects: len(report.Isolated), Configuration: "always: " + quotedList([]string{m.Graph.Address(hub)}),
	}
}

// mostCited returns the specification or plan that the most references name, or nil if none has many.
func mostCited(g *graph.Graph) *graph.Node {
	var hub *graph.Node
	most := minHubCitations - 1
	for _, document := range g.Documents() {
		if root := document.Root(); (root.Kind == graph.KindSpec || root.Kind == graph.KindPlan) && len(g.To(root)) > most {
			hub, most = root, len(g.To(root))
		}
	}
	return hub
}
