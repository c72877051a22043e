package bundle

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file has the hard rules: what no score can bring into a bundle, or into its text.

// admits reports whether a piece may be in the bundle at all, as text or in the map. Of the work that
// the targets do not lead to, only what came before them may.
func (s *selection) admits(p search.Piece) bool {
	item := p.Node.WorkItem()
	switch {
	case s.isExcluded(p.Node, p.Span), vocab.IsGuide(p.Node, p.Span):
		return false
	case s.isQuery:
		return true
	case s.isInTarget(p.Node.Document, p.Span), s.isLaterStep(p), s.isSplitOff(p):
		return false
	case item != nil && item.Parent == nil && s.targetOf(item.Document) != nil:
		return true
	case s.isUnrelated(p):
		return false
	case p.Node.Document.Root().Kind == graph.KindIndex && len(s.byDocument[p.Node.Document]) == 0:
		return false // it lists every subtree
	case item == nil || s.visited[item] != nil || s.visitOf(p.Node, p.Span) != nil:
		return true
	}
	return s.isSpecifiedStory(item) || s.isEarlier(item)
}

// isSplitOff reports whether a piece is in a chapter that has become a file of its own, and the chain names no part of its file.
func (s *selection) isSplitOff(p search.Piece) bool {
	document := p.Node.Document
	chapter := childAt(document.Root(), p.Span.Start)
	return chapter != nil && s.splitChapters()[chapter] && len(s.byDocument[document]) == 0
}

// isSpecifiedStory reports whether an item is a story in a specification of the target's feature, where
// it describes the feature as much as it is work of its own.
func (s *selection) isSpecifiedStory(item *graph.Node) bool {
	f := s.files[item.Document]
	if f == nil || f.isOwn || item.Parent == nil || item.Kind == graph.KindTask || item.Document.Root().Kind == graph.KindEpic {
		return false
	}
	return (f.visit != nil || f.isNear || f.isNamedInList) && s.targets[0].node.Kind != item.Kind && !s.isDownstream(item)
}

// mayBeText reports whether the graph reaches a candidate. Likeness of words alone only puts it in the map.
func (s *selection) mayBeText(c *candidate) bool {
	f, v, item := c.file, c.visit, c.Node.WorkItem()
	switch {
	case s.isForSources:
		return v != nil && v.depth <= 1 && v.declared && v.via.Label != enclosing && v.target.strength >= firmBinding
	case s.isQuery:
		return v != nil || s.scores[c.Number] > 0
	case v != nil && v.depth > s.depth, s.isPassedOver(c.Node):
		return false
	case s.isAnswered(f.document) && s.visited[contractOf(c.Node)] == nil:
		return false
	case v != nil && !v.lineage && v.depth > 1:
		return c.shared >= someEvidence
	case v != nil && !v.declared && v.depth > 1 && s.scores[c.Number] == 0:
		return false
	case v != nil && v.via.Label != enclosing:
		isCited := v.lineage && v.via.Relation != graph.Mentions && isWritten(v.via) &&
			(length(v.node.Span) <= 2*fewKB || s.scores[c.Number] > 0)
		return isCited || c.shared > 0 || c.Node.Role == graph.RoleSummary || c.Span.Start == v.node.Span.Start
	case c.shared == 0 && (!f.isOwn || c.Node.Role != graph.RoleSummary), !f.isOwn && f.document.Root().Kind == graph.KindIndex:
		return false
	case v != nil:
		return !s.isOtherStep(c.Piece)
	case item != nil:
		return s.isSpecifiedStory(item) || f.isAbout != nil
	case c.shared < someEvidence, f.nearest != nil && c.shared < 2*someEvidence:
		return false // an author who names a part of a file has passed over the rest
	}
	isOnlyNamed := (f.isNamed || f.isNamedInList || f.isNamedUpstream) && len(s.byDocument[f.document]) == 0
	return f.isNear || f.isAbove || f.isRules || f.isBaseSpec && !f.isOfOtherFeature || f.isAbout != nil || isOnlyNamed
}

// isOtherStep reports whether a piece is another step of the plan or list that a target is a step of,
// where the file does not mark those as work.
func (w *walk) isOtherStep(p search.Piece) bool {
	for _, v := range w.byDocument[p.Node.Document] {
		if !v.isTarget() {
			break
		}
		if v.node.Parent != nil && isBeside(p, v.node) {
			return true
		}
	}
	return false
}

// isLaterStep reports whether a piece is in a step that follows a target's, such as "Phase 4" after "Phase 3".
func (w *walk) isLaterStep(p search.Piece) bool {
	if len(w.targets) != 1 || w.targets[0].node.Document != p.Node.Document {
		return false
	}
	if v := w.visitOf(p.Node, p.Span); v != nil && v.via.Label != enclosing {
		return false
	}
	target := w.targets[0].node
	return target.Parent != nil && p.Span.Start >= target.Span.End && !p.Node.Contains(target) && isInSeries(p, target)
}

