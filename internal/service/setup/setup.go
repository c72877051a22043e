// Package setup connects agents to a project, keeps their instruction files up to date, and diagnoses the
// project. Planning only reads, so that a dry run of `docugraph init` and a real one share every decision.
package setup

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/service/guide"
)

// Action says what becomes of a file.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Keep   Action = "keep" // it already has what init would add
)

// A Change is the plan for one file.
type Change struct {
	Path    string `json:"path"`
	Action  Action `json:"action"`
	Purpose string `json:"purpose"`
	Diff    string `json:"diff"` // the lines that go and come, marked - and +
	Text    string `json:"-"`    // the whole file afterwards
}

// CreatesExample reports whether the change makes a story or task of the starter project.
func (c Change) CreatesExample() bool { return c.Action == Create && c.Purpose == examplePurpose }

// Reader returns the text of a file by its path from the root. A missing one is fs.ErrNotExist.
type Reader func(path string) (string, error)

// An editor returns a file's text with init's part in it. A missing file is the empty text.
type editor func(text string) (string, error)

type step struct {
	path, purpose string
	edit          editor
}

// StarterTask is the task of the starter project. Later tasks take its prefix, so that is a neutral one.
const StarterTask = "TASK-01"

const (
	guideBlock = vocab.GuideBlock

	examplePurpose = "an example to replace"
)

// The files end in .txt so that they are not documents of the repository that holds them.
//
//go:embed starter
var starter embed.FS

// Plan returns the changes that connect the clients, guide their agents and, if asked, start a
// project. One file that cannot be edited safely fails the whole plan.
func Plan(root string, read Reader, clients []Client, withStarter bool) ([]Change, error) {
	var steps []step
	if withStarter {
		steps = starterSteps()
	}
	for _, client := range clients {
		steps = append(steps, step{client.File, "the MCP server for " + client.Title, client.connect})
	}
	steps = append(steps, skillSteps(root, read, clients)...)
	forGemini := slices.ContainsFunc(clients, func(c Client) bool { return c.File == geminiSettings })
	return planSteps(read, append(steps, guideSteps(instructionFiles{root, read}, forGemini)...))
}

func guideSteps(files instructionFiles, forGemini bool) []step {
	return files.steps("when to call which tool", guideBlock, putBlock(guideBlock, guide.Markdown()), forGemini)
}

func planSteps(read Reader, steps []step) ([]Change, error) {
	changes := make([]Change, len(steps))
	for i, s := range steps {
		change := Change{Path: s.path, Action: Update, Purpose: s.purpose}
		before, err := read(s.path)
		if errors.Is(err, fs.ErrNotExist) {
			change.Action = Create
		} else if err != nil {
			return nil, fmt.Errorf("cannot edit %s: %w", s.path, err)
		}
		if change.Text, err = s.edit(before); err != nil {
			return nil, fmt.Errorf("cannot edit %s: %w", s.path, err)
		}
		change.Diff = diff(before, change.Text)
		if change.Text == before {
			change.Action = Keep
		}
		changes[i] = change
	}
	return changes, nil
}

func diff(before, after string) string {
	var lines strings.Builder
	mark := func(sign, text string) {
		for line := range strings.Lines(text) {
			lines.WriteString(strings.TrimRight(sign+line, " \n") + "\n")
		}
	}
	for _, splice := range store.Difference(before, after) {
		mark("- ", before[splice.Start:splice.End])
		mark("+ ", splice.Text)
	}
	return lines.String()
}

// Guided reports whether init has written its guide before.
func Guided(read Reader) bool {
	text, _ := read(agentsFile)
	return strings.Contains(text, guideBlock)
}

func starterSteps() []step {
	unlessPresent := func(content string) editor {
		return func(text string) (string, error) {
			if text != "" {
				return text, nil
			}
			return content, nil
		}
	}
	const settings = "# This file marks the root of the project. Every setting is optional.\n"
	steps := []step{{config.FileName, "marks the project's root", unlessPresent(settings)}}
	files, _ := fs.Glob(starter, "starter/*/*/*.txt") // neither the pattern nor an embedded file can fail
	for _, file := range files {
		content, _ := starter.ReadFile(file)
		target := strings.TrimSuffix(strings.TrimPrefix(file, "starter/"), ".txt")
		steps = append(steps, step{target, examplePurpose, unlessPresent(string(content))})
	}
	return steps
}

// customaryFiles are those that a repository has before it has any specification.
var customaryFiles = []string{
	"readme", "license", "licence", "changelog", "contributing", "code_of_conduct", "security", "agents", "claude", "gemini",
}

// IsCustomary reports whether a document is one that even a new repository has.
func IsCustomary(file string) bool {
	stem := strings.ToLower(strings.TrimSuffix(file, path.Ext(file)))
	return strings.HasPrefix(file, ".github/") || slices.Contains(customaryFiles, stem)
}
