package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

// statusProject has BE-01 in every view. BE-02 is done and depends on it, so validate names it too.
const statusProject = `
-- docs/US-01.md --
---
status: in-progress
---
# US-01: Accounts
-- docs/BE-01.md --
---
status: todo
parent: US-01
---
# BE-01: Quokka endpoint
-- docs/BE-02.md --
---
status: done
parent: US-01
depends_on: [BE-01]
---
# BE-02: Route
`

// An itemState is what every view must say of BE-01.
type itemState struct {
	Status     string `json:"status"`
	ClaimedBy  string `json:"claimed_by"`
	ClaimStale bool   `json:"claim_stale"`
	FinishedOn string `json:"finished_on"`
}

// Each step is a command: "there" is an agent's in a second worktree, "here" a person's in the main
// one, and "git" runs in the main one once the second has committed.
var statusScenarios = []struct {
	name  string
	steps []string
	want  itemState
	note  string // what text and pages add to the status
	ready bool
}{
	{name: "untouched", want: itemState{Status: "TODO"}, ready: true},
	{
		name: "claimed", steps: []string{"there start BE-01"},
		want: itemState{Status: "IN_PROGRESS", ClaimedBy: "kim"}, note: "claimed by kim",
	},
	{
		name: "blocked", steps: []string{"there start BE-01", "there blocker raise BE-01 --summary Mail --decision-needed Which"},
		want: itemState{Status: "BLOCKED", ClaimedBy: "kim"}, note: "claimed by kim",
	},
	{
		name: "answered", steps: []string{"there start BE-01", "there blocker raise BE-01 --summary Mail --decision-needed Which", "here blocker answer BE-01 This"},
		want: itemState{Status: "IN_PROGRESS", ClaimedBy: "kim"}, note: "claimed by kim",
	},
	{
		name: "finished", steps: []string{"there start BE-01", "there done BE-01"},
		want: itemState{Status: "TODO", FinishedOn: "feature"}, note: "finished on branch feature",
	},
	{name: "merged", steps: []string{"there start BE-01", "there done BE-01", "git merge --no-edit feature"}, want: itemState{Status: "DONE"}},
	{
		name: "abandoned", steps: []string{"there start BE-01", "git worktree remove --force THERE"},
		want: itemState{Status: "TODO", ClaimedBy: "kim", ClaimStale: true}, note: "stale claim by kim", ready: true,
	},
	{
		name: "stopped, resumed and released", steps: []string{"there start BE-01", "here stop BE-01", "here resume BE-01", "there release BE-01"},
		want: itemState{Status: "TODO"}, ready: true,
	},
	{name: "taken back", steps: []string{"there start BE-01", "here task update BE-01 --status todo"}, want: itemState{Status: "TODO"}, ready: true},
	{name: "stopped", steps: []string{"there stop BE-01"}, want: itemState{Status: "CANCELLED"}},
}

var pageLabels = map[string]string{"TODO": "To do", "IN_PROGRESS": "In progress", "BLOCKED": "Blocked", "DONE": "Done", "CANCELLED": "Cancelled"}

func TestAnItemHasOneStatusInEveryView(t *testing.T) {
	for _, scenario := range statusScenarios {
		t.Run(scenario.name, func(t *testing.T) {
			t.Parallel()
			here := testproject.Repository(t, statusProject)
			there := testproject.Worktree(t, here, "feature")
			server := serve(t, here) // before the steps, so that it must notice them
			server.request(http.MethodGet, "/board", nil)
			for _, step := range scenario.steps {
				takeStatusStep(t, here, there, strings.Fields(step))
			}
			views := statusViews{t: t, dir: here, server: server, want: scenario.want, note: scenario.note}
			views.checkJSON()
			views.checkText()
			views.checkPages()
			if offered := strings.Contains(views.command("task list --ready"), "Quokka"); offered != scenario.ready {
				t.Errorf("offered as ready: %t", offered)
			}
		})
	}
}

func takeStatusStep(t *testing.T, here, there string, words []string) {
	t.Helper()
	var got reply
	switch words[0] {
	case "here":
		got = runCommand(t, here, "", words[1:])
	case "there":
		got = runCommand(t, there, "kim", words[1:])
	default:
		if i := slices.Index(words, "THERE"); i >= 0 {
			words[i] = there
		}
		testproject.Commit(t, there)
		testproject.Git(t, here, words[1:]...)
	}
	if got.failed {
		t.Fatalf("%s: %s", words, got.text)
	}
}

type statusViews struct {
	t      *testing.T
	dir    string
	server served
	want   itemState
	note   string
}

func (v statusViews) command(line string) string {
	return runCommand(v.t, v.dir, "", strings.Fields(line)).text
}

func (v statusViews) get(path string) string {
	_, text := v.server.request(http.MethodGet, path, nil)
	return text
}

