package check_test

import (
	"fmt"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func TestMain(m *testing.M) { testproject.Main(m) }

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func load(t *testing.T, dir string) *graph.Graph { return must(parse.Load(dir))(t) }

func open(t testing.TB, dir string) *service.Service {
	s := must(service.New(service.Options{Root: dir, NoCache: true}))(t)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func validate(t *testing.T, s *service.Service) *check.Report {
	t.Helper()
	return must(s.Validate(t.Context(), maintain.ValidateRequest{}))(t)
}

func located(findings []check.Finding) []string {
	var places []string
	for _, f := range findings {
		places = append(places, fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Code))
	}
	return places
}
