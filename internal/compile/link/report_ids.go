package link

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file reports IDs, operations and tables that name nothing, or several things.

// maxCandidatesShown keeps a message about an ambiguous reference to a line or two.
const maxCandidatesShown = 4

func (l *linker) definitions(prefix string) []*graph.Node {
	l.indexOnce.Do(func() {
		l.prefixes = map[string][]*graph.Node{}
		for node := range l.graph.Nodes() {
			if node.Local != "" && len(node.Keys) > 0 && !node.Kind.IsContract() {
				l.prefixes[name.Prefix(node.Local)] = append(l.prefixes[name.Prefix(node.Local)], node)
			}
		}
	})
	return l.prefixes[prefix]
}

// unknownID reports an ID that names nothing, where it was surely meant to name something here.
func (l *linker) unknownID(ref *facts.Ref) {
	if l.isMissingFromFeature(ref) {
		l.reportUnresolved(ref, graph.SeverityWarning, "unknown-reference", l.statement(ref)+", which its feature does not define",
			"correct the ID, add it to the specification, or name the file of the feature that has it")
		return
	}
	looksLikeID := ref.Form == facts.ID && strings.Contains(ref.Target, "-")
	if l.quiet || ref.Optional || ref.Role == graph.RoleRecord || !isDeclared(ref) && !looksLikeID {
		return
	}
	prefix := name.Prefix(ref.Target)
	peers := l.definitions(prefix)
	if !l.isProjectID(ref, peers) {
		// Another tracker's ID, or a mistyped prefix: either way nothing says that it is done.
		if looksLikeID && name.HasDigit(ref.Target) && isDeclared(ref) && ref.Sense == vocab.DependsOn && isOpenWork(ref.From) {
			message := fmt.Sprintf("%s, and the project defines no %s ID", l.statement(ref), prefix)
			l.reportUnresolved(ref, graph.SeverityWarning, "unknown-reference", message, outsideAdvice)
		}
		return
	}
	if file := l.notCheckedOut(ref.Target); file != "" {
		message := fmt.Sprintf("%s, which is not read: %s is not checked out", l.statement(ref), file)
		l.reportUnresolved(ref, graph.SeverityWarning, "unknown-reference", message, checkOutAdvice)
		return
	}
	severity, suggestion := l.severityOfID(ref), "correct the ID, or create the item"
	longer := slices.IndexFunc(peers, func(peer *graph.Node) bool { return strings.HasPrefix(peer.Local, ref.Target+"-") })
	switch near := l.nearestID(ref, peers); {
	case longer >= 0 && ref.Binding != facts.FrontMatter:
		severity, suggestion = graph.SeverityWarning, "write the whole ID, such as "+peers[longer].Local
	case l.hasStoriesUnder(ref):
		severity, suggestion = graph.SeverityWarning, "its stories exist; describe the epic too, or name one of them"
	case near != nil:
		suggestion = fmt.Sprintf("did you mean %s (%s)?", near.Local, near.Document.Path)
	case len(peers) == 0 && mayBeKeptElsewhere(ref):
		severity = graph.SeverityWarning
		suggestion = fmt.Sprintf("the project defines no %s ID at all; are they outside the root, or excluded?", prefix)
	}
	l.reportUnresolved(ref, severity, "unknown-reference", l.statement(ref)+", which does not exist", suggestion)
}

// severityOfID is severityOf, but for a short word such as S1 in the text of an item of another series. That may as well be a
// screen, a stage or a row's number.
func (l *linker) severityOfID(ref *facts.Ref) graph.Severity {
	prefix := name.Prefix(ref.Target)
	if ref.Form == facts.ID && ref.Binding != facts.FrontMatter && !name.IsDistinctive(ref.Target) &&
		l.words.PrefixKind(prefix) == "" && prefix != name.Prefix(ref.From.Local) {
		return graph.SeverityWarning
	}
	return severityOf(ref)
}

