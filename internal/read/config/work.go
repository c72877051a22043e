package config

import (
	"fmt"
	"io/fs"
	"strings"
	"time"
)

const defaultCheckTimeout = 5 * time.Minute

// Work holds the settings of the work loop.
type Work struct {
	Review       string            `yaml:"review"`
	Evidence     string            `yaml:"evidence"`
	CheckTimeout string            `yaml:"check_timeout"`
	WorkDir      string            `yaml:"work_dir"`
	Categories   map[string]string `yaml:"categories"`
}

// RunsOnly reports whether nothing but a run passes an executable criterion.
func (w *Work) RunsOnly() bool { return w.Evidence == "run" }

// CheckLimit returns how long the command of one criterion may run.
func (w *Work) CheckLimit() time.Duration {
	if limit, err := time.ParseDuration(w.CheckTimeout); err == nil {
		return limit
	}
	return defaultCheckTimeout
}

func (w *Work) normalizeWork(d *decoder) {
	if w.Review != "" {
		w.Review = d.choice("review", "review setting", w.Review, []string{"stories", "all", "none"})
	}
	if w.Evidence != "" {
		w.Evidence = d.choice("evidence", "evidence setting", w.Evidence, []string{"any", "run"})
	}
	if limit, err := time.ParseDuration(w.CheckTimeout); d.has("check_timeout") && (err != nil || limit <= 0) {
		d.fail("check_timeout", fmt.Sprintf("check_timeout must be a length of time, such as 90s or 10m, not %q", w.CheckTimeout))
	}
	written := w.WorkDir
	w.WorkDir = strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(written, `\`, "/"), "./"), "/")
	if written != "" && (!fs.ValidPath(w.WorkDir) || strings.Contains(w.WorkDir, ":")) {
		d.fail("work_dir", fmt.Sprintf("work_dir must be a folder inside the project, such as docs, not %q", written))
	}
}
