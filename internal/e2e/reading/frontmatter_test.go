package reading

import (
	"errors"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestInvalidYAMLIsReadKeyByKey(t *testing.T) {
	for _, line := range []string{"assignee: [@bob]", "title: Auth: login", "title: `code` first", "title: \"unclosed", "tags: [a, b", "\ttabbed: yes"} {
		t.Run(line, func(t *testing.T) {
			g := compile(t, files{
				"login.md": "---\nid: BE-01\n" + line + "\nstatus: done\nparent: US-01\ndepends_on:\n  - IX-01\n---\nText.\n",
				"BE-02.md": "---\nstatus: todo\ndepends_on: [BE-01]\n---\n",
			})
			expect(t, "the faulty file", item(t, g, "BE-01"), "DONE: IX-01 US-01")
			expect(t, "its dependent", item(t, g, "BE-02"), "TODO: BE-01")
			expect(t, "diagnostics", faults(t, g), "login.md:3 warning bad-front-matter")
		})
	}
}

func TestTheWarningOnInvalidYAMLGivesTheFix(t *testing.T) {
	for line, fix := range map[string]string{"assignee: [@bob]": `"@bob"`, "title: Auth: login": `"Auth: login"`} {
		found := compile(t, files{"BE-01.md": "---\n" + line + "\n---\n"}).Diagnostics()
		if len(found) != 1 || found[0].Suggestion != "put the value in quotes: "+fix {
			t.Errorf("%s gives %+v", line, found)
		}
	}
}

func TestTheIDOfAFaultyFileStaysTaken(t *testing.T) {
	for _, line := range []string{"assignee: [@bob]", "title: Auth: login"} {
		dir := write(t, files{"login.md": "---\nid: IX-07\n" + line + "\n---\n"})
		project, err := service.New(service.Options{Root: dir, NoCache: true})
		must(t, err)
		created, err := project.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "Next"})
		must(t, errors.Join(err, project.Close()))
		expect(t, "the next ID", created.ID, "IX-08")
		testproject.Put(t, dir, "twin.md", "---\nid: IX-07\n---\n")
		if found := faults(t, load(t, dir)); !strings.Contains(found, "duplicate-id") {
			t.Errorf("%s: the second IX-07 is not reported:\n%s", line, found)
		}
	}
}

func TestAnIDIsItsLiteralText(t *testing.T) {
	for _, id := range []string{"010", "1.10", "no", "0x1F", "1e3", "2026-01-02"} {
		t.Run(id, func(t *testing.T) {
			g := compile(t, files{
				"tasks/first.md":  "---\nid: " + id + "\ntype: task\n---\n",
				"tasks/decoy.md":  "---\nid: 1.1\ntype: task\n---\n",
				"tasks/second.md": "---\nid: BE-02\nstatus: todo\ndepends_on: [" + id + "]\n---\n",
			})
			expect(t, "ID", resolve(t, g, "tasks/first.md").ID(), id)
			expect(t, "lookup", resolve(t, g, id).Document.Path, "tasks/first.md")
			expect(t, "its dependent", item(t, g, "BE-02"), "TODO: "+id)
			expect(t, "diagnostics", faults(t, g), "")
		})
	}
}

func TestOddFrontMatterIsReadOrDiagnosed(t *testing.T) {
	for name, c := range map[string]struct{ text, faults string }{
		"unclosed":                  {"---\nid: BE-01\nstatus: todo\nparent: US-01\n\n# Sign in\n\nText.\n", "a.md:1 warning bad-front-matter"},
		"unclosed, above a rule":    {"---\nid: BE-01\nstatus: todo\nparent: US-01\n\n# Sign in\n\nSome text.\n\n---\n\nMore.\n", "a.md:1 warning bad-front-matter"},
		"unclosed, with no body":    {"---\nid: BE-01 # note\nstatus: todo\nparent: US-01", "a.md:1 warning bad-front-matter"},
		"a repeated key":            {"---\nid: BE-01\nstatus: todo\nparent: US-01\nstatus: todo\n---\n", "a.md:5 warning bad-front-matter"},
		"a rule in a block scalar":  {"---\nid: BE-01\nabout: |\n  One.\n  ---\n  Two.\nstatus: todo\nparent: US-01\n---\n", ""},
		"spaces after the rules":    {"--- \nid: BE-01\nstatus: todo\nparent: US-01\n---\t\n", ""},
		"closed by dots":            {"---\nid: BE-01\nstatus: todo\nparent: US-01\n...\n", ""},
		"TOML":                      {"+++\nid = \"BE-01\"\nstatus = \"todo\"\ndepends_on = [\"US-01\"]\n+++\n", ""},
		"TOML with a list in lines": {"+++\nid = 'BE-01'\nstatus = 'todo'\ndepends_on = [\n  'US-01',\n]\n+++\n", ""},
		"invalid TOML":              {"+++\nid = BE-01\nstatus = \"todo\"\nparent = \"US-01\"\n+++\n", "a.md:2 warning bad-front-matter"},
	} {
		t.Run(name, func(t *testing.T) {
			g := compile(t, files{"a.md": c.text})
			expect(t, "the item", item(t, g, "BE-01"), "TODO: US-01")
			expect(t, "diagnostics", faults(t, g), c.faults)
		})
	}
}

func TestDependenciesHaveTheirObviousMeaning(t *testing.T) {
	for field, want := range map[string]string{
		"Depends-On: [US-01, IX-01]":         "TODO: IX-01 US-01",
		"dependsOn: [US-01, IX-01]":          "TODO: IX-01 US-01",
		"DEPENDS_ON: [us-01, ix-01]":         "TODO: IX-01 US-01",
		"depends_on: US-01, IX-01":           "TODO: IX-01 US-01",
		"depends_on: US-01 and IX-01":        "TODO: IX-01 US-01",
		"depends_on:\n- US-01\n- 'IX-01'":    "TODO: IX-01 US-01",
		"depends_on: [US-01] # not IX-01":    "TODO: US-01",
		"depends_on: None":                   "TODO:",
		"depends_on: N/A":                    "TODO:",
		"depends_on: none — US-01 is merged": "TODO:",
		"depends_on:":                        "TODO:",
		"depends_on: ~":                      "TODO:",
		"depends_on: []":                     "TODO:",
	} {
		t.Run(field, func(t *testing.T) {
			g := compile(t, files{"BE-01.md": "---\n" + field + "\nstatus: todo\n---\n"})
			expect(t, "the item", item(t, g, "BE-01"), want)
			expect(t, "diagnostics", faults(t, g), "")
		})
	}
}
