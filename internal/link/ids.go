package link

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/search"
	"github.com/docugraph/docugraph/internal/vocab"
)

func (l *linker) resolveID(ref *facts.Ref) []target {
	found := l.lookup(ref)
	if len(found) == 0 {
		if found = l.underOldPrefix(ref); len(found) == 1 {
			l.stale(ref, found[0].Local, "its prefix has changed")
		}
	}
	switch len(found) {
	case 0:
		l.unknownID(ref)
		return nil
	case 1:
		if found[0].Parent == nil {
			l.lastFile, l.lastHint = found[0].Document, graph.Span{Start: ref.Span.End, End: min(ref.Hint.End, ref.Span.End+len(" (AC-1, AC-2, AC-3)"))}
		}
		return l.within(ref, found[0])
	}
	l.ambiguous(ref, found)
	return nil
}

func (l *linker) lookup(ref *facts.Ref) []*graph.Node {
	spellings := []string{ref.Target}
	if ref.Fallback != "" {
		spellings = append(spellings, ref.Fallback)
	}
	if ref.Form == facts.Value && name.IsDigit(ref.Target[0]) {
		// A bare number is of the kind that its label names, or else of the item's own.
		prefix := l.words.Numbered(ref.Label)
		if prefix == "" && ref.From.Kind.IsWork() && ref.Sense != vocab.Implements && ref.Sense != vocab.Validates {
			spellings = append(spellings, name.Prefix(ref.From.Local)+"-"+ref.Target, "TASK-"+ref.Target)
		} else if prefix == "" {
			prefix = "REQ"
		}
		if prefix != "" {
			spellings = []string{prefix + "-" + ref.Target}
		}
	}
	for _, spelling := range spellings {
		for _, key := range l.words.Keys(spelling) {
			if found := l.choose(ref, l.graph.Named(key), spelling); len(found) > 0 {
				return found
			}
		}
	}
	if ref.Form == facts.Value {
		return l.nearest(roots(l.graph.DocumentsEnding(ref.Target + ".md")))
	}
	if name.Prefix(ref.Target) == "AC" {
		return l.unnamedCriterion(ref)
	}
	return nil
}

// unnamedCriterion finds a criterion by its position: in the item named just before it, in the
// citing item, or in the story that this is part of.
func (l *linker) unnamedCriterion(ref *facts.Ref) []*graph.Node {
	if l.lastFile != nil && l.lastHint.Contains(ref.Span) {
		return l.lastFile.Root().Find(ref.Target)
	}
	found := ref.From.Find(ref.Target)
	for _, edge := range l.links.Edges[:min(len(l.links.Edges), mostDeclarations)] {
		if len(found) == 0 && !l.reversing && edge.Relation == graph.PartOf && edge.From.Contains(ref.From) {
			found = edge.To.Find(ref.Target)
		}
	}
	return found[:min(len(found), 1)]
}

func roots(documents []*graph.Document) []*graph.Node {
	nodes := make([]*graph.Node, len(documents))
	for i, document := range documents {
		nodes[i] = document.Root()
	}
	return nodes
}

// The places where an ID is looked for, in order.
const (
	inNamedFile = iota
	inOwnItem
	inOwnFile
	inOwnFolder
	inProject
	inFolderAbove
	elsewhere
	invisible
)

func (l *linker) place(ref *facts.Ref, candidate *graph.Node) int {
	document := candidate.Document
	switch {
	case document == l.lastFile && l.lastHint.Contains(ref.Span) && candidate.Parent != nil && (!candidate.Global || !document.Root().Kind.IsWork()):
		return inNamedFile
	case candidate.Global && (l.isUnscoped() || ref.Form != facts.Numbered && distinctive(candidate.Local) || candidate.Kind == graph.KindDecision):
		return inProject
	case ref.From.Contains(candidate):
		return inOwnItem
	case candidate.Kind.IsWork() && l.graph.Shadowed(candidate):
		return invisible
	case document == l.document && !l.graph.Shadowed(candidate):
		return inOwnFile
	case candidate.Parent != nil && l.keepsToItself(candidate):
		if l.declares(ref.From, document) {
			return inOwnFolder
		}
		return invisible
	}
	own, theirs := folderOf(l.document), folderOf(document)
	switch {
	case own == theirs:
		return inOwnFolder
	case l.declares(ref.From, document):
		return inFolderAbove
	case strings.HasPrefix(own, theirs) && (theirs != "" || ref.Form != facts.Numbered && l.isUnscoped()):
		return inFolderAbove
	case ref.Form == facts.ID && l.isUnscoped() && (ref.Sense.Declares() || strings.Contains(ref.Target, "-")):
		return elsewhere
	case ref.Form != facts.ID && ref.Sense.Declares() && ref.Binding >= facts.Labelled && !name.IsDigit(ref.Target[0]) && l.isUnscoped():
		return elsewhere
	}
	return invisible
}

