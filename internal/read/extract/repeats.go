package extract

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// anchorRepeatedTasks also names by their words the tasks whose ID the file uses more than once, as a
// roadmap does with a T1 in each of its tables. By its lines, one would become another at the next edit.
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

// partTiedAnchors tells apart the listed tasks that start with the same words. An anchor that leaves
// words out ends in a digest of them all, whether or not another starts alike, so that it stays with
// its task as others come and go. Equal titles take the heading above them. The shorter anchor still
// leads to the task, while no other has it.
func (r *Reader) partTiedAnchors() {
	var tasks []*graph.Node
	for _, node := range r.Document.Nodes[1:] {
		if node.Kind.IsWork() && node.Rank > facts.RankHeading && node.Anchor != "" {
			tasks = append(tasks, node)
		}
	}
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

// joinRestatedTasks gives a task what its row in a table of the same file says it rests on, as in a
// plan that starts with an overview. The row is then no task of its own. Any item that states no
// status takes its row's.
func (r *Reader) joinRestatedTasks() {
	taskOfRow := map[*graph.Node]*graph.Node{}
	for item, row := range OverviewRows(r.Document) {
		item.Status = cmp.Or(item.Status, row.Status)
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

// OverviewRows returns, by work item, the one row of its own file that restates it.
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
		if isRow(item) {
			row, item = item, row
		}
		if isRow(row) && !isRow(item) && row.Kind == item.Kind && item.Rank <= facts.RankItem {
			rows[item] = row
		}
	}
	return rows
}

func isRow(node *graph.Node) bool { return strings.HasPrefix(strings.TrimLeft(node.Text(), " "), "|") }
