package workflow_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestCancellingEndsTheWaitForTheLock(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, twoTasks)
	s, before := agentIn(t, dir, "a"), documentsIn(t, dir)
	defer got(ledger.Locate(dir, nil, "").Lock(t.Context(), time.Minute))()

	// It is cancelled once it has compiled the project, which is its last step before the lock.
	ctx, cancel := context.WithCancel(t.Context())
	session := s.Session()
	session.Open = func(ctx context.Context, root string) (work.Checkout, error) {
		defer cancel()
		return s.Session().Open(ctx, root)
	}
	if _, err := workflow.New(session).Start(ctx, workflow.StartRequest{ID: "BE-01"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantUnchanged(t, dir, before)
}

func TestAWriteCancelledAfterItsEditsWritesNothing(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, twoTasks)
	s, before := agentIn(t, dir, "a"), documentsIn(t, dir)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := s.write(ctx, func(tx *workflow.Transaction) error {
		defer cancel()
		return errors.Join(workflow.ClaimItem(tx, tx.Keyed("BE-01")), tx.Put("docs/tasks/BE-01.md", "# Changed\n"))
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantUnchanged(t, dir, before)
	wantReady(t, agentIn(t, dir, "b"), "BE-01")
}

func TestALongReadCancelledAfterCompilingGivesNoResult(t *testing.T) {
	t.Parallel()
	session := agentIn(t, testproject.Write(t, twoTasks), "a").Session()
	checkout := got(session.Open(t.Context(), session.Root))
	session.Open = func(context.Context, string) (work.Checkout, error) { return checkout, nil }
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	q := query.New(session)
	for name, err := range map[string]error{
		"search":   failure(q.Search(ctx, query.SearchRequest{Query: "first"})),
		"trace":    failure(q.Trace(ctx, query.TraceRequest{})),
		"graph":    failure(q.Subgraph(ctx, query.SubgraphRequest{})),
		"board":    failure(q.Board(ctx, struct{}{})),
		"inbox":    failure(q.Inbox(ctx, struct{}{})),
		"validate": failure(maintain.New(session).Validate(ctx, maintain.ValidateRequest{})),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
