//go:build !windows

package shell

import (
	"strings"
	"testing"
	"time"
)

func TestRunReportsHowACommandEnded(t *testing.T) {
	for line, want := range map[string]Outcome{
		`printf '\033[32mok\033[0m\r\n'`: {true, "exit 0", "ok"},
		"echo out; echo err >&2; exit 3": {false, "exit 3", "out\nerr"},
		"cat":                            {true, "exit 0", ""},
	} {
		if got := Run(t.Context(), t.TempDir(), line, time.Minute); got != want {
			t.Errorf("%s gave %+v", line, got)
		}
	}
}

func TestRunKeepsTheEndOfLongOutput(t *testing.T) {
	got := Run(t.Context(), t.TempDir(), "seq 20000", time.Minute).Output
	if len(got) > keptBytes+10 || !strings.HasPrefix(got, "…\n18") || !strings.HasSuffix(got, "\n20000") {
		t.Errorf("got %d bytes: %.20q", len(got), got)
	}
}

func TestRunEndsAtItsLimit(t *testing.T) {
	if got := Run(t.Context(), t.TempDir(), "sleep 600 & sleep 600", 50*time.Millisecond); got.Succeeded || got.Ending != "timed out after 50ms" {
		t.Errorf("got %+v", got)
	}
}

func TestOutputIsCutBetweenCharacters(t *testing.T) {
	var output tail
	_, _ = output.Write([]byte(strings.Repeat("登", keptBytes)))
	if got := output.text(); strings.Trim(got, "登") != "…\n" {
		t.Errorf("got %.20q", got)
	}
}
