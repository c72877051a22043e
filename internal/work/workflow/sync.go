package workflow

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

const (
	contextBlock = "docugraph:context"
	// Agents read these files on every turn, so the block is short.
	maxSyncedDecisions = 20
)

// SyncContext keeps a marked block of decisions and status in AGENTS.md and CLAUDE.md, the files that
// agents read by themselves. The block holds no time, so it changes only when the work does.
func (w Workflow) SyncContext(ctx context.Context, _ struct{}) (*Written, error) {
	if _, err := w.session.ReadDocuments(ctx); err != nil {
		return nil, err
	}
	written, err := Write(ctx, w.session, func(tx *Transaction) error {
		content := tx.contextText()
		for _, file := range []struct{ path, twin string }{{"AGENTS.md", "CLAUDE.md"}, {"CLAUDE.md", "AGENTS.md"}} {
			// Projects often link one of the two to the other.
			destination, err := os.Readlink(filepath.Join(tx.Root, file.path))
			if err == nil && filepath.Base(destination) == file.twin {
				continue
			}
			if err := tx.syncBlock(file.path, content); err != nil {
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

func (tx *Transaction) syncBlock(file, content string) error {
	text, err := tx.Text(file)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return fileError(err)
	}
	splice, err := edit.Block(file, text, contextBlock, content)
	switch {
	case err != nil:
		return fault.Wrap(fault.Refused, err)
	case missing:
		return tx.createFile(file, splice.Text)
	case text[splice.Start:splice.End] == splice.Text:
		return nil
	}
	return tx.applySplices(file, splice)
}

// contextText is fenced, so that the IDs in it define nothing and titles stay text.
func (tx *Transaction) contextText() string {
	var text strings.Builder
	text.WriteString("Where the work stands. `docugraph sync --context` rewrites this block; ")
	text.WriteString("`docugraph bundle ID` gives an item's context.\n\n```text\n")
	status := tx.ProjectStatus()
	if counts := work.DescribeCounts(status.Counts["stories"]); counts != "" {
		text.WriteString("Stories: " + counts + "\n")
	}
	if counts := work.DescribeCounts(status.Counts["tasks"]); counts != "" {
		text.WriteString("Tasks: " + counts + "\n")
	}
	writeTitles(&text, "In progress", status.InProgress, status.Totals["in_progress"])
	writeTitles(&text, "Waiting for review", status.ReviewReady, status.Totals["review_ready"])
	writeTitles(&text, "Blocked", status.Blocked, status.Totals["blocked"])
	writeTitles(&text, "Stopped", status.Stopped, status.Totals["stopped"])
	inForce := slices.DeleteFunc(tx.Decisions(), func(n *graph.Node) bool { return n.Status == graph.StatusCancelled })
	latest := lists.Map(lists.Last(inForce, maxSyncedDecisions), func(decision *graph.Node) work.ItemSummary {
		return work.ItemSummary{ID: tx.Graph.Address(decision), Title: decision.Title}
	})
	writeTitles(&text, "Decisions", latest, len(inForce))
	return text.String() + "```\n"
}

// writeTitles lists some of a total under a heading.
func writeTitles(text *strings.Builder, heading string, shown []work.ItemSummary, total int) {
	if len(shown) > 0 {
		fmt.Fprintf(text, "\n%s:\n", heading)
	}
	for _, item := range shown {
		fmt.Fprintf(text, "- %s\n", strings.Join(strings.Fields(item.ID+": "+item.Title), " "))
	}
	if total > len(shown) {
		fmt.Fprintf(text, "- and %d more\n", total-len(shown))
	}
}
