package maintain

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

// ValidateRequest asks for the faults of the project.
type ValidateRequest struct {
	Path  string `json:"path" help:"Report on this file or folder alone."`
	Limit int    `json:"limit" default:"all" help:"The most findings to list; the most severe are chosen."`

	// The fields below have no JSON name, so no remote caller can set them.
	Paths      []string // more files and folders to report on
	BySeverity bool     // else findings are in the order of the files
	Strict     bool     `flag:"strict" help:"Fail on warnings too."`
	Show       string   `flag:"show severity" enum:"error,warning,info" default:"warning; info in json and sarif" help:"The least severity to list."`
	Baseline   string   `flag:"baseline file" default:"baseline in the configuration" help:"Report only what is not in this file."`
	NoBaseline bool     `flag:"no-baseline" help:"Ignore the configured baseline."`
}

type (
	// A Finding is a diagnostic with the line that it is about.
	Finding = check.Finding
	// A Report is the outcome of validating.
	Report = check.Report
)

// Validate checks the whole graph, and reports on the part asked for.
func (x Maintenance) Validate(ctx context.Context, request ValidateRequest) (*Report, error) {
	least := cmp.Or(graph.Severity(strings.ToLower(request.Show)), graph.SeverityInfo)
	switch {
	case !slices.Contains(check.Severities, least):
		return nil, fault.Errorf(fault.Invalid, "unknown severity %q; use error, warning or info", request.Show)
	case request.Baseline != "" && request.NoBaseline:
		return nil, fault.Errorf(fault.Invalid, "give --baseline or --no-baseline, not both")
	case request.Limit < 0:
		return nil, fault.Errorf(fault.Invalid, "the limit must be at least 1, not %d", request.Limit)
	}
	m, err := x.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	within, err := scopeOf(ctx, m, append(slices.Clone(request.Paths), request.Path))
	if err != nil {
		return nil, err
	}
	baseline, err := readBaseline(m, request)
	if err != nil {
		return nil, err
	}
	findings, suppressed, err := runRules(ctx, m, within)
	if err != nil {
		return nil, err
	}
	fresh, outdated := findings, 0
	if baseline != nil {
		fresh, outdated = baseline.Filter(findings, within.Holds)
	}
	report := check.NewReport(fresh, check.ReportOptions{
		Strict: request.Strict, Least: least, Limit: request.Limit, BySeverity: request.BySeverity,
	})
	report.Documents = within.CountDocuments(m.Graph)
	report.Suppressed = suppressed
	report.Baselined = len(findings) - len(fresh)
	report.Outdated = outdated
	report.Folder = m.FolderInRepository()
	return report, nil
}

// Findings returns what Validate lists for some files. One that is no document has none.
func (x Maintenance) Findings(ctx context.Context, files []string) ([]Finding, error) {
	m, err := x.session.Read(ctx)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	baseline, err := readBaseline(m, ValidateRequest{})
	if err != nil {
		return nil, err
	}
	findings, _, err := runRules(ctx, m, files)
	if baseline != nil {
		findings, _ = baseline.Filter(findings, work.Scope(files).Holds)
	}
	return findings, err
}

// scopeOf refuses a path about which there could be no finding, which would otherwise pass.
func scopeOf(ctx context.Context, m *work.Model, paths []string) (work.Scope, error) {
	var all work.Scope
	for _, written := range paths {
		if written == "" {
			continue
		}
		part := work.Scope{m.FromRoot(written)}
		isSettings := part[0] == config.FileName && m.ConfigText != ""
		hasFault := func(d graph.Diagnostic) bool { return part.Holds(d.Path) } // as a file that cannot be read has
		if !isSettings && part.CountDocuments(m.Graph) == 0 && !slices.ContainsFunc(m.Graph.Diagnostics(), hasFault) &&
			!hasSource(ctx, m, part[0]) {
			return nil, fault.Errorf(fault.NotFound, "no documents found at %s; give a path from the root, %s", written, m.Root)
		}
		all = append(all, part...)
	}
	return all, nil
}

func hasSource(ctx context.Context, m *work.Model, path string) bool {
	index, err := m.SourceFiles(ctx)
	return err == nil && (index.File(path) != nil || len(index.Under(path)) > 0)
}

func checkProject(m *work.Model) *check.Project {
	return &check.Project{
		Graph: m.Graph, Work: m, Words: m.Config.Vocabulary(), Always: m.Config.Always,
		Settings:   facts.NewFile(config.FileName, source.Decode([]byte(m.ConfigText)), "yaml").Document,
		Severities: map[string]graph.Severity{}, Unsaved: m.Unsaved,
	}
}

// runRules returns the findings within a scope, and how many more their comments suppress.
func runRules(ctx context.Context, m *work.Model, within work.Scope) (findings []Finding, suppressed int, err error) {
	project := checkProject(m)
	for _, code := range slices.Sorted(maps.Keys(m.Config.Rules)) {
		if !check.IsRule(code) {
			message := fmt.Sprintf("unknown rule %q; %s", code, check.SuggestRule(code))
			return nil, 0, fault.Wrap(fault.NoProject, &config.Error{Line: m.Config.RuleLines[code], Message: message})
		}
		project.Severities[code] = graph.Severity(m.Config.Rules[code])
	}
	project.HasSources = m.HasSources
	project.Code = sync.OnceValue(func() (index *code.Index) {
		index, err = m.SourceTree(ctx)
		return cmp.Or(index, code.Empty())
	})
	if m.Repository != nil {
		project.History = sync.OnceValue(func() *code.History { return m.Commits(ctx) })
	}
	findings, suppressed = check.Run(ctx, project, within.Holds)
	return findings, suppressed, cmp.Or(fault.Cancelled(ctx), err)
}
