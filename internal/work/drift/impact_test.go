package drift_test

import (
	"fmt"
	"path"
	"slices"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/parse"
)

const contracts = `
-- api.yaml --
openapi: 3.0.3
info: {title: T, version: "1"}
paths:
  /login:
    post:
      operationId: login
      responses:
        "200": {$ref: "#/components/responses/Session"}
  /logout:
    post:
      operationId: logout
      responses:
        "204": {description: Gone}
components:
  responses:
    Session: {description: A cookie}
-- db/001_init.sql --
CREATE TABLE users (id int);
CREATE TABLE teams (id int);
-- tasks/BE-04.md --
# BE-04: Serve

Implements ` + "`operationId: login` over `table: users`." + `
-- tasks/FE-01.md --
# FE-01: Form

Depends on: BE-04
`

var migration = []string{"-- tasks/BE-04", "-- db/002_email.sql --\nALTER TABLE users ADD email text;\n-- tasks/BE-04"}

func names(dependents []drift.Dependent) (found []string) {
	for _, dependent := range dependents {
		found = append(found, fmt.Sprintf("%s@%d", dependent.Node.ID(), dependent.Distance))
	}
	return found
}

func TestDownstream(t *testing.T) {
	g := edited(t, project+contracts)
	for target, want := range map[string][]string{
		"US-01":           {"BE-02@1", "BE-01@1", "BE-03@1"},
		"BE-02#AC-1":      {"BE-01@1"},
		"spec.md#lockout": {"BE-01@1"},
		"spec.md:5-6":     {"BE-01@1"},
		"spec.md#avatars": nil,
		"US-01#notes":     nil,
		"table:users":     {"BE-04@1", "FE-01@2"},
		"table:teams":     nil,
		"schema:Session":  {"operationId:login@1", "BE-04@2", "FE-01@3"},
	} {
		got := names(drift.Downstream(g, node(t, g, target)))
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: got %q, want %q", target, got, want)
		}
	}
}

