package workflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

const aroundDependencies = "-- US-01.md --\n# US-01: S\n\n## Background\n\nText.\n-- BE-01.md --\n-- BE-02.md --\n-- BE-03.md --\n-- BE-04.md --\n"

func dependOn(ids string) workflow.UpdateRequest {
	if ids == "" {
		return workflow.UpdateRequest{ID: "BE-05", Clear: []string{"depends_on"}}
	}
	return workflow.UpdateRequest{ID: "BE-05", DependsOn: strings.Fields(ids)}
}

func TestDependenciesChangeEntryByEntry(t *testing.T) {
	const head, design = "# BE-05: A\n\n", "[design](US-01.md#background)"
	const label, list = head + "**Depends on:** ", head + "## Upstream\n\n"
	matter := func(value string) string { return "---\ndepends_on:" + value + "\n---\n" + head }
	for name, c := range map[string]struct{ before, ids, after, lost string }{
		"a note goes with a warning": {label + "BE-02 (needs it, badly), " + design + "\n", "BE-04", label + design + ", BE-04\n", "BE-02 (needs it, badly)"},
		"a note stays":               {label + "**BE-02** (why); legal sign-off\n", "BE-04 BE-02", label + "**BE-02** (why); legal sign-off, BE-04\n", ""},
		"joined by and":              {label + "BE-01 and BE-02\n", "BE-02", label + "BE-02\n", ""},
		"a cleared label":            {label + "BE-01, BE-02\n", "", label + "None\n", ""},
		"a placeholder":              {label + "None\n", "BE-01", label + "BE-01\n", ""},
		"a placeholder with a note":  {label + "None (start now)\n", "BE-01", label + "BE-01\n", "None (start now)"},
		"a flow list":                {matter(` ['BE-01',  US-01, "BE-02"] # why`), "BE-02 BE-03", matter(` [US-01, "BE-02", "BE-03"] # why`), ""},
		"a block list":               {matter("\n  - BE-01 # one\n  # more\n  - BE-02 # two"), "BE-02 BE-03", matter("\n  # more\n  - BE-02 # two\n  - BE-03"), "- BE-01 # one"},
		"a cleared block list":       {matter(" # why\n- BE-01\n- BE-02"), "", matter(" [] # why"), ""},
		"a scalar":                   {matter(" BE-01 # why"), "BE-01 BE-02", matter(" [BE-01, BE-02] # why"), ""},
		"a cleared scalar":           {matter(" BE-01"), "", matter(" []"), ""},
		"an ID that names nothing":   {matter(" [BE-01, BE-99]"), "BE-01", matter(" [BE-01]"), ""},
		"links under a heading":      {list + "- [US-01](US-01.md)\n- [BE-01](BE-01.md)\n\n## More\n", "BE-02", list + "- [US-01](US-01.md)\n- [BE-02](BE-02.md)\n\n## More\n", ""},
		"a cleared list":             {list + "* US-01\n* BE-01: for\n  its types\n* BE-02\n", "", list + "* US-01\n", "* BE-01: for\n  its types"},
		"a numbered list":            {list + "1. BE-01 (why)", "BE-01 BE-02", list + "1. BE-01 (why)\n2. BE-02", ""},
		"a list under a label":       {head + "**Depends on:**\n- BE-01\n- BE-02\n", "BE-02 BE-03", head + "**Depends on:**\n- BE-02\n- BE-03\n", ""},
		"beside prose":               {list + "It needs BE-01.\n", "BE-01 BE-02", list + "It needs BE-01.\n\n**Depends on:** BE-02\n", ""},
		"in two places":              {matter(" [BE-01]") + "## Upstream\n\n- US-01\n- BE-01\n", "", matter(" []") + "## Upstream\n\n- US-01\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, aroundDependencies)
			testproject.Put(t, dir, "BE-05.md", c.before)
			s := agentIn(t, dir, "a")
			result := got(s.Update(t.Context(), dependOn(c.ids)))
			if have := contentOf(t, dir, "BE-05.md"); have != c.after {
				t.Errorf("got %q, want %q", have, c.after)
			}
			if warnings := strings.Join(result.Warnings, "\n"); strings.Contains(warnings, "removed") != (c.lost != "") || c.lost != "" && !strings.Contains(warnings, fmt.Sprintf("%q", c.lost)) {
				t.Errorf("the warnings are %q, and what was lost is %q", warnings, c.lost)
			}
			work := slices.DeleteFunc(result.DependsOn, func(id string) bool { return !strings.HasPrefix(id, "BE-") })
			if !slices.Equal(slices.Sorted(slices.Values(work)), slices.Sorted(strings.FieldsSeq(c.ids))) {
				t.Errorf("it depends on %q", work)
			}
			if again := got(s.Update(t.Context(), dependOn(c.ids))); len(again.ModifiedFiles) > 0 {
				t.Errorf("a retry left %q", contentOf(t, dir, "BE-05.md"))
			}
		})
	}
}

