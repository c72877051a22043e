package extract

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// Each text is the body of a task. A reference is shown as its target, then "?" if naming nothing is
// no fault, then "<" if it is a dependency.
func TestWhatATextRefersTo(t *testing.T) {
	for text, want := range map[string]string{
		"See US-1#AC-2.":                                       "US-1#AC-2",
		"See stories/US-1.":                                    "US-1",
		"Serves GOAL-work-offline.":                            "GOAL-work-offline?",
		"See Story 2.1, 3 days in.":                            "US-2.1",
		"See Stories 1.1-2.3.":                                 "US-1.1 US-2.3",
		"See `[docs/my notes.md]`.":                            "docs/my notes.md",
		"See [[a\nb]] and [c]().":                              "",
		"See [BE-2](https://example.com/2).":                   "BE-2?",
		"Calls [GET /users](api.md).":                          "GET /users? api.md",
		"Calls `listUsers`, not `list`.":                       "operation:listusers?",
		"Fills the alert_states table.":                        "table:alert_states? schema:alertstate?",
		"Requirements: All":                                    "REQ?",
		"Requirements: 1.2 in part":                            "1.2",
		"Depends on: 1 ✓, 2":                                   "1< 2<",
		"**Depends on:** _BE-2_":                               "BE-2<",
		"**Depends on:** BE-2 **Owner:** as BE-3":              "BE-2< BE-3",
		"## Dependencies\n- The store, `session-store`":        "session-store?<",
		"## Dependencies\n- Story: US-2":                       "US-2<",
		"## Out of scope\n- Requires: BE-2\n- Story: US-2":     "BE-2< US-2",
		"---\ndeps: [BE-2]\n---\n## Dependencies\nAs for BE-3": "BE-2< BE-3",
	} {
		var got []string
		for _, ref := range read("BE-1.md", text+"\n").Refs {
			if ref.Form == facts.SameID {
				continue
			}
			shown := strings.TrimSuffix(ref.Target+"#"+ref.Fragment, "#")
			if ref.Optional {
				shown += "?"
			}
			if ref.Sense == vocab.DependsOn {
				shown += "<"
			}
			got = append(got, shown)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWideRangesAreReportedOnce(t *testing.T) {
	for text, want := range map[string]int{"FR-1–FR-900 and FR-2–FR-800": 1, "ports TCP1–TCP900": 0} {
		if got := read("a.md", text).Diagnostics; len(got) != want {
			t.Errorf("%q: got %v, want %d", text, got, want)
		}
	}
}

func TestReferencesEndAtTheLimit(t *testing.T) {
	file := read("a.md", strings.Repeat("See FR-1–FR-500. ", maxReferences/500+1))
	if len(file.Refs) != maxReferences || len(file.Diagnostics) != 1 {
		t.Errorf("got %d references and %v", len(file.Refs), file.Diagnostics)
	}
}

func read(path, text string) *facts.File {
	return NewReader(path, text, vocab.New(vocab.Additions{})).Extract(nil)
}
