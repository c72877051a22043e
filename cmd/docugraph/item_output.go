package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// printWrite prints the result of a write: one line as text, with its warnings and files as notes.
func (a *app) printWrite(data any, written workflow.Written, line string) error {
	if err := a.print(data, formats{"text": func(out *bytes.Buffer) { out.WriteString(line) }}); err != nil {
		return err
	}
	a.noteWarnings(written)
	if a.wantsJSON() {
		return nil
	}
	const maxNamed = 5
	switch files := written.ModifiedFiles; {
	case len(files) == 0:
		a.note("no file changed")
	case len(files) > maxNamed:
		a.note("wrote %d files", len(files))
	default:
		a.note("wrote %s", strings.Join(files, ", "))
	}
	return nil
}

func (a *app) wantsJSON() bool { return a.chosenFormat() == "json" }

func (a *app) printItemResult(result *workflow.ItemResult) error {
	line := row(result.ID, result.Status, result.Title)
	if result.Workspace != "" {
		line += row("workspace", result.Workspace)
	}
	if result.Existing {
		a.note("%s already has that external ID", result.ID)
	}
	return a.printWrite(result, result.Written, line)
}

// row is one line of cells, as a pipe gets them from a table.
func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = display.Printable(strings.NewReplacer("\t", " ", "\n", " ").Replace(cell))
	}
	return strings.Join(cells, "\t") + "\n"
}

func (a *app) itemTable(out *bytes.Buffer, items []work.ItemSummary) {
	rows := make([][]string, len(items))
	for i, item := range items {
		rows[i] = []string{item.ID, cmp.Or(item.StatusText(), "-"), item.Priority, item.Type, item.Title}
	}
	a.table(out, []string{"ID", "STATUS", "PRIORITY", "TYPE", "TITLE"}, rows)
}

// noProject makes an error of the notice that a folder holds no documents, which a server passes on as an answer.
func noProject(notice string) error {
	return &fault.Error{Kind: fault.NoProject, Err: errors.New(notice)}
}

func (a *app) printList(data any, items []work.ItemSummary, metadata work.Metadata, notice string) error {
	if notice != "" {
		return noProject(notice)
	}
	if err := a.print(data, formats{"text": func(out *bytes.Buffer) { a.itemTable(out, items) }}); err != nil {
		return err
	}
	if metadata.Limited && !a.wantsJSON() {
		a.note("%d of %d; raise --limit for more", metadata.Count, metadata.TotalMatches)
	}
	return nil
}

func writeItem(out *bytes.Buffer, item *work.Item) {
	fmt.Fprintf(out, "%s: %s\n", item.ID, item.Title)
	description, project := item.Description, ""
	if item.StoryFields != nil {
		description, project = item.Spec, item.ProjectID
	}
	for _, field := range []struct{ label, value string }{
		{"status", item.StatusText()},
		{"type", item.Type},
		{"priority", item.Priority},
		{"category", item.Category},
		{"parent", item.ParentID},
		{"epic", item.EpicID},
		{"project", project},
		{"depends on", strings.Join(item.DependsOn, ", ")},
		{"waits for", work.DescribeWaits(item.WaitingOn)},
		{"not offered", item.Withheld},
		{"workspace", item.WorkspaceMode},
		{"external ID", item.ExternalID},
		{"forced", item.Forced},
		{"path", fmt.Sprintf("%s:%d", item.Path, item.Line)},
		{"revision", item.Revision},
	} {
		if field.value != "" {
			fmt.Fprintf(out, "  %-12s %s\n", field.label, field.value)
		}
	}
	if description != "" {
		fmt.Fprintf(out, "\n%s\n", strings.TrimRight(description, "\n"))
	}
	writeSection(out, "Criteria", item.Criteria, len(item.Criteria), criterionLine)
	writeSection(out, "Parts", item.Children, len(item.Children), summaryLine)
	writeSection(out, "Blockers", item.Blockers, len(item.Blockers), blockerLine)
	writeSection(out, "History", item.History, len(item.History), eventLine)
}

// writeSection lists some of a total under a title; an entry's further lines are indented.
func writeSection[T any](out *bytes.Buffer, title string, entries []T, total int, line func(T) string) {
	if len(entries) > 0 {
		fmt.Fprintf(out, "\n%s:\n", title)
	}
	for _, entry := range entries {
		fmt.Fprintf(out, "  %s\n", strings.ReplaceAll(strings.TrimSpace(line(entry)), "\n", "\n      "))
	}
	if total > len(entries) {
		fmt.Fprintf(out, "  and %d more\n", total-len(entries))
	}
}

func criterionLine(c work.Criterion) string {
	line := fmt.Sprintf("%s  %s  (%s, %s)  %s", c.ID, c.State(), c.Level, c.Method, c.Text)
	if c.Command != "" {
		line += "\n$ " + c.Command
	}
	if c.NotRun {
		line += "\n" + c.Source + ", and not run by docugraph check"
	}
	if c.CodeChanged {
		line += "\nunproven again, since the code changed after it ran"
	}
	if len(c.Changed) > 0 {
		line += "\nunproven again, since this changed: " + strings.Join(c.Changed, ", ")
	}
	return line
}

func summaryLine(item work.ItemSummary) string {
	return fmt.Sprintf("%s  %s  %s", item.ID, cmp.Or(item.StatusText(), "-"), item.Title)
}

// withAssignment adds a node's status to a label that has none, if someone holds or has finished the node.
func withAssignment(label string, node work.Summary) string {
	if node.Note() == "" {
		return label
	}
	return label + " (" + node.StatusText() + ")"
}

func blockerLine(b work.Blocker) string {
	line := fmt.Sprintf("%s  %s  %s: %s\ndecision needed: %s", b.ID, b.Status, b.ItemID, b.Summary, b.DecisionNeeded)
	if b.Answer != "" {
		line += "\nanswer: " + b.Answer
	}
	return line
}

func eventLine(e work.Event) string {
	line := e.Time.Format(time.RFC3339) + "  " + strings.TrimSpace(string(e.Action)+" "+e.Subject)
	if e.To != "" {
		line += "  " + strings.TrimSpace(string(e.From+" → "+e.To))
	}
	line += fmt.Sprintf("  by %s (%s, %s)", e.Actor, e.By, e.Surface)
	if e.Commit != "" {
		line += " at " + e.Commit
	}
	return line + "\n" + e.Text
}
