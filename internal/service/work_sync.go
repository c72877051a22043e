package service

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/store"
)

const (
	contextBlock = "docugraph:context"
	// Agents read these files on every turn, so the block is short.
	mostSyncedDecisions = 20
)

// contextFiles are the files that agents read by themselves.
var contextFiles = []string{"AGENTS.md", "CLAUDE.md"}

// SyncContext keeps a marked block of decisions and status in AGENTS.md and CLAUDE.md. The block
// holds no time, so it changes only when the work does.
func (s *Service) SyncContext() (*Written, error) {
	written, err := s.write(func(tx *transaction) error {
		if len(tx.graph.Documents()) == 0 {
			return fail(NoProject, "no documents found in %s. %s", s.Root(), rootAdvice)
		}
		content := tx.change().contextText()
		for i, path := range contextFiles {
			if isLinkTo(filepath.Join(s.Root(), path), filepath.Join(s.Root(), contextFiles[1-i])) {
				continue
			}
			text, err := tx.text(path)
			missing := errors.Is(err, fs.ErrNotExist)
			if err != nil && !missing {
				return fileError(err)
			}
			splice, err := edit.Block(path, text, contextBlock, content)
			switch {
			case err != nil:
				err = refusal(err)
			case missing:
				err = tx.create(path, splice.Text)
			case text[splice.Start:splice.End] != splice.Text:
				err = tx.splice(path, store.Splice{Start: splice.Start, End: splice.End, Text: splice.Text})
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return &written, nil
}

func isLinkTo(link, target string) bool {
	destination, err := os.Readlink(link)
	return err == nil && filepath.Base(destination) == filepath.Base(target)
}

// contextText is fenced, so that the IDs in it define nothing and titles stay text.
func (w *workState) contextText() string {
	var text strings.Builder
	text.WriteString("Where the work stands. `docugraph sync --context` rewrites this block; `docugraph bundle ID` gives an item's context.\n\n```text\n")
	status := w.overview()
	for _, group := range []string{"stories", "tasks"} {
		if counts := DescribeCounts(status.Counts[group]); counts != "" {
			fmt.Fprintf(&text, "%s%s: %s\n", strings.ToUpper(group[:1]), group[1:], counts)
		}
	}
	list := func(title string, total int, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&text, "\n%s:\n", title)
		}
		for _, line := range lines {
			fmt.Fprintf(&text, "- %s\n", strings.Join(strings.Fields(line), " "))
		}
		if total > len(lines) {
			fmt.Fprintf(&text, "- and %d more\n", total-len(lines))
		}
	}
	items := func(summaries []ItemSummary) (lines []string) {
		for _, item := range summaries {
			lines = append(lines, item.ID+": "+item.Title)
		}
		return lines
	}
	list("In progress", status.Totals["in_progress"], items(status.InProgress))
	list("Waiting for review", status.Totals["review_ready"], items(status.ReviewReady))
	list("Blocked", status.Totals["blocked"], items(status.Blocked))
	list("Stopped", status.Totals["stopped"], items(status.Stopped))
	standing := slices.DeleteFunc(w.decisions(), func(n *graph.Node) bool { return n.Status == graph.StatusCancelled })
	var lines []string
	for _, decision := range lastOf(standing, mostSyncedDecisions) {
		lines = append(lines, w.graph.Address(decision)+": "+decision.Title)
	}
	list("Decisions", len(standing), lines)
	return text.String() + "```\n"
}

// DescribeCounts puts the counts of a ProjectStatus into words, in the order of the lifecycle.
func DescribeCounts(counts map[string]int) string {
	var parts []string
	for _, status := range []string{"DISCOVERY", "TODO", "IN_PROGRESS", "BLOCKED", "REVIEW_READY", "DONE", "CANCELLED", "UNKNOWN", "NONE"} {
		if label := strings.NewReplacer("UNKNOWN", "of unknown status", "NONE", "without a status").Replace(status); counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], label))
		}
	}
	return strings.Join(parts, ", ")
}
