package query

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/index/coderank"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/work"
)

// Prepare reads the project and builds its indexes, so that a server's first request does not wait for that.
// It leaves alone a folder that shows no sign of being a project, since clients start their servers anywhere.
func (q Queries) Prepare(ctx context.Context) error {
	if _, err := os.Stat(filepath.Join(q.session.Root, config.FileName)); err != nil && git.Find(q.session.Root) == nil {
		return nil
	}
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return err
	}
	parallel.Do(func() { _, _, err = readCode(ctx, m) }, func() { openIndex(m) })
	return err
}

// readCode returns the source files beside the documents, and their history.
func readCode(ctx context.Context, m *work.Model) (codelink.Project, *code.History, error) {
	files, history, err := m.SourcesWithHistory(ctx)
	return codelink.Project{Graph: m.Graph, Files: files}, history, err
}

// isFinishedIn returns the test for work that is done or cancelled.
func isFinishedIn(m *work.Model) func(*graph.Node) bool {
	return func(item *graph.Node) bool { return item.Kind.IsWork() && work.Finished(m.Status(item)) }
}

// foundCode is the source files of a bundle. The ranking is nil in a project that has none.
type foundCode struct {
	bundle.Code
	ranking *coderank.Ranking
}

// findCode returns the source files for the options of a bundle, with the rules for them. Given are those that it starts from.
func findCode(ctx context.Context, m *work.Model, given []*code.File, options bundle.Options) (found foundCode, err error) {
	project, history, err := readCode(ctx, m)
	if err != nil || len(project.Files.Files) == 0 {
		return found, err
	}
	openIndex(m)
	isFinished := isFinishedIn(m)
	found.ranking = coderank.Rank(coderank.Request{
		Project: project, History: history, Targets: options.Also, Query: options.Query, Given: given,
		IsDone: !slices.ContainsFunc(options.Also, func(target *graph.Node) bool { return !isFinished(target) }),
	})
	found.Files = lists.Map(found.ranking.Best(), func(f coderank.File) bundle.CodeFile { return bundle.CodeFile(f) })

	// Rules for a file far down the list would mostly be read in vain.
	const surest = 3
	missing := found.ranking.Missing()
	ruled := lists.Map(lists.First(found.Files, max(surest, len(given))), func(f bundle.CodeFile) string { return f.Path })
	for _, rule := range project.Rules(append(ruled, missing...)) {
		reason := "covers " + display.CodeSpan(rule.Covers[0])
		found.Rules = append(found.Rules, bundle.PathRule{Document: rule.Document, Body: rule.Body, Reason: reason})
	}
	notices := append(builtNotices(m, project, history, options.Also), missingNotice(missing, found.Files)...)
	found.Notices = fitNotices(notices, options.MaxTokens)
	return found, fault.Cancelled(ctx)
}

// missingNotice marks the files that do not exist yet, where the code has no place left for them.
func missingNotice(missing []string, listed []bundle.CodeFile) []string {
	missing = lists.Filter(missing, func(path string) bool {
		return !slices.ContainsFunc(listed, func(f bundle.CodeFile) bool { return f.Path == path })
	})
	if len(missing) == 0 {
		return nil
	}
	text := "What the task names and does not exist yet: " +
		strings.Join(lists.Map(lists.First(missing, coderank.MaxFiles), display.CodeSpan), ", ")
	if more := len(missing) - coderank.MaxFiles; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return []string{text + "."}
}

// builtNotices warns of the first few targets that are unfinished, and that seem to be built all the same.
func builtNotices(m *work.Model, project codelink.Project, history *code.History, targets []*graph.Node) (notices []string) {
	for _, target := range lists.First(targets, maxNotesShown) {
		if !target.Kind.IsWork() || work.EndsWork(m.Status(target)) {
			continue
		}
		if signs := project.SignsOfWork(target, history); len(signs) > 0 {
			notices = append(notices, fmt.Sprintf("%s may be built already, in part or whole: %s. Look at the code before you start.",
				m.Graph.Address(target), strings.Join(signs, "; ")))
		}
	}
	return notices
}

// describeSources returns the words of the source files that a bundle starts from, and what binds them.
func describeSources(ctx context.Context, m *work.Model, files []*code.File) (sources bundle.Sources, err error) {
	const mostSymbols = 40
	if len(files) == 0 {
		return sources, nil
	}
	project, history, err := readCode(ctx, m)
	if err != nil {
		return sources, err
	}
	openIndex(m)
	bindings := project.Bindings(codelink.BindingRequest{Files: files, History: history, IsFinished: isFinishedIn(m)})
	for _, f := range files {
		sources.Paths = append(sources.Paths, f.Path)
		sources.Words += strings.Repeat(" "+path.Base(path.Dir(f.Path))+" "+code.Subject(f.Path), 3)
		for _, symbol := range lists.First(f.Symbols(), mostSymbols) {
			sources.Words += " " + symbol.Name
		}
	}
	sources.Bindings = lists.Map(bindings, func(b codelink.Binding) bundle.Binding {
		return bundle.Binding{Node: b.Node, Reason: b.Reason, Strength: b.Strength}
	})
	return sources, nil
}

// maxSources bounds the source files that one request starts from.
const maxSources = 50

// sourceLine matches the line after a path, as the code of a bundle and compilers print it.
var sourceLine = regexp.MustCompile(`(:\d+(-\d+)?){1,2}$|#L\d+(-L?\d+)?$`)

