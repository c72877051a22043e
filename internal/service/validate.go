package service

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/config"
	"github.com/docugraph/docugraph/internal/store"
)

// ValidateRequest asks for the faults of the project.
type ValidateRequest struct {
	Path   string   // a file or folder to report on; empty for all
	Paths  []string // more of them
	Strict bool     // warnings fail too
	Show   string   // the least severity to list; empty for all
	Limit  int      // the most findings to list, the gravest first; zero for all
	// Baseline is a file on the operator's machine that takes the configured one's place. No surface
	// takes it from a remote caller.
	Baseline   string `json:"-"`
	NoBaseline bool
}

type (
	// A Finding is a diagnostic with the line that it is about.
	Finding = check.Finding
	// A Report is the outcome of validating.
	Report = check.Report
)

// Validate checks the whole graph, and reports on the part asked for.
func (s *Service) Validate(request ValidateRequest) (*Report, error) {
	least := graph.Severity(cmp.Or(strings.ToLower(request.Show), "info"))
	switch {
	case least != graph.SeverityError && least != graph.SeverityWarning && least != graph.SeverityInfo:
		return nil, fail(Invalid, "unknown severity %q; use error, warning or info", request.Show)
	case request.Limit < 0:
		return nil, fail(Invalid, "the limit must be at least 1, not %d", request.Limit)
	}
	v, err := s.view()
	if err != nil {
		return nil, err
	}
	checked, err := s.check(v, append(slices.Clone(request.Paths), request.Path))
	if err != nil {
		return nil, err
	}
	baseline, err := s.baseline(v, request)
	if err != nil {
		return nil, err
	}
	fresh, outdated := checked.findings, 0
	if baseline != nil {
		fresh, outdated = baseline.Filter(fresh, checked.scope.holds)
	}
	report := check.NewReport(fresh, request.Strict, least, request.Limit)
	report.Documents, report.Suppressed, report.Folder = checked.documents, checked.suppressed, s.folderInRepository()
	report.Baselined, report.Outdated = len(checked.findings)-len(fresh), outdated
	return report, nil
}

// A scope is some files and folders, as paths from the root. An empty one holds everything.
type scope []string

func (s scope) holds(file string) bool {
	return len(s) == 0 || slices.ContainsFunc(s, func(part string) bool {
		return part == "." || file == part || strings.HasPrefix(file, part+"/")
	})
}

// fromRoot returns a path, given from the root or as an absolute one, in the form that documents have.
func (s *Service) fromRoot(written string) string {
	if filepath.IsAbs(written) {
		resolved := written
		if folder, err := filepath.EvalSymlinks(filepath.Dir(written)); err == nil {
			resolved = filepath.Join(folder, filepath.Base(written))
		}
		if inside, err := filepath.Rel(s.Root(), resolved); err == nil && filepath.IsLocal(inside) {
			written = inside
		}
	}
	return path.Clean(strings.TrimLeft(strings.ReplaceAll(written, `\`, "/"), "/"))
}

// checked is the outcome of running the rules, within a scope.
type checked struct {
	scope                 scope
	findings              []Finding
	documents, suppressed int
}

func (s *Service) checkOf(v *view) *check.Project {
	return &check.Project{Graph: v.graph, Work: s.workOf(v), Words: v.config.Vocabulary(), Severities: map[string]graph.Severity{}}
}

func (s *Service) check(v *view, paths []string) (*checked, error) {
	result := &checked{}
	for _, written := range paths {
		if written == "" {
			continue
		}
		part := scope{s.fromRoot(written)}
		if !slices.ContainsFunc(v.graph.Documents(), func(d *graph.Document) bool { return part.holds(d.Path) }) {
			return nil, fail(NotFound, "no documents found at %s; give a path from the root, %s", written, s.Root())
		}
		result.scope = append(result.scope, part...)
	}
	for _, document := range v.graph.Documents() {
		if result.scope.holds(document.Path) {
			result.documents++
		}
	}
	project := s.checkOf(v)
	s.addAlways(v, project)
	for _, code := range slices.Sorted(maps.Keys(v.config.Rules)) {
		if !slices.Contains(check.Codes(), code) {
			fault := &config.Error{Line: v.config.RuleLines[code], Message: fmt.Sprintf("unknown rule %q; %s", code, check.Advice(code))}
			return nil, &Error{Kind: NoProject, Err: fault}
		}
		project.Severities[code] = graph.Severity(v.config.Rules[code])
	}
	result.findings, result.suppressed = check.Run(project, result.scope.holds)
	return result, nil
}

// baseline returns the baseline in force, or nil.
func (s *Service) baseline(v *view, request ValidateRequest) (*check.Baseline, error) {
	file := cmp.Or(request.Baseline, v.config.Baseline)
	if file == "" || request.NoBaseline {
		return nil, nil
	}
	var raw []byte
	var err error
	if request.Baseline != "" {
		raw, err = os.ReadFile(file)
	} else {
		err = s.withFiles(func(files fs.FS) (err error) {
			raw, err = fs.ReadFile(files, path.Clean(file))
			return err
		})
	}
	var baseline *check.Baseline
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such file")
	} else if err == nil {
		baseline, err = check.DecodeBaseline(raw)
	}
	if err != nil {
		return nil, fail(Invalid, "cannot use the baseline %s: %v; `docugraph validate --write-baseline %s` writes one", file, err, file)
	}
	return baseline, nil
}

// withFiles lends the project's folder, which no path can leave.
func (s *Service) withFiles(use func(fs.FS) error) error {
	root, err := os.OpenRoot(s.Root())
	if err != nil {
		return err
	}
	return errors.Join(use(root.FS()), root.Close())
}

// WrittenBaseline says what a new baseline holds.
type WrittenBaseline struct {
	Path     string `json:"path"`
	Findings int    `json:"findings"`
}

// WriteBaseline records the project's present errors and warnings in a file on the operator's machine.
func (s *Service) WriteBaseline(file string) (*WrittenBaseline, error) {
	if err := s.require(RoleWork); err != nil {
		return nil, err
	}
	v, err := s.view()
	if err != nil {
		return nil, err
	}
	checked, err := s.check(v, nil)
	if err != nil {
		return nil, err
	}
	if present, err := os.ReadFile(file); err == nil && !check.IsBaseline(present) {
		return nil, fail(Invalid, "%s exists and is not a baseline, so it is not overwritten; name another file", file)
	}
	encoded, count := check.EncodeBaseline(checked.findings)
	if err := replaceFile(file, string(encoded)); err != nil {
		return nil, fail(Invalid, "cannot write the baseline %s: %v", file, err)
	}
	return &WrittenBaseline{Path: file, Findings: count}, nil
}

func replaceFile(file, text string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	batch, err := store.NewBatch(filepath.Dir(file))
	if err != nil {
		return err
	}
	if err = batch.Put(filepath.Base(file), text); err == nil {
		err = batch.Commit()
	}
	return errors.Join(err, batch.Close())
}