// distinctive reports an ID that a feature would not give to one of its own parts, as it does US1.
func distinctive(id string) bool {
	return strings.Contains(id, "-") || len(id)-len(name.Prefix(id)) > 2
}

// keepsToItself reports what a file with an ID numbers for its own use, such as its criteria or
// test cases. Only those who rest on the file can mean it. A specification's requirements are for all.
func (l *linker) keepsToItself(part *graph.Node) bool {
	root := part.Document.Root()
	shared := part.Kind.IsWork() || !root.Kind.IsWork() && l.words.PrefixKind(name.Prefix(part.Local)) == graph.KindRequirement
	return root.Local != "" && !shared
}

// isUnscoped reports a document outside the layouts in which every feature starts its numbers again.
func (l *linker) isUnscoped() bool {
	layout := l.document.Layout
	return layout != "spec-kit" && layout != "kiro" && layout != "openspec"
}

// mostDeclarations is how many of a file's first edges are searched for what it declares; those stand at its top.
const mostDeclarations = 32

// declares reports whether an edge found so far leads from the item to the document.
func (l *linker) declares(from *graph.Node, document *graph.Document) bool {
	return !l.reversing && slices.ContainsFunc(l.links.Edges[:min(len(l.links.Edges), mostDeclarations)], func(edge graph.Edge) bool {
		return edge.To.Document == document && edge.From.Contains(from) && edge.Relation.Upstream()
	})
}

func folderOf(document *graph.Document) string {
	return document.Path[:strings.LastIndexByte(document.Path, '/')+1]
}

// closest returns the best place that any candidate has, and those that have it.
func (l *linker) closest(ref *facts.Ref, candidates []*graph.Node) (best int, found []*graph.Node) {
	best = invisible
	for _, candidate := range candidates {
		if place := l.place(ref, candidate); place < best {
			best, found = place, append(found[:0], candidate)
		} else if place == best && place != invisible {
			found = append(found, candidate)
		}
	}
	return best, found
}

// fewCandidates are quicker to look through than to narrow.
const fewCandidates = 8

// atHand narrows many candidates, which are ordered by path, to a few that include all that place
// puts in the item's own folder or nearer. Every feature has a task 1, so looking at each of those
// for each reference would take quadratic time.
func (l *linker) atHand(ref *facts.Ref, candidates []*graph.Node) []*graph.Node {
	if len(candidates) <= fewCandidates {
		return candidates
	}
	prefixes := []string{folderOf(l.document)}
	if l.lastFile != nil {
		prefixes = append(prefixes, l.lastFile.Path)
	}
	for _, edge := range l.links.Edges[:min(len(l.links.Edges), mostDeclarations)] {
		if !l.reversing && edge.Relation.Upstream() && edge.From.Contains(ref.From) {
			prefixes = append(prefixes, edge.To.Document.Path)
		}
	}
	slices.Sort(prefixes)
	var near []*graph.Node
	for _, prefix := range slices.Compact(prefixes) {
		first, _ := slices.BinarySearchFunc(candidates, prefix, func(n *graph.Node, prefix string) int { return strings.Compare(n.Document.Path, prefix) })
		for candidates = candidates[first:]; len(candidates) > 0 && strings.HasPrefix(candidates[0].Document.Path, prefix); candidates = candidates[1:] {
			near = append(near, candidates[0])
		}
	}
	return near
}

