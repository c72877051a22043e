package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
)

// callerKey is the context key of the work.Caller of an HTTP request.
type callerKey struct{}

// Handler serves streamable HTTP. It keeps no protocol state, which the newest protocol demands and which
// lets clients outlive a restart. Whoever mounts it checks the token, Host, Origin and the body's size
// first, and says through callerOf who is calling. A caller sees only the tools that its role allows.
func (s *Server) Handler(callerOf func(*http.Request) work.Caller) http.Handler {
	byRole := map[work.Role]func() *sdk.Server{}
	for _, role := range work.Roles {
		byRole[role] = sync.OnceValue(func() *sdk.Server { return s.protocol(service.Operations, role) })
	}
	serverFor := func(r *http.Request) *sdk.Server { return byRole[cmp.Or(callerOf(r).Role, work.RoleReview)]() }
	streamable := sdk.NewStreamableHTTPHandler(serverFor, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true,
		// The SDK's own Host check knows nothing of the names that the operator allows behind a proxy.
		DisableLocalhostProtection: true,
	})
	clients := &sessions{open: map[string]*session{}}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if id := r.Header.Get(sessionHeader); id != "" && r.Method == http.MethodDelete {
			clients.end(id)
			w.WriteHeader(http.StatusNoContent)
			return
		}
		body, err := io.ReadAll(r.Body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		body = trimMessage(body)
		if _, refusal := splitMessages(body); refusal != nil && r.Method == http.MethodPost {
			w.Header().Set("Content-Type", jsonType)
			w.WriteHeader(http.StatusBadRequest)
			_, _ = w.Write(errorReply(nil, refusal)) // fails only once the client has gone
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		caller := callerOf(r)
		caller.Connection = clients.connectionOf(w, r, body)
		streamable.ServeHTTP(w, r.WithContext(context.WithValue(withTransportContext(r.Context()), callerKey{}, caller)))
	})
}
