// Package guide teaches agents the loop: get the bundle, open what is needed from its map, work, prove, finish.
//
// The steps are written once, in steps.txt, for the block in AGENTS.md, the skill and the MCP server's instructions.
// Each step is a list item that names its tools in backticks, and the same commands in brackets.
package guide

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

//go:embed steps.txt
var steps string

// Markdown returns the guide for an agent that may have the tools, the commands or both.
func Markdown() string {
	return "## Specs and tasks\n\n" +
		"This repository's specs are served by docugraph: use its MCP tools, or the commands in brackets.\n\n" + steps
}

// SkillName is the name of the skill, which its folder must have too.
const SkillName = "docugraph"

// SkillHeader is the skill's front matter. A client keeps only the description in view, and loads the rest when that fits.
const SkillHeader = `---
name: ` + SkillName + `
description: >-
  Get the specs, API operations, tables and source files that a task needs, then prove and finish it, with docugraph.
  Use when asked to implement, pick up or finish a story or task, when an ID such as BE-01 comes up, or before changing a spec.
---
`

// Instructions returns the guide for a client of the MCP server: without the commands, and without the steps that name
// a tool which the client is not offered.
func Instructions(withheld []string) string {
	commands := regexp.MustCompile(" \\(`docugraph [^)]*\\)")
	lines := []string{"docugraph links this repository's specs, stories, tasks, API operations and database tables. " +
		"Every call sees the files as they are now. If you work in a git worktree, pass its path as `root` in every call.\n"}
	for _, step := range strings.Split("\n"+steps, "\n- ")[1:] {
		if !slices.ContainsFunc(withheld, func(tool string) bool { return strings.Contains(step, "`"+tool+"`") }) {
			lines = append(lines, "- "+commands.ReplaceAllString(strings.Join(strings.Fields(step), " "), ""))
		}
	}
	return strings.Join(lines, "\n")
}