// choose narrows the definitions of an ID to those that a reference means.
func (l *linker) choose(ref *facts.Ref, candidates []*graph.Node, written string) []*graph.Node {
	if len(candidates) == 0 {
		return nil
	}
	best, found := l.closest(ref, l.atHand(ref, candidates))
	if best > inOwnFolder && len(candidates) > fewCandidates {
		best, found = l.closest(ref, candidates)
	}
	if best == elsewhere {
		// Of many features' FR-001 none is meant, unless one stands nearer than the rest.
		found = l.nearest(graph.Preferred(found, written))
	}
	if len(found) > 1 && l.document.Archived {
		found = l.nearest(found)
	}
	found = graph.Preferred(l.withoutNamesakes(ref, found), written)
	if len(found) > 1 {
		found = keepBest(found, l.titleMatch(ref))
	}
	found = keepBest(found, func(n *graph.Node) int {
		return asScore(n.Document == l.document) + asScore(l.declares(ref.From, n.Document))
	})
	if found = l.nearest(found); len(found) < 2 || found[0].Parent == nil {
		return found
	}
	oneFile := found[0].Document == found[len(found)-1].Document && found[0].Kind != graph.KindTask
	if oneFile || !slices.ContainsFunc(found, func(n *graph.Node) bool { return !titlesAgree(n, found[0]) }) {
		return fullest(found)
	}
	return found
}

// fullest picks among copies of one definition: the one that says most, and of a sharded document
// and its original, the shard.
func fullest(copies []*graph.Node) []*graph.Node {
	copies = keepBest(copies, func(n *graph.Node) int { return len(strings.TrimSpace(n.Text())) / 256 })
	copies = keepBest(copies, func(n *graph.Node) int { return -len(n.Document.Text) })
	return copies[:min(len(copies), 1)]
}

func titlesAgree(a, b *graph.Node) bool {
	x, y := search.Words(a.Title), search.Words(b.Title)
	return 2*sharedWords(x, y) >= min(len(x), len(y))
}

// withoutNamesakes settles a number that was used twice. Where the citing item's own epic describes
// something else under it than the file that bears it, the epic's is meant, unless the words at the
// reference name the file.
func (l *linker) withoutNamesakes(ref *facts.Ref, found []*graph.Node) []*graph.Node {
	file := slices.IndexFunc(found, func(n *graph.Node) bool { return n.Parent == nil })
	if file < 0 || !found[file].Kind.IsWork() {
		return found
	}
	for _, section := range found {
		if section.Rank != facts.RankHeading || section.Document != l.document && !l.declares(ref.From, section.Document) || titlesAgree(section, found[file]) {
			continue
		}
		words := search.Words(l.document.Slice(ref.Hint))
		if sharedWords(search.Words(section.Title), words) >= sharedWords(search.Words(found[file].Title), words) {
			return []*graph.Node{section}
		}
	}
	return found
}

func asScore(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func keepBest(nodes []*graph.Node, score func(*graph.Node) int) []*graph.Node {
	if len(nodes) < 2 {
		return nodes
	}
	var best []*graph.Node
	highest := 0
	for _, node := range nodes {
		if s := score(node); len(best) == 0 || s > highest {
			best, highest = append(best[:0], node), s
		} else if s == highest {
			best = append(best, node)
		}
	}
	return best
}

// nearest keeps the nodes that share the most folders with the document being linked.
func (l *linker) nearest(nodes []*graph.Node) []*graph.Node {
	own := folderOf(l.document)
	return keepBest(nodes, func(n *graph.Node) int {
		shared := sharedFolders(own, n.Document.Path)
		return 2*shared + asScore(shared == strings.Count(n.Document.Path, "/"))
	})
}

func sharedFolders(a, b string) int {
	shared := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		shared += asScore(a[i] == '/')
	}
	return shared
}

