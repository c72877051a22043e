package check_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestTheCaretStandsUnderTheFault(t *testing.T) {
	dir := testproject.Write(t, "-- a.md --\n登录\tsee [a](é.md)\n\n"+strings.Repeat("word ", 1000)+"[b](#b)\n")
	var out bytes.Buffer
	validate(t, open(t, dir)).WriteText(&out)
	lines := strings.Split(out.String(), "\n")
	want := "a.md:1:12: error: the link to é.md leads to no file [broken-link]\n    1 | 登录 see [a](é.md)\n      |              ^^^^\n"
	if !strings.HasPrefix(out.String(), want) {
		t.Errorf("got\n%s", out.String())
	}
	if source, caret := []rune(lines[6]), strings.Index(lines[7], "^"); len(source) > 200 || string(source[caret:]) != "#b)" {
		t.Errorf("a long line is shown as\n%s\n%s", lines[6], lines[7])
	}
}

// Whatever a document holds, a report of it is inert, its SARIF is JSON, its baseline knows every
// finding, and fixing it adds no error.
func FuzzReport(f *testing.F) {
	for _, seed := range []string{
		"[a](x\x1b[31m.md) \x1b]0;title\a \u009b \u202e",
		"[a](<x%0A::error::planted.md>)\n::error::planted [a](x.md) ##[error]planted",
		"---\ndepends_on: \"x\\n::stop-commands::y\"\nstatus: \"\\e[2J\"\n---\n",
		"<!-- docugraph-ignore \x1b[0m, -->\n# docugraph-ignore-file:\n[a](be-01.MD#x)",
		"<!-- docugraph-ignore",
	} {
		f.Add(seed)
	}
	dir := f.TempDir()
	s := open(f, dir)
	testproject.Put(f, dir, "other.md", "# Other\n")
	f.Fuzz(func(t *testing.T, text string) {
		testproject.Put(t, dir, "BE-01.md", text)
		report := validate(t, s)
		var plain, github, sarif bytes.Buffer
		report.WriteText(&plain)
		report.WriteGitHub(&github)
		report.WriteSARIF(&sarif, "dev")
		for _, out := range []string{plain.String(), github.String()} {
			if strings.Contains(out, "##[") || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
				t.Errorf("not inert: %q", out)
			}
		}
		if commands(plain.String()) != 0 || commands(github.String()) != len(report.Diagnostics) || !json.Valid(sarif.Bytes()) {
			t.Errorf("for %d findings:\n%s\n%s\n%s", len(report.Diagnostics), &plain, &github, &sarif)
		}
		encoded, _ := check.EncodeBaseline(report.Diagnostics)
		fresh, outdated := must(check.DecodeBaseline(encoded))(t).Filter(report.Diagnostics, func(string) bool { return true })
		if len(fresh) != report.Notes || outdated != 0 {
			t.Errorf("the baseline misses %v", fresh)
		}
		if _, err := s.Fix(t.Context(), maintain.FixRequest{}); err != nil && fault.KindOf(err) != fault.Refused {
			t.Fatal(err)
		}
		if after := validate(t, s); after.Errors > report.Errors {
			t.Errorf("fixing made %q", located(after.Diagnostics))
		}
	})
}

func commands(output string) (count int) {
	for line := range strings.Lines(output) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			count++
		}
	}
	return count
}

func TestSARIFKeepsTheGravestOfTooManyFindings(t *testing.T) {
	findings := make([]check.Finding, 25_002)
	for i := range findings {
		findings[i].Code, findings[i].Severity = "stale-link", graph.SeverityWarning
	}
	findings[len(findings)-1].Severity = graph.SeverityError
	var out bytes.Buffer
	check.NewReport(findings, check.ReportOptions{}).WriteSARIF(&out, "1")
	var log struct {
		Runs []struct{ Results []struct{ Level string } }
	}
	if err := json.Unmarshal(out.Bytes(), &log); err != nil {
		t.Fatal(err)
	}
	results := log.Runs[0].Results
	if len(results) != 25_000 || results[len(results)-1].Level != "error" || !strings.Contains(out.String(), "25000 most severe of 25002") {
		t.Errorf("%d results, of which the last is a %s", len(results), results[len(results)-1].Level)
	}
}
