package web

import (
	"net/http"

	"github.com/docugraph/docugraph/internal/service"
)

func inboxPage(s *service.Service, r *http.Request) (page, error) {
	inbox, err := s.Inbox(r.Context(), service.Empty{})
	return page{Title: "Inbox", Tab: "inbox", Template: "inbox", Data: inbox}, err
}