func TestWhoCitesAWholeFileRestsOnASectionByWayOfTheFile(t *testing.T) {
	g := edited(t, "-- BE-01.md --\nDepends on: spec.md\n-- BE-02.md --\nDepends on: spec.md#a\n-- spec.md --\n# Spec\n## A\n")
	var got []string
	for _, dependent := range drift.Downstream(g, node(t, g, "spec.md#a")) {
		got = append(got, dependent.Node.ID()+" via "+dependent.Via.ID())
	}
	if want := []string{"BE-02 via spec.md#a", "BE-01 via spec.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFileNamedAtTheHeadOfAListReachesOnlyTasksThatNameNoPartOfIt(t *testing.T) {
	g := edited(t, `
-- specs/001-a/spec.md --
# Spec

- **FR-001**: Members sign in.
- **FR-002**: Members sign out.
-- specs/001-a/tasks.md --
# Tasks

**Prerequisites**: spec.md

- [ ] T001 Set up
- [ ] T002 Sign out (FR-002)
- [ ] T003 Sign in (FR-001)
- [ ] T004 Expire sessions for FR-002 (depends on T002)
- [ ] T005 Lock out for FR-002 (depends on T003)
`)
	var got []string
	for _, dependent := range drift.Downstream(g, node(t, g, "FR-001")) {
		if dependent.Node.Kind.IsWork() {
			got = append(got, fmt.Sprintf("%s@%d via %s", dependent.Node.Local, dependent.Distance, path.Base(dependent.Via.ID())))
		}
	}
	if want := []string{"T003@1 via spec.md#FR-001", "T005@2 via tasks.md#T003", "T001@2 via tasks.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGuessedCitationHidesNoOtherSection(t *testing.T) {
	g := edited(t, "-- specs/001-a/spec.md --\n# Spec\n-- specs/001-a/data-model.md --\n# Model\n\n## SessionStore\n\n"+
		"| Field | Type |\n|---|---|\n| id | text |\n\n## Limits\n"+
		"-- specs/001-a/tasks.md --\n# Tasks\n\n- [ ] T001 Build the SessionStore\n")
	got := names(drift.Downstream(g, node(t, g, "specs/001-a/data-model.md#limits")))
	if !slices.Contains(got, "specs/001-a/tasks.md#T001@2") {
		t.Errorf("got %q", got)
	}
}

func TestCompare(t *testing.T) {
	before := edited(t, project+contracts)
	for name, c := range map[string]struct{ edit, want []string }{
		"a section":            {[]string{"Five", "Six"}, []string{"modified spec.md#lockout [BE-01@1]"}},
		"the head of a file":   {[]string{"# Accounts\n", "# Accounts\n\nHello.\n"}, []string{"modified spec.md []"}},
		"one operation":        {[]string{"Gone", "Left"}, []string{"modified operationId:logout []"}},
		"a removed table":      {[]string{"CREATE TABLE users (id int);\n", ""}, []string{"removed table:users [BE-04@1 FE-01@2]"}},
		"a criterion in front": {[]string{"- [ ] **AC-1**", "- [ ] **AC-1**: Salted.\n- [ ] **AC-2**"}, []string{"added tasks/BE-02.md#AC-1 [BE-01@1]"}},
		"progress":             {edit: []string{"status: todo", "status: done", "- [ ]", "- [x]", "None yet.", "Begun.\n\n## History\n\n- done"}},
		"a moved file":         {edit: []string{"guide.md", "handbook.md"}},
	} {
		t.Run(name, func(t *testing.T) {
			after := edited(t, project+contracts, c.edit...)
			var got []string
			for _, difference := range drift.Compare(before, after) {
				side := after
				if difference.How == drift.Removed {
					side = before
				}
				got = append(got, fmt.Sprintf("%s %s %s", difference.How, difference.Node.ID(), names(difference.Downstream(side))))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestContractsDrift(t *testing.T) {
	before := edited(t, contracts)
	fingerprint := drift.NewIndex(before).Of(node(t, before, "FE-01")).Fingerprint()
	for want, edit := range map[string][]string{
		"table:users changed":       migration,
		"schema:Session changed":    {"A cookie", "A token"},
		"login is gone":             {"operationId: login\n", "operationId: enter\n"},
		"operationId:login changed": {"      responses:\n        \"200\"", "      responses:\n      \"200\""},
		"":                          {"Gone", "Left", "teams (id int)", "teams (id text)"},
	} {
		after := edited(t, contracts, edit...)
		if got := drift.Describe(drift.NewIndex(after).Of(node(t, after, "FE-01")).Since(fingerprint)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAMigrationReachesTheWorkOnItsTable(t *testing.T) {
	after := edited(t, contracts, migration...)
	differences := drift.Compare(edited(t, contracts), after)
	if len(differences) != 1 || !slices.Contains(names(differences[0].Downstream(after)), "BE-04@2") {
		t.Errorf("got %v", differences)
	}
}

// Whatever a story holds, it has not changed since its own fingerprint, nor does it differ from itself.
func FuzzFingerprint(f *testing.F) {
	f.Add("---\nstatus: done\n---\n| ID | Status |\n|---|---|\n| FR-1 | Done |\n<!-- a", "v1aaaaaaaa")
	f.Add("+++\n- [x] BE-01\nStatus: a | Priority: b", "")
	f.Fuzz(func(t *testing.T, story, fingerprint string) {
		dir := testproject.Write(t, "-- BE-01.md --\nParent: US-01\n")
		testproject.Put(t, dir, "US-01.md", story)
		g, err := parse.Load(dir)
		if err != nil {
			t.Fatal(err)
		}
		basis := drift.NewIndex(g).Of(node(t, g, "BE-01.md"))
		drift.Describe(basis.Since(fingerprint))
		if changes, differences := basis.Since(basis.Fingerprint()), drift.Compare(g, g); len(changes)+len(differences) > 0 {
			t.Errorf("%v, %v", changes, differences)
		}
	})
}
