package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// An action does what a form asks, and says what came of it.
type action func(ctx context.Context, s *service.Service, form url.Values) (string, error)

var actions = map[string]action{
	"accept":  transition((*service.Service).Accept, "Accepted"),
	"reject":  withReason(transition((*service.Service).Reject, "Sent back")),
	"stop":    transition((*service.Service).Cancel, "Stopped"),
	"resume":  transition((*service.Service).Resume, "Resumed"),
	"answer":  answerBlocker,
	"confirm": onRevision(confirmCriterion),
}

// onRevision ties a decision to the item as its form showed it: in that worktree, at that revision.
func onRevision(decide action) action {
	return func(ctx context.Context, s *service.Service, form url.Values) (string, error) {
		if form.Get("revision") == "" {
			return "", fault.Errorf(fault.Invalid, "the form does not say which revision you saw; reload the page")
		}
		there, worktree, err := inWorktree(s, form.Get("worktree"))
		if err != nil {
			return "", err
		}
		said, err := decide(ctx, there, form)
		if _, changed := errors.AsType[*work.RevisionError](err); changed {
			return "", fault.Errorf(fault.Refused,
				"%s has changed since it was shown, so nothing was recorded. Read it again, and then decide.",
				shortID(form.Get("id")))
		}
		if worktree.Name != "" {
			said += "\nIt is written on " + worktree.Describe() + ", and not yet committed."
		}
		return said, err
	}
}

func withReason(decide action) action {
	return func(ctx context.Context, s *service.Service, form url.Values) (string, error) {
		if strings.TrimSpace(form.Get("text")) == "" {
			return "", fault.Errorf(fault.Invalid, "Say why you send it back: the agent has nothing else to go by.")
		}
		return decide(ctx, s, form)
	}
}

func transition(
	move func(*service.Service, context.Context, workflow.ReviewRequest) (*workflow.ItemResult, error), done string,
) action {
	return onRevision(func(ctx context.Context, s *service.Service, form url.Values) (string, error) {
		request := workflow.ReviewRequest{ID: form.Get("id"), Comment: form.Get("text"), Revision: form.Get("revision")}
		moved, err := move(s, ctx, request)
		if err != nil {
			return "", err
		}
		return outcome(done+" "+shortID(moved.ID)+".", moved.Written), nil
	})
}

func answerBlocker(ctx context.Context, s *service.Service, form url.Values) (string, error) {
	answered, err := s.AnswerBlocker(ctx, workflow.AnswerRequest{ID: form.Get("id"), Answer: form.Get("text")})
	if err != nil {
		return "", err
	}
	return outcome("Answered "+answered.ID+".", answered.Written), nil
}

func confirmCriterion(ctx context.Context, s *service.Service, form url.Values) (string, error) {
	result := workflow.Result{CriterionID: form.Get("criterion"), Status: form.Get("status"), Detail: form.Get("text")}
	request := workflow.ReportRequest{ID: form.Get("id"), Results: []workflow.Result{result}, Revision: form.Get("revision")}
	reported, err := s.Report(ctx, request)
	if err != nil {
		return "", err
	}
	return outcome("Recorded "+result.CriterionID+" of "+shortID(reported.ID)+": "+result.Status+".", reported.Written), nil
}

func outcome(said string, written workflow.Written) string {
	return strings.Join(append([]string{said}, written.Warnings...), "\n")
}

// whyForbidden returns "" for a visitor who may act. Whoever is at the page counts as a person, so every
// action needs the role that carries a person's authority.
func (site *site) whyForbidden(visitor work.Caller) string {
	switch {
	case site.ReadOnly:
		return "This server was started with --read-only, so nothing can be changed here."
	case visitor.Role != work.RoleReview:
		return "You have the role " + string(visitor.Role) + ". To answer, sign in with a token that has the role review."
	}
	return ""
}

func (site *site) perform(r *http.Request, act action) (string, error) {
	if r.Header.Get("Origin") == "" {
		// Browsers name the origin of every POST, and the server has refused any but its own.
		return "", fault.Errorf(fault.Forbidden, "this action is for a person at the page; programs use /api/v1 or /mcp")
	}
	visitor := site.Caller(r)
	if reason := site.whyForbidden(visitor); reason != "" {
		return "", fault.Errorf(fault.Forbidden, "%s", reason)
	}
	if err := r.ParseForm(); err != nil {
		return "", fault.Errorf(fault.Invalid, "cannot read the form: %w", err)
	}
	return act(r.Context(), site.service.As(visitor), r.PostForm)
}

// serveAction answers the script with a sentence, and a plain form with the page that it came from.
func (site *site) serveAction(w http.ResponseWriter, r *http.Request, act action) {
	said, err := site.perform(r, act)
	switch scripted := r.Header.Get("Accept") == "text/plain"; {
	case scripted && err == nil:
		writeText(w, http.StatusOK, said)
	case scripted:
		writeText(w, StatusOf(err), err.Error())
	case err == nil:
		back := "/inbox"
		if from, err := url.Parse(r.Referer()); err == nil && from.Path != "" {
			back = LocalURL(from.RequestURI())
		}
		http.Redirect(w, r, back, http.StatusSeeOther)
	default:
		site.show(w, r, func(*service.Service, *http.Request) (page, error) { return page{Tab: "inbox"}, err })
	}
}
