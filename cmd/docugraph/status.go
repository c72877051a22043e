package main

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
)

func (a *app) statusCommand() *cobra.Command {
	return reads(a, &cobra.Command{
		Use:     "status",
		Short:   "Show where the work stands, and who has claimed what",
		Example: "  docugraph status",
		Args:    takes(0, 0),
	}, &service.Empty{}, (*service.Service).Status, func(status *work.ProjectStatus) error {
		if status.Notice != "" {
			return noProject(status.Notice)
		}
		return asText(a, writeStatus)(status)
	})
}

func writeStatus(out *bytes.Buffer, status *work.ProjectStatus) {
	fmt.Fprintln(out, "Stories:", cmp.Or(work.DescribeCounts(status.Counts["stories"]), "none"))
	fmt.Fprintln(out, "Tasks:  ", cmp.Or(work.DescribeCounts(status.Counts["tasks"]), "none"))
	titled := func(item work.ItemSummary) string {
		return strings.Join(lists.NonBlank([]string{item.ID, item.Title, item.Note()}), "  ")
	}
	writeSection(out, "Waiting for an answer", status.Blockers, status.Totals["blockers"], blockerLine)
	writeSection(out, "Waiting for review", status.ReviewReady, status.Totals["review_ready"], titled)
	writeSection(out, "In progress", status.InProgress, status.Totals["in_progress"], titled)
	writeSection(out, "Claims", status.Claims, status.Totals["claims"], func(claim work.Claim) string {
		line := claim.ID + "  " + claim.Agent
		if claim.Branch != "" {
			line += " on " + claim.Branch
		}
		if claim.Stale {
			line += " (stale)"
		}
		return line
	})
	writeSection(out, "Changed upstream", status.Drift, status.Totals["drift"], driftLine)
	writeSection(out, "Not proven by a run", status.Unverified, status.Totals["unverified"], unverifiedLine)
	writeSection(out, "Finished on a branch that is not merged here", status.FinishedElsewhere,
		status.Totals["finished_elsewhere"],
		func(finished work.FinishedElsewhere) string { return finished.ID + "  " + finished.Branch })
	writeSection(out, "Blocked", status.Blocked, status.Totals["blocked"], titled)
	writeSection(out, "Stopped", status.Stopped, status.Totals["stopped"], titled)
	writeSection(out, "Ready", status.Ready, status.Totals["ready"], titled)
}

func driftLine(drift work.Drift) string {
	line := fmt.Sprintf("%s  %s  %s", drift.ID, drift.Status, strings.Join(drift.Changed, ", "))
	if len(drift.Criteria) > 0 {
		line += "  (stale: " + strings.Join(drift.Criteria, ", ") + ")"
	}
	for _, rewording := range drift.Rewordings {
		for _, side := range [][2]string{{"was", rewording.Old}, {"now", rewording.New}} {
			if side[1] != "" {
				line += fmt.Sprintf("\n%s %s: %s", rewording.ID, side[0], side[1])
			}
		}
	}
	return line
}

func unverifiedLine(u work.Unverified) string {
	return fmt.Sprintf("%s  %s  %s", u.ID, cmp.Or(u.Status, "-"), u.Describe())
}