// titleMatch counts the words of a candidate's title that stand near the reference, or failing
// that in the citing item's own title and path.
func (l *linker) titleMatch(ref *facts.Ref) func(candidate *graph.Node) int {
	near, own := search.Words(l.document.Slice(ref.Hint)), search.Words(ref.From.Title+" "+l.document.Root().Title+" "+l.document.Path)
	return func(candidate *graph.Node) int {
		title := search.Words(candidate.Title)
		return 3*sharedWords(title, near) + sharedWords(title, own)
	}
}

func sharedWords(a, b []search.Term) int {
	shared := 0
	for _, word := range a {
		shared += asScore(slices.Contains(b, word))
	}
	return shared
}

// underOldPrefix finds BACK-12 for a declared task-12, where nothing has the prefix any more.
func (l *linker) underOldPrefix(ref *facts.Ref) []*graph.Node {
	prefix := name.Prefix(ref.Target)
	if prefix != "TASK" || !ref.From.Global || ref.From.Kind != graph.KindTask || name.Prefix(ref.From.Local) == prefix ||
		!strings.Contains(l.document.Slice(ref.Span), "-") {
		return nil
	}
	own := l.taskPrefix()
	spelling := own + ref.Target[len(prefix):]
	return l.choose(ref, l.graph.Named(name.ID(spelling)), spelling)
}

// taskPrefix returns the prefix that most of the project's task files have.
func (l *linker) taskPrefix() string {
	l.taskPrefixOnce.Do(func() {
		counts := map[string]int{}
		for _, document := range l.graph.Documents() {
			if root := document.Root(); root.Kind == graph.KindTask && root.Global {
				prefix := name.Prefix(root.Local)
				if counts[prefix]++; counts[prefix] > counts[l.commonestTaskPrefix] {
					l.commonestTaskPrefix = prefix
				}
			}
		}
	})
	return l.commonestTaskPrefix
}

// resolveRestated finds the better definition of an ID that leads a list item or row.
func (l *linker) resolveRestated(ref *facts.Ref) []*graph.Node {
	better := slices.DeleteFunc(slices.Clone(l.graph.Named(name.ID(ref.Target))), func(n *graph.Node) bool {
		return n.Document == l.document || n.Kind == graph.KindCriterion || !n.Global && (!ref.Brief || n.Document.Root().Kind.IsWork())
	})
	asID := *ref
	asID.Form = facts.ID
	if found := l.choose(&asID, better, ref.Target); len(found) == 1 && (found[0].Rank < facts.RankItem || ref.Brief && !found[0].Kind.IsWork()) {
		return found
	}
	return nil
}

// resolveTwin finds the section that an epic or plan gives to an item that also has a file. The
// titles must agree, since numbers get reused.
func (l *linker) resolveTwin(ref *facts.Ref) []*graph.Node {
	item := ref.From
	var twins []*graph.Node
	for _, key := range item.Keys {
		others := l.graph.Named(key)
		if !item.Global {
			others = l.atHand(ref, others)
		}
		for _, other := range others {
			if other.Parent == nil || other.Document == l.document || !other.Kind.IsWork() || slices.Contains(twins, other) {
				continue
			}
			if inScope := item.Global && other.Global || folderOf(other.Document) == folderOf(l.document) || l.declares(item, other.Document); !inScope {
				continue
			}
			// A row says nothing that the file does not, unless it alone gives the dependencies.
			_, ordered := other.Field("depends_on")
			if _, own := item.Field("depends_on"); own {
				ordered = false
			}
			if titlesAgree(item, other) && (other.Rank == facts.RankHeading || ordered) && (!other.Document.Archived || l.document.Archived) && l.mayDescribe(other.Document, item) {
				twins = append(twins, other)
			}
		}
	}
	twins = keepBest(twins, func(n *graph.Node) int { return asScore(l.declares(item, n.Document)) })
	return fullest(keepBest(twins, func(n *graph.Node) int { return -n.Rank }))
}

// mayDescribe reports whether a file can speak for an item: not if it is another item's own.
func (l *linker) mayDescribe(document *graph.Document, item *graph.Node) bool {
	root := document.Root()
	return root.Local == "" || l.declares(item, document) || root.Kind.IsWork() && root.Kind.Above(item.Kind) && !l.namesItsParent(item)
}
