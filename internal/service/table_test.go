package service

import (
	"context"
	"errors"
	"testing"

	"github.com/docugraph/docugraph/internal/service/arg"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
)

// sampleOf returns values that pass an operation's checks of its arguments.
func sampleOf(params arg.Params) arg.Values {
	values := arg.Values{}
	for _, p := range params {
		switch {
		case !p.Required && !p.Target && p.Name != "query":
		case p.Kind == arg.Records:
			values[p.Name] = []arg.Values{sampleOf(p.Fields)}
		case p.Enum != nil:
			values[p.Name] = p.Enum[0]
		default:
			values[p.Name] = "BE-01"
		}
	}
	return values
}

func TestEveryOperationStopsWhenItsRequestIsCancelled(t *testing.T) {
	s := open(t, testproject.Copy(t, "product")).As(work.Caller{Surface: work.SurfaceREST})
	before, _ := s.Revision(t.Context(), Empty{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, operation := range Operations {
		if _, err := operation.Call(ctx, s, sampleOf(operation.Params(work.SurfaceREST))); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", operation.Name, err)
		}
	}
	if after, err := s.Revision(t.Context(), Empty{}); after != before || err != nil {
		t.Errorf("the project changed: %v", err)
	}
}
