package vocab

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
)

func TestNormalize(t *testing.T) {
	for label, want := range map[string]string{
		"Depends-On": "depends on", "dependsOn": "depends on", "3. Depends on (hard)": "depends on",
		"(Optional) Notes": "optional notes", "Dépend de (dur)": "dépend de", "依存（必須）": "依存", "": "",
	} {
		if got := Normalize(label); got != want {
			t.Errorf("%q gives %q, want %q", label, got, want)
		}
	}
}

// Words are looked up in their normal form, so one that is listed in another would never be found.
func TestListedWordsAreNormalAndListedOnce(t *testing.T) {
	var labels []string
	for _, entry := range labelWords {
		labels = append(labels, strings.ReplaceAll(entry.words, "*", ""))
	}
	for _, lists := range [][]string{
		labels, slices.Collect(maps.Values(statusWords)), slices.Collect(maps.Values(kindWords)),
		slices.Collect(maps.Values(phraseWords)), slices.Collect(maps.Values(numberedWords)),
	} {
		seen := map[string]bool{}
		for _, word := range split(strings.Join(lists, ",")) {
			if word == "" || word != Normalize(word) || seen[word] {
				t.Errorf("%q is listed twice, or is not written as %q", word, Normalize(word))
			}
			seen[word] = true
		}
	}
}

func TestEveryPhraseAndContractLabelIsFound(t *testing.T) {
	v := New(Additions{})
	for words, want := range invert(phraseWords) {
		first, _, _ := strings.Cut(words, " ")
		if got, length := v.Phrase(first, strings.ToUpper(words)+" BE-1"); got != want || length != len(words) || !v.MayOpen(first) {
			t.Errorf("the phrase %q is not found", words)
		}
	}
	for words, want := range invert(contractWords) {
		first, _, _ := strings.Cut(words, " ")
		if got, length := v.ContractLabel(first, words+": a"); got != want || length != len(words) || !v.MayOpen(first) {
			t.Errorf("the label %q is not found", words)
		}
	}
	if kind, _ := v.ContractLabel("operation", "operation of the pump"); kind != "" {
		t.Errorf("half a label names the kind %s", kind)
	}
}

func TestSense(t *testing.T) {
	v := New(Additions{Labels: map[Sense][]string{Related: {"Depends-On"}}})
	for label, want := range map[string]Sense{
		"depends on":                                  Related, // the project's word wins
		"dependencies on earlier stories":             DependsOn,
		"downstream dependencies":                     Downstream,
		"タスクの依存関係":                                    DependsOn,
		"codependencies":                              None,
		"why we keep so few dependencies in the core": None,
	} {
		if got := v.Sense(label); got != want {
			t.Errorf("%q has the sense %d, want %d", label, got, want)
		}
	}
	if New(Additions{}).Sense("depends on") != DependsOn {
		t.Error("one project's words reached another's")
	}
}

func TestStatus(t *testing.T) {
	v := New(Additions{})
	for value, want := range map[string]graph.Status{
		"Done (2026-01-02)": graph.StatusDone, "[X] shipped late": graph.StatusDone, "✅": graph.StatusDone,
		"⬜": graph.StatusTodo, "[ ]": graph.StatusTodo, "Ready": graph.StatusTodo, "Ready for review": graph.StatusReviewReady,
		"Won't fix": graph.StatusCancelled, "-": "", "N/A": "", " Simmering ": "Simmering",
	} {
		if got := v.Status(value); got != want {
			t.Errorf("%q is %q, want %q", value, got, want)
		}
	}
}

func TestIsNothing(t *testing.T) {
	for value, want := range map[string]bool{
		"None": true, "_n/a_": true, "none — first task": true, "No dependencies": true, "なし": true, "Nonempty input": false, "BE-1": false,
	} {
		if IsNothing(value) != want {
			t.Errorf("%q: want %v", value, want)
		}
	}
}
