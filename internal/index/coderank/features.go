package coderank

import (
	"math"
"strings"

	"github.com/docugraph/docugraph/internal/index/code"
)

type feature struct {
	name  string
	value func(*candidate) float64
}

func is(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

var features = func() []feature {
	fs := []feature{
		{"base", func(*candidate) float64 { return 1 }},
		{"test", func(c *candidate) float64 { return is(c.IsTest) }},
		{"auxiliary", func(c *candidate) float64 { return is(code.IsAuxiliary(c.Path)) }},
		{"size", func(c *candidate) float64 { return math.Log10(float64(c.Length(code.Text)+10) / 1000) }},
		{"project-size", func(c *candidate) float64 { return math.Log10(float64(len(c.Files.Files)) / 200) }},
		{"task-size", func(c *candidate) float64 { return math.Log10(float64(len(c.brief)+1) / 100) }},
		{"name-covered", func(c *candidate) float64 { return c.nameCovered() }},
		{"entry", func(c *candidate) float64 { return is(strings.Contains(" index mod __init__ main app program lib server routes ", " "+strings.ToLower(code.Stem(c.Path))+" ") || strings.Contains(c.Path, ".module.")) }},
		{"in-list", func(c *candidate) float64 { return is(len(c.texts.list) > 0) }},
		{"depth", func(c *candidate) float64 { return float64(min(strings.Count(c.Path, "/"), 6)) / 6 }},
		{"untouched", func(c *candidate) float64 { return is(len(c.History.Touching(c.Path)) == 0) }},
		{"commits", func(c *candidate) float64 { return math.Log10(float64(1+len(c.History.Touching(c.Path)))) }},
		{"symbols", func(c *candidate) float64 { return math.Log10(float64(1+c.Length(code.Symbols))) }},
		{"task-tests", func(c *candidate) float64 { return is(c.IsTest && c.titleAsksForTests()) }},
		{"task-tests-other", func(c *candidate) float64 { return is(!c.IsTest && c.titleAsksForTests()) }},
	}
	for i, name := range signalNames {
		fs = append(fs, feature{name + ".v", func(c *candidate) float64 { return float64(c.signals[i].values[c.number]) }},
			feature{name + ".b", func(c *candidate) float64 { return c.signals[i].ofBest(c.number) }},
			feature{name + ".s", func(c *candidate) float64 { return ratio(float64(c.signals[i].values[c.number]), c.signals[i].total) }},
			feature{name + ".r", func(c *candidate) float64 { return c.signals[i].standing(c.number) }})
	}
	return fs
}()
