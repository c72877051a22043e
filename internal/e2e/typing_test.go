package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestASlipGetsASuggestionAndExitsTwo(t *testing.T) {
	dir := testproject.Copy(t, "product")
	for line, want := range map[string]string{
		"bundel BE-01":              "did you mean docugraph bundle?",
		"bundel BE-01 --depth 2":    "did you mean docugraph bundle?",
		"help valdiate":             "did you mean docugraph validate?",
		"completion bsh":            "did you mean docugraph completion bash?",
		"completion elvish-nushell": "has bash, fish, powershell, zsh",
		"zsh":                       "did you mean docugraph completion zsh?",
		"frobnicate":                "docugraph --help lists the commands",
		"bundle BE-01 --dept 2":     "did you mean --depth?",
		"bundle BE-01 -depth 2":     "did you mean --depth?",
		"bundle BE-01 --tokens=9":   "did you mean --max-tokens?",
		"bundle BE-01 --fromat=x":   "did you mean --format?",
		"bundle BE-01 --xylophone":  "docugraph bundle --help lists the flags",
		"bundle BE-01 --depth two":  `--depth takes a whole number, not "two"`,
		"task done BE-01":           "did you mean docugraph done?",
		"story update US-01":        "docugraph task update?",
		"task new Title":            "did you mean docugraph task create?",
		"claim BE-01":               "did you mean docugraph start?",
		"bundle BE-01 --json":       "did you mean --format json?",
		"bundle BE-01 --budget 9":   "did you mean --max-tokens?",
		"validate --strict=maybe":   `--strict takes true or false, not "maybe"`,
		"bundle":                    "an argument is missing\nusage: docugraph bundle TARGET",
		"impact POST /auth/login":   "put one that has spaces in quotes",
		"doctor BE-01":              "takes no argument",
		"bundle BE-10":              "nearest first: BE-01",
	} {
		exitsSaying(t, dir, line, 2, want)
	}
}

func TestAFailureIsJSONForAScriptThatAskedForIt(t *testing.T) {
	dir := testproject.Copy(t, "product")
	for _, c := range []struct {
		line, code string
		exit       int
	}{
		{"bundle BE-10", "not_found", 2},
		{"done BE-05", "refused", 1},
		{"bundle", "invalid", 2},
		{"bundle BE-01 --xylophone", "invalid", 2},
		{"validate --dry-run", "invalid", 2},
		{"status --root missing", "no_project", 2},
	} {
		result := testproject.Run(t, dir, strings.Fields("--format json "+c.line)...)
		var failure service.Failure
		err := json.Unmarshal([]byte(result.Stdout), &failure)
		problem := failure.Error
		if err != nil || result.Code != c.exit || problem.Code != c.code || result.Stderr != "docugraph: "+problem.Message+"\n" {
			t.Errorf("%s: %+v", c.line, result)
		}
		if (c.code == "not_found") != (len(problem.ValidIDs) > 0) || (c.code == "refused") != (len(problem.Blocking) > 0) {
			t.Errorf("%s: the details are wrong in %+v", c.line, problem)
		}
	}
}

func TestAnUnknownFormatStopsAReleaseBeforeItWrites(t *testing.T) {
	dir := testproject.Copy(t, "product")
	exitsSaying(t, dir, "start BE-05", 0)
	exitsSaying(t, dir, "release BE-05 --format xml", 2, "unknown format")
	exitsSaying(t, dir, "release BE-05", 0, "Released BE-05 from")
}

func TestSearchSaysWhenItListsOnlyTheBest(t *testing.T) {
	dir := testproject.Write(t, "-- a.md --\nA quokka.\n-- b.md --\nA quokka.\n")
	exitsSaying(t, dir, "search quokka --limit 1", 0, "the best 1 of 2")
}

func TestAWrongFolderIsNeverAGreenValidate(t *testing.T) {
	for _, archive := range []string{
		"",
		"-- main.go --\n-- package.json --\n{}\n",
		"-- .docugraph.yaml --\ninclude: [specs]\n-- a.md --\nText.\n",
		"-- .docugraph.yaml --\nexclude: ['**']\n-- a.md --\nText.\n",
	} {
		dir := testproject.Write(t, archive)
		exitsSaying(t, dir, "validate", 2, "no documents found", dir)
	}
	dir := t.TempDir()
	for _, flags := range []string{"--format json", "--fix", "--write-baseline known.json", "--root missing"} {
		exitsSaying(t, dir, "validate "+flags, 2, "no documents found", dir)
	}
	exitsSaying(t, dir, "doctor", 2, "run docugraph init")
	if files := everyFile(t, dir); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}

func TestTheShellCompletesNodes(t *testing.T) {
	const noFiles, noSpace = ":36", ":38" // cobra's directives, with the order kept
	projects := map[string]string{"product": testproject.Copy(t, "product"), "spec-kit": testproject.Copy(t, "spec-kit"), "empty": t.TempDir()}
	for _, c := range []struct{ project, line, want string }{
		{"product", "bundle be-", "BE-01 BE-02 BE-03 BE-05 BE-06 " + noFiles},
		{"product", "why BE-01 table:", "table:projects table:subscriptions table:users " + noFiles},
		{"product", "bundle BE-01 --exclude US-", "US-01 US-02 US-03 " + noFiles},
		{"product", "impact BE-01 B", ":4"},
		{"product", "search B", noFiles},
		{"product", "validate --show w", "error warning info :4"},
		{"product", "start IX", "IX-01 IX-02 IX-03 " + noFiles},
		{"product", "start ADR", noFiles},
		{"product", "story show U", "US-01 US-02 US-03 " + noFiles},
		{"product", "story show B", noFiles},
		{"product", "task create Title --parent US-01", "US-01 " + noFiles},
		{"product", "show docs/ta", "docs/tasks/ " + noSpace},
		{"product", "show docs/00", "docs/00_VISION.md " + noFiles},
		{"product", "show docs/00_VISION.md#p", "docs/00_VISION.md#principles " + noFiles},
		{"spec-kit", "bundle specs/", "specs/001-bookmarks/ specs/002-import/ " + noFiles},
		{"spec-kit", "bundle specs/002-import/t", "specs/002-import/tasks.md specs/002-import/tasks.md# " + noFiles},
		{"spec-kit", "bundle specs/002-import/tasks.md#T0", "specs/002-import/tasks.md#T001 " + noFiles},
		{"empty", "bundle B", noFiles},
	} {
		result := testproject.Run(t, projects[c.project], append([]string{"__completeNoDesc"}, strings.Fields(c.line)...)...)
		if got := strings.Join(strings.Fields(result.Stdout), " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.line, got, c.want)
		}
	}
	exitsSaying(t, t.TempDir(), "__complete --root "+projects["product"]+" bundle BE-01", 0, "BE-01\tSign-in endpoint\n")
}
