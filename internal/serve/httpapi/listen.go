package httpapi

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"
)

// The limits of a connection.
const (
	maxHeaderBytes = 32 << 10
	headerTimeout  = 10 * time.Second
	readTimeout    = 30 * time.Second
	writeTimeout   = 2 * time.Minute
	idleTimeout    = time.Minute
	maxConnections = 1024
)

// checkAddress refuses any address but loopback to a server that has no token.
func checkAddress(address string, tokens Tokens) error {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return fmt.Errorf("the address %q must be a host and a port, such as 127.0.0.1:7878", address)
	}
	if len(tokens) == 0 && !isLoopback(hostName(address)) {
		return fmt.Errorf("other machines could reach %s, so it needs a token; "+
			"set DOCUGRAPH_TOKEN, give --tokens, or listen on 127.0.0.1", address)
	}
	return nil
}

// Listen opens the server's port.
func (s *Server) Listen() (net.Listener, error) {
	listener, err := net.Listen("tcp", s.options.Address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --addr, or any free port with --addr 127.0.0.1:0", err)
	}
	// The name localhost is only a convention, so what counts is the address that it gave.
	if err := checkAddress(listener.Addr().String(), s.options.Tokens); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// Serve answers requests until the context ends, and then finishes those that it has begun, so
// that no write is cut short.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, MaxHeaderBytes: maxHeaderBytes, ErrorLog: slog.NewLogLogger(s.options.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		s.options.Log.Info("stopping once the requests under way are answered")
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}
