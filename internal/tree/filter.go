package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// foreignFolders hold dependencies, caches and tools' own files, wherever they stand.
var foreignFolders = []string{
	"node_modules", "bower_components", "vendor", "venv", "site-packages", "__pycache__", "testdata", "_bmad", "bmad-core",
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

func (f filter) admits(file string, isFolder bool, ignores gitignore.Matcher) bool {
	switch {
	case path.Base(file) == ".git" || covers(f.exclude, file):
		return false
	case !f.names(file) && (isNoise(file, isFolder) || ignores.Match(strings.Split(file, "/"), isFolder)):
		return false
	}
	return isFolder || len(f.include) == 0 || covers(f.include, file)
}

func covers(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		if !strings.Contains(glob, "/") && strings.Contains(glob, "*") {
			glob = "**/" + glob // as in .gitignore, *.md is any Markdown file
		}
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	})
}

// names reports whether an include glob spells out the path or a folder above it, and so asks for
// it even where it is ignored.
func (f filter) names(file string) bool {
	return slices.ContainsFunc(f.include, func(glob string) bool {
		base, _ := doublestar.SplitPattern(glob + "/*")
		return strings.HasPrefix(base+"/", file+"/") || strings.HasPrefix(file, base+"/") && !slices.Contains(foreignFolders, path.Base(file))
	})
}

func isNoise(file string, isFolder bool) bool {
	base := strings.ToLower(path.Base(file))
	if !isFolder {
		// Editors' lock and swap files start with a dot or a tilde, and lock files are large.
		return base[0] == '.' || base[0] == '~' || strings.Contains(base, "-lock.") || base == "pull_request_template.md"
	}
	inDotFolder := strings.HasPrefix(file, ".") && strings.Count(file, "/") == 1 || strings.HasPrefix(path.Base(path.Dir(file)), ".") && path.Dir(file) != "."
	return slices.Contains(foreignFolders, base) || strings.HasPrefix(base, ".bmad-") && base != ".bmad-output" ||
		inDotFolder && slices.Contains(toolFolders, base)
}
