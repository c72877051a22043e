package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

const (
	notMeasured = "–"
	mebibyte    = 1 << 20
)

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

func milliseconds(d time.Duration) string {
	switch ms := d.Seconds() * 1000; {
	case d == 0:
		return notMeasured
	case ms < 1:
		return fmt.Sprintf("%.2f ms", ms)
	case ms < 100:
		return fmt.Sprintf("%.1f ms", ms)
	default:
		return grouped(int(ms+0.5)) + " ms"
	}
}

func mebibytes(bytes int) string {
	if bytes == 0 {
		return notMeasured
	}
	return grouped((bytes+mebibyte/2)/mebibyte) + " MiB"
}

func tableRow(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func figuresTable(results []*result) string {
	var rows [][]string
	for _, r := range results {
		for i, cell := range [][2]string{
			{"Work", r.name},
			{"---", "---:"},
			{"Files", grouped(r.files)},
			{"Nodes", grouped(r.nodeCount)},
			{"Text", fmt.Sprintf("%.1f MB", float64(r.bytes)/1e6)},
			{"Source files", grouped(r.sourceFiles)},
			{"Floor: walk and stat", milliseconds(r.stat)},
			{"Floor: walk and read", milliseconds(r.read)},
			{"Floor: goldmark alone", milliseconds(r.goldmark)},
			{"Floor: `git grep` of one word", milliseconds(r.grep)},
			{"Peer: lychee", milliseconds(r.lychee)},
			{"Warm `get_task_context`", milliseconds(r.warm)},
			{"The same, 99th percentile", milliseconds(r.warm99)},
			{"First call after one edit", milliseconds(r.afterEdit)},
			{"First call of all, uncached", milliseconds(r.compile)},
			{"`bundle`, cached", milliseconds(r.bundleCached)},
			{"`bundle`, filling the cache", milliseconds(r.bundleFilling)},
			{"`bundle --no-cache`", milliseconds(r.bundleUncached)},
			{"`validate`, cached", milliseconds(r.validateCached)},
			{"`validate`, filling the cache", milliseconds(r.validateFilling)},
			{"`validate --no-cache`", milliseconds(r.validateUncached)},
			{"Peak memory", mebibytes(r.peak)},
		} {
			if i == len(rows) {
				rows = append(rows, []string{cell[0]})
			}
			rows[i] = append(rows[i], cell[1])
		}
	}
	table := ""
	for _, row := range rows {
		table += tableRow(row...)
	}
	return table
}

// targets collects the rows that hold one subject to its limits.
type targets struct {
	strings.Builder
	on string
}

func (t *targets) add(work, limit, measured string, met bool) {
	verdict := "**no**"
	if measured == notMeasured {
		verdict = notMeasured
	} else if met {
		verdict = "yes"
	}
	t.WriteString(tableRow(work, t.on, limit, measured, verdict))
}

func (t *targets) ratio(work string, value, most float64, of string, base float64) {
	measured := notMeasured
	if base > 0 {
		measured = fmt.Sprintf("%.2f ×", value/base)
	}
	t.add(work, fmt.Sprintf("%g × %s", most, of), measured, value <= most*base)
}

func (t *targets) within(work string, took, most time.Duration) {
	t.add(work, milliseconds(most), milliseconds(took), took < most)
}

func (t *targets) memory(peak, most int) {
	t.add("Peak memory", mebibytes(most), mebibytes(peak), peak <= most)
}

// targetsTable holds each subject to the targets of its size. Those of a folder are set for a real
// repository of some 2,500 documents, alone or with 10,000 source files.
func targetsTable(results []*result) string {
	const promise = 150 * time.Millisecond
	var t targets
	t.WriteString(tableRow("Target", "On", "At most", "Measured", "Met") + tableRow("---", "---", "---", "---:", "---"))
	for i, r := range results {
		warm := func(most float64) {
			t.ratio("Warm `get_task_context`", r.warm.Seconds(), most, "walk and stat", r.stat.Seconds())
		}
		afterEdit := func() {
			t.ratio("First call after one edit", r.afterEdit.Seconds(), 0.2, "uncached", r.compile.Seconds())
		}
		switch t.on = r.name; r.nodes {
		case 0:
			if r.grep > 0 {
				t.within("Warm `get_task_context`, 99th percentile", r.warm99, promise)
				t.ratio("`bundle`, cached", r.bundleCached.Seconds(), 2, "`git grep`", r.grep.Seconds())
				t.ratio("`bundle`, filling the cache", r.bundleFilling.Seconds(), 20, "`git grep`", r.grep.Seconds())
				t.memory(r.peak, 400*mebibyte)
				break
			}
			warm(1.5)
			afterEdit()
			t.ratio("`bundle`, cached", r.bundleCached.Seconds(), 0.4, "lychee", r.lychee.Seconds())
			t.ratio("`validate`, cached", r.validateCached.Seconds(), 0.6, "lychee", r.lychee.Seconds())
			t.ratio("`validate --no-cache`", r.validateUncached.Seconds(), 1.5, "lychee", r.lychee.Seconds())
			t.memory(r.peak, 120*mebibyte)
		case 1000, 10_000: // the larger has 1,000 files, which is the other way to count to 1,000
			warm(2)
			t.within("The same, 99th percentile", r.warm99, promise)
			t.within("`bundle --no-cache`", r.bundleUncached, promise)
		case 100_000:
			t.within("Warm `get_task_context`, 99th percentile", r.warm99, promise)
			afterEdit()
			t.memory(r.peak, 600*mebibyte)
		}
		if i > 0 && r.nodes > 0 && r.nodes == 10*results[i-1].nodes {
			tenth := results[i-1]
			t.ratio("Time of `validate --no-cache`", r.validateUncached.Seconds(), 12, tenth.name, tenth.validateUncached.Seconds())
			t.ratio("Peak memory", float64(r.peak), 12, tenth.name, float64(tenth.peak))
		}
	}
	return t.String()
}
