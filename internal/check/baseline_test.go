package check_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestABaselineSurvivesMovedLinesAndFindsWhatIsNew(t *testing.T) {
	dir := testproject.Write(t, "-- a.md --\nFirst [a](x.md).\n\nThen [b](y.md).\n\nLast [c](z.md).\n")
	s, file := open(t, dir), filepath.Join(dir, "known.json")
	if written := must(s.WriteBaseline(t.Context(), maintain.BaselineRequest{File: file}))(t); written.Findings != 3 {
		t.Fatalf("wrote %+v", written)
	}
	testproject.Put(t, dir, "known.json", "\uFEFF"+strings.ReplaceAll(testproject.Read(t, dir, "known.json"), "\n", "\r\n"))
	testproject.Put(t, dir, "a.md", "# New\n\nAnother [a](x.md).\n\nReworded [b](y.md).\n\nFirst [a](x.md).\n")
	testproject.Put(t, dir, ".docugraph.yaml", "baseline: known.json\n")
	report := validate(t, s)
	if got := located(report.Diagnostics); !slices.Equal(got, []string{"a.md:3 broken-link"}) || report.Baselined != 2 || report.Outdated != 1 {
		t.Errorf("got %q in %+v", got, report)
	}
	if all := must(s.Validate(t.Context(), maintain.ValidateRequest{NoBaseline: true}))(t); all.Errors != 3 {
		t.Errorf("without the baseline: %+v", all)
	}
	for text, want := range map[string]string{
		"{\n,\n":                    "line 2 is not valid JSON",
		"{\n" + conflict("{}"):      "line 2 starts a merge conflict",
		"[]":                        "not a baseline",
		`{"docugraph_baseline": 2}`: "later version",
	} {
		testproject.Put(t, dir, "known.json", text)
		if _, err := s.Validate(t.Context(), maintain.ValidateRequest{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestOnlyABaselineOfThisFormatIsOverwritten(t *testing.T) {
	dir := testproject.Write(t, "-- a.md --\n[a](x.md)\n")
	s := open(t, dir)
	for present, refusal := range map[string]string{
		"": "",
		"{\"docugraph_baseline\": 1,\n<<<<<<< ours\n": "",
		"# A document\n":            "is not a baseline",
		`{"docugraph_baseline": 2}`: "upgrade docugraph",
	} {
		testproject.Put(t, dir, "known.json", present)
		_, err := s.WriteBaseline(t.Context(), maintain.BaselineRequest{File: filepath.Join(dir, "known.json")})
		kept := testproject.Read(t, dir, "known.json") == present
		if kept != (refusal != "") || (err != nil) != kept || kept && !strings.Contains(err.Error(), refusal) {
			t.Errorf("%q: kept is %v, with the error %v", present, kept, err)
		}
	}
}
