package e2e

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

// everyFile returns the bytes of each file under a folder.
func everyFile(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// exitsSaying runs a command line, and checks its exit code and that it prints each phrase.
func exitsSaying(t *testing.T, dir, line string, code int, phrases ...string) string {
	t.Helper()
	result := testproject.Run(t, dir, strings.Fields(line)...)
	output := result.Stdout + result.Stderr
	if result.Code != code || slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(output, phrase) }) {
		t.Errorf("%s: exit %d, want %d and %q in:\n%s", line, result.Code, code, phrases, output)
	}
	return output
}

func TestInitStartsAProjectThatValidatesAndBundles(t *testing.T) {
	dir := testproject.Write(t, "-- README.md --\n# New\n")
	exitsSaying(t, dir, "init", 0, "Created docs/tasks/TASK-01_first-task.md", "docugraph bundle TASK-01")
	exitsSaying(t, dir, "validate", 0, "0 errors, 0 warnings")
	exitsSaying(t, dir, "bundle TASK-01", 0, "# TASK-01: Health endpoint", "As an operator")
	exitsSaying(t, dir, "task create Second --parent US-01", 0, "TASK-02")
	exitsSaying(t, dir, "start TASK-01", 0, "wrote docs/tasks/TASK-01_first-task.md\n") // with no history file beside it

	if err := os.RemoveAll(filepath.Join(dir, "docs")); err != nil {
		t.Fatal(err)
	}
	if output := exitsSaying(t, dir, "init", 0); strings.Contains(output, "Created") {
		t.Errorf("the deleted examples came back:\n%s", output)
	}
	exitsSaying(t, dir, "init --starter", 0, "Created docs/stories/")
	exitsSaying(t, dir, "init --starter", 1, "has work items already")

	bare := t.TempDir()
	exitsSaying(t, bare, "init --starter=false", 0)
	if files := slices.Collect(maps.Keys(everyFile(t, bare))); !slices.Equal(files, []string{"AGENTS.md"}) {
		t.Errorf("without the starter it wrote %v", files)
	}
}

