package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file decides which checkboxes are tasks, and what their marks mean.

func hasCheckbox(item *markdown.Block) bool { return item.Box.Start > 0 }

// isTaskBox reports whether a list item is a task by its checkbox. Label is the sense of the line above its list.
func (r *itemReader) isTaskBox(item *markdown.Block, container *graph.Node, role graph.Role, label vocab.Sense) bool {
	if !hasCheckbox(item) || container.Kind == graph.KindCriterion {
		return false
	}
	text := r.Document.Slice(item.Text)
	inWork := container.WorkItem() != nil
	switch {
	case inWork && role == graph.RoleCriteria:
		return false
	case r.CountsEveryBox:
		return true
	case inWork:
		// Inside another task a box needs a number, or it is only a step.
		number, _ := cutTaskNumber(text)
		isNumbered := hasTaskNumber(text) || hasTaskFields(text) || number != "" && !onlyRefers(role)
		return isNumbered && !isReferenceList(label) && (r.ListsTasks || r.boxTasks[container])
	case !r.ListsTasks:
		isNumbered := hasTaskNumber(text) || hasTaskFields(text) || r.PlansWork && item.Number != "" && item.Within < 0
		if lead, ok := r.leadingID(text); ok && lead.title != "" && isLocalTaskPrefix(lead.prefix) && !lead.isWordAndNumber() {
			isNumbered = !r.headingIDs[lead.text]
		}
		return isNumbered && role != graph.RoleCriteria && r.mayHoldTaskBoxes() && !r.inReviewChecklist(container)
	case hasTaskNumber(text):
		return true
	}
	if lead, ok := r.leadingID(text); ok && lead.title != "" && isLocalTaskPrefix(lead.prefix) && !lead.isWordAndNumber() {
		return !r.listedIDs[lead.text] && !r.headingIDs[lead.text]
	}
	return r.headsWork(item, container, role, label)
}

// headsWork reports whether the heading or label above an unnumbered box in a task list leaves it a task. "Documentation"
// and "Next steps" do, unless the box names something else. Prerequisites, criteria, records and checklists do not.
func (r *itemReader) headsWork(item *markdown.Block, container *graph.Node, role graph.Role, label vocab.Sense) bool {
	if role == graph.RoleCriteria || role == graph.RoleRecord || isReferenceList(label) || r.inReviewChecklist(container) {
		return false
	}
	if !onlyRefers(role) {
		return true
	}
	_, leadsWithID := r.identifierAt(strings.TrimLeft(r.Document.Slice(item.Text), "*`["))
	return !r.headingContext(container).sense.IsDirection() && !leadsWithID && !startsWithLink(item)
}

// isReferenceList reports whether the entries under a label refer to other items. Under "Stories" or "Requirements" they may
// define them.
func isReferenceList(label vocab.Sense) bool {
	return label.Declares() && label != vocab.Family && label != vocab.Implements
}

// mayHoldTaskBoxes reports whether a file that is no task list may have tasks among its prose. In an item's own file they are
// its steps, and a feature that has a task list keeps them there.
func (r *Reader) mayHoldTaskBoxes() bool {
	return !r.DefinesNothing && r.Root.Kind != graph.KindIndex && !facts.IsItemPlan(r.Root) && !r.isRequirementsChecklist() &&
		(!r.ScopesIDs || r.IsNamedAsPlan())
}

// inReviewChecklist reports whether a node is, or lies in, a list of what a reviewer checks.
func (r *Reader) inReviewChecklist(node *graph.Node) bool {
	for ; node.Parent != nil; node = node.Parent {
		if node.Kind == graph.KindSection && vocab.IsReviewChecklist(node.Title) {
			return true
		}
	}
	return !r.ListsTasks && (r.InFolder("checklists") || vocab.IsReviewChecklist(r.Stem) || vocab.IsReviewChecklist(node.Title))
}

// cutTaskNumber cuts the number from the start of a box's text, where it may be bold or struck out.
func cutTaskNumber(text string) (number, rest string) {
	bare := strings.TrimLeft(text, "*~")
	if number = leadingNumber(bare); number == "" || len(bare) < len(text) && !hasTaskNumber(text) || quantity.MatchString(bare) {
		return "", text
	}
	return number, bare[len(number):]
}

// quantity matches a number that is part of a longer word: "7-year", "99.9%", "24/7", "1,000", "30分".
var quantity = regexp.MustCompile(`^\d[\d.]*(?:-\p{Ll}|[%+]|[/,]\d)|^\d+\p{Lo}`)

// hasTaskNumber reports whether text starts with "1.2 ", "3. " or "3) ", and not with a quantity such as "3 retries" or
// "99.9%".
func hasTaskNumber(text string) bool {
	text = strings.TrimLeft(text, "*~")
	number := leadingNumber(text)
	if number == "" || len(number) == len(text) {
		return false
	}
	next := text[len(number) : len(number)+1]
	return strings.Contains(".)", next) || strings.Contains(number, ".") && strings.Contains(" \t:*~", next)
}