// mayBeKeptElsewhere reports whether a reference is to a requirement, or is like "Epic 3". Those are often in another tool.
func mayBeKeptElsewhere(ref *facts.Ref) bool {
	isRequirement := ref.Form == facts.ID && ref.Sense == vocab.Implements
	return ref.Binding < facts.FrontMatter && (isRequirement || ref.Form == facts.Numbered && ref.Sense == vocab.Family)
}

// isMissingFromFeature reports whether a task cites a story or requirement such as US9 or FR-098, in a feature that numbers
// its own in that way and has no such number. A declared reference has its own, firmer rule.
func (l *linker) isMissingFromFeature(ref *facts.Ref) bool {
	if l.quiet || !l.restartsNumbers || ref.Optional || !ref.Brief || isDeclared(ref) || !ref.Form.IsID() || l.document.Archived {
		return false
	}
	prefix := name.Prefix(ref.Target)
	kind := l.words.PrefixKind(prefix)
	isTag := kind == graph.KindStory && ref.Sense == vocab.Family
	isSpecified := kind == graph.KindRequirement || kind == graph.KindStory
	if !isTag && (ref.Form != facts.ID || ref.From.Kind != graph.KindTask || !isSpecified) {
		return false
	}
	if !name.IsDigit(ref.Target[len(ref.Target)-1]) {
		return false // FR-003b may be a clause of FR-003
	}
	if !isTag && otherFeature.MatchString(l.document.Text[ref.Hint.Start:min(ref.Hint.End, ref.Span.End+len(" from spec 012"))]) {
		return false
	}
	return slices.ContainsFunc(l.documentsIn(folderOf(l.document)), func(d *graph.Document) bool {
		return d != l.document && slices.ContainsFunc(d.Nodes, func(n *graph.Node) bool { return name.Prefix(n.Local) == prefix })
	})
}

// otherFeature matches the words by which a task says that an ID is another feature's: "Spec 012 FR-003".
var otherFeature = regexp.MustCompile(`(?i)\b(?:spec|feature)[ -]?\d`)

// notCheckedOut returns a file outside a sparse checkout whose name starts with an ID, or "".
func (l *linker) notCheckedOut(id string) string {
	for _, file := range l.listing.NotCheckedOut {
		base := path.Base(file)
		if len(base) > len(id) && strings.EqualFold(base[:len(id)], id) && strings.ContainsAny(base[len(id):][:1], " ._-") {
			return file
		}
	}
	return ""
}

// isProjectID tells a reference to an item of this project from a word that only looks like an ID, or an ID of another
// tracker. Peers are the definitions with its prefix.
func (l *linker) isProjectID(ref *facts.Ref, peers []*graph.Node) bool {
	prefix := name.Prefix(ref.Target)
	peersHaveFiles := slices.ContainsFunc(peers, func(n *graph.Node) bool { return n.Global && n.Parent == nil })
	labelled := ref.IsLabelled()
	switch {
	case !isDeclared(ref) && (!peersHaveFiles || ref.Fallback != ""):
		return false
	case !isDeclared(ref) && !ref.Brief && ref.Role != graph.RoleRelated:
		return false
	case !isFromItem(ref) && !peersHaveFiles && !labelled:
		return false
	case ref.Binding == facts.FrontMatter && ref.From.Kind.IsWork() && (ref.Sense == vocab.DependsOn || ref.Sense == vocab.Parent):
		return true
	case ref.Form == facts.Value:
		return name.IsDigit(ref.Target[0]) && l.words.Numbered(ref.Label) != ""
	case ref.Form == facts.ID:
		return len(peers) > 0 || labelled && l.words.PrefixKind(prefix) != ""
	case ref.Form == facts.Numbered:
		return labelled || l.hasNumbered(prefix)
	}
	return true
}

// hasNumbered reports whether the item is one of a series that is numbered in this way.
func (l *linker) hasNumbered(prefix string) bool {
	return slices.ContainsFunc(l.document.Root().Keys, func(key string) bool { return name.Prefix(key) == prefix })
}

