package edit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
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

const (
	criteriaTitle = "Acceptance Criteria"
	backlogOpen   = "<!-- AC:BEGIN -->\n"
	backlogClose  = "<!-- AC:END -->\n"
)

// AddCriterion adds a criterion after the item's others, and in their style. Its wording is one line:
// bare is what follows the ID where the style leaves defaults unsaid, and full is "(must): …". The
// first spelling for which holds is true of the new node is kept.
func (it *Item) AddCriterion(bare, full string, holds func(*graph.Node) bool) error {
	node := it.Node()
	existing := Criteria(node)
	number := 0
	for _, criterion := range existing {
		number = max(number, numberOf(criterion.Local))
	}
	number = max(number, len(existing)) + 1
	meant := intent{what: "that criterion", criteria: 1, holds: func(after *graph.Node) bool {
		all := Criteria(after)
		return len(all) == len(existing)+1 && holds(all[len(existing)]) && Description(after) == Description(node)
	}}
	own := fmt.Sprintf("- [ ] **AC-%d** %s\n", number, full)
	if len(existing) == 0 {
		var attempts []attempt
		if node.Document.Layout == "backlog" {
			attempts = append(it.firstCriterion("- [ ] #1 "+bare+"\n"), it.firstCriterion("- [ ] #1 "+full+"\n")...)
		}
		return it.try(meant, append(attempts, it.firstCriterion(own)...)...)
	}
	text, last := it.Text(), existing[len(existing)-1]
	end := contentEnd(text, last.Span)
	var attempts []attempt
	for _, wording := range []string{bare, full} {
		switch line := following(last, number, wording, full); {
		case line == "":
		case formOf(last) == headed:
			attempts = append(attempts, attempt{addBlock(text, end, line)})
		default:
			attempts = append(attempts, attempt{addLines(text, end, line)})
		}
	}
	return it.try(meant, append(attempts, attempt{addBlock(text, end, indentOf(node)+own)})...)
}

// following writes a criterion as the one before it is written, or returns "".
func following(last *graph.Node, number int, wording, full string) string {
	line := firstLine(last)
	stem := strings.TrimRight(last.Local, "0123456789")
	at := strings.Index(line, last.Local)
	named := last.Local != "" && stem != last.Local && at >= 0 && at < len("      - [x] **")+listIndent(line)
	id := stem + strconv.Itoa(number)
	if formOf(last) == headed {
		if !named {
			return ""
		}
		return line[:at] + id + ": " + wording + "\n"
	}
	if formOf(last) != listed {
		return ""
	}
	lead := line[:listIndent(line)]
	if marker := strings.TrimLeft(lead, " \t"); name.IsDigit(marker[0]) {
		previous, _ := strconv.Atoi(marker[:len(marker)-2])
		lead = lead[:len(lead)-len(marker)] + strconv.Itoa(previous+1) + marker[len(marker)-2:]
	}
	if _, boxed := last.Field("checkbox"); boxed {
		lead += "[ ] "
	}
	switch {
	case named:
		return lead + "**" + id + "** " + full + "\n"
	case strings.HasPrefix(line[min(len(lead), len(line)):], "#"):
		return lead + "#" + strconv.Itoa(number) + " " + wording + "\n"
	}
	return lead + wording + "\n"
}

func (it *Item) firstCriterion(line string) []attempt {
	node, text := it.Node(), it.Text()
	end := contentEnd(text, node.Span)
	switch indent := indentOf(node); formOf(node) {
	case tabled:
		return nil
	case listed:
		return []attempt{{addLines(text, end, indent+"- "+criteriaTitle+":\n"+indent+"  "+line)}}
	default:
	}
	for _, child := range node.Children {
		if child.Role == graph.RoleCriteria {
			if at := strings.Index(child.Text(), backlogOpen); at >= 0 {
				return []attempt{{insert(child.Span.Start+at+len(backlogOpen), line)}}
			}
			return []attempt{{addBlock(text, contentEnd(text, child.Span), line)}}
		}
	}
	section := strings.Repeat("#", levelOf(node)+1) + " " + criteriaTitle + "\n"
	if node.Document.Layout == "backlog" {
		section += backlogOpen + line + backlogClose
	} else {
		section += "\n" + line
	}
	// Criteria belong above the records, and below the description, whose headings may look like records.
	described, _ := description(node)
	var attempts []attempt
	for _, child := range node.Children {
		if (child.Role == graph.RoleRecord || child.Kind.IsWork()) && child.Span.Start >= described.End {
			attempts = append(attempts, attempt{addBlock(text, source.LineStart(text, child.Span.Start), section)})
			break
		}
	}
	return append(attempts, attempt{addBlock(text, end, section)})
}
