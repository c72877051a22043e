package link

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/config"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

// mostCandidatesShown keeps a message about an ambiguous reference to a line or two.
const mostCandidatesShown = 4

func (l *linker) report(ref *facts.Ref, severity graph.Severity, code, message, suggestion, replacement string) {
	if l.quiet || ref.Optional {
		return
	}
	diagnostic := l.document.Diagnose(ref.Span, severity, code, message, suggestion)
	diagnostic.Replacement = replacement
	l.links.Diagnostics = append(l.links.Diagnostics, diagnostic)
}

// unresolved records a reference that a bundle of its item should own up to.
func (l *linker) unresolved(ref *facts.Ref, candidates []*graph.Node) {
	if ref.Optional && len(candidates) == 0 {
		return
	}
	relation := graph.Mentions
	switch {
	case ref.Relation != "":
		relation = ref.Relation
	case ref.Sense == vocab.DependsOn:
		relation = graph.DependsOn
	case ref.Sense == vocab.Parent:
		relation = graph.PartOf
	case ref.Sense == vocab.Implements || ref.Sense == vocab.Family && ref.Binding >= facts.Labelled:
		relation = graph.Implements
	case ref.Brief && ref.Role != graph.RoleRelated && ref.Sense != vocab.Downstream:
		relation = graph.Cites
	}
	l.links.Unresolved = append(l.links.Unresolved, graph.Unresolved{
		From: ref.From, Relation: relation, Text: l.document.Slice(ref.Span), Span: ref.Span, Candidates: candidates,
	})
}

// isDeclared reports a reference that its author surely meant as one, so that naming nothing is an error.
func isDeclared(ref *facts.Ref) bool {
	return ref.Sense.Declares() && (ref.Binding >= facts.Labelled || ref.Binding == facts.Leading && ref.Sense != vocab.Family && ref.Sense != vocab.Implements)
}

// severityOf returns how sure a fault in a reference is. Only an item's own declaration is certain:
// elsewhere the same labels head prose, and name things in other trackers.
func severityOf(ref *facts.Ref) graph.Severity {
	if isDeclared(ref) && isOwnWord(ref) && (ref.Form != facts.Numbered || ref.Binding >= facts.Labelled) {
		return graph.SeverityError
	}
	return graph.SeverityWarning
}

// isOwnWord reports a reference in front matter, or in an item: work, or a file with a numbered ID.
func isOwnWord(ref *facts.Ref) bool {
	return ref.Binding == facts.FrontMatter || ref.From.Kind.IsWork() || ref.From.Parent == nil && name.HasDigit(ref.From.Local)
}

// claim starts a message with what the item says: "BE-01 depends on IX-10".
func (l *linker) claim(ref *facts.Ref) string {
	verb := "refers to"
	switch ref.Sense {
	case vocab.DependsOn:
		verb = "depends on"
	case vocab.Parent:
		verb = "is part of"
	case vocab.Implements:
		verb = "implements"
	default:
	}
	subject := ref.From.Local
	if subject == "" {
		subject = "this " + string(ref.From.Kind)
	} else if strings.Trim(subject, "0123456789.") == "" {
		subject = string(ref.From.Kind) + " " + subject
	}
	return fmt.Sprintf("%s %s %s", subject, verb, l.document.Slice(ref.Span))
}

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

// unknownID reports an ID that names nothing, if the project has such IDs at all.
func (l *linker) unknownID(ref *facts.Ref) {
	if l.quiet || ref.Optional || ref.Role == graph.RoleRecord || !isDeclared(ref) && (ref.Form != facts.ID || !strings.Contains(ref.Target, "-")) {
		return
	}
	prefix := name.Prefix(ref.Target)
	peers := l.definitions(prefix)
	hasFiles := slices.ContainsFunc(peers, func(n *graph.Node) bool { return n.Global && n.Parent == nil })
	ofWork := ref.Binding == facts.FrontMatter && ref.From.Kind.IsWork() && (ref.Sense == vocab.DependsOn || ref.Sense == vocab.Parent)
	switch {
	case !isDeclared(ref) && (!hasFiles || ref.Fallback != "" || !ref.Brief && ref.Role != graph.RoleRelated):
		return
	case !isOwnWord(ref) && !hasFiles && ref.Binding < facts.Labelled:
		return
	case ofWork:
	case ref.Form == facts.Value && (!name.IsDigit(ref.Target[0]) || l.words.Numbered(ref.Label) == ""):
		return
	case ref.Form == facts.ID && len(peers) == 0 && (l.words.PrefixKind(prefix) == "" || ref.Binding < facts.Labelled):
		return
	case ref.Form == facts.Numbered && ref.Binding < facts.Labelled && !l.hasNumbered(prefix):
		return
	}
	suggestion := "correct the ID, or create the item"
	if near := l.nearestID(ref, peers); near != nil {
		suggestion = fmt.Sprintf("did you mean %s (%s)?", near.Local, near.Document.Path)
	}
	l.unresolved(ref, nil)
	l.report(ref, severityOf(ref), "unknown-reference", l.claim(ref)+", which does not exist", suggestion, "")
}

// hasNumbered reports whether the item is one of a series that is numbered in this way.
func (l *linker) hasNumbered(prefix string) bool {
	return slices.ContainsFunc(l.document.Root().Keys, func(key string) bool { return name.Prefix(key) == prefix })
}

func (l *linker) nearestID(ref *facts.Ref, peers []*graph.Node) *graph.Node {
	byID := map[string]*graph.Node{}
	var ids []string
	for _, peer := range peers {
		if peer != ref.From && (peer.Global || folderOf(peer.Document) == folderOf(l.document)) && (byID[peer.Local] == nil || peer.Rank < byID[peer.Local].Rank) {
			byID[peer.Local], ids = peer, append(ids, peer.Local)
		}
	}
	return byID[name.Suggest(ref.Target, ids)]
}

