package layout

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
)

// anchorRepeatedTasks also names by their words the tasks whose ID the file uses more than once, as a
// roadmap does with a T1 in each of its tables. By its lines, one would become another at the next edit.
func (r *reader) anchorRepeatedTasks() {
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

// partTiedAnchors lengthens the anchors of listed tasks that start with the same words: by the rest
// of their titles, and failing that by the headings above them.
func (r *reader) partTiedAnchors() {
	byTitle := func(task *graph.Node) string { return name.Slug(strings.TrimSpace(task.Local + " " + task.Title)) }
	byHeading := func(task *graph.Node) string {
		return strings.TrimPrefix(task.Parent.Anchor+"-"+shortSlug(task.Title), "-")
	}
	for _, longer := range []func(*graph.Node) string{byTitle, byHeading} {
		tied := map[string][]*graph.Node{}
		for _, node := range r.Document.Nodes[1:] {
			if node.Kind.IsWork() && node.Rank > facts.RankHeading && node.Anchor != "" {
				tied[node.Anchor] = append(tied[node.Anchor], node)
			}
		}
		// In source order, since a task's parent may be a task that is tied too.
		for _, node := range r.Document.Nodes[1:] {
			if same := tied[node.Anchor]; len(same) > 1 && node.Rank > facts.RankHeading {
				node.Anchor = longer(node)
			}
		}
	}
}

// joinRestatedTasks gives a task what its row in a table of the same file says it rests on, as in a
// plan that starts with an overview. The row is then no task of its own.
func (r *reader) joinRestatedTasks() {
	byID := map[string][]*graph.Node{}
	for _, node := range r.Document.Nodes[1:] {
		if node.Kind == graph.KindTask && node.Local != "" {
			byID[node.Local] = append(byID[node.Local], node)
		}
	}
	taskOfRow := map[*graph.Node]*graph.Node{}
	for _, same := range byID {
		if len(same) != 2 {
			continue
		}
		row, task := same[0], same[1]
		if isRow(task) {
			row, task = task, row
		}
		if isRow(row) && !isRow(task) && task.Rank <= facts.RankItem {
			row.Rank = facts.RankRow
			taskOfRow[row] = task
		}
	}
	for i := 0; i < len(r.Refs) && len(taskOfRow) > 0; i++ {
		if ref := &r.Refs[i]; ref.IsLabelled() && taskOfRow[ref.From] != nil {
			ref.From = taskOfRow[ref.From]
		}
	}
}

func isRow(node *graph.Node) bool { return strings.HasPrefix(strings.TrimLeft(node.Text(), " "), "|") }
