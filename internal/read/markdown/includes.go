package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
)

// An Include is a directive by which a site generator puts another file's text into this one.
type Include struct {
	Path graph.Span
	Part string // after a colon: the name of a marked part, or lines as "3:10"
	// IsSnippet marks a path from a folder that the site configures, rather than from this file's.
	IsSnippet bool
}

// An includeSyntax is one way to write an Include.
type includeSyntax struct {
	sign      string // which a text must hold for the slow pattern to be tried
	pattern   func() *regexp.Regexp
	isSnippet bool // unless the path starts with a dot
}

func newIncludeSyntax(sign, pattern string, isSnippet bool) includeSyntax {
	return includeSyntax{sign, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) }), isSnippet}
}

// The group of each pattern holds the paths, one a line.
var includeSyntaxes = []includeSyntax{
	newIncludeSyntax("#include", `\\?\{\{\s*#include\s+([^\s{}]+)\s*\}\}`, false),
	newIncludeSyntax("8<-", `(?m)^[ \t]*-+8<-+[ \t]+["']([^"'\n]+)["']$`, true),
	newIncludeSyntax("8<-", `(?m)^[ \t]*-+8<-+\n((?:[^\n]+\n)+?)[ \t]*-+8<-+$`, true),
	newIncludeSyntax("{%", `\{%-?\s*include(?:-markdown)?\s+["']([^"'\n]+)["'][^%]*%\}`, true),
	newIncludeSyntax("{!", `\{! *([^\s!{}]+) *!\}`, true),
	newIncludeSyntax(`from "`, `(?m)^import [^\n'"]+ from "([^"'\n]+\.mdx?)["'];?$`, false),
	newIncludeSyntax(`from '`, `(?m)^import [^\n'"]+ from '([^"'\n]+\.mdx?)["'];?$`, false),
}

// readIncludes records the includes outside code, and hides their directives.
func (f *File) readIncludes(text string) {
	for _, syntax := range includeSyntaxes {
		if !strings.Contains(text, syntax.sign) {
			continue
		}
		var directives []graph.Span
		for i := range f.Blocks {
			block := &f.Blocks[i]
			content := text[block.Text.Start:block.Text.End]
			if block.Kind == Code || !strings.Contains(content, syntax.sign) || strings.HasPrefix(content, "<!--") {
				continue
			}
			for _, at := range syntax.pattern().FindAllStringSubmatchIndex(content, -1) {
				whole := graph.Span{Start: block.Text.Start + at[0], End: block.Text.Start + at[1]}
				if text[whole.Start] != '\\' && !block.isInInline(whole) {
					directives = append(directives, whole)
					f.addIncludes(content[at[2]:at[3]], block.Text.Start+at[2], syntax)
				}
			}
		}
		f.hide(directives)
	}
	slices.SortFunc(f.Includes, func(a, b Include) int { return a.Path.Start - b.Path.Start })
}

// addIncludes adds the paths in some lines, which start at an offset.
func (f *File) addIncludes(lines string, offset int, syntax includeSyntax) {
	for line := range strings.Lines(lines) {
		file, part, _ := strings.Cut(strings.TrimSpace(line), ":")
		start := offset + strings.Index(line, file)
		offset += len(line)
		if file == "" || file[0] == ';' || strings.HasPrefix(part, "//") {
			continue // switched off, or a URL
		}
		f.Includes = append(f.Includes, Include{
			Path: graph.Span{Start: start, End: start + len(file)}, Part: part,
			IsSnippet: syntax.isSnippet && !strings.HasPrefix(file, "./") && !strings.HasPrefix(file, "../"),
		})
	}
}