func TestADependencyThatIsNoEntryOfItsOwnIsNotDropped(t *testing.T) {
	for _, text := range []string{
		"## Upstream\n\nThis waits for BE-01.\n",
		"## Upstream\n\n- This waits for BE-01.\n",
		"## Upstream\n\n- BE-01, as [designed](US-01.md#background)\n",
		"## Upstream\n\n- BE-01\n  - BE-02\n",
		"**Depends on:** BE-01–BE-03\n",
		"**Depends on:** BE-02 (which needs BE-01)\n",
	} {
		t.Log(text)
		dir := testproject.Write(t, aroundDependencies+"-- BE-05.md --\n# BE-05: A\n\n"+text)
		before := documentsIn(t, dir)
		wantRefusal(t, failure(agentIn(t, dir, "a").Update(t.Context(), dependOn("BE-02"))), fault.Refused, "BE-05.md:", "by hand")
		wantUnchanged(t, dir, before)
	}
}

func TestDependenciesChangeTogetherWithWhatMovesThem(t *testing.T) {
	dir := testproject.Copy(t, "product")
	s := agentIn(t, dir, "a")
	result := got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-06", Title: "A much longer title than before", Status: "blocked", DependsOn: []string{"BE-03"}}))
	const want = "- [US-03](../stories/US-03_paywall.md)\n- [BE-03](BE-03_canvas-storage.md)\n\n"
	if text := contentOf(t, dir, result.Path); !strings.Contains(text, want) {
		t.Errorf("got %s", text)
	}
}

func TestAStoryThatListsItsTaskIsNoLeftoverDependency(t *testing.T) {
	request := workflow.UpdateRequest{ID: "BE-01", DependsOn: []string{"IX-01", "BE-03"}}
	if result := got(agentIn(t, testproject.Copy(t, "product"), "a").Update(t.Context(), request)); len(result.Warnings) > 0 {
		t.Errorf("got the warnings %q", result.Warnings)
	}
}

func TestADependencyOfAnyKindIsRemovedByName(t *testing.T) {
	const spec = "-- spec.md --\n# Spec\n-- schema.sql --\nCREATE TABLE users (id int);\n"
	for target, want := range map[string]string{
		"us-01":       `[spec.md, BE-01, "table:users", BE-99]`,
		"spec.md":     `[US-01, BE-01, "table:users", BE-99]`,
		"BE-01":       `[US-01, spec.md, "table:users", BE-99]`,
		"table:users": `[US-01, spec.md, BE-01, BE-99]`,
		"BE-99":       `[US-01, spec.md, BE-01, "table:users"]`,
		"BE-02":       `[US-01, spec.md, BE-01, "table:users", BE-99]`,
	} {
		dir := testproject.Write(t, aroundDependencies+spec+"-- BE-05.md --\n---\ndepends_on: [US-01, spec.md, BE-01, \"table:users\", BE-99]\n---\n")
		result := got(agentIn(t, dir, "a").Update(t.Context(), workflow.UpdateRequest{ID: "BE-05", RemoveDependsOn: []string{target}}))
		if text := contentOf(t, dir, "BE-05.md"); text != "---\ndepends_on: "+want+"\n---\n" || (len(result.Warnings) > 0) != (target == "BE-02") {
			t.Errorf("removing %s left %q, with the warnings %q", target, text, result.Warnings)
		}
	}
}
