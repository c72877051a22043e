package edit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
)

// Criteria returns an item's own criteria, without those of the items written inside it.
func Criteria(node *graph.Node) []*graph.Node {
	var found []*graph.Node
	for _, child := range node.Children {
		if child.Kind == graph.KindCriterion {
			found = append(found, child)
		} else if !child.Kind.IsWork() {
			found = append(found, Criteria(child)...)
		}
	}
	return found
}

const criteriaTitle = "Acceptance Criteria"

// AddCriterion adds a one-line criterion after the item's others, in their style. Bare is its wording without the default
// level and method, and full is "(must): …". The first spelling whose new node satisfies readsBack is kept.
func (it *Item) AddCriterion(bare, full string, readsBack func(*graph.Node) bool) error {
	node, text := it.Node(), it.Text()
	existing := Criteria(node)
	number := len(existing) + 1
	for _, criterion := range existing {
		number = max(number, name.LastNumber(criterion.Local)+1)
	}
	described := Description(node)
	want := intent{what: "that criterion", criteria: 1, check: func(after parsed) bool {
		all := Criteria(after.node)
		return len(all) == len(existing)+1 && readsBack(all[len(existing)]) && Description(after.node) == described
	}}
	own := fmt.Sprintf("- [ ] **AC-%d** %s\n", number, full)
	if layout.Of(node.Document).BareCriteria && formOf(node) == listEntry {
		own = fmt.Sprintf("%d. **AC-%d** %s\n", len(existing)+1, number, full)
	}
	var attempts []attempt
	if len(existing) == 0 {
		if lead := layout.Of(node.Document).FirstCriterion; lead != "" {
			attempts = append(it.firstCriterion("- [ ] "+lead+" "+bare+"\n"), it.firstCriterion("- [ ] "+lead+" "+full+"\n")...)
		}
		return it.try(want, append(attempts, it.firstCriterion(own)...)...)
	}
	last := existing[len(existing)-1]
	end := contentEnd(text, last.Span)
	for _, wording := range []string{bare, full} {
		if formOf(last) == listEntry {
			attempts = append(attempts, attempt{addLines(text, end, entryAfter(last, number, wording, full))})
		} else if lead, stem := writtenID(last); formOf(last) == headedSection && stem != "" {
			lead = strings.NewReplacer("[x]", "[ ]", "[X]", "[ ]").Replace(lead)
			attempts = append(attempts, attempt{addBlock(text, end, fmt.Sprintf("%s%s%d: %s\n", lead, stem, number, wording))})
		}
	}
	return it.try(want, append(attempts, attempt{addBlock(text, end, indentOf(node)+own)})...)
}

// writtenID splits the ID that starts a criterion into the text before it and the ID without its number: "### " and "AC".
// Both are empty if the criterion's text has no ID.
func writtenID(criterion *graph.Node) (lead, stem string) {
	if spaced := spacedID.FindStringSubmatch(firstLine(criterion)); spaced != nil {
		return spaced[1], spaced[2]
	}
	lead, _, found := strings.Cut(firstLine(criterion), criterion.Local)
	stem = name.WithoutNumber(criterion.Local)
	afterMarker := strings.NewReplacer("[x]", "", "[X]", "").Replace(lead)
	if !found || stem == criterion.Local || hasWords(afterMarker) {
		return "", ""
	}
	return lead, stem
}

// spacedID matches a heading such as "### AC 1" or "### AC #1", which the graph calls AC-1.
var spacedID = regexp.MustCompile(`^(#+ +)((?i:AC) #?)\d`)

// entryAfter formats a criterion like the list entry before it.
func entryAfter(last *graph.Node, number int, wording, full string) string {
	line := firstLine(last)
	lead, content := nextMarker(line), line[listIndent(line):]
	if box, hasBox := last.Field("checkbox"); hasBox {
		lead += "[ ] "
		content = strings.TrimPrefix(last.Document.Text[box.Span.End:last.Span.End], "] ")
	}
	if _, stem := writtenID(last); stem != "" {
		return fmt.Sprintf("%s**%s%d** %s\n", lead, stem, number, full)
	}
	if strings.HasPrefix(content, "#") {
		return fmt.Sprintf("%s#%d %s\n", lead, number, wording)
	}
	return lead + wording + "\n"
}

// firstCriterion returns the ways to add a criterion to an item that has none.
func (it *Item) firstCriterion(line string) []attempt {
	node, text := it.Node(), it.Text()
	end := contentEnd(text, node.Span)
	if formOf(node) == tableRow {
		return nil
	}
	if indent := indentOf(node); indent != "" {
		return []attempt{{addLines(text, end, indent+"- "+criteriaTitle+":\n"+indent+"  "+line)}}
	}
	for _, child := range node.Children {
		if child.Role != graph.RoleCriteria {
			continue
		}
		for l := range layout.All() {
			if _, inside, found := strings.Cut(child.Text(), l.Criteria.Open+"\n"); found && l.Criteria.Open != "" {
				return []attempt{{insert(child.Span.End-len(inside), line)}}
			}
		}
		return []attempt{{addBlock(text, contentEnd(text, child.Span), line)}}
	}
	section := subheading(node, criteriaTitle) + "\n" + line
	if pair := layout.Of(node.Document).Criteria; pair.Open != "" {
		section = subheading(node, criteriaTitle) + between(pair.Markers, line)
	}
	atEnd := attempt{addBlock(text, end, section)}
	// Criteria belong above the records, and below the description, whose headings may look like records.
	described, _ := description(node)
	for _, child := range node.Children {
		if (child.Role == graph.RoleRecord || child.Kind.IsWork()) && child.Span.Start >= described.End {
			return []attempt{{addBlock(text, source.LineStart(text, child.Span.Start), section)}, atEnd}
		}
	}
	return []attempt{atEnd}
}