// isInSeries reports whether a piece is under another heading of a numbered series that a target is in.
func isInSeries(p search.Piece, target *graph.Node) bool {
	for step := target; step.Parent != nil; step = step.Parent {
		if other := childAt(step.Parent, p.Span.Start); other != nil && other != step && other.Anchor != "" {
			// "Phase 2" is a step beside "Phase 3", but "2. Design" is not one beside "3. Tasks".
			series := seriesOf(step.Title)
			return series != "" && series == seriesOf(other.Title) && (step == target || series != "#")
		}
	}
	return false
}

func isBeside(p search.Piece, target *graph.Node) bool {
	isInSameList := p.Node == target.Parent && target.Anchor == "" && !p.Node.Kind.IsWork() && p.Span.Start > p.Node.Span.Start
	if isInSameList || p.Span.Overlaps(target.Span) || isInSeries(p, target) {
		return true
	}
	list := target.Parent
	other := childAt(list, p.Span.Start)
	isOtherSection := other != nil && other != target && other.Anchor != ""
	return isOtherSection && list.Parent != nil && !list.Kind.IsWork() && other.Role == target.Role
}

// seriesOf returns the start of a numbered heading with # for its number, such as "Phase #", or "".
func seriesOf(title string) string {
	const longestPrefix = 16
	if digit := strings.IndexFunc(title, unicode.IsNumber); digit >= 0 && digit <= longestPrefix {
		return strings.TrimLeftFunc(title[:digit], func(r rune) bool { return !unicode.IsLetter(r) }) + "#"
	}
	return ""
}

// isPassedOver reports whether a node lies in a numbered part or a contract that the chain does not name,
// when it names others like it in the same file. The author has then chosen among them.
func (w *walk) isPassedOver(node *graph.Node) bool {
	visits := w.byDocument[node.Document]
	isNumbered := func(n *graph.Node) bool { return n.Parent != nil && (n.Local != "" || n.Kind.IsContract()) }
	for ; node != nil && w.visited[node] == nil; node = node.Parent {
		isChosenLike := func(v *visit) bool {
			isLike := v.node.Kind == node.Kind || v.node.Kind.IsContract() && node.Kind.IsContract()
			return isLike && isNumbered(v.node) && v.depth <= w.depth
		}
		if isNumbered(node) && slices.ContainsFunc(visits, isChosenLike) {
			return true
		}
	}
	return false
}

// isAnswered reports whether a file is mostly contracts, one of which the chain names. A link to the
// file then only says where that one is.
func (w *walk) isAnswered(document *graph.Document) bool {
	answered, known := w.answered[document]
	if !known {
		isNamedContract := func(v *visit) bool { return v.node.Kind.IsContract() && v.node.Parent != nil }
		answered = slices.ContainsFunc(w.byDocument[document], isNamedContract) && isMostlyContracts(document.Root())
		w.answered[document] = answered
	}
	return answered
}

// contractOf returns the operation, schema or table that is or holds a node, or nil.
func contractOf(node *graph.Node) *graph.Node {
	for node != nil && !node.Kind.IsContract() {
		node = node.Parent
	}
	return node
}

// isBareHeading reports whether a piece has no words but its heading's, above other sections, items or a code block's tables.
func isBareHeading(p search.Piece) bool {
	for line := range strings.Lines(p.Text()) {
		if line = strings.TrimSpace(line); !search.IsBlank(line) && line[0] != '#' && !strings.HasPrefix(line, "```") {
			return false
		}
	}
	return len(p.Node.Children) > 0
}

// isFileTree reports whether text is a long drawing of folders, which the agent can list for itself.
func isFileTree(text string) bool {
	const shortTree = 600
	return len(text) > shortTree && strings.Contains(text, "─") && shareOfLines(text, treeEntry.MatchString) > 0.5
}

// treeEntry matches a branch that ends in the name of a file or folder. Those of a flow chart end in words.
var treeEntry = regexp.MustCompile(`[├└]─+ ?[^\s─┘]*[./]|[├└]─+ ?[\w-]+$`)

// dropCopies drops each candidate that repeats what a rule holds, or a better candidate of another file: a
// document beside its shards, or a requirement in both a change and its base. The copy that is closest to the
// task stays whatever its score, since another may not be text at all.
func (b *builder) dropCopies() {
	firstIn := map[search.Term]*graph.Document{}
	isCopy := func(document *graph.Document, lines []search.Line) bool {
		repeated, all := 0, 0
		for _, line := range lines {
			all += line.Length
			if first := firstIn[line.Hash]; first == nil {
				firstIn[line.Hash] = document
			} else if first != document {
				repeated += line.Length
			}
		}
		return repeated > all*9/10
	}
	for _, p := range b.passages {
		isCopy(p.node.Document, search.Lines(p.node.Document.Slice(p.span)))
	}
	copies := map[*candidate]bool{}
	for _, mayStandFirst := range []func(*candidate) bool{
		func(c *candidate) bool { return c.mayBeText && c.isClose() },
		func(c *candidate) bool { return c.mayBeText && !c.isClose() },
		func(c *candidate) bool { return !c.mayBeText },
	} {
		for _, c := range b.candidates {
			if c.score >= mapThreshold && mayStandFirst(c) && isCopy(c.Node.Document, c.traits.lines) {
				copies[c] = true
			}
		}
	}
	b.candidates = slices.DeleteFunc(b.candidates, func(c *candidate) bool { return copies[c] })
}
