package setup

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/work/edit"
)

// Agents read instruction files by themselves. Most clients read AGENTS.md; those below read another
// file instead, at least where that exists.
const (
	agentsFile     = "AGENTS.md"
	claudeFile     = "CLAUDE.md"
	geminiFile     = "GEMINI.md"
	geminiSettings = ".gemini/settings.json"
)

// substitutes lists, for each client, the files that it reads in place of AGENTS.md.
var substitutes = [][]string{{claudeFile, ".claude/" + claudeFile}, {"AGENTS.override.md"}, {geminiFile}}

var (
	agentsImport = regexp.MustCompile(`(?:^|\s)@(\S*AGENTS\.md)\b`)
	codeBlock    = regexp.MustCompile("(?ms)^ *```.*?^ *```")
)

// instructionFiles are a project's, as one write finds them.
type instructionFiles struct {
	root string
	read Reader
}

// steps returns the steps that put a marked block where every client reads it. No CLAUDE.md is created,
// since Claude Code would then stop reading AGENTS.md.
func (f instructionFiles) steps(purpose, block string, put editor, forGemini bool) []step {
	steps := []step{{agentsFile, purpose, put}}
	for _, files := range substitutes {
		files = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
			_, err := f.read(file)
			return errors.Is(err, fs.ErrNotExist)
		})
		isReached := slices.ContainsFunc(files, f.leadsToAgents)
		for _, file := range files {
			text, _ := f.read(file) // a step reports the failure
			switch hasBlock := strings.Contains(text, block+":begin"); {
			case f.isLinked(file):
			case file == claudeFile && hasOnlyOwnBlocks(text):
				// It has nothing of its own, and only hides AGENTS.md.
				steps, isReached = append(steps, importStep(file)), true
			case hasBlock || !isReached:
				steps, isReached = append(steps, step{file, purpose, put}), true
			}
		}
	}
	if _, err := f.read(geminiFile); forGemini && errors.Is(err, fs.ErrNotExist) && !f.leadsToAgents(geminiFile) {
		steps = append(steps, importStep(geminiFile))
	}
	return steps
}

func hasOnlyOwnBlocks(text string) bool {
	rest := edit.WithoutBlock(edit.WithoutBlock(text, guideBlock), contextBlock)
	return rest != text && strings.TrimSpace(rest) == ""
}

func importStep(file string) step {
	return step{file, "imports " + agentsFile, func(string) (string, error) { return "@" + agentsFile + "\n", nil }}
}

// leadsToAgents reports whether the client that reads a file gets AGENTS.md too.
func (f instructionFiles) leadsToAgents(file string) bool {
	text, _ := f.read(file)
	settings, _ := f.read(geminiSettings)
	return f.isLinked(file) || importsAgents(file, text) || file == geminiFile && strings.Contains(settings, `"`+agentsFile+`"`)
}

// importsAgents reports whether a file imports the root's AGENTS.md. An import is relative, and is none inside code.
func importsAgents(file, text string) bool {
	imports := agentsImport.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1)
	return slices.ContainsFunc(imports, func(match []string) bool { return path.Join(path.Dir(file), match[1]) == agentsFile })
}

// isLinked reports whether a file and AGENTS.md are one, by a symbolic link in either direction.
func (f instructionFiles) isLinked(file string) bool {
	toAgents, _ := fs.ReadLink(os.DirFS(f.root), file)
	fromAgents, _ := fs.ReadLink(os.DirFS(f.root), agentsFile)
	return path.Base(toAgents) == agentsFile || path.Clean(fromAgents) == file
}

// putBlock returns an editor that makes content the whole of a marked block.
func putBlock(block, content string) editor {
	return func(text string) (string, error) {
		splice, err := edit.Block("it", text, block, content)
		if err != nil {
			return "", err
		}
		return text[:splice.Start] + splice.Text + text[splice.End:], nil
	}
}
