package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/docugraph/docugraph/internal/testproject"
)

var (
	fencePattern = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	wordPattern  = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"|;&<>()])+|[|;&<>()\n]`)
	quotePattern = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

// shellCommands splits a script into its simple commands, as words. It knows quotes, comments,
// pipes and redirections, which is all that the manual uses.
func shellCommands(script string) [][]string {
	script = regexp.MustCompile(`(?m)(^|\s)# .*$|\\\n|\s2>\S+`).ReplaceAllString(script, " ")
	var all [][]string
	var words []string
	for _, word := range wordPattern.FindAllString(script+"\n", -1) {
		if len(word) > 1 || !strings.Contains("|;&<>()\n", word) {
			words = append(words, quotePattern.ReplaceAllString(word, "$1$2"))
		} else if len(words) > 0 {
			all, words = append(all, words), nil
		}
	}
	return all
}

// ownArguments returns the arguments of a command, if it runs docugraph.
func ownArguments(words []string) ([]string, bool) {
	for len(words) > 1 && strings.Contains(words[0], "=") {
		words = words[1:]
	}
	for _, program := range [][]string{{"docugraph"}, {"go", "run", "./cmd/docugraph"}} {
		if len(words) >= len(program) && slices.Equal(words[:len(program)], program) {
			return words[len(program):], true
		}
	}
	return nil, false
}

func invocations(script string) [][]string {
	var all [][]string
	for _, words := range shellCommands(script) {
		if arguments, own := ownArguments(words); own {
			all = append(all, arguments)
		}
	}
	return all
}

// checkUsage reports an unknown command or flag, or a wrong number of arguments, and runs nothing.
func checkUsage(arguments []string) error {
	command, rest, err := newRoot().Find(arguments)
	if err != nil {
		return err
	}
	switch err := command.ParseFlags(rest); {
	case errors.Is(err, pflag.ErrHelp):
		return nil
	case err != nil:
		return err
	case command.HasSubCommands() && command.Flags().NArg() > 0:
		return unknownCommand(command, command.Flags().Arg(0))
	}
	return command.ValidateArgs(command.Flags().Args())
}

// fences returns the language and content of each code block of a page.
func fences(t *testing.T, page string) [][]string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testproject.Module(), page))
	if err != nil {
		t.Fatal(err)
	}
	blocks := fencePattern.FindAllStringSubmatch(string(text), -1)
	for i := range blocks {
		blocks[i] = blocks[i][1:]
	}
	return blocks
}

func pages(patterns ...string) []string {
	var all []string
	for _, pattern := range patterns {
		found, _ := fs.Glob(os.DirFS(testproject.Module()), pattern)
		all = append(all, found...)
	}
	return all
}

func TestTheManualShowsOnlyCommandsAndFlagsThatExist(t *testing.T) {
	for _, page := range pages("README.md", "docs/*.md") {
		for _, block := range fences(t, page) {
			if block[0] != "sh" {
				continue
			}
			for _, arguments := range invocations(block[1]) {
				if err := checkUsage(arguments); err != nil {
					t.Errorf("%s: %q: %v", page, arguments, err)
				}
			}
		}
	}
}

// Each page is followed from top to bottom in a folder that has the fixtures, as a fresh clone does.
// A text block shows lines that the commands just above it print; "…" stands for what it leaves out.
func TestTheCommandsOfTheFirstPagesRun(t *testing.T) {
	for _, page := range append([]string{"README.md", "docs/getting-started.md"}, pages("docs/layouts/[a-z]*.md")...) {
		t.Run(page, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.CopyFS(filepath.Join("docugraph", "fixtures"), os.DirFS(filepath.Join(testproject.Module(), "fixtures"))); err != nil {
				t.Fatal(err)
			}
			t.Chdir("docugraph")
			printed, everPrinted := "", false
			for _, block := range fences(t, page) {
				switch {
				case block[0] == "sh":
					printed = follow(t, block[1])
					everPrinted = everPrinted || printed != ""
				case block[0] == "text" && printed != "":
					expectShown(t, block[1], printed)
				}
			}
			if !everPrinted {
				t.Error("the page shows no command that prints anything")
			}
		})
	}
}

// follow carries out the commands of a script that run docugraph or move about, and returns what they print.
func follow(t *testing.T, script string) string {
	var printed strings.Builder
	for _, words := range shellCommands(script) {
		arguments, own := ownArguments(words)
		var err error
		switch {
		case words[0] == "cd" && words[1] != "docugraph":
			t.Chdir(words[1])
		case words[0] == "mkdir":
			err = os.MkdirAll(words[len(words)-1], 0o755)
		case words[0] == "cp":
			err = os.CopyFS(words[len(words)-1], os.DirFS(words[len(words)-2]))
		case !own || slices.Contains(arguments, "mcp") || slices.Contains(arguments, "serve"): // these wait for a client
		case run(arguments, strings.NewReader(""), &printed, &printed) != 0:
			t.Fatalf("%q fails:\n%s", words, &printed)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return printed.String()
}

// expectShown ignores spacing, since a page shows a table as a terminal does.
func expectShown(t *testing.T, shown, printed string) {
	printed = strings.Join(strings.Fields(printed), " ")
	for part := range strings.FieldsFuncSeq(shown, func(r rune) bool { return r == '\n' || r == '…' }) {
		if part = strings.Join(strings.Fields(part), " "); !strings.Contains(printed, part) {
			t.Errorf("the page shows %q, which the commands do not print", part)
		}
	}
}