// readBox reads the mark between the brackets of a checkbox.
func (r *Reader) readBox(node *graph.Node, at graph.Span) {
	mark := cmp.Or(strings.TrimSpace(r.Document.Slice(at)), " ")
	node.Fields = append(node.Fields, graph.Field{Name: "checkbox", Value: mark, Span: at})
	// Like an unknown word, an unknown mark is kept and reported.
	node.Status = cmp.Or(r.markStatus(mark), graph.Status("["+mark+"]"))
}

var ticks = []string{"✓", "✔", "✅", "☑", "√"}

func (r *Reader) markStatus(mark string) graph.Status {
	if status, ok := r.MarkStatuses[mark]; ok {
		return status
	}
	switch mark {
	case " ":
		return graph.StatusTodo
	case "x", "X":
		return graph.StatusDone
	case "/", "~":
		return graph.StatusInProgress
	case ">":
		return graph.StatusBlocked
	case "-":
		if r.dashCancels() {
			return graph.StatusCancelled
		}
		return graph.StatusInProgress
	}
	status := r.words.Status(mark)
	if slices.Contains(ticks, strings.TrimSuffix(mark, "\uFE0F")) {
		status = graph.StatusDone
	}
	if !status.Known() || status == graph.StatusDone && r.CountsEveryBox {
		return ""
	}
	return status
}

// DashCancels reports whether "[-]" means cancelled in a file, as it does in Obsidian, and not in progress, as in most other
// tools. It does where the file has another mark for progress, or Obsidian's own syntax.
func DashCancels(text string) bool {
	signs := []string{" [/] ", " [~] ", "[[", "❌ 2", "✅ 2", "📅", "🆔"}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}

var boxLine = regexp.MustCompile(`(?m)^[ \t]*((?:[-*+]|\d{1,9}[.)])[ \t]*\[[ xX~/-]?\])(?:[^(\[]|$)`)

var wideBox = regexp.MustCompile(`^［.?］`)

// reportStrayBoxes warns of the lines of a task list that look like tasks and are no list items to Markdown, which would
// otherwise be lost in silence. Fenced code and comments hold examples, which matter only to a tool that counts them.
func (r *Reader) reportStrayBoxes() {
	if !r.ListsTasks || r.DefinesNothing || r.Document.Archived {
		return
	}
	var faults facts.Faults
	for i := range r.markdown.Blocks {
		block := &r.markdown.Blocks[i]
		text := r.Document.Slice(block.Text)
		if box := wideBox.FindString(text); box != "" {
			faults.Add(r.Document, graph.Span{Start: block.Text.Start, End: block.Text.Start + len(box)}, graph.SeverityWarning,
				"stray-checkbox", "this checkbox has full-width brackets, so it is not a task", "write it as [ ] or [x]")
		}
		if !strings.Contains(text, "]") {
			continue
		}
		opening := strings.TrimLeft(r.Document.Slice(block.Span), " \t>")
		isExample := slices.ContainsFunc([]string{"```", "~~~", "<!--"}, func(s string) bool { return strings.HasPrefix(opening, s) })
		message, suggestion := "this checkbox is not a list item, so it is not a task",
			"put a space after its dash, line it up with its list, and leave a blank line after any HTML above it"
		if isExample && !r.CountsEveryBox {
			continue
		} else if isExample {
			message, suggestion = "this checkbox is only an example, but the tool that owns the list counts it as a task",
				"move the example to another file, or drop its brackets"
		}
		for _, at := range boxLine.FindAllStringSubmatchIndex(text, -1) {
			span := graph.Span{Start: block.Text.Start + at[2], End: block.Text.Start + at[3]}
			faults.Add(r.Document, span, graph.SeverityWarning, "stray-checkbox", message, suggestion)
		}
	}
	r.Diagnostics = append(r.Diagnostics, faults.Found...)
}

// connectSubtasks makes 4.2 part of the task 4 above it, where it is not indented under that.
func (r *Reader) connectSubtasks() {
	if !r.ListsTasks && len(r.boxTasks) == 0 {
		return
	}
	var last *graph.Node // with a whole number
	for _, node := range r.Document.Nodes[1:] {
		if node.Kind != graph.KindTask || node.Local == "" || node.Parent.Kind.IsWork() {
			continue
		}
		if whole, _, dotted := strings.Cut(node.Local, "."); !dotted {
			last = node
		} else if last != nil && last.Local == whole && last.Parent == node.Parent && name.IsDigit(whole[0]) {
			r.Refs = append(r.Refs, facts.Ref{From: node, Form: facts.ID, Target: "TASK-" + whole, Relation: graph.PartOf, Optional: true})
		}
	}
}
