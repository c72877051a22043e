// Package agent tells from the environment whether a coding agent started this process.
package agent

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// A sign is a variable that a client sets for the commands that its model runs.
type sign struct {
	variable, client string
	value            string // that it must have; empty for any
	// inEditors marks one that also reaches the terminals that people open in an editor.
	inEditors bool
}

// signs has those that name their client first. CURSOR_TRACE_ID is in people's terminals too, and is no sign.
var signs = []sign{
	{variable: "CLAUDE_CODE_CHILD_SESSION", client: "claude-code"},
	{variable: "CODEX_THREAD_ID", client: "codex"},
	{variable: "CODEX_SANDBOX", client: "codex"},
	{variable: "GEMINI_CLI", client: "gemini-cli"},
	{variable: "CURSOR_AGENT", client: "cursor"},
	{variable: "COPILOT_CLI", client: "copilot"},
	{variable: "COPILOT_AGENT", client: "copilot"},
	{variable: "OPENCODE", client: "opencode"},
	{variable: "AGENT", value: "amp", client: "amp"},
	{variable: "CLAUDECODE", client: "claude-code", inEditors: true},
	{variable: "AI_AGENT", client: "agent"},
}

// Variables returns the names of all the variables that Detect reads.
func Variables() []string {
	return lists.Map(signs, func(s sign) string { return s.variable })
}

// Detect returns the client whose agent runs this process, or "".
func Detect() (client string) {
	isTerminal := func(stream *os.File) bool { return term.IsTerminal(int(stream.Fd())) }
	return detect(os.Getenv, slices.ContainsFunc([]*os.File{os.Stdin, os.Stdout, os.Stderr}, isTerminal))
}

func detect(getenv func(string) string, hasTerminal bool) (client string) {
	for _, s := range signs {
		value := strings.ToLower(strings.TrimSpace(getenv(s.variable)))
		isSet := !slices.Contains([]string{"", "0", "false"}, value) && (s.value == "" || value == s.value)
		if isSet && (!s.inEditors || !hasTerminal) {
			return s.client
		}
	}
	return ""
}