// hasStoriesUnder reports whether a reference is like "Epic 9" where a story 9.1 exists, though no text describes the epic.
func (l *linker) hasStoriesUnder(ref *facts.Ref) bool {
	number, isEpic := strings.CutPrefix(ref.Target, l.words.Numbered("epic")+"-")
	return isEpic && ref.Form == facts.Numbered && slices.ContainsFunc(l.graph.Documents(), func(d *graph.Document) bool {
		return d.Root().Kind == graph.KindStory && strings.HasPrefix(d.Root().Local, number+".")
	})
}

func (l *linker) nearestID(ref *facts.Ref, peers []*graph.Node) *graph.Node {
	byID := map[string]*graph.Node{}
	var ids []string
	for _, peer := range peers {
		inScope := peer.Global || folderOf(peer.Document) == folderOf(l.document)
		if !inScope || peer == ref.From || peer.Local == ref.Target {
			continue
		}
		if known := byID[peer.Local]; known == nil || peer.Rank < known.Rank {
			byID[peer.Local] = peer
			ids = append(ids, peer.Local)
		}
	}
	return byID[name.Suggest(ref.Target, ids)]
}

// unknownKey reports an operation, table or tool that is cited by name and not defined.
func (l *linker) unknownKey(ref *facts.Ref) {
	if l.quiet || ref.Optional || !ref.Brief && !ref.Sense.Declares() {
		return
	}
	kind, code := graph.KindOperation, "unknown-operation"
	if strings.HasPrefix(ref.Target, name.Table("")) {
		kind, code = graph.KindTable, "unknown-table"
	} else if strings.HasPrefix(ref.Target, name.Tool("")) {
		kind, code = graph.KindTool, "unknown-tool"
	}
	var known []string
	for node := range l.graph.Nodes() {
		if node.Kind == kind {
			known = append(known, node.Local[strings.IndexByte(node.Local, ':')+1:])
		}
	}
	written := l.folded(ref.Span)
	isOthersTool := kind == graph.KindTool && len(known) == 0 && !ref.Sense.Declares() // such as the agent's own
	if isOthersTool || vocab.IsPlaceholder(written) {
		return
	}
	severity, suggestion := graph.SeverityError, fmt.Sprintf("correct the name, or add the %s to its contract", kind)
	if near := name.Suggest(written, known); near != "" {
		suggestion = fmt.Sprintf("did you mean %s?", near)
	} else if len(known) == 0 {
		severity = graph.SeverityWarning
		suggestion = fmt.Sprintf("the project defines no %s at all; is its contract outside the root, or excluded?", kind)
	}
	l.reportUnresolved(ref, severity, code, fmt.Sprintf("the %s %s is not defined", kind, written), suggestion)
}

func (l *linker) ambiguous(ref *facts.Ref, candidates []*graph.Node) {
	l.candidates = candidates
	isInput := ref.Sense == vocab.Inputs || ref.Form == facts.Key || ref.Form == facts.Route
	if needed := isDeclared(ref) || ref.Brief && isInput; l.quiet || !needed {
		return
	}
	l.recordUnresolved(ref, candidates)
	if areDuplicates(candidates) {
		return // one cause gives one message, at the second definition
	}
	places := lists.Map(lists.First(candidates, maxCandidatesShown), l.graph.Address)
	count := strconv.Itoa(len(candidates))
	if more := len(candidates) - len(places); len(candidates) >= mostRivals {
		count, places = "many", append(places, "and more") // they are only a shortlist
	} else if more > 0 {
		places = append(places, fmt.Sprintf("and %d more", more))
	}
	l.report(ref, problem{
		severity: l.severityOfID(ref), code: "ambiguous-reference",
		message:    fmt.Sprintf("%s, which names %s things", l.statement(ref), count),
		suggestion: "write the path of the one that is meant: " + strings.Join(places, ", "),
	})
}
