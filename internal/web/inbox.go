package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/docugraph/docugraph/internal/service"
)

func inboxPage(s *service.Service, _ *http.Request) (page, error) {
	inbox, err := s.Inbox()
	return page{Title: "Inbox", Tab: "inbox", Template: "inbox", Data: inbox}, err
}

// An action does what a form asks about one item, and says what came of it.
type action func(s *service.Service, id, text string, form url.Values) (string, error)

var actions = map[string]action{
	"accept": transition((*service.Service).Accept, "Accepted"),
	"reject": transition((*service.Service).Reject, "Sent back"),
	"stop":   transition((*service.Service).Cancel, "Stopped"),
	"resume": transition((*service.Service).Resume, "Resumed"),
	"answer": func(s *service.Service, id, text string, _ url.Values) (string, error) {
		answered, err := s.AnswerBlocker(id, text)
		if err != nil {
			return "", err
		}
		return outcome("Answered "+answered.ID+".", answered.Written), nil
	},
	"confirm": func(s *service.Service, id, text string, form url.Values) (string, error) {
		result := service.Result{CriterionID: form.Get("criterion"), Status: form.Get("status"), Detail: text}
		reported, err := s.Report(service.ReportRequest{ID: id, Results: []service.Result{result}})
		if err != nil {
			return "", err
		}
		return outcome("Recorded "+result.CriterionID+" of "+brief(reported.ID)+": "+result.Status+".", reported.Written), nil
	},
}

func transition(move func(s *service.Service, id, comment string) (*service.ItemResult, error), done string) action {
	return func(s *service.Service, id, text string, _ url.Values) (string, error) {
		moved, err := move(s, id, text)
		if err != nil {
			return "", err
		}
		return outcome(done+" "+brief(moved.ID)+".", moved.Written), nil
	}
}

func outcome(said string, written service.Written) string {
	return strings.Join(append([]string{said}, written.Warnings...), "\n")
}

// act answers the script with a sentence, and a plain form with the page that it came from.
func (site *site) act(w http.ResponseWriter, r *http.Request, perform action) {
	caller, said, err := site.Caller(r), "", r.ParseForm()
	switch {
	case err != nil:
		err = &service.Error{Kind: service.Invalid, Err: err}
	case r.Header.Get("Origin") == "":
		// Browsers name the origin of every POST, and the server has refused any but its own.
		err = &service.Error{Kind: service.Forbidden, Err: errors.New("this action is for a person at the page; programs use /api/v1 or /mcp")}
	case caller.Role != service.RoleReview:
		err = &service.Error{Kind: service.Forbidden, Err: errors.New("this needs the role review; sign in with a token that has it")}
	default:
		text := strings.ReplaceAll(r.PostForm.Get("text"), "\r\n", "\n") // as forms send a line's end
		said, err = perform(site.service.As(caller), r.PostForm.Get("id"), text, r.PostForm)
	}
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
