package config

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Checks holds the settings of validation.
type Checks struct {
	Rules    map[string]string `yaml:"rules"`    // a severity, or off, by code
	Baseline string            `yaml:"baseline"` // a path from the root

	// RuleLines has the line of each code, for whoever knows the rules to report an unknown one.
	RuleLines map[string]int
}

// severitySpellings are those of other linters.
var severitySpellings = map[string]string{"warn": "warning", "note": "info", "false": "off", "ignore": "off"}

func (c *Checks) normalizeChecks(d *decoder) {
	written := c.Rules
	c.Rules, c.RuleLines = map[string]string{}, map[string]int{}
	for _, key := range slices.Sorted(maps.Keys(written)) {
		code := strings.ReplaceAll(strings.ToLower(key), "_", "-")
		severity := cmp.Or(severitySpellings[strings.ToLower(written[key])], written[key])
		c.Rules[code] = d.choice("rules."+key, "severity", severity, []string{"error", "warning", "info", "off"})
		c.RuleLines[code] = d.lines["rules."+key]
	}
	c.Baseline = strings.ReplaceAll(c.Baseline, `\`, "/")
	if c.Baseline != "" && !filepath.IsLocal(c.Baseline) {
		d.fail("baseline", "baseline must be a path inside the project, from its root")
	}
}
