package config

import (
	"strings"
	"testing"
	"time"
)

func TestAgentSettingsAreChecked(t *testing.T) {
	settings, err := Parse([]byte("claim_timeout: 90m\ncoordination_remote: origin\ndefault_branch: release/2.x\n"))
	if err != nil || settings.StaleAfter() != 90*time.Minute {
		t.Errorf("got %+v, %v", settings, err)
	}
	for _, line := range []string{
		"claim_timeout: 2", "claim_timeout: -1h", "coordination_remote: --upload-pack=x", "coordination_remote: ../other",
		"coordination_remote: https://example.invalid/a.git", "default_branch: -b", "default_branch: main~1",
	} {
		key, _, _ := strings.Cut(line, ":")
		if _, err := Parse([]byte("depth: 2\n" + line)); err == nil || !strings.Contains(err.Error(), ":2: "+key+" must be") {
			t.Errorf("%s: %v", line, err)
		}
	}
}
