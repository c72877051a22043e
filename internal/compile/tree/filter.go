package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/site"
)

// dependencyFolders hold dependencies, caches and tools' own files, wherever they stand.
var dependencyFolders = []string{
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
type filter struct {
	include, exclude []string
	skips            func(path string, isFolder bool) bool // the selector's
}

// accepts reports whether a walk takes a file or enters a folder. The function isIgnored is called
// only where its answer decides. A site's configuration needs no include, since it says how the included pages link.
func (f filter) accepts(file string, isFolder bool, isIgnored func() bool) bool {
	if path.Base(file) == ".git" || covers(f.exclude, file) || !isFolder && !f.wants(file) && !site.IsConfig(file) {
		return false
	}
	return f.namesExplicitly(file) || !isSkippedByDefault(file, isFolder) && !f.skips(file, isFolder) && !isIgnored()
}

// wants reports whether include asks for a path.
func (f filter) wants(file string) bool {
	return len(f.include) == 0 || covers(f.include, file) || f.namesExplicitly(file)
}

// isSeparateProject reports whether a folder below the root is another repository, a worktree or a
// project of its own. The function has looks up an entry of the folder by name.
func (f filter) isSeparateProject(folder string, has func(name string) bool) bool {
	return has(".git") && !f.namesExplicitly(folder) || has(config.FileName)
}

// rulesIn returns the ignore rules for the entries of a folder: those from above, and its own.
func (f filter) rulesIn(folder string, inherited ignoreRules, ignoreText string) ignoreRules {
	rules := inherited.inside(folder, ignoreText)
	if folder != "." && slices.ContainsFunc(f.include, func(glob string) bool { return literalPrefix(glob) == folder }) {
		return rules.withoutCatchAll(folder)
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

// namesExplicitly reports whether an include glob spells out the path, or one below it, and so asks
// for it even where it is ignored.
func (f filter) namesExplicitly(file string) bool {
	return slices.ContainsFunc(f.include, func(glob string) bool { return strings.HasPrefix(literalPrefix(glob)+"/", file+"/") })
}

// literalPrefix returns the path that a glob starts with, up to the first name with a wildcard.
func literalPrefix(glob string) string {
	base, _ := doublestar.SplitPattern(glob + "/*")
	return base
}

func isSkippedByDefault(file string, isFolder bool) bool {
	base := strings.ToLower(path.Base(file))
	if !isFolder {
		isEditorFile := base[0] == '.' || base[0] == '~' // lock and swap files
		isPackageLock := strings.HasSuffix(base, "-lock.json") || strings.HasSuffix(base, "-lock.yaml")
		return isEditorFile || isPackageLock || base == "pull_request_template.md"
	}
	return slices.Contains(dependencyFolders, base) || layout.IsToolFolder(base)
}

// holdsPrompts reports whether a path is one of the toolFolders.
func holdsPrompts(file string, isFolder bool) bool {
	outer := path.Dir(file)
	return isFolder && outer != "." && path.Base(outer)[0] == '.' && slices.Contains(toolFolders, strings.ToLower(path.Base(file)))
}
