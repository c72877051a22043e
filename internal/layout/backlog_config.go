package layout

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// backlogRootConfig lies beside the backlog's folder, which it may name. It wins over a config.yml in the folder.
const backlogRootConfig = "backlog.config.yml"

func isBacklogConfig(file string) bool {
	base, folder := path.Base(file), path.Base(path.Dir(file))
	return base == backlogRootConfig ||
		(base == "config.yml" || base == "config.yaml") && (folder == "backlog" || folder == ".backlog")
}

// readBacklogConfig sets the Scope to the backlog's folder, and adds a node for each status, in the board's order.
func readBacklogConfig(file *facts.File, _ []markdown.Entry, words *vocab.Vocabulary) bool {
	document, root := file.Document, file.Document.Root()
	document.Scope = path.Dir(document.Path)
	if path.Base(document.Path) == backlogRootConfig {
		folder := cmp.Or(fieldValue(root, "backlog_directory"), fieldValue(root, "backlogDirectory"))
		if folder = path.Clean(strings.ReplaceAll(folder, `\`, "/")); folder == "." || !fs.ValidPath(folder) {
			folder = "backlog"
		}
		document.Scope = path.Join(document.Scope, folder)
	}
	columns := fieldValues(root, "statuses")
	if len(columns) == 0 {
		columns = []string{"To Do", "In Progress", "Done"}
	}
	first := slices.IndexFunc(columns, func(word string) bool { return strings.EqualFold(word, fieldValue(root, "default_status")) })
	for i, status := range columnStatuses(lists.Map(columns, words.Status), max(first, 0)) {
		file.Add(root, &graph.Node{Kind: graph.KindSection, Title: columns[i], Status: status})
	}
	return len(root.Fields) > 0
}

// columnStatuses returns what each column of a board means, given what its word means elsewhere and the
// column in which tasks start. The tool counts only the last column as done, so an earlier "Accepted" is
// not. A last column such as "Won't Do" keeps its own meaning, and then the one before it counts as the last.
func columnStatuses(usual []graph.Status, first int) []graph.Status {
	last := len(usual) - 1
	for last > first && usual[last].Known() && usual[last] != graph.StatusDone {
		last--
	}
	statuses := slices.Clone(usual)
	for i, status := range usual {
		switch {
		case status.Known() && status != graph.StatusDone:
		case i == last && (i > first || status.Known()):
			statuses[i] = graph.StatusDone
		case i < first:
			statuses[i] = graph.StatusDiscovery
		case i == first || slices.Contains(usual[i:], graph.StatusTodo) && !slices.Contains(usual[:i], graph.StatusInProgress):
			statuses[i] = graph.StatusTodo
		case slices.Contains(statuses[:i], graph.StatusInProgress) && status == graph.StatusDone:
			statuses[i] = graph.StatusReviewReady
		default:
			statuses[i] = graph.StatusInProgress
		}
	}
	return statuses
}

// A backlogConfig is a backlog's settings. Its file is nil for a backlog that has none, which sets no statuses.
type backlogConfig struct{ file *graph.Document }

func backlogConfigOf(scope string, find Finder) (config backlogConfig) {
	for _, file := range find.Auxiliary() {
		isRoot := path.Base(file.Path) == backlogRootConfig
		isOfHidden := isRoot && path.Base(file.Scope) == "backlog" && scope == path.Join(path.Dir(file.Path), ".backlog")
		if isBacklogConfig(file.Path) && (file.Scope == scope || isOfHidden) && (config.file == nil || isRoot) {
			config.file = file
		}
	}
	return config
}

func (c backlogConfig) values(key string) []string {
	if c.file == nil {
		return nil
	}
	return fieldValues(c.file.Root(), key)
}

func (c backlogConfig) value(key string) string { return cmp.Or(c.values(key)...) }

func (c backlogConfig) columns() []*graph.Node {
	if c.file == nil {
		return nil
	}
	return c.file.Root().Children
}

// meaning returns the status that a column's name stands for, or "".
func (c backlogConfig) meaning(word string) graph.Status {
	for _, column := range c.columns() {
		if strings.EqualFold(column.Title, strings.TrimSpace(word)) {
			return column.Status
		}
	}
	return ""
}

// statuses are those that have a column, since the board hides a task in any other. That suits a cancelled
// task, which must not look ready there.
func (c backlogConfig) statuses() []graph.Status {
	if c.file == nil {
		return nil
	}
	return append(lists.Map(c.columns(), func(column *graph.Node) graph.Status { return column.Status }), graph.StatusCancelled)
}

// word returns the name of the column for a status, or "". Of several it takes the default one, else the first.
func (c backlogConfig) word(status graph.Status) (word string) {
	for _, column := range c.columns() {
		if column.Status == status && (word == "" || strings.EqualFold(column.Title, c.value("default_status"))) {
			word = column.Title
		}
	}
	return word
}

// firstWord is word for a new task, which goes to the default column if its status has none.
func (c backlogConfig) firstWord(status graph.Status) string {
	if word := c.word(status); word != "" || c.file == nil || status == graph.StatusCancelled {
		return word
	}
	return cmp.Or(c.word(graph.StatusTodo), c.value("default_status"), c.columns()[0].Title)
}

// priorities are in lower case, as the tool writes them.
func (c backlogConfig) priorities() []string {
	if configured := c.values("priorities"); len(configured) > 0 {
		return lists.Map(configured, strings.ToLower)
	}
	return []string{"high", "medium", "low"}
}

// idFormat returns the prefix of task IDs in upper case, or "", and the width that their numbers are padded to.
func (c backlogConfig) idFormat() (prefix string, digits int) {
	const maxDigits = 10
	if prefix = c.value("task_prefix"); !strings.EqualFold(name.Prefix(prefix), prefix) {
		prefix = "" // only letters will do, since it becomes part of a path
	}
	digits, _ = strconv.Atoi(c.value("zero_padded_ids"))
	return strings.ToUpper(prefix), min(max(digits, 0), maxDigits)
}
