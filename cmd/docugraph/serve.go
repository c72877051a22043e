package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/serve/httpapi"
	"github.com/docugraph/docugraph/internal/service"
)

func init() { register(serveGroup, (*app).serveCommand) }

func (a *app) serveCommand() *cobra.Command {
	var options httpapi.Options
	var tokensFile string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve MCP, REST and the web page over HTTP",
		Long: `Serve MCP at /mcp, REST under /api/v1 and the web page at /, until interrupted.

On loopback no token is needed. Any other address needs one: DOCUGRAPH_TOKEN, which may do
everything, or a tokens file that gives each holder a name and a role. Requests are logged to
stderr, as JSON with --format json.`,
		Example: "  docugraph serve\n  docugraph serve --addr 0.0.0.0:7878 --tokens tokens.yaml --allow-host docs.example.com",
		Args:    takes(0, 0),
		RunE: a.runs(func(s *service.Service, _ []string) (err error) {
			file := cmp.Or(tokensFile, os.Getenv("DOCUGRAPH_TOKENS_FILE"))
			if options.Tokens, err = httpapi.LoadTokens(file, os.Getenv("DOCUGRAPH_TOKEN")); err != nil {
				return err
			}
			return a.serve(s, options)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&options.Address, "addr", "127.0.0.1:7878", "the `host:port` to listen on; port 0 takes a free one")
	flags.StringVar(&tokensFile, "tokens", "",
		"a YAML `file` of tokens, each with a name, a role and a tier (default: DOCUGRAPH_TOKENS_FILE)")
	flags.StringSliceVar(&options.AllowHosts, "allow-host", nil, "a further `name` that the server is reached by; repeat for more")
	flags.StringSliceVar(&options.Toolsets, "toolsets", nil, "the MCP `toolsets` to offer: context, work, review (default: all)")
	flags.BoolVar(&options.ReadOnly, "read-only", false, "refuse every write, whatever the token")
	flags.StringVar(&a.options.Tier, "tier", "",
		"the `tier` of tokens that name none, pro or free (default: DOCUGRAPH_TIER, the configuration, or pro)")
	return command
}

func (a *app) serve(s *service.Service, options httpapi.Options) error {
	options.Log = slog.New(slog.NewTextHandler(a.stderr, nil))
	if a.wantsJSON() {
		options.Log = slog.New(slog.NewJSONHandler(a.stderr, nil))
	}
	server, err := httpapi.New(s, options)
	if err != nil {
		return err
	}
	defer a.stopOnInterrupt()()
	listener, err := server.Listen()
	if err != nil {
		return err
	}
	url := browsableURL(listener.Addr().(*net.TCPAddr))
	if err := a.print(map[string]string{"url": url, "root": s.Root()}, formats{"text": func(out *bytes.Buffer) {
		fmt.Fprintf(out, "Serving %s\n  page  %s/\n  MCP   %[2]s/mcp\n  REST  %[2]s/openapi.yaml\n", s.Root(), url)
	}}); err != nil {
		return errors.Join(err, listener.Close())
	}
	if len(options.Tokens) == 0 && len(options.AllowHosts) > 0 {
		options.Log.Warn("no token is set: whoever reaches an allowed host may do everything")
	}
	// Reading the project now spares the first request, and shows a wrong folder at once.
	if _, err := s.Revision(a.ctx, service.Empty{}); err != nil {
		options.Log.Warn(err.Error())
	}
	go func() { _ = s.Prepare(a.ctx) }() // likewise for the indexes; a request reports any failure
	return server.Serve(a.ctx, listener)
}

func browsableURL(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + address.String()
}