// explainSource replaces the error of an unknown target that is named as a source file is.
func explainSource(target string, err error) error {
	if !code.IsSource(sourceLine.ReplaceAllString(target, "")) {
		return err
	}
	return fault.Errorf(fault.NotFound, "%s is no document; open a source file yourself. For the specs that bind it, "+
		"call find_context with paths (docugraph bundle %s)", target, display.ShellWord(target))
}

// splitSources parts targets into source files and the rest. A name that a document has is the document's.
func splitSources(ctx context.Context, m *work.Model, targets []string) (files []*code.File, others []string, err error) {
	for _, target := range targets {
		written := m.FromRoot(sourceLine.ReplaceAllString(target, ""))
		mayBeFolder := path.Ext(written) == "" && !strings.ContainsAny(written, " #:") && !name.HasDigit(path.Base(written))
		if m.Graph.Document(written) != nil || !code.IsSource(written) && !mayBeFolder {
			others = append(others, target)
		} else if nodes, err := m.Graph.ResolveAll(target); err == nil && !areBesideCode(nodes) {
			others = append(others, target)
		} else if found, err := findSources(ctx, m, written, false); err == nil {
			files = append(files, found...)
		} else if mayBeFolder {
			others = append(others, target) // to fail as any unknown target does
		} else {
			return nil, nil, err
		}
	}
	return files, others, nil
}

// areBesideCode reports whether a folder's documents are such as a folder of code has, and no more: an AGENTS.md or a README.
func areBesideCode(nodes []*graph.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *graph.Node) bool {
		isBesideCode := slices.Contains(layout.GuideNames, path.Base(n.Document.Path)) || path.Base(n.Document.Path) == "README.md"
		return n.Parent != nil || !isBesideCode
	})
}

// findSources returns the source file at a path from the root or with that ending, or those in a folder. A file that
// does not exist yet is accepted where a document names it, or where the caller may mean a new one.
func findSources(ctx context.Context, m *work.Model, written string, mayBeNew bool) ([]*code.File, error) {
	index, err := m.SourceFiles(ctx)
	if err != nil {
		return nil, err
	}
	if len(index.Files) == 0 {
		return nil, fault.Errorf(fault.NotFound, "there is no %s: the project has no source files under %s", written, m.Root)
	}
	if inFolder := index.Under(written); len(inFolder) > 0 {
		return lists.MoveToEnd(slices.Clone(inFolder), func(f *code.File) bool { return f.IsTest }), nil
	}
	if !code.IsSource(written) {
		return nil, fault.Errorf(fault.NotFound, "%s is neither a source file nor a folder of them", written)
	}
	found := index.Resolve(written, ".")
	if len(found) > 1 {
		paths := lists.Map(lists.First(found, maxSources), func(f *code.File) string { return f.Path })
		return nil, fault.Wrap(fault.Ambiguous, &graph.AmbiguousError{Target: written, Candidates: paths})
	}
	if len(found) == 1 {
		return found, nil
	}
	if len(index.Missing([]string{written})) == 0 {
		return nil, fault.Errorf(fault.NotFound, "%s is not a source file of the project: those that are ignored, excluded, "+
			"vendored, generated, minified, over 1 MiB or outside the root are not read. "+
			"Name the file that it is made from, or give a query", written)
	}
	isNamed := slices.ContainsFunc(m.Graph.Documents(), func(d *graph.Document) bool { return strings.Contains(d.Text, written) })
	if strings.Contains(written, "/") && (mayBeNew || isNamed) {
		return []*code.File{{Path: written, IsTest: code.IsTest(written)}}, nil
	}
	advice := "give its path from the project's root"
	if near := name.Suggest(written, lists.Map(index.Files, func(f *code.File) string { return f.Path })); near != "" {
		advice = "did you mean " + near + "?"
	}
	return nil, fault.Errorf(fault.NotFound, "there is no source file %s; %s", written, advice)
}

// resolveSources returns the source files and the other targets of a request. An agent gives all the paths that it will
// change, so one that is no source file, such as package.json, is passed over with a notice where others are left.
func resolveSources(ctx context.Context, m *work.Model, targets, paths []string) (files []*code.File,
	others, notices []string, err error) {
	if files, others, err = splitSources(ctx, m, targets); err != nil {
		return nil, nil, nil, err
	}
	var refusal error
	for _, written := range paths {
		written = m.FromRoot(sourceLine.ReplaceAllString(written, ""))
		if m.Graph.Document(written) != nil {
			others = append(others, written)
			continue
		}
		found, err := findSources(ctx, m, written, true)
		if fault.KindOf(err) == fault.NotFound {
			refusal, notices = cmp.Or(refusal, err), append(notices, "Left out: "+err.Error())
		} else if err != nil {
			return nil, nil, nil, err
		}
		files = append(files, found...)
	}
	if len(files)+len(others) == 0 && refusal != nil {
		return nil, nil, nil, refusal
	}
	if files = lists.UniqueBy(files, func(f *code.File) string { return f.Path }); len(files) > maxSources {
		notices = append(notices,
			fmt.Sprintf("Of %d source files, only the first %d were looked at; name fewer for the rest.", len(files), maxSources))
	}
	return lists.First(files, maxSources), others, notices, nil
}
