// Package score holds the fitted weights by which pieces are ranked.
//
// A score is a logistic regression: the chance that a candidate is worth reading. The weights stand in
// weights.tsv, with a row for each feature and a column for each kind of request. Only
// `go run ./bench/selection fit` writes that file.
package score

import (
	_ "embed"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// A Table holds a weight for each column and feature. A feature that it lacks weighs nothing.
type Table map[string]map[string]float64

// The columns of the table.
const (
	Task  = "task"  // pieces of documents, for a target
	Query = "query" // the same, for a sentence
	Code  = "code"  // source files, for either
)

//go:embed weights.tsv
var shipped string

var (
	fitted  = sync.OnceValue(func() Table { return parse(shipped) })
	current atomic.Pointer[Table]
)

// Current returns the table in use, which callers must not change.
func Current() Table {
	if table := current.Load(); table != nil {
		return *table
	}
	return fitted()
}

// Use replaces the table in this process, so that the benchmark can score a repository by weights that
// were fitted without it.
func Use(table Table) { current.Store(&table) }

// Chance turns a sum of weighted features into a probability.
func Chance(sum float64) float64 { return 1 / (1 + math.Exp(-sum)) }

// Ratio returns a part's share of a whole, or 0 if the whole is not positive, so that no feature is NaN.
func Ratio(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return part / whole
}

// Is returns the value of a feature that holds or does not.
func Is(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func parse(text string) Table {
	table := Table{}
	var columns []string
	for line := range strings.Lines(text) {
		cells := strings.Fields(line)
		if columns == nil {
			columns = cells
			continue
		}
		for i := 1; i < len(cells); i++ {
			if weight, err := strconv.ParseFloat(cells[i], 64); err == nil {
				if table[columns[i]] == nil {
					table[columns[i]] = map[string]float64{}
				}
				table[columns[i]][cells[0]] = weight
			}
		}
	}
	return table
}

// Format returns the table as weights.tsv holds it.
func (t Table) Format() string {
	columns, features := slices.Sorted(maps.Keys(t)), map[string]bool{}
	for _, weights := range t {
		for feature := range weights {
			features[feature] = true
		}
	}
	text := "feature\t" + strings.Join(columns, "\t") + "\n"
	for _, feature := range slices.Sorted(maps.Keys(features)) {
		text += feature
		for _, column := range columns {
			if weight, has := t[column][feature]; has {
				text += fmt.Sprintf("\t%.2f", weight)
			} else {
				text += "\t-"
			}
		}
		text += "\n"
	}
	return text
}