func TestInitWritesEachClientsFormat(t *testing.T) {
	dir := testproject.Copy(t, "product")
	before := everyFile(t, dir)
	exitsSaying(t, dir, "init --client all", 0, "stories: 3", "tasks: 12", "API operations: 6", "tables: 3", "docugraph bundle ")
	files := everyFile(t, dir)
	const terminal, editor = `"command":"docugraph","args":["mcp"]}}}`, `"command":"docugraph","args":["mcp","--root","${workspaceFolder}"]}}}`
	for path, want := range map[string]string{
		".mcp.json":             `{"mcpServers":{"docugraph":{"type":"stdio",` + terminal,
		".cursor/mcp.json":      `{"mcpServers":{"docugraph":{"type":"stdio",` + editor,
		".vscode/mcp.json":      `{"servers":{"docugraph":{"type":"stdio",` + editor,
		".gemini/settings.json": `{"mcpServers":{"docugraph":{` + terminal,
		".codex/config.toml":    `[mcp_servers.docugraph]command="docugraph"args=["mcp"]env_vars=["DOCUGRAPH_AGENT",`,
		"GEMINI.md":             "@AGENTS.md",

		".claude/skills/docugraph/SKILL.md": "---name:docugraphdescription:",
		".agents/skills/docugraph/SKILL.md": "---name:docugraphdescription:",
	} {
		if got := strings.Join(strings.Fields(files[path]), ""); !strings.HasPrefix(got, want) {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
		delete(files, path)
	}
	if guide := files["AGENTS.md"]; !strings.Contains(guide, "get_task_context") || strings.Contains(guide, dir) {
		t.Errorf("AGENTS.md is:\n%s", guide)
	}
	if delete(files, "AGENTS.md"); !maps.Equal(files, before) {
		t.Error("init changed a file that is not its own")
	}
	exitsSaying(t, dir, "validate", 0, "0 errors, 0 warnings")
}

func TestInitChangesOnlyItsOwnPartOfEditedFiles(t *testing.T) {
	dir := testproject.Copy(t, "product")
	const settings = "\uFEFF{\r\n\t// Ours.\r\n\t\"servers\": {\r\n\t\t\"other\": {\"url\": \"http://localhost:1\"},\r\n"
	const rules = "# Rules\r\n\r\nCaf\xe9 first.\r\n"
	testproject.Put(t, dir, ".vscode/mcp.json", settings+"\t}\r\n}")
	testproject.Put(t, dir, "AGENTS.md", rules)
	testproject.Put(t, dir, ".cursorrules", "")

	before := everyFile(t, dir)
	exitsSaying(t, dir, "init --client vscode --dry-run", 0, "Would update .vscode/mcp.json", `"docugraph": {`, "Nothing was written")
	if !maps.Equal(everyFile(t, dir), before) {
		t.Fatal("a dry run wrote something")
	}
	exitsSaying(t, dir, "init --client vscode", 0, "Updated AGENTS.md", "docugraph init --client claude,cursor\n")
	first := everyFile(t, dir)
	for path, start := range map[string]string{".vscode/mcp.json": settings + "\t\t\"docugraph\": {\r\n", "AGENTS.md": rules} {
		if text := first[path]; !strings.HasPrefix(text, start) || strings.Count(text, "\n") != strings.Count(text, "\r\n") {
			t.Errorf("%s lost its bytes or its line endings: %q", path, text)
		}
	}

	var second struct {
		Modified []string `json:"modified_files"`
	}
	output := testproject.Run(t, dir, "init", "--client", "vscode", "--format", "json").Stdout
	if err := json.Unmarshal([]byte(output), &second); err != nil || second.Modified == nil || len(second.Modified) > 0 || !maps.Equal(everyFile(t, dir), first) {
		t.Errorf("a second run changed something: %v\n%s", err, output)
	}

	const appended = "\r\n## More rules\r\n"
	testproject.Put(t, dir, "AGENTS.md", strings.Replace(first["AGENTS.md"], "get_task_context", "an_old_name", 1)+appended)
	exitsSaying(t, dir, "init", 0, "Updated AGENTS.md")
	if got := everyFile(t, dir)["AGENTS.md"]; got != first["AGENTS.md"]+appended {
		t.Errorf("the block was not renewed in place:\n%s", got)
	}
}

func TestInitRenewsItsSkillAndKeepsWhatWasAdded(t *testing.T) {
	const skill, added = ".agents/skills/docugraph/SKILL.md", "\nAlways run the linter too.\n"
	dir := testproject.Copy(t, "product")
	exitsSaying(t, dir, "init --client codex,cursor", 0, "Created "+skill)
	first := everyFile(t, dir)
	if !strings.HasSuffix(first[skill], first["AGENTS.md"]) || first[".claude/skills/docugraph/SKILL.md"] != "" {
		t.Errorf("the skill is to be the guide, for the clients asked for alone:\n%s", first[skill])
	}
	testproject.Put(t, dir, skill, strings.Replace(first[skill], "get_node", "an_old_name", 1)+added)
	exitsSaying(t, dir, "init", 0, "Updated "+skill)
	if got := everyFile(t, dir)[skill]; got != first[skill]+added {
		t.Errorf("the skill was not renewed in place:\n%s", got)
	}
}

func TestInitWritesOneSkillWhereTheFoldersAreLinked(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, ".agents/skills/other/SKILL.md", "")
	if err := os.Symlink("../.agents/skills", filepath.Join(dir, ".claude", "skills")); err != nil {
		t.Skip(err)
	}
	if output := exitsSaying(t, dir, "init --client all", 0); strings.Count(output, "SKILL.md") != 1 {
		t.Error(output)
	}
	mustHold(t, testproject.Read(t, dir, ".agents/skills/docugraph/SKILL.md"), "get_task_context")
}

func TestInitWritesNothingIfOneFileIsFaulty(t *testing.T) {
	guided := t.TempDir()
	exitsSaying(t, guided, "init", 0)
	guide := everyFile(t, guided)["AGENTS.md"]
	opening, closing, _ := strings.Cut(guide, "\n")
	for _, c := range [][2]string{
		{".cursor/mcp.json", `{"mcpServers": `},
		{".codex/config.toml", "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> topic\n"},
		{"AGENTS.md", opening + "\nMy own rules, after a lost end marker.\n"},
		{"AGENTS.md", "My own rules, before a lost opening marker.\n" + closing},
		{"AGENTS.md", opening + "\nMy own rules.\n" + guide},
	} {
		path, text, dir := c[0], c[1], t.TempDir()
		testproject.Put(t, dir, path, text)
		exitsSaying(t, dir, "init --client all", 1, path, "Nothing was written")
		if files := everyFile(t, dir); !maps.Equal(files, map[string]string{path: text}) {
			t.Errorf("with a faulty %s it left %v", path, slices.Sorted(maps.Keys(files)))
		}
	}
	exitsSaying(t, guided, "init --client curser", 2, "did you mean cursor?")
	untouched := t.TempDir()
	if exitsSaying(t, untouched, "init --format xml", 2, "unknown format"); len(everyFile(t, untouched)) > 0 {
		t.Error("init wrote files, and then failed to say so")
	}
}

