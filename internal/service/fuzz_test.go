package service_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/parse"
)

// FuzzToolsAndSites reads whole projects from disk, since a tool's or a site's own files mean something only
// beside the documents.
func FuzzToolsAndSites(f *testing.F) {
	for _, pattern := range []string{"../e2e/testdata/dialects/*.txtar", "../compile/link/testdata/site-*.txtar"} {
		seeds, _ := filepath.Glob(pattern)
		for _, seed := range seeds {
			archive, err := os.ReadFile(seed)
			if err != nil {
				f.Fatal(err)
			}
			_, files, _ := strings.Cut(string(archive), "\n-- ")
			f.Add(files)
		}
	}
	f.Fuzz(func(t *testing.T, archive string) {
		dir := t.TempDir()
		for part := range strings.SplitSeq(archive, "\n-- ") {
			name, text, _ := strings.Cut(part, " --\n")
			if path := filepath.Join(dir, name); fs.ValidPath(name) && os.MkdirAll(filepath.Dir(path), 0o755) == nil {
				_ = os.WriteFile(path, []byte(text+"\n"), 0o644) // not every name can be a file's
			}
		}
		g, err := parse.Load(dir)
		if err != nil {
			return // its configuration is refused
		}
		for _, diagnostic := range g.Diagnostics() {
			if strings.Contains(diagnostic.Message, "reader failed") {
				t.Errorf("a reader panicked: %v", diagnostic)
			}
		}
		s, err := service.New(service.Options{Root: dir, NoCache: true})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = s.Close() }()
		// These may refuse a project, but not panic.
		_, _ = s.Validate(t.Context(), maintain.ValidateRequest{})
		_, _ = s.SelectTasks(t.Context(), work.SelectRequest{Ready: true})
		for _, document := range g.Documents() {
			_, _ = s.Bundle(t.Context(), query.BundleRequest{Target: document.Path})
		}
	})
}
