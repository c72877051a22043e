package setup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

const (
	contextBlock = "docugraph:context"
	// Agents read these files on every turn, so the block is short.
	maxSyncedDecisions = 20
)

// SyncContext keeps a marked block of decisions and status in the files that agents read by themselves.
// The block holds no time, so it changes only when the work does.
func (s Setup) SyncContext(ctx context.Context, _ struct{}) (*workflow.Written, error) {
	if _, err := s.session.ReadDocuments(ctx); err != nil {
		return nil, err
	}
	written, err := workflow.Write(ctx, s.session, func(tx *workflow.Transaction) error {
		files := instructionFiles{tx.Root, tx.Text}
		settings, _ := tx.Text(geminiSettings)
		forGemini := strings.Contains(settings, Program)
		// The guide goes along, or a CLAUDE.md that was written since init would hide it.
		if Guided(tx.Text) {
			if err := applySteps(tx, guideSteps(files, forGemini)); err != nil {
				return err
			}
		}
		return applySteps(tx, files.steps("", contextBlock, putBlock(contextBlock, contextText(tx.Model)), forGemini))
	})
	if err != nil {
		return nil, err
	}
	return &written, nil
}

func applySteps(tx *workflow.Transaction, steps []step) error {
	changes, err := planSteps(tx.Text, steps)
	if err != nil {
		return fault.Wrap(fault.Refused, err)
	}
	for _, change := range changes {
		if err := tx.Put(change.Path, change.Text); err != nil {
			return err
		}
	}
	return nil
}

// contextText is fenced, so that the IDs in it define nothing and titles stay text.
func contextText(m *work.Model) string {
	var text strings.Builder
	text.WriteString("Where the work stands. `docugraph sync --context` rewrites this block; ")
	text.WriteString("`docugraph bundle ID` gives an item's context.\n\n```text\n")
	status := m.ProjectStatus()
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
	inForce := slices.DeleteFunc(m.Decisions(), func(n *graph.Node) bool { return n.Status == graph.StatusCancelled })
	latest := lists.Map(lists.Last(inForce, maxSyncedDecisions), func(decision *graph.Node) work.ItemSummary {
		return work.ItemSummary{ID: m.Graph.Address(decision), Title: decision.Title}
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
