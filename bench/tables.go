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
