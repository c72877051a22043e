package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/config"
)

// foreignFolders hold dependencies, caches and tools' own files, wherever they stand.
var foreignFolders = []string{
	"node_modules", "bower_components", "vendor", "venv", "site-packages", "__pycache__", "testdata",
	".git", ".hg", ".svn", ".jj", ".venv", ".tox", ".cache", ".next", ".nuxt", ".terraform", ".gradle", ".yarn", ".idea",
	".vscode", ".obsidian", ".trash", ".changeset", ".docusaurus", ".pytest_cache", ".mypy_cache", ".docugraph",
}

// toolFolders hold prompts and templates when they stand in a dot-folder. Whatever else is in a
// dot-folder, such as .kiro/specs, is the team's own.
var toolFolders = []string{
	"agent", "agents", "cache", "chatmodes", "command", "commands", "hooks", "instructions", "issue_template", "plugins",
	"prompts", "pull_request_template", "rules", "scripts", "settings", "skill", "skills", "templates", "workflows", "worktrees",
}

// filter chooses files by the configuration's globs. A glob that matches a folder covers all in it.
type filter struct{ include, exclude []string }

// admits reports whether a walk takes a file or enters a folder, under the rules of the folder around it.
func (f filter) admits(file string, isFolder bool, rules ignoreRules) bool {
	switch {
	case path.Base(file) == ".git" || covers(f.exclude, file):
		return false
	case (isNoise(file, isFolder) || rules.ignores(file, isFolder)) && !f.leadsThrough(file):
		return false
	}
	return isFolder || f.wants(file)
}

// wants reports whether include asks for a path.
func (f filter) wants(file string) bool {
	return len(f.include) == 0 || covers(f.include, file) || f.leadsThrough(file)
}

// isApart reports a folder below the root that is another repository, a worktree or a project of
// its own. Holds tells whether it has an entry of some name.
func (f filter) isApart(folder string, holds func(name string) bool) bool {
	return holds(".git") && !f.leadsThrough(folder) || holds(config.FileName)
}

// rulesIn returns the ignore rules for the entries of a folder: those from above, and its own.
func (f filter) rulesIn(folder string, inherited ignoreRules, ignoreText []byte) ignoreRules {
	rules := slices.Concat(inherited, parseIgnores(ignoreText, folder))
	if folder != "." && slices.ContainsFunc(f.include, func(glob string) bool { return spelledOut(glob) == folder }) {
		return rules.sparing(folder)
	}
	return rules
}

func covers(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		if !strings.Contains(glob, "/") && strings.Contains(glob, "*") {
			glob = "**/" + glob // as in .gitignore, *.md is any Markdown file
		}
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	})
}

// leadsThrough reports whether an include glob spells out the path, or one below it, and so asks
// for it even where it is ignored.
func (f filter) leadsThrough(file string) bool {
	return slices.ContainsFunc(f.include, func(glob string) bool { return strings.HasPrefix(spelledOut(glob)+"/", file+"/") })
}

// spelledOut returns the path that a glob starts with, up to the first name with a wildcard.
func spelledOut(glob string) string {
	base, _ := doublestar.SplitPattern(glob + "/*")
	return base
}

func isNoise(file string, isFolder bool) bool {
	base := strings.ToLower(path.Base(file))
	if !isFolder {
		isEditorsOwn := base[0] == '.' || base[0] == '~' // lock and swap files
		isPackageLock := strings.HasSuffix(base, "-lock.json") || strings.HasSuffix(base, "-lock.yaml")
		return isEditorsOwn || isPackageLock || base == "pull_request_template.md"
	}
	outer := path.Dir(file)
	inDotFolder := outer != "." && path.Base(outer)[0] == '.'
	return slices.Contains(foreignFolders, base) || layout.IsToolFolder(base) || inDotFolder && slices.Contains(toolFolders, base)
}
