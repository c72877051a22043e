package layout

// A RuleFolder is where one client keeps files of rules, each for the paths that its front matter gives.
type RuleFolder struct {
	Path    string
	Endings []string
	Key     string // of the globs
}

// RuleFolders are those of Claude Code, Cursor, Kiro and GitHub Copilot.
var RuleFolders = []RuleFolder{
	{".claude/rules", []string{".md"}, "paths"},
	{".cursor/rules", []string{".mdc", ".md"}, "globs"},
	{".kiro/steering", []string{".md"}, "fileMatchPattern"},
	{".github/instructions", []string{".instructions.md"}, "applyTo"},
}

// GuideNames are those of the files whose rules hold for their own folder, the most common first.
var GuideNames = []string{"AGENTS.md", "CLAUDE.md", "GEMINI.md"}

// ManualRule starts the line by which a Kiro file applies only when it is asked for, whatever its globs.
const ManualRule = "\ninclusion: manual"
