package work

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// Code is the files that a criterion's command could depend on, at one moment: all that git does not ignore,
// committed or not. It leaves out what docugraph writes, or recording a run would outdate it, and the
// documentation, whose changes are drift. A command that names such a document has it added; see Digest.
type Code struct {
	files   map[string]string // what identifies each file's content, by its path from the top of the repository
	sum     checksum          // of files
	graph   *graph.Graph
	digests parallel.Memo[string, string] // by a command with its outputs
}

// A checksum is the XOR of a hash of each file, so that one can be taken out again.
type checksum [sha256.Size]byte

func (s *checksum) toggle(file, content string) {
	hash := sha256.Sum256([]byte(file + "\x00" + content))
	subtle.XORBytes(s[:], s[:], hash[:])
}

// Code returns the code as it was when this model first asked for it.
func (m *Model) Code() (*Code, error) { return m.code() }

func (m *Model) readCode(ctx context.Context) (*Code, error) {
	files, err := m.codeFiles(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot tell which code is checked out: %w", err)
	}
	code := &Code{files: files, graph: m.Graph}
	for file, content := range files {
		code.sum.toggle(file, content)
	}
	return code, nil
}

func (m *Model) codeFiles(ctx context.Context) (map[string]string, error) {
	if m.Repository == nil {
		return m.hashFolder(ctx)
	}
	root := m.Repository.Prefix(m.Root)
	seesRoot := root == ""
	files, err := m.Repository.WorkingFiles(ctx, func(file string) bool {
		if inner, inside := strings.CutPrefix(file, root); inside {
			seesRoot = true
			return m.isCode(inner)
		}
		return !facts.IsMarkdown(file) && !isOwnFile(file) // another project's documents
	})
	if errors.Is(err, exec.ErrNotFound) || err == nil && !seesRoot {
		return m.hashFolder(ctx) // git is not installed, or the repository around the project ignores it
	}
	return files, err
}

// toolFolders are filled by tools, and would be in any .gitignore.
var toolFolders = []string{".git", "node_modules", ".venv", "__pycache__", ".pytest_cache"}

// hashFolder reads the code of a project that git does not know.
func (m *Model) hashFolder(ctx context.Context) (map[string]string, error) {
	files := map[string]string{}
	return files, fs.WalkDir(m.Files, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains(toolFolders, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !entry.Type().IsRegular() || !m.isCode(file) {
			return ctx.Err()
		}
		content, err := m.Files.Open(file)
		if err != nil {
			return err
		}
		defer func() { _ = content.Close() }()
		hash := sha256.New()
		_, err = io.Copy(hash, content)
		files[file] = string(hash.Sum(nil))
		return err
	})
}

// isCode takes a path from the root.
func (m *Model) isCode(file string) bool {
	if document := m.Graph.Document(file); document != nil {
		return (!document.IsMarkdown() || isResource(document)) && !recordsWork(document)
	}
	return !isOwnFile(file) && filepath.Join(m.Root, file) != m.LedgerAt.File()
}

// isOwnFile reports whether a path is docugraph's: its configuration, its folder or a write in progress.
func isOwnFile(file string) bool { return strings.Contains("/"+file, "/.docugraph") }

// documentationPath matches the files at the root, and those under a hidden folder or one such as docs or specs.
var documentationPath = regexp.MustCompile(`(?i)^[^/]*$|(^|/)(\.|doc|spec)[^/]*/`)

// isResource reports whether a Markdown document is likelier to be read by a program than to describe one, as a
// prompt, a template or a page of a site is.
func isResource(document *graph.Document) bool {
	return document.Root().Kind == graph.KindDocument && !documentationPath.MatchString(document.Path)
}

// recordsWork reports whether the work loop writes to a document.
func recordsWork(document *graph.Document) bool {
	return isBlocker(document.Root()) || slices.ContainsFunc(document.Nodes, func(n *graph.Node) bool { return n.Kind.IsWork() })
}

// Digest identifies a command and the code that it runs on: without the outputs of its run, and with the documents
// that it names, as in "grep -q install README.md".
func (c *Code) Digest(command string, outputs Scope) string {
	key := command + "\x00" + strings.Join(outputs, "\x00")
	return c.digests.Get(key, func() string { return c.digest(command, outputs) })
}

func (c *Code) digest(command string, outputs Scope) string {
	sum := c.sum
	sum.toggle("", command)
	if len(outputs) > 0 {
		for file, content := range c.files {
			if outputs.Holds(file) {
				sum.toggle(file, content)
			}
		}
	}
	for _, document := range namedDocuments(c.graph, command) {
		sum.toggle(document.Path, document.Text)
	}
	return fmt.Sprintf("%.8x", sum)
}

// namedDocuments returns the Markdown documents that a word of a command names, by path, folder or pattern.
func namedDocuments(g *graph.Graph, command string) []*graph.Document {
	named := map[*graph.Document]bool{}
	for word := range strings.FieldsFuncSeq(command, func(r rune) bool { return strings.ContainsRune(" \t\"'`=<>|&;()", r) }) {
		word = path.Clean(strings.ReplaceAll(word, `\`, "/"))
		documents := g.Documents()
		base, _ := doublestar.SplitPattern(word + "/*")
		if base == "." && !facts.IsMarkdown(word) {
			continue // "." and "*" stand for the code
		}
		// Documents are sorted by path, so those under a word's leading folders are in one run.
		if base == "." {
			base = ""
		}
		first, _ := slices.BinarySearchFunc(documents, base, func(d *graph.Document, base string) int {
			return strings.Compare(d.Path, base)
		})
		for _, document := range documents[first:] {
			if !strings.HasPrefix(document.Path, base) {
				break
			}
			if document.IsMarkdown() && doublestar.MatchUnvalidated(word+"{,/**}", document.Path) && !recordsWork(document) {
				named[document] = true
			}
		}
	}
	return slices.Collect(maps.Keys(named))
}

// Since compares the code with that of an earlier moment. Of a new folder, added has the folder alone.
func (c *Code) Since(before *Code) (added, changed []string) {
	folders := map[string]bool{".": true}
	for file, content := range before.files {
		if c.files[file] != content {
			changed = append(changed, file)
		}
		for folder := path.Dir(file); !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	for file := range c.files {
		if _, known := before.files[file]; !known {
			for !folders[path.Dir(file)] {
				file = path.Dir(file)
			}
			added = append(added, file)
		}
	}
	slices.Sort(added)
	slices.Sort(changed)
	return slices.Compact(added), changed
}
