package config

import (
	"fmt"
	"strings"
	"time"
)

// defaultClaimTimeout is long enough for an agent to build and test between two writes.
const defaultClaimTimeout = 2 * time.Hour

// Agents holds the settings for several agents at once.
type Agents struct {
	ClaimTimeout       string `yaml:"claim_timeout"`
	LedgerDir          string `yaml:"ledger_dir"`
	CoordinationRemote string `yaml:"coordination_remote"`
	BranchManagement   bool   `yaml:"branch_management"`
	DefaultBranch      string `yaml:"default_branch"`
	WorktreeDir        string `yaml:"worktree_dir"`
}

// StaleAfter returns how long a claim lasts without a write by its holder.
func (a *Agents) StaleAfter() time.Duration {
	if timeout, err := time.ParseDuration(a.ClaimTimeout); err == nil {
		return timeout
	}
	return defaultClaimTimeout
}

func (a *Agents) normalizeAgents(d *decoder) {
	if timeout, err := time.ParseDuration(a.ClaimTimeout); d.has("claim_timeout") && (err != nil || timeout < time.Second) {
		d.fail("claim_timeout",
			fmt.Sprintf("claim_timeout must be a length of time of a second or more, such as 90m or 8h, not %q", a.ClaimTimeout))
	}
	if !isGitName(a.CoordinationRemote) {
		d.fail("coordination_remote",
			fmt.Sprintf("coordination_remote must be the name of a remote, such as origin, not %q", a.CoordinationRemote))
	}
	if !isGitName(a.DefaultBranch) {
		d.fail("default_branch", fmt.Sprintf("default_branch must be the name of a branch, such as main, not %q", a.DefaultBranch))
	}
}

// isGitName reports whether git would take a text for a plain name, if it is not empty. A file that
// came with a clone must not choose an option, a path or a URL.
func isGitName(text string) bool {
	return text == strings.TrimLeft(text, "-./") && !strings.ContainsAny(text, " \t\n:~^?*[\\") && !strings.Contains(text, "..")
}
