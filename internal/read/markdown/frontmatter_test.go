package markdown

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
)

func TestTheBlockEndsAtItsOwnClosingLine(t *testing.T) {
	for head, want := range map[string]string{
		"\n \n---\nid: a\n---\n":                               "id=a",
		"---\n---\n":                                           "",
		"---\nid: a\n...\n":                                    "id=a",
		"---\nabout: |-\n  ---\n  ...\nid: a\n---\n":           "about=---\n... id=a",
		"---\nid: " + strings.Repeat("a", 5000) + "\n--- \t\n": "id=" + strings.Repeat("a", 5000),
	} {
		if _, file := parse(head + "Text.\n\n---\n"); fields(file) != want || file.FrontMatter.Span.End != len(head) || len(file.Diagnostics) > 0 {
			t.Errorf("%.40q gives %.40q up to %d, and %v", head, fields(file), file.FrontMatter.Span.End, file.Diagnostics)
		}
	}
}

func TestAnUnclosedQuoteOrBracketIsReportedWhereItOpens(t *testing.T) {
	for _, line := range []string{`title: "unclosed`, "tags: [a, b", "owner: {name: kim"} {
		file := Parse(&graph.Document{Text: "---\nid: BE-01\n" + line + "\nstatus: todo\nparent: US-01\n---\n"})
		if found := file.Diagnostics; len(found) != 1 || found[0].Line != 3 {
			t.Errorf("%s gives %+v, want one diagnostic at line 3", line, found)
		}
	}
}

// fields describes front matter in one line: "outer.key=a,b".
func fields(file *File) string {
	var all []string
	for _, entry := range file.FrontMatter.Entries {
		var values []string
		for _, value := range entry.Values {
			values = append(values, value.Text)
		}
		all = append(all, strings.TrimPrefix(entry.Outer+"."+entry.Key, ".")+"="+strings.Join(values, ","))
	}
	return strings.Join(all, " ")
}

func TestOnlyTheFilesOwnKeysAreOutermost(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"nested YAML":         {"---\nid: a\nauthor:\n  id: b\n---\n", "id=a author= author.id=b"},
		"a text in bad YAML":  {"---\nid: @a\nabout: |\n  id: b\n\n  id: c\nz: d\n---\n", "id=@a about= z=d"},
		"a TOML table":        {"+++\nid = 'a'\n[author]\nid = 'b'\n[[links]]\n  id = 'c'\n+++", "id=a author.id=b links.id=c"},
		"indented TOML":       {"+++\nid = 'a'\n  status = 'b'\n+++\n", "id=a status=b"},
		"a TOML text":         {"+++\nabout = \"\"\"\nstatus: done\n +++\n\"\"\"\nid = 'a'\n+++\n", "about= id=a"},
		"a rule above a text": {"---\nSome words, and no key.\n---\n", ""},
	} {
		if _, file := parse(c.text); fields(file) != c.want {
			t.Errorf("%s: got %q, want %q", name, fields(file), c.want)
		}
	}
}

func TestInvalidTOMLIsReportedAtItsLine(t *testing.T) {
	_, file := parse("+++\nid = 'BE-01'\n\nstatus = todo\n+++\n")
	if found := file.Diagnostics; len(found) != 1 || found[0].Line != 4 || fields(file) != "id=BE-01 status=todo" {
		t.Errorf("got %s and %+v", fields(file), found)
	}
}

func TestAnAliasInsideItselfEndsAtTheLimit(t *testing.T) {
	_, file := parse("---\nid: BE-01\na: &a\n  b: *a\n" + strings.Repeat("  c: d\n", 5000) + "---\n")
	if found := file.Diagnostics; len(found) != 1 || found[0].Code != "limit-exceeded" || !strings.HasPrefix(fields(file), "id=BE-01") {
		t.Errorf("got %+v", found)
	}
}

func TestValidFrontMatterMayLookLikeAHeadingAndProse(t *testing.T) {
	for text, want := range map[string]string{
		"---\n# note\n$schema: a.json\nid: a\n---\n":                 "$schema=a.json id=a",
		"---\n# note\nwho has to sign this: kim\nid: a\n---\n":       "who has to sign this=kim id=a",
		"---\n# note\nneeds: [\nUS-01,\n]\nid: a\n---\n":             "needs=US-01 id=a",
		"---\n# note\ntitle: \"two\nlines\"\nid: a\n---\n":           "title=two lines id=a",
		"+++\nabout = '''\n# Head\nSome prose\n'''\nid = 'a'\n+++\n": "about= id=a",
	} {
		if _, file := parse(text); fields(file) != want || len(file.Diagnostics) > 0 {
			t.Errorf("%q gives %q and %+v", text, fields(file), file.Diagnostics)
		}
	}
}

func TestFaultyFrontMatterIsNotPassedOverInSilence(t *testing.T) {
	for text, want := range map[string]string{
		"---\n$schema: a.json\ntitle: a: b\n---\n":               "not valid YAML",
		"<!-- Generated -->\n\n---\nid: a\n---\n# Title\n":       "must come first",
		"<!-- a -->\n<!--\nb\n-->\n+++\nid = 'a'\n+++\n":         "must come first",
		"<!-- Generated -->\n\n---\n\n# Title\n\nText.\n\n---\n": "",
		"<!-- Generated -->\n\n---\nNote: no rule follows.\n":    "",
	} {
		_, file := parse(text)
		if said := fmt.Sprint(file.Diagnostics); !strings.Contains(said, want) || want == "" && len(file.Diagnostics) > 0 {
			t.Errorf("%q gives %s, want %q", text, said, want)
		}
	}
}
