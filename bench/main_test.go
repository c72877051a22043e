package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/bench/corpus"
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
	for line := range strings.Lines(report) {
		mayBeMissing := regexp.MustCompile("lychee|memory|git grep")
		if strings.Contains(line, notMeasured) && !mayBeMissing.MatchString(line) {
			t.Errorf("not measured: %s", line)
		}
	}
	if after, _ := os.ReadFile(dir + "/BE-01.md"); string(after) != text || !strings.Contains(report, "| Files | 1 |") {
		t.Errorf("the file holds %q, and the report is\n%s", after, report)
	}
}

func TestEveryShapeAndPieceOfWorkCanBeMeasured(t *testing.T) {
	b := &bench{binary: testproject.Binary(t), only: "^one list|: (why|/node)"}
	report, err := b.growth(100)
	if rows := strings.Count(report, " × |\n"); err != nil || rows != len(growthWork)+2*(len(corpus.Shapes)-1) {
		t.Errorf("%d rows, and %v:\n%s", rows, err, report)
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
