// Package mcp serves a project to an agent over the Model Context Protocol: context bundles,
// search, validation and the work loop. It is the server that "docugraph mcp" runs.
package mcp

import (
	"context"
	"io"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/serve/mcpserver"
	"github.com/docugraph/docugraph/internal/service"
)

// Options are the operator's settings, which no call can change. The zero value is the default.
type Options struct {
	// Root is the project's folder. Without it that is DOCUGRAPH_ROOT, or the client's own root, or
	// the project around the working directory.
	Root string
	// Toolsets chooses among "context", "work" and "review". Without any, all are on.
	Toolsets []string
	// ReadOnly leaves out every tool that writes.
	ReadOnly bool
	// Tier, when empty, is DOCUGRAPH_TIER or the project's setting.
	Tier bundle.Tier
	// NoCache neither reads nor writes the cache.
	NoCache bool
	// Log receives the server's own errors. When nil they go to the standard logger.
	Log io.Writer
}

// Serve answers one client, which writes JSON-RPC messages to in and reads them from out, one a
// line. It returns nil once in has ended and every call is answered, and ctx's error if that is
// done first. It closes neither stream.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	return mcpserver.ServeStreams(ctx,
		service.Options{Root: options.Root, Tier: string(options.Tier), NoCache: options.NoCache},
		mcpserver.Options{Toolsets: options.Toolsets, ReadOnly: options.ReadOnly, Log: options.Log}, in, out)
}
