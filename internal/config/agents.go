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

func (a *Agents) settleAgents(d *decoder) {
	if timeout, err := time.ParseDuration(a.ClaimTimeout); d.has("claim_timeout") && (err != nil || timeout < time.Second) {
		d.fail("claim_timeout", fmt.Sprintf("claim_timeout must be a length of time of a second or more, such as 90m or 8h, not %q", a.ClaimTimeout))
	}
	// Both are passed to git, and a file that came with a clone must not choose an option or a URL.
	for _, named := range [][3]string{{"coordination_remote", a.CoordinationRemote, "remote, such as origin"}, {"default_branch", a.DefaultBranch, "branch, such as main"}} {
		if key, value := named[0], named[1]; value != "" && (strings.ContainsAny(value[:1], "-./") || strings.ContainsAny(value, " \t\n:~^?*[\\") || strings.Contains(value, "..")) {
			d.fail(key, fmt.Sprintf("%s must be the name of a %s, not %q", key, named[2], value))
		}
	}
}
