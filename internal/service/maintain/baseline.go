package maintain

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/work"
)

// readBaseline returns the baseline in force, or nil.
func readBaseline(m *work.Model, request ValidateRequest) (*check.Baseline, error) {
	file := cmp.Or(request.Baseline, m.Config.Baseline)
	if file == "" || request.NoBaseline {
		return nil, nil
	}
	var raw []byte
	var err error
	if request.Baseline != "" {
		raw, err = os.ReadFile(file)
	} else {
		err = withFiles(m, func(files fs.FS) (err error) {
			raw, err = fs.ReadFile(files, path.Clean(file))
			return err
		})
	}
	var baseline *check.Baseline
	if err == nil {
		baseline, err = check.DecodeBaseline(raw)
	}
	switch {
	case err == nil:
		return baseline, nil
	case errors.Is(err, check.ErrLaterBaseline):
		return nil, fault.Errorf(fault.Invalid, "cannot use the baseline %s: %v", file, err)
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("there is no such file")
	}
	return nil, fault.Errorf(fault.Invalid, "cannot use the baseline %s: %v; `docugraph validate --write-baseline %s` writes one",
		file, err, display.ShellWord(file))
}

// WrittenBaseline says what a new baseline holds.
type WrittenBaseline struct {
	Path     string `json:"path"`
	Findings int    `json:"findings"`
	// Configured is set when the configuration names this file, so that every validation applies it.
	Configured bool `json:"configured"`
}

// BaselineRequest names a file on the operator's machine, so no remote caller can set it.
type BaselineRequest struct {
	File string
}

// WriteBaseline records the project's present errors and warnings in a file on the operator's machine.
func (x Maintenance) WriteBaseline(ctx context.Context, request BaselineRequest) (*WrittenBaseline, error) {
	if err := x.session.Caller.RequireWriter(); err != nil {
		return nil, err
	}
	m, err := x.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	findings, _, err := runRules(ctx, m, nil)
	if err != nil {
		return nil, err
	}
	if err := fault.Cancelled(ctx); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(request.File)
	if err != nil {
		return nil, err
	}
	encoded, count := check.EncodeBaseline(findings)
	if err := replaceBaseline(absolute, string(encoded)); err != nil {
		return nil, fault.Errorf(fault.Invalid, "cannot write the baseline %s: %v", request.File, err)
	}
	configured := m.Config.Baseline != "" && m.FromRoot(absolute) == path.Clean(m.Config.Baseline)
	return &WrittenBaseline{Path: request.File, Findings: count, Configured: configured}, nil
}

func replaceBaseline(file, text string) error {
	if present, err := os.ReadFile(file); err == nil {
		if err := check.MayOverwrite(present); err != nil {
			return err
		}
	}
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
