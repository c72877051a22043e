package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
)

func stdioDriver(t *testing.T, dir string) driver {
	command := mcpCommand(t, dir)
	command.Env = append(os.Environ(), "DOCUGRAPH_AGENT="+scenarioAgent)
	client := connectMCP(t, newEditor(), &sdk.CommandTransport{Command: command}, "")
	return func(tool string, arguments map[string]any) (reply, bool) { return client.try(tool, arguments), true }
}

// toolCommands gives each tool's command, and the argument that it takes by position.
var toolCommands = map[string]struct{ words, positional string }{
	"get_task_context": {"bundle", "taskId"},
	"get_node":         {"show", "id"},
	"get_impact":       {"impact", "id"},
	"get_status":       {"status", ""},
	"create_story":     {"story create", "name"},
	"get_story":        {"story show", "story_id"},
	"list_stories":     {"story list", ""},
	"accept_story":     {"story accept", "story_id"},
	"create_task":      {"task create", "title"},
	"select_tasks":     {"task list", ""},
	"update_task":      {"task update", "task_id"},
	"complete_task":    {"task complete", "task_id"},
	"accept_task":      {"task accept", "task_id"},
	"reject_task":      {"task reject", "task_id"},
	"cancel_task":      {"task cancel", "task_id"},
	"mark_in_progress": {"start", "story_id"},
	"mark_done":        {"done", "story_id"},
	"report_criteria":  {"report", "story_id"},
	"raise_blocker":    {"blocker raise", "story_id"},
	"log_decision":     {"decision log", "title"},
}

// argumentFlags gives the flags that are not just the argument's name with hyphens.
var argumentFlags = map[string]string{
	"acceptance_criteria": "criterion", "add_criteria": "criterion", "epic_id": "epic", "project_id": "project", "parent_id": "parent",
	"task_id": "id", "title_pattern": "title", "completion_comment": "comment",
}

func commandLineDriver(t *testing.T, dir string) driver {
	return func(tool string, arguments map[string]any) (reply, bool) {
		command, exists := toolCommands[tool]
		if !exists {
			return reply{}, false
		}
		words := strings.Fields(command.words)
		if tool != "get_task_context" && tool != "get_node" {
			words = append(words, "--format=json")
		}
		for key, value := range arguments {
			if key != command.positional {
				words = append(words, flagsFor(key, value)...)
			}
		}
		if value, given := arguments[command.positional]; given {
			words = append(words, "--", fmt.Sprint(value))
		}
		return runCommand(t, dir, scenarioAgent, words), true
	}
}

func flagsFor(key string, value any) (flags []string) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			flags = append(flags, flagsFor(key, element)...)
		}
		return flags
	case map[string]any: // the result of a criterion
		flags = flagsFor(fmt.Sprint(value["status"]), value["criterion_id"])
		if detail, given := value["detail"]; given {
			flags = append(flags, flagsFor("detail", detail)...)
		}
		return flags
	}
	return []string{fmt.Sprintf("--%s=%v", cmp.Or(argumentFlags[key], strings.ReplaceAll(key, "_", "-")), value)}
}

// runCommand runs the binary as the named agent, or with no name as a person.
func runCommand(t *testing.T, dir, agent string, words []string) reply {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.Command(testproject.Binary(t), words...)
	command.Dir, command.Stdout, command.Stderr, command.Env = dir, &stdout, &stderr, append(os.Environ(), "DOCUGRAPH_AGENT="+agent)
	if err := command.Run(); err == nil {
		return reply{text: stdout.String()}
	} else if command.ProcessState == nil || strings.Contains(stderr.String(), "goroutine ") {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return reply{text: strings.TrimPrefix(stderr.String(), "docugraph: ") + stdout.String(), failed: true}
}
