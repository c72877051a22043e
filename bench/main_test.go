package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestMain(m *testing.M) {
	if os.Getenv(launcherVariable) != "" {
		main()
	}
	testproject.Main(m)
}

func TestAFolderIsMeasuredAndLeftAsItWas(t *testing.T) {
	const text = "# BE-01: A task\n"
	dir := testproject.Write(t, "-- BE-01.md --\n"+text)
	report, err := (&bench{binary: testproject.Binary(t)}).run("", []string{dir})
	if err != nil {
		t.Fatal(err)
	}
	figures, _, _ := strings.Cut(report, "| Target |")
	for line := range strings.Lines(figures) {
		if strings.Contains(line, notMeasured) && !strings.Contains(line, "lychee") && !strings.Contains(line, "memory") {
			t.Errorf("not measured: %s", line)
		}
	}
	if after, _ := os.ReadFile(dir + "/BE-01.md"); string(after) != text || !strings.Contains(figures, "| Files | 1 |") {
		t.Errorf("the file holds %q, and the report is\n%s", after, report)
	}
}

func TestTargetsAreJudged(t *testing.T) {
	table := targetsTable([]*result{{subject: subject{name: "shop"}, stat: time.Second, warm: 2 * time.Second, compile: 10, afterEdit: 1}})
	for _, want := range []string{"| 1.5 × walk and stat | 2.00 × | **no** |", "| 0.2 × uncached | 0.10 × | yes |", "| 0.4 × lychee | – | – |"} {
		if !strings.Contains(table, want) {
			t.Errorf("%q is missing from\n%s", want, table)
		}
	}
}

func TestPercentiles(t *testing.T) {
	var times series
	for i := range 200 {
		times = append(times, time.Duration(i+1))
	}
	if median, high, single := times.percentile(50), times.percentile(99), times[:1].percentile(50); median != 100 || high != 198 || single != 1 {
		t.Errorf("got %d, %d and %d", median, high, single)
	}
}
