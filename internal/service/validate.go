package service

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// ValidateRequest asks for the faults of the project.
type ValidateRequest struct {
	Path  string `json:"path" help:"Report on this file or folder alone."`
	Limit int    `json:"limit" default:"all" help:"The most findings to list; the gravest are chosen."`

	// The fields below have no JSON name, so no remote caller can set them.
	Paths        []string // more files and folders to report on
	GravestFirst bool     // else findings are in the order of the files
	Strict       bool     `flag:"strict" help:"Fail on warnings too."`
	Show         string   `flag:"show severity" enum:"error,warning,info" default:"warning; info in json and sarif" help:"The least severity to list."`
	Baseline     string   `flag:"baseline file" default:"baseline in the configuration" help:"Report only what this file does not hold."`
	NoBaseline   bool     `flag:"no-baseline" help:"Ignore the configured baseline."`
}

type (
	// A Finding is a diagnostic with the line that it is about.
	Finding = check.Finding
	// A Report is the outcome of validating.
	Report = check.Report
)

// Validate checks the whole graph, and reports on the part asked for.
func (s *Service) Validate(ctx context.Context, request ValidateRequest) (*Report, error) {
	least := cmp.Or(graph.Severity(strings.ToLower(request.Show)), graph.SeverityInfo)
	switch {
	case !slices.Contains(check.Severities, least):
		return nil, fail(Invalid, "unknown severity %q; use error, warning or info", request.Show)
	case request.Baseline != "" && request.NoBaseline:
		return nil, fail(Invalid, "give --baseline or --no-baseline, not both")
	case request.Limit < 0:
		return nil, fail(Invalid, "the limit must be at least 1, not %d", request.Limit)
	}
	v, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	within, err := s.scopeOf(v, append(slices.Clone(request.Paths), request.Path))
	if err != nil {
		return nil, err
	}
	baseline, err := s.baseline(v, request)
	if err != nil {
		return nil, err
	}
	findings, suppressed, err := s.runRules(v, within)
	if err != nil {
		return nil, err
	}
	fresh, outdated := findings, 0
	if baseline != nil {
		fresh, outdated = baseline.Filter(findings, within.holds)
	}
	report := check.NewReport(fresh, check.ReportOptions{
		Strict: request.Strict, Least: least, Limit: request.Limit, GravestFirst: request.GravestFirst,
	})
	report.Documents = within.countDocuments(v.graph)
	report.Suppressed = suppressed
	report.Baselined = len(findings) - len(fresh)
	report.Outdated = outdated
	report.Folder = s.folderInRepository()
	return report, nil
}

// scopeOf refuses a path about which there could be no finding, which would otherwise pass.
func (s *Service) scopeOf(v *view, paths []string) (scope, error) {
	var all scope
	for _, written := range paths {
		if written == "" {
			continue
		}
		part := scope{s.fromRoot(written)}
		isSettings := part[0] == config.FileName && v.snapshot.Configuration != ""
		hasFault := func(d graph.Diagnostic) bool { return part.holds(d.Path) } // as a file that cannot be read has
		if !isSettings && part.countDocuments(v.graph) == 0 && !slices.ContainsFunc(v.graph.Diagnostics(), hasFault) {
			return nil, fail(NotFound, "no documents found at %s; give a path from the root, %s", written, s.Root())
		}
		all = append(all, part...)
	}
	return all, nil
}

func (s *Service) checkOf(v *view) *check.Project {
	return &check.Project{
		Graph: v.graph, Work: s.workOf(v), Words: v.config.Vocabulary(), Always: v.config.Always,
		Settings:   facts.NewFile(config.FileName, source.Decode([]byte(v.snapshot.Configuration)), "yaml").Document,
		Severities: map[string]graph.Severity{},
	}
}

// runRules returns the findings within a scope, and how many more their comments suppress.
func (s *Service) runRules(v *view, within scope) (findings []Finding, suppressed int, err error) {
	project := s.checkOf(v)
	for _, code := range slices.Sorted(maps.Keys(v.config.Rules)) {
		if !check.IsRule(code) {
			message := fmt.Sprintf("unknown rule %q; %s", code, check.SuggestRule(code))
			return nil, 0, &Error{Kind: NoProject, Err: &config.Error{Line: v.config.RuleLines[code], Message: message}}
		}
		project.Severities[code] = graph.Severity(v.config.Rules[code])
	}
	findings, suppressed = check.Run(project, within.holds)
	return findings, suppressed, nil
}
