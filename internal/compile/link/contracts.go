package link

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// resolveKey finds an operation, table, tool or type. A feature's own contract wins over the project's.
func (l *linker) resolveKey(ref *facts.Ref) []*graph.Node {
	keys := []string{ref.Target}
	if method, route, _ := strings.Cut(ref.Target, " "); ref.Form == facts.Route {
		keys = name.Routes(method, route)
	}
	var found []*graph.Node
	exact := map[*graph.Node]bool{}
	for i, key := range keys {
		for candidate := range withoutRepeats(l.graph.Named(key)) {
			if !exact[candidate] && !ref.From.Contains(candidate) && (!ref.Optional || l.isPlausible(ref, candidate)) {
				found = append(found, candidate)
				exact[candidate] = i == 0
			}
		}
	}
	own := folderOf(l.document)
	found = lists.Prefer(found, func(n *graph.Node) bool { return n.Document.Archived == l.document.Archived })
	found = lists.Prefer(found, func(n *graph.Node) bool { return l.restartsNumbers && strings.HasPrefix(n.Document.Path, own) })
	found = lists.Prefer(found, func(n *graph.Node) bool { return !isInOtherFeature(own, n.Document) })
	found = lists.Prefer(found, func(n *graph.Node) bool { return !isInOtherService(own, n.Document) })
	if strings.HasPrefix(ref.Target, name.Table("")) {
		found = lists.Prefer(found, func(n *graph.Node) bool { return n.Kind == graph.KindTable })
		found = inSchema(found, l.document.Slice(ref.Span))
	}
	found = keepBest(found, func(n *graph.Node) int { return -n.Rank })
	found = lists.Prefer(found, func(n *graph.Node) bool { return exact[n] })
	found = l.nearest(found)
	switch {
	case len(found) == 0:
		l.unknownKey(ref)
	case found[0].Document != found[len(found)-1].Document && found[0].Kind != graph.KindTable:
		l.ambiguous(ref, found)
		return nil
	}
	return lists.First(found, 1)
}

// withoutRepeats yields only the first definitions of a name in each file. Weighing them all would take quadratic time in a
// file that repeats the name endlessly.
func withoutRepeats(definitions []*graph.Node) iter.Seq[*graph.Node] {
	const maxPerFile = 64
	return func(yield func(*graph.Node) bool) {
		for i, node := range definitions {
			isRepeat := i >= maxPerFile && definitions[i-maxPerFile].Document == node.Document
			if !isRepeat && !yield(node) {
				return
			}
		}
	}
}

// inSchema tells auth.users from public.users, by the name as it is written.
func inSchema(tables []*graph.Node, written string) []*graph.Node {
	wanted := name.Schema(written)
	isWanted := func(n *graph.Node) bool { return name.Schema(n.Local) == wanted }
	if wanted != "" {
		return lists.Prefer(tables, isWanted)
	}
	// Files differ in whether they write the schema's name, so a bare name decides only within one file.
	hasWanted := map[*graph.Document]bool{}
	for _, table := range tables {
		hasWanted[table.Document] = hasWanted[table.Document] || isWanted(table)
	}
	return lists.Prefer(tables, func(n *graph.Node) bool { return isWanted(n) || !hasWanted[n.Document] })
}

// isPlausible reports whether a guessed name may mean a candidate: a contract, the heading of a route or tool, or a
// document in the item's folder, above or below it, or among those that it declares.
func (l *linker) isPlausible(ref *facts.Ref, candidate *graph.Node) bool {
	own, theirs := folderOf(l.document), folderOf(candidate.Document)
	isAbove, isBelow := theirs != "" && strings.HasPrefix(own, theirs), own != "" && strings.HasPrefix(theirs, own)
	if isAbove || isBelow || l.declares(ref.From, candidate.Document) {
		return true
	}
	isCallable := ref.Form == facts.Route || strings.HasPrefix(ref.Target, name.Tool(""))
	if isCallable && candidate.Rank == facts.RankHeading && !candidate.Kind.IsContract() {
		return !isInOtherFeature(own, candidate.Document) && !candidate.Document.Archived
	}
	isType := strings.HasPrefix(ref.Target, name.Symbol(""))
	return candidate.Kind.IsContract() && !isType && (ref.Form == facts.Route || !isInOtherFeature(own, candidate.Document))
}

// isInOtherFeature reports whether a document is in a sibling of the folder own, under a folder such as specs or plans.
func isInOtherFeature(own string, document *graph.Document) bool {
	container := path.Dir(strings.TrimSuffix(own, "/"))
	rest, inside := strings.CutPrefix(document.Path, container+"/")
	return inside && strings.Contains(rest, "/") && !strings.HasPrefix(document.Path, own) &&
		slices.Contains([]string{"specs", "plans", "changes", "archive", "features"}, path.Base(container))
}

// isInOtherService reports whether a document is in another service of a monorepo, which has its own users table.
func isInOtherService(own string, document *graph.Document) bool {
	ours, theirs := strings.Split(own, "/"), strings.Split(document.Path, "/")
	shared := sharedFolders(own, document.Path)
	return shared > 0 && shared < len(ours)-1 && shared < len(theirs)-1 &&
		slices.Contains([]string{"services", "apps", "packages", "modules"}, ours[shared-1])
}
