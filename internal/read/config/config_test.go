package config

import (
	"reflect"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

const sample = "exclude: [./drafts/]\nmax_tokens: 12000\ntier: free\nprefixes:\n  OPS: task\nlabels:\n  upstream: [Serves]\nstatuses:\n  DONE: [live]\n"

func TestWordsReachTheVocabulary(t *testing.T) {
	c, err := Parse([]byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	words := c.Vocabulary()
	if c.Exclude[0] != "drafts" || c.MaxTokens != 12000 || c.Tier != "free" ||
		words.PrefixKind("OPS") != graph.KindTask || words.Sense("serves") != vocab.DependsOn || words.Status("Live!") != graph.StatusDone {
		t.Errorf("read %+v", c)
	}
	if (&Config{}).Vocabulary().Sense("serves") != vocab.None {
		t.Error("one project's words reached another's")
	}
}

func TestSpellingsOfOneConfiguration(t *testing.T) {
	want, _ := Parse([]byte(sample))
	for name, text := range map[string]string{
		"mark and CRLF":   "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"pasted":          "```yaml\n" + strings.ReplaceAll(sample, ": ", ":\u00a0") + "```\n",
		"tabs":            strings.ReplaceAll(sample, "\n  ", "\n\t"),
		"case styles":     strings.NewReplacer("max_tokens", "maxTokens", "DONE", "done", "task", "Task", "free", "Free").Replace(sample),
		"rules around it": "---\n" + sample + "---\n# The end\n",
		"blank items":     strings.Replace(sample, "[./drafts/]", "\n  - /drafts\n  -\n  - ''", 1),
		"single values":   strings.NewReplacer("[", "", "]", "", "12000", `"12000"`, "./drafts/", `drafts\`).Replace(sample),
	} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestASwitchTakesTheUsualWords(t *testing.T) {
	for word, want := range map[string]bool{"true": true, "Yes": true, "on": true, "false": false, "no": false, "OFF": false} {
		if c, err := Parse([]byte("branch_management: " + word)); err != nil || c.BranchManagement != want {
			t.Errorf("%s: got %+v, %v", word, c, err)
		}
	}
}

func TestGlobsAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string][]string{
		"docs, specs/":     {"docs", "specs"},
		"'a, b'":           {"a, b"},
		"docs/*.{md,mdx}":  {"docs/*.{md,mdx}"},
		`[., ./, .\a\\b\]`: {"**", "**", "a/b"},
	} {
		if c, err := Parse([]byte("include: " + written)); err != nil || !reflect.DeepEqual(c.Include, want) {
			t.Errorf("%s: got %+v, %v", written, c, err)
		}
	}
}

func TestFaultsSayWhereAndWhatToDo(t *testing.T) {
	for text, want := range map[string]string{
		"depth: 3\nexclud: [a]":                    `:2: unknown key "exclud"; did you mean "exclude"?`,
		"depth: five":                              `:1: depth must be a whole number, not "five"`,
		"\ndepth: 0":                               ":2: depth must be at least 1",
		"depth: 1\ndepth: 2":                       `:2: the key "depth" is repeated`,
		"prefixes:\n  OPS: tsak":                   `:2: unknown kind "tsak"; did you mean "task"?`,
		"depth: 2\nprefixes:\n  OPS:\n":            ":3: prefixes.OPS has no kind",
		"prefixes:\n  <<:\n    OPS: tsak":          `:3: unknown kind "tsak"`,
		"tier: gold":                               "use one of: pro, free",
		"include:\n  - *.md":                       "put globs that start with * in quotes",
		"exclude: ['a/[b']":                        "is not a valid glob",
		"labels:\n  related: [x]\n  upstream: [X]": `:3: "X" is also listed under related`,
		"exclude:\n  - drafts\n  - !drafts/keep":   `"!drafts/keep" cannot be negated`,
		"include: [docs, '!docs/old']":             "cannot be negated",
		"include: [../docs]":                       "leads out of the project",
		"depth: 2\n---\ntier: free":                ":3: the keys from here on are in a second YAML document",
		"colour_scheme: dark":                      "or upgrade docugraph",
		"{prefixes: {B: x, A: y}}":                 `unknown kind "y"`,
		"prefixes: {2FA: task}":                    "must start with a letter",
		"labels: {related: ['--']}":                "holds no letters",
		"branch_management: maybe":                 "use one of: true, false",
		"<<<<<<< a\n=======\ndepth: 2\n>>>>>>> b":  ":1: the file holds merge conflict markers",
		"tier: pro\n<<<<<<< a\n=======\n>>>>>>> b": ":2: the file holds merge conflict markers",
		"- a": `must hold "key: value" lines`,
		"labels:\n  upstream:\n    nested: [deeper]\n": "takes plain values",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("include: &a [*a]\nlabels: {ignore: ~}")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := Parse([]byte(text)); (c == nil) == (err == nil) {
			t.Errorf("got %v and %v", c, err)
		}
	})
}
