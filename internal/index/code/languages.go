package code

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
)

// A language says how a kind of file writes comments and strings. Definitions are found by keywords
// and shapes that languages share, so that none needs a parser.
type language struct {
	line        []string // each starts a comment that ends with its line
	open, close string   // of a block comment
	multiline   []string // quotes of strings that may span lines
	docstrings  bool     // such a string counts as a comment
	// auxiliary marks styles, markup, schemas and scripts, which go with a program and are not its logic.
	auxiliary bool
}

var languages = func() map[string]*language {
	slashes, hash := []string{"//"}, []string{"#"}
	byExtension := map[string]*language{}
	for extensions, l := range map[string]*language{
		"go js jsx mjs cjs ts tsx mts cts vue svelte astro":       {line: slashes, open: "/*", close: "*/", multiline: []string{"`"}},
		"java kt kts scala groovy swift dart cs":                  {line: slashes, open: "/*", close: "*/", multiline: []string{`"""`}},
		"c h cc cpp cxx hh hpp m mm ino cu rs zig sol gleam odin": {line: slashes, open: "/*", close: "*/"},
		"php":                    {line: []string{"//", "#"}, open: "/*", close: "*/"},
		"py pyx ex exs jl gd":    {line: hash, multiline: []string{`"""`, `'''`}, docstrings: true},
		"rb rake cr pl pm r nim": {line: hash},
		"lua":                    {line: []string{"--"}, open: "--[[", close: "]]"},
		"hs elm":                 {line: []string{"--"}, open: "{-", close: "-}"},
		"fs ml":                  {line: slashes, open: "(*", close: "*)"},
		"clj cljs cljc el lisp":  {line: []string{";"}},
		"erl hrl":                {line: []string{"%"}},
		"vb":                     {line: []string{"'"}},

		"sh bash zsh ps1 tf graphql gql feature": {line: hash, auxiliary: true},
		"sql":                                    {line: []string{"--"}, open: "/*", close: "*/", auxiliary: true},
		"css":                                    {open: "/*", close: "*/", auxiliary: true},
		"scss sass less proto prisma":            {line: slashes, open: "/*", close: "*/", auxiliary: true},
		"html erb heex cshtml razor xaml twig hbs ejs njk": {open: "<!--", close: "-->", auxiliary: true},
	} {
		for extension := range strings.FieldsSeq(extensions) {
			byExtension["."+extension] = l
		}
	}
	return byExtension
}()

func languageOf(file string) *language { return languages[strings.ToLower(path.Ext(file))] }

// IsSource reports whether a path is named as a source file is. It says nothing of whether that is indexed.
func IsSource(file string) bool { return languageOf(file) != nil }

// IsAuxiliary reports whether a path is that of a style sheet, a template, a schema or a script.
func IsAuxiliary(file string) bool { return IsSource(file) && languageOf(file).auxiliary }

var (
	testFolders = []string{"test", "tests", "__tests__", "spec", "e2e", "cypress", "androidtest", "integration_test"}
	// The marks of a test in a file's name, before its extension. Case tells LoginTest from latest.
	testEndings = []string{"_test", "_tests", ".test", "-test", "_spec", ".spec", "-spec", ".cy", ".e2e", "Tests", "Test", "Spec"}
)

// IsTest reports whether a path is that of a test, by the conventions of common frameworks.
func IsTest(file string) bool {
	if Subject(file) != name.Stem(file) || path.Ext(file) == ".feature" {
		return true
	}
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(file)), "/") {
		if slices.Contains(testFolders, folder) || strings.HasSuffix(folder, "tests") && folder != "contests" {
			return true
		}
	}
	return false
}

// Subject returns a file's stem without the mark of a test: "login" for login_test.go and test_login.py.
func Subject(file string) string {
	stem := name.Stem(file)
	for _, ending := range testEndings {
		if subject, found := strings.CutSuffix(stem, ending); found && subject != "" {
			return subject
		}
	}
	return strings.TrimPrefix(stem, "test_")
}
