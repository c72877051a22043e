package config

import (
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

func (c *Checks) settleChecks(d *decoder) {
	written := c.Rules
	c.Rules, c.RuleLines = map[string]string{}, map[string]int{}
	for _, key := range slices.Sorted(maps.Keys(written)) {
		code, severity := strings.ReplaceAll(strings.ToLower(key), "_", "-"), written[key]
		if usual, ok := map[string]string{"warn": "warning", "note": "info", "false": "off", "ignore": "off"}[strings.ToLower(severity)]; ok {
			severity = usual
		}
		c.Rules[code] = d.choice("rules."+key, "severity", severity, []string{"error", "warning", "info", "off"})
		c.RuleLines[code] = d.lines["rules."+key]
	}
	if c.Baseline = strings.ReplaceAll(c.Baseline, `\`, "/"); c.Baseline != "" && !filepath.IsLocal(c.Baseline) {
		d.fail("baseline", "baseline must be a path inside the project, from its root")
	}
}
