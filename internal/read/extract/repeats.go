package extract

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// anchorRepeatedTasks gives an anchor made from its title to each task whose ID the file repeats, as a roadmap with a T1 in
// each table does. An address made of line numbers would move to another task at the next edit.
func (r *Reader) anchorRepeatedTasks() {
	isListed := func(node *graph.Node) bool {
		return node.Kind.IsWork() && node.Local != "" && node.Anchor == ""
	}
	type definition struct {
		id   string
		rank int
	}
	uses := map[definition]int{}
	for _, node := range r.Document.Nodes[1:] {
		if isListed(node) {
			uses[definition{node.Local, node.Rank}]++
		}
	}
	for _, node := range r.Document.Nodes[1:] {
		if isListed(node) && uses[definition{node.Local, node.Rank}] > 1 {
			node.Anchor = shortSlug(node.Local + " " + node.Title)
		}
	}
}

// disambiguateAnchors makes the anchors of listed tasks unique. A shortened anchor always gets a digest of the whole title,
// so that it does not change when similar tasks come and go. Equal titles get their parent's anchor as a prefix. The short
// anchor stays as an alias.
func (r *Reader) disambiguateAnchors() {
	tasks := lists.Filter(r.Document.Nodes[1:], func(node *graph.Node) bool {
		return node.Kind.IsWork() && node.Rank > facts.RankHeading && node.Anchor != ""
	})
	lengthen := func(task *graph.Node, anchor string) {
		r.Anchors = append(r.Anchors, facts.Anchor{Name: task.Anchor, Node: task})
		task.Anchor = anchor
	}
	uses := map[string]int{}
	for _, task := range tasks {
		if words := strings.Fields(task.Local + " " + task.Title); len(words) > slugWords {
			whole := name.Slug(strings.Join(words, " "))
			lengthen(task, fmt.Sprintf("%s-%.2x", task.Anchor, sha256.Sum256([]byte(whole))))
		}
		uses[task.Anchor]++
	}
	// In source order, since a task's parent may be a task that is tied too.
	for _, task := range tasks {
		if uses[task.Anchor] > 1 && task.Parent.Anchor != "" {
			lengthen(task, task.Parent.Anchor+"-"+task.Anchor)
		}
	}
}

// demoteRestatements lowers the rank of an entry that repeats the ID of a requirement above it, so that the ID names the first
// alone. An entry that is written just like the first, under a heading of the same sort, belongs to a list that numbers anew.
func (r *Reader) demoteRestatements() {
	first := map[string]*graph.Node{}
	for _, node := range r.Document.Nodes[1:] {
		if node.Rank != facts.RankItem || node.Local == "" || node.Kind.IsWork() || node.Kind == graph.KindCriterion {
			continue
		}
		switch original := first[name.ID(node.Local)]; {
		case isSubjectOfSentence(node):
			node.Rank = facts.RankListed
		case original == nil:
			first[name.ID(node.Local)] = node
		case marksAroundID(node) != marksAroundID(original), r.headingContext(node).sense != r.headingContext(original).sense:
			node.Rank = facts.RankListed
		}
	}
}

// marksAroundID returns what an entry writes before its ID and up to its title: "- ****:" for "- **FR-1**: Title".
func marksAroundID(entry *graph.Node) string {
	before, after, _ := strings.Cut(entry.Text(), entry.Local)
	after = after[:len(after)-len(strings.TrimLeft(after, " *_:：-–—"))]
	return strings.TrimLeft(before, " \t0123456789") + strings.TrimSpace(after)
}

// isSubjectOfSentence reports whether an entry is like "**FR-1** is met by the cache".
func isSubjectOfSentence(entry *graph.Node) bool {
	_, after, _ := strings.Cut(entry.Text(), entry.Local)
	words, spaced := strings.CutPrefix(strings.TrimLeft(after, "*_`"), " ")
	return spaced && words != "" && isLower(words[0])
}

// mergeOverviewRows merges a row of the file's overview into the task that it repeats: the task gets the row's references,
// and its status if it has none.
func (r *Reader) mergeOverviewRows() {
	taskOfRow := map[*graph.Node]*graph.Node{}
	for item, row := range OverviewRows(r.Document) {
		item.Status = cmp.Or(item.Status, row.Status)
		// "## T1" and "## T1 notes" do not name the task.
		if first, _ := utf8.DecodeRuneInString(item.Title); !isRow(row) && (item.Title == item.Local || unicode.IsLower(first)) {
			item.Title = row.Title
		}
		if item.Kind == graph.KindTask {
			row.Rank = facts.RankRow
			taskOfRow[row] = item
		}
	}
	for i := 0; i < len(r.Refs) && len(taskOfRow) > 0; i++ {
		if ref := &r.Refs[i]; ref.IsLabelled() && taskOfRow[ref.From] != nil {
			ref.From = taskOfRow[ref.From]
		}
	}
}

// OverviewRows returns, by work item, the one row of its own file that restates it: a table's row or, for a heading,
// an entry of a checklist.
func OverviewRows(document *graph.Document) map[*graph.Node]*graph.Node {
	byID := map[string][]*graph.Node{}
	for _, node := range document.Nodes[1:] {
		if node.Kind.IsWork() && node.Local != "" {
			byID[node.Local] = append(byID[node.Local], node)
		}
	}
	rows := map[*graph.Node]*graph.Node{}
	for _, same := range byID {
		if len(same) != 2 {
			continue
		}
		row, item := same[0], same[1]
		if summarizes(item, row) {
			row, item = item, row
		}
		if summarizes(row, item) {
			rows[item] = row
		}
	}
	return rows
}

func summarizes(row, item *graph.Node) bool {
	if row.Kind != item.Kind || isRow(item) {
		return false
	}
	if _, hasBox := row.Field("checkbox"); hasBox && row.Rank > facts.RankHeading {
		return item.Rank == facts.RankHeading && !item.Contains(row)
	}
	return isRow(row) && item.Rank <= facts.RankItem
}

func isRow(node *graph.Node) bool { return strings.HasPrefix(strings.TrimLeft(node.Text(), " "), "|") }
