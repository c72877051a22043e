package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/docugraph/docugraph/internal/base/source"
)

// The files that hold git's ignore rules. The user's global one lies outside the root, and is not read.
const (
	ignoreFile      = ".gitignore"
	localIgnoreFile = ".git/info/exclude"
)

// An ignoreRule is one line of an ignore file. As in git it judges a path alone, never by the
// folders above it: a walk does not enter an ignored folder, and "!docs" says nothing of what is in docs.
type ignoreRule struct {
	folder      string // of the ignore file, with a final slash; empty at the root
	glob        string
	anchored    bool // the glob is matched against the path from folder, not against the name
	foldersOnly bool
	negated     bool
}

// ignoreRules are in the order of their precedence, the weakest first.
type ignoreRules []ignoreRule

// escapeBraces makes braces literal, as they are to git.
var escapeBraces = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

func parseIgnores(content []byte, folder string) ignoreRules {
	var rules ignoreRules
	for line := range strings.SplitSeq(source.Decode(content), "\n") {
		glob := strings.TrimRight(line, " ")
		if glob == "" || glob[0] == '#' {
			continue
		}
		if strings.HasSuffix(glob, `\`) && glob != line {
			glob += " " // which the backslash keeps
		}
		rule := ignoreRule{folder: strings.TrimPrefix(folder+"/", "./")}
		glob, rule.negated = strings.CutPrefix(glob, "!")
		glob, rule.foldersOnly = strings.CutSuffix(glob, "/")
		rule.anchored = strings.Contains(glob, "/")
		if strings.HasSuffix(glob, "/**") {
			glob += "/*" // what is in the folder, without the folder itself
		}
		if rule.glob = escapeBraces.Replace(strings.TrimPrefix(glob, "/")); doublestar.ValidatePattern(rule.glob) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// matches takes a path that lies in the rule's folder.
func (r ignoreRule) matches(file string, isFolder bool) bool {
	subject := path.Base(file)
	if r.anchored {
		subject = file[len(r.folder):]
	}
	return (isFolder || !r.foldersOnly) && doublestar.MatchUnvalidated(r.glob, subject)
}

func (rules ignoreRules) ignores(file string, isFolder bool) bool {
	for _, rule := range slices.Backward(rules) {
		if rule.matches(file, isFolder) {
			return !rule.negated
		}
	}
	return false
}

// withoutCatchAll returns the rules without those that ignore whatever a folder holds, such as "specs/*".
func (rules ignoreRules) withoutCatchAll(folder string) ignoreRules {
	const anyName = "\x00" // which only a wildcard matches
	return slices.DeleteFunc(slices.Clone(rules), func(rule ignoreRule) bool { return rule.matches(folder+"/"+anyName, false) })
}
