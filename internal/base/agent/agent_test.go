package agent

import (
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	for _, c := range []struct {
		environment string
		hasTerminal bool
		want        string
	}{
		{"", false, ""},
		{"CLAUDECODE=1", false, "claude-code"},
		{"CLAUDECODE=1", true, ""},
		{"CLAUDECODE=1 CLAUDE_CODE_CHILD_SESSION=1", true, "claude-code"},
		{"AI_AGENT=tool_1-2 CODEX_SANDBOX=seatbelt", true, "codex"},
		{"AI_AGENT=tool_1-2", true, "agent"},
		{"AI_AGENT=false GEMINI_CLI=0", false, ""},
		{"AGENT=amp", true, "amp"},
		{"AGENT=build-07 CURSOR_TRACE_ID=abc", false, ""},
	} {
		values := map[string]string{}
		for assignment := range strings.FieldsSeq(c.environment) {
			name, value, _ := strings.Cut(assignment, "=")
			values[name] = value
		}
		if got := detect(func(name string) string { return values[name] }, c.hasTerminal); got != c.want {
			t.Errorf("%q, with a terminal %v: got %q, want %q", c.environment, c.hasTerminal, got, c.want)
		}
	}
}
