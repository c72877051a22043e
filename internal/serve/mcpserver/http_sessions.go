package mcpserver

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/docugraph/docugraph/internal/work/ledger"
)

const (
	sessionHeader = "Mcp-Session-Id"
	// sessionSilence is how long a client that never said goodbye counts as connected.
	sessionSilence = 15 * time.Minute
	mostSessions   = 10_000
)

// sessions tell apart the HTTP clients that have one name, so that they cannot share a claim. A session's ID
// is only a label, and none is refused: a client outlives a restart of the server.
type sessions struct {
	mutex sync.Mutex // guards open
	open  map[string]*session
}

type session struct {
	connection *ledger.Connection
	expiry     *time.Timer
}

// connectionOf returns the connection that a request belongs to, or nil. It gives a session to a client
// that initializes; the newest protocol has neither.
func (s *sessions) connectionOf(w http.ResponseWriter, r *http.Request, body []byte) *ledger.Connection {
	id := r.Header.Get(sessionHeader)
	if id == "" {
		var message struct{ Method string }
		if json.Unmarshal(body, &message) == nil && message.Method == "initialize" {
			w.Header().Set(sessionHeader, rand.Text())
		}
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.open[id] == nil {
		if len(s.open) >= mostSessions {
			return nil
		}
		s.open[id] = &session{ledger.NewConnection(), time.AfterFunc(sessionSilence, func() { s.end(id) })}
	}
	s.open[id].expiry.Reset(sessionSilence)
	return s.open[id].connection
}

func (s *sessions) end(id string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if ended := s.open[id]; ended != nil {
		ended.expiry.Stop()
		_ = ended.connection.Close() // the lock goes with the process at the latest
		delete(s.open, id)
	}
}
