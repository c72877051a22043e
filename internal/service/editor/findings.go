package editor

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/service/maintain"
)

// A Finding is a fault, as validate lists it.
type Finding = maintain.Finding

// Findings returns what validate would say of the unsaved files. A faulty configuration stops it, so that is then the
// only finding, provided that its file is among them.
func (e Editor) Findings(ctx context.Context) ([]Finding, error) {
	files := slices.Collect(maps.Keys(e.unsaved))
	findings, err := maintain.New(e.session).Findings(ctx, files)
	if invalid, ok := errors.AsType[*config.Error](err); ok && slices.Contains(files, config.FileName) {
		line := max(invalid.Line, 1)
		fault := graph.Diagnostic{Severity: graph.SeverityError, Path: config.FileName, Line: line, Column: 1, Message: invalid.Message}
		return []Finding{{Diagnostic: fault, EndLine: line + 1, EndColumn: 1}}, nil
	}
	return findings, err
}

// Fixes returns the edits that validate --fix would make in a file.
func (e Editor) Fixes(ctx context.Context, file string) ([]Edit, error) {
	m, err := e.session.Read(ctx)
	if err != nil || m.Graph.Document(file) == nil {
		return nil, err
	}
	planned, err := e.maintenance(m).Fix(ctx, maintain.FixRequest{Paths: []string{file}, DryRun: true})
	if err != nil {
		return nil, err
	}
	return changesOf(m, planned.Plan).Edits, nil
}