func TestAStrayMarkerCostsNoneOfTheUsersText(t *testing.T) {
	t.Parallel()
	const guide, context, own = "<!-- docugraph:guide:begin -->", "<!-- docugraph:context:begin -->", "Count in cents.\n"
	block := func(opening string) string {
		return opening + "\nOld.\n" + strings.Replace(opening, "begin", "end", 1) + "\n"
	}
	for text, cause := range map[string]string{
		"\n" + guide + "\n" + own:           "on line 2, and no <!-- docugraph:guide:end --> that closes it",
		guide + "\n" + own + block(guide):   "on line 1, and no <!-- docugraph:guide:end --> that closes it",
		guide + "\n" + own + block(context): "on line 1, and no <!-- docugraph:guide:end --> that closes it",
		block(guide) + own + block(guide):   "on line 5, for the second time",
		context + "\n" + own:                "",
		guide + " " + own:                   "",
	} {
		for _, file := range []string{"AGENTS.md", "CLAUDE.md"} {
			dir := testproject.Write(t, "-- BE-01.md --\n# BE-01: A task\n-- "+file+" --\n"+text)
			for range 2 {
				exitsSaying(t, dir, "init", min(len(cause), 1), cause)
				if got := everyFile(t, dir)[file]; !strings.HasPrefix(got, text) {
					t.Errorf("%s held %q, and holds %q", file, text, got)
				}
			}
		}
	}
	dir := testproject.Write(t, "-- BE-01.md --\n# BE-01: Count the cents\n-- AGENTS.md --\n"+guide+"\n## Money\n\n"+own)
	exitsSaying(t, dir, "bundle BE-01 --full", 0, own)
}

func TestTheGuideGoesWhereEachClientReadsIt(t *testing.T) {
	t.Parallel()
	const oldBlock = "<!-- docugraph:context:begin -->\nOld.\n<!-- docugraph:context:end -->\n"
	for name, c := range map[string]struct {
		file, text string
		want       string // its whole text afterwards; "" for its own text and both blocks
	}{
		"Claude's own rules":    {"CLAUDE.md", "# Ours\n", ""},
		"in Claude's folder":    {".claude/CLAUDE.md", "@AGENTS.md names a file beside this one.\n", ""},
		"an import":             {"CLAUDE.md", "See @AGENTS.md\n", "See @AGENTS.md\n"},
		"an import from below":  {".claude/CLAUDE.md", "@../AGENTS.md\n", "@../AGENTS.md\n"},
		"an import in code":     {"CLAUDE.md", "```\n@AGENTS.md\n```\n", ""},
		"nothing but our block": {"CLAUDE.md", oldBlock, "@AGENTS.md\n"},
		"Codex's override":      {"AGENTS.override.md", "# Ours\n", ""},
		"Gemini's own rules":    {"GEMINI.md", "# Ours\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := testproject.Write(t, "-- BE-01.md --\n# BE-01: A task\n-- AGENTS.md --\n# Rules\n")
			exitsSaying(t, dir, "init --client claude", 0)
			testproject.Put(t, dir, c.file, c.text)
			exitsSaying(t, dir, "sync --context", 0)
			files := everyFile(t, dir)
			mustHold(t, files["AGENTS.md"], "# Rules", "get_task_context", "Where the work stands")
			if c.want == "" {
				mustHold(t, files[c.file], c.text, "get_task_context", "Where the work stands")
			} else if files[c.file] != c.want {
				t.Errorf("got:\n%s", files[c.file])
			}
			if _, exists := files["CLAUDE.md"]; exists && c.file != "CLAUDE.md" {
				t.Error("a new CLAUDE.md hides AGENTS.md")
			}
		})
	}
}

func TestTheMergeDriverIsOfferedUntilGitUsesIt(t *testing.T) {
	t.Parallel()
	dir := testproject.Repository(t, "-- BE-01.md --\n# BE-01: A file of its own\n")
	mustLack(t, exitsSaying(t, dir, "doctor", 0), "merge")
	testproject.Put(t, dir, "tasks.md", "# Tasks\n\n- [ ] T001 One\n- [ ] T002 Two\n")
	for _, command := range []string{"init", "doctor"} {
		exitsSaying(t, dir, command, 0, "git config merge.docugraph.driver", ">> .gitattributes")
	}
	testproject.Put(t, dir, ".gitattributes", "*.md merge=docugraph\n") // as in a fresh clone
	mustLack(t, exitsSaying(t, dir, "doctor", 0, "git config merge.docugraph.driver"), ".gitattributes")
	testproject.Git(t, dir, "config", "merge.docugraph.driver", "docugraph merge-driver %O %A %B")
	mustLack(t, exitsSaying(t, dir, "doctor", 0), "merge")
}