// unknownKey reports an operation or table that is cited by name and not defined.
func (l *linker) unknownKey(ref *facts.Ref) {
	if l.quiet || ref.Optional || !ref.Brief && !ref.Sense.Declares() {
		return
	}
	kind := graph.KindOperation
	if strings.HasPrefix(ref.Target, name.Table("")) {
		kind = graph.KindTable
	}
	var known []string
	for node := range l.graph.Nodes() {
		if node.Kind == kind {
			known = append(known, node.Local[strings.IndexByte(node.Local, ':')+1:])
		}
	}
	written := l.document.Slice(ref.Span)
	severity, suggestion := graph.SeverityError, fmt.Sprintf("correct the name, or add the %s to its contract", kind)
	if near := name.Suggest(written, known); near != "" {
		suggestion = fmt.Sprintf("did you mean %s?", near)
	} else if len(known) == 0 {
		severity, suggestion = graph.SeverityWarning, fmt.Sprintf("the project defines no %s at all; is its contract outside the root, or excluded?", kind)
	}
	l.unresolved(ref, nil)
	l.report(ref, severity, "unknown-"+string(kind), fmt.Sprintf("the %s %s is not defined", kind, written), suggestion, "")
}

func (l *linker) ambiguous(ref *facts.Ref, candidates []*graph.Node) {
	if l.quiet || !isDeclared(ref) && (!ref.Brief || ref.Sense != vocab.Inputs && ref.Form != facts.Key && ref.Form != facts.Route) {
		return
	}
	if l.unresolved(ref, candidates); areDuplicates(candidates) {
		return // one cause gives one message, at the second definition
	}
	var places []string
	for _, candidate := range candidates[:min(len(candidates), mostCandidatesShown)] {
		places = append(places, l.graph.Address(candidate))
	}
	if more := len(candidates) - len(places); more > 0 {
		places = append(places, fmt.Sprintf("and %d more", more))
	}
	l.report(ref, severityOf(ref), "ambiguous-reference", fmt.Sprintf("%s, which names %d things", l.claim(ref), len(candidates)),
		"write the path of the one that is meant: "+strings.Join(places, ", "), "")
}

func (l *linker) missingFile(ref *facts.Ref, written string) {
	if l.quiet || ref.Optional || ref.Form == facts.Path && !isDeclared(ref) && (ref.Sense != vocab.Inputs || !ref.Brief || ref.Binding < facts.Labelled) {
		return
	}
	suggestion := "correct the path, or create the file"
	var beside []string
	folder := path.Join(path.Dir(l.document.Path), path.Dir(written))
	for _, document := range l.documentsIn(strings.TrimPrefix(folder+"/", "./")) {
		if path.Dir(document.Path) == folder && document != l.document {
			beside = append(beside, path.Base(document.Path))
		}
	}
	if near := name.Suggest(path.Base(written), beside); near != "" {
		suggestion = fmt.Sprintf("did you mean %s?", path.Join(path.Dir(written), near))
	}
	l.unresolved(ref, nil)
	switch text := l.document.Slice(ref.Span); {
	case ref.Form == facts.Link:
		l.report(ref, graph.SeverityError, "broken-link", fmt.Sprintf("the link to %s leads to no file", text), suggestion, "")
	case ref.Form == facts.Wiki && !isDeclared(ref):
		// A wiki links to notes that are yet to be written.
		l.report(ref, graph.SeverityWarning, "broken-link", fmt.Sprintf("the link to [[%s]] leads to no file", text), suggestion, "")
	default:
		l.report(ref, severityOf(ref), "unknown-reference", l.claim(ref)+", which does not exist", suggestion, "")
	}
}

// unreadFile reports a declared path into a place that is not read. The file may well exist, so it
// is no error, but no bundle can carry it.
func (l *linker) unreadFile(ref *facts.Ref, written, literal string) {
	if l.quiet || ref.Optional {
		return
	}
	place, suggestion := "outside the project's root", "move the file inside the root, or link to it without declaring it"
	for _, file := range []string{path.Clean(written), literal} {
		for ; file != "." && file != "/"; file = path.Dir(file) {
			if l.listing.Unread[file] {
				place = "in a place that is ignored or excluded"
				suggestion = fmt.Sprintf(`to have it read, write include: ["**", %q] in %s, and keep it out of exclude`, file, config.FileName)
			}
		}
	}
	l.unresolved(ref, nil)
	l.report(ref, graph.SeverityWarning, "unknown-reference", fmt.Sprintf("%s, which is not read: it is %s", l.claim(ref), place), suggestion, "")
}

func (l *linker) missingSection(ref *facts.Ref, whole *graph.Node) {
	if l.quiet || ref.Form != facts.Link && ref.Form != facts.Wiki && !ref.Brief && !isDeclared(ref) {
		return
	}
	var anchors []string
	for _, h := range l.headingsOf(whole.Document) {
		anchors = append(anchors, h.node.Anchor)
	}
	suggestion := "name one of its headings, or the file alone"
	if near := name.Suggest(ref.Fragment, anchors); near != "" {
		suggestion = fmt.Sprintf("did you mean #%s?", near)
	}
	severity := severityOf(ref)
	if ref.Form == facts.Link {
		severity = graph.SeverityError
	}
	l.unresolved(ref, nil)
	l.report(ref, severity, "broken-anchor",
		fmt.Sprintf("%s leads nowhere: %s has no such section", l.document.Slice(ref.Span), whole.Document.Path), suggestion, "")
}
