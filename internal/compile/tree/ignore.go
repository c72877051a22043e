package tree

import (
	"path"
	"slices"
	"strings"
)

// IgnoreFile is the name of the file that holds a folder's ignore rules.
const IgnoreFile = ".gitignore"

// An ignoreRule is one line of an ignore file. It judges a path alone, never by the folders above it:
// "!docs" says nothing of what is in docs.
type ignoreRule struct {
	pattern     pattern
	folderBytes int  // the length of the ignore file's folder, with its final slash
	anchored    bool // the pattern is matched against the path from that folder, not against the name
	foldersOnly bool
	negated     bool
}

// ignoreRules are all that apply to the entries of one folder. Its methods take paths from the root.
type ignoreRules struct {
	list     []ignoreRule // the weakest first
	prefix   string       // the root's path in the worktree, with a final slash, or ""
	foldCase bool
	all      bool // the folder is ignored itself, and no rule can bring back what is in it
}

// with adds the rules of an ignore file. Its folder is given from the top of the worktree, with a final slash.
func (rules ignoreRules) with(text, folder string) ignoreRules {
	rules.list = slices.Clip(rules.list)
	for line := range strings.SplitSeq(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		line = strings.TrimSuffix(line, "\r")
		glob := strings.TrimRight(line, " ")
		if glob == "" || glob[0] == '#' {
			continue
		}
		if backslashes := len(glob) - len(strings.TrimRight(glob, `\`)); backslashes%2 == 1 && glob != line {
			glob += " " // which the backslash keeps
		}
		rule, ok := ignoreRule{folderBytes: len(folder)}, false
		glob, rule.negated = strings.CutPrefix(glob, "!")
		glob, rule.foldersOnly = strings.CutSuffix(glob, "/")
		rule.anchored = strings.Contains(glob, "/")
		if rule.pattern, ok = parsePattern(strings.TrimPrefix(glob, "/"), rules.foldCase); ok {
			rules.list = append(rules.list, rule)
		}
	}
	return rules
}

// inside returns the rules for the entries of a folder that these rules judge, given its own ignore file.
func (rules ignoreRules) inside(folder, text string) ignoreRules {
	if folder == "." {
		return rules.with(text, rules.prefix)
	}
	rules.all = rules.ignores(folder, true)
	return rules.with(text, rules.prefix+folder+"/")
}

// matcher returns a function that reports whether a file is ignored, by these rules for the root and the text of each
// folder's ignore file. The function is not safe for concurrent use.
func (rules ignoreRules) matcher(textIn func(folder string) string) func(file string) bool {
	known := map[string]ignoreRules{}
	var rulesIn func(folder string) ignoreRules
	rulesIn = func(folder string) ignoreRules {
		own, ok := known[folder]
		if !ok {
			if own = rules; folder != "." {
				own = rulesIn(path.Dir(folder))
			}
			own = own.inside(folder, textIn(folder))
			known[folder] = own
		}
		return own
	}
	return func(file string) bool { return rulesIn(path.Dir(file)).ignores(file, false) }
}

// subject returns a path as rules match it.
func (rules ignoreRules) subject(file string) string {
	if rules.foldCase {
		return lowerASCII(rules.prefix + file)
	}
	return rules.prefix + file
}

func (r *ignoreRule) matches(subject string, isFolder bool) bool {
	start := r.folderBytes
	if !r.anchored {
		start = strings.LastIndexByte(subject, '/') + 1
	}
	return (isFolder || !r.foldersOnly) && r.pattern.matches(subject[start:])
}

func (rules ignoreRules) ignores(file string, isFolder bool) bool {
	if rules.all {
		return true
	}
	subject := strings.TrimRight(rules.subject(file), "/")
	if subject == "" {
		return false
	}
	first, last := subject[strings.LastIndexByte(subject, '/')+1], subject[len(subject)-1]
	for i := len(rules.list) - 1; i >= 0; i-- {
		if rule := &rules.list[i]; rule.pattern.allows(first, last) && rule.matches(subject, isFolder) {
			return !rule.negated
		}
	}
	return false
}

// withoutCatchAll returns the rules without those that ignore whatever a folder holds, such as "specs/*".
func (rules ignoreRules) withoutCatchAll(folder string) ignoreRules {
	anyName := rules.subject(path.Join(folder, "\x00")) // which only a wildcard matches
	rules.list = slices.DeleteFunc(slices.Clone(rules.list), func(rule ignoreRule) bool { return rule.matches(anyName, false) })
	rules.all = false
	return rules
}
