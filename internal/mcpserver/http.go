package mcpserver

import (
	"cmp"
	"context"
	"net/http"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/service"
)

// callerKey is the context key of the service.Caller of an HTTP request.
type callerKey struct{}

// Handler serves streamable HTTP. It keeps no sessions, which the newest protocol demands and which
// lets clients outlive a restart. Whoever mounts it checks the token, Host and Origin first, and
// says through callerOf who is calling. A caller sees only the tools that its role allows.
func (s *Server) Handler(callerOf func(*http.Request) service.Caller) http.Handler {
	byRole := map[service.Role]func() *sdk.Server{}
	for _, role := range []service.Role{service.RoleRead, service.RoleWork, service.RoleReview} {
		byRole[role] = sync.OnceValue(func() *sdk.Server { return s.protocol(tools(), role) })
	}
	streamable := sdk.NewStreamableHTTPHandler(func(r *http.Request) *sdk.Server {
		caller, _ := r.Context().Value(callerKey{}).(service.Caller)
		if server := byRole[cmp.Or(caller.Role, service.RoleReview)]; server != nil {
			return server()
		}
		return nil
	}, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true,
		// The SDK's own Host check knows nothing of the names that the operator allows behind a proxy.
		DisableLocalhostProtection: true,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		streamable.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, callerOf(r))))
	})
}