func (v statusViews) isStopped() bool { return v.want.Status == "CANCELLED" }

func (v statusViews) checkJSON() {
	commands := []string{
		"task show BE-01", "task list --status any", "story show US-01", "impact US-01", "impact BE-01", "search quokka", "graph", "graph BE-02",
	}
	if !v.isStopped() { // trace leaves cancelled work out
		commands = append(commands, "trace")
	}
	if v.want.Status != "DONE" && v.want.FinishedOn == "" { // status lists these apart, if at all
		commands = append(commands, "status")
	}
	answers := map[string]string{}
	for _, command := range commands {
		answers[command] = v.command(command + " --format json")
	}
	for _, path := range []string{"/tasks?status=any", "/stories/US-01", "/nodes/US-01/impact", "/search?query=quokka"} {
		answers[path] = v.get("/api/v1" + path)
	}
	client := v.server.mcp(v.t, "")
	for tool, arguments := range map[string]map[string]any{
		"select_tasks": {"status": "any"}, "get_story": {"story_id": "US-01"}, "get_impact": {"id": "US-01"}, "search": {"query": "quokka"},
	} {
		answers[tool] = client.call(tool, arguments)
	}
	for view, text := range answers {
		var answer any
		_ = json.Unmarshal([]byte(text), &answer) // anything else holds no state, which fails below
		states := statesIn(answer)
		if len(states) == 0 || slices.ContainsFunc(states, func(state itemState) bool { return state != v.want }) {
			v.t.Errorf("%s says %+v, want %+v, in:\n%s", view, states, v.want, text)
		}
	}
}

// statesIn returns the state of each description of BE-01 in some JSON.
func statesIn(value any) (states []itemState) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			states = append(states, statesIn(element)...)
		}
	case map[string]any:
		if value["id"] == "BE-01" && value["path"] != nil {
			var state itemState
			raw, _ := json.Marshal(value)
			_ = json.Unmarshal(raw, &state)
			states = append(states, state)
		}
		for _, member := range value {
			states = append(states, statesIn(member)...)
		}
	}
	return states
}

func (v statusViews) checkText() {
	full := strings.TrimSuffix(v.want.Status+", "+v.note, ", ")
	wanted := map[string]string{
		"task show BE-01":        `status +` + full + `\n`,
		"task list --status any": `BE-01\t` + full + `\t`,
		"story show US-01":       `BE-01  ` + full + `  `,
		"impact US-01":           `BE-01\ttask\t` + full + `\t`,
		"show BE-01":             `(?s)BE-01 \(task, ` + v.want.Status + `.*` + v.note,
		"bundle BE-02":           `BE-01 \(task, ` + v.want.Status,
	}
	if !v.isStopped() && v.want.Status != "DONE" {
		wanted["validate"] = `depends on BE-01, which is ` + full + ` \[`
	}
	if v.note != "" {
		for _, command := range []string{"trace", "search quokka", "graph", "graph --format dot", "status", "bundle BE-01"} {
			wanted[command] = `BE-01.*` + v.note
		}
		if v.want.FinishedOn != "" {
			wanted["status"] = `Finished on a branch .*\n  BE-01 .*` + v.want.FinishedOn
		}
		mustHold(v.t, v.command("bundle BE-02"), v.note)
	}
	for command, pattern := range wanted {
		v.mustMatch(command, v.command(command), pattern)
	}
}

func (v statusViews) checkPages() {
	pill := fmt.Sprintf(`<span class="pill" data-tone="%s">%s</span>`, v.want.Status, pageLabels[v.want.Status])
	// Each pattern's group is the part of a page that is about BE-01.
	entry := `(?s)(<a class="entry" href="/node/BE-01".*?</a>)`
	for path, part := range map[string]string{
		"/node/BE-01": `(?s)(<header class="stack">.*?</header>)`, "/node/BE-02": entry, "/node/US-01": entry, "/folder/docs": entry, "/search?q=quokka": entry,
	} {
		mustHold(v.t, v.mustMatch(path, v.get(path), part), pill, v.note)
	}
	column := "/board?status=" + v.want.Status
	if v.want.FinishedOn != "" {
		column = "/board?status=unmerged"
	}
	mustHold(v.t, v.mustMatch(column, v.get(column), `(?s)(<a class="card tile" href="/node/BE-01["?].*?</a>)`), v.note)
	if !v.isStopped() {
		mustHold(v.t, v.mustMatch("/trace", v.get("/trace"), `(?s)(href="/node/BE-01".*?</td>)`), v.note)
	}
}

// mustMatch returns the last group of a pattern's first match in a view's text.
func (v statusViews) mustMatch(view, text, pattern string) string {
	v.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		v.t.Errorf("%s lacks %q:\n%.1500s", view, pattern, text)
		return ""
	}
	return match[len(match)-1]
}
