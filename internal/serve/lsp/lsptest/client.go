// Package lsptest is a small language client, for the tests and the benchmark. It shares no message types with the
// server, so that a wrong name on the wire shows.
package lsptest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
)

// An Object is any JSON object.
type Object = map[string]any

// The protocol's shapes, as far as the tests look at them.
type (
	Position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	Range struct {
		Start Position `json:"start"`
		End   Position `json:"end"`
	}
	Diagnostic struct {
		Range    Range  `json:"range"`
		Severity int    `json:"severity"`
		Code     string `json:"code"`
		Message  string `json:"message"`
	}
	Published struct {
		URI         string       `json:"uri"`
		Version     *int         `json:"version"`
		Diagnostics []Diagnostic `json:"diagnostics"`
	}
)

// A Client is an editor with one folder open.
type Client struct {
	jsonrpc2.Conn
	Dir string

	mutex     sync.Mutex           // guards all below
	published map[string]Published // the latest, by path from Dir
	shown     []string
	news      chan struct{} // closed and replaced at each notification
}

type pipes struct {
	io.ReadCloser
	io.WriteCloser
}

func (p pipes) Close() error {
	_ = p.WriteCloser.Close()
	return p.ReadCloser.Close()
}

// Connect initializes a server, with the client's capabilities.
func Connect(ctx context.Context, from io.ReadCloser, to io.WriteCloser, dir string, capabilities Object) (*Client, error) {
	c := &Client{Dir: dir, published: map[string]Published{}, news: make(chan struct{})}
	c.Conn = jsonrpc2.NewConn(jsonrpc2.NewStream(pipes{from, to}))
	c.Go(ctx, c.receive)
	folders := []Object{{"uri": c.URI("."), "name": "project"}}
	params := Object{"processId": nil, "rootUri": c.URI("."), "workspaceFolders": folders, "capabilities": capabilities}
	if _, err := c.Call(ctx, "initialize", params, nil); err != nil {
		return nil, err
	}
	return c, c.Notify(ctx, "initialized", Object{})
}

func (c *Client) receive(_ context.Context, request *jsonrpc2.Request) (any, error) {
	var params struct {
		Published
		Message string `json:"message"`
	}
	_ = json.Unmarshal(request.Params(), &params) // other methods have other shapes
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch request.Method() {
	case "textDocument/publishDiagnostics":
		c.published[c.Path(params.URI)], c.published[AnyFile] = params.Published, params.Published
	case "window/showMessage":
		c.shown = append(c.shown, params.Message)
	}
	close(c.news)
	c.news = make(chan struct{})
	return nil, nil
}

// URI returns the URI of a path from the folder.
func (c *Client) URI(file string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(c.Dir, file)), "/")}).String()
}

// Path is the inverse of URI.
func (c *Client) Path(uri string) string {
	decoded, _ := url.PathUnescape(uri)
	folder, _ := url.PathUnescape(c.URI("."))
	if len(decoded) <= len(folder) || !strings.EqualFold(decoded[:len(folder)], folder) {
		return uri
	}
	return decoded[len(folder)+1:]
}

// Open tells the server of version 1 of a file.
func (c *Client) Open(ctx context.Context, file, text string) error {
	document := Object{"uri": c.URI(file), "languageId": "markdown", "version": 1, "text": text}
	return c.Notify(ctx, "textDocument/didOpen", Object{"textDocument": document})
}

// Change replaces a range of a file, or with nil all of it.
func (c *Client) Change(ctx context.Context, file string, version int, replaced *Range, text string) error {
	change := Object{"text": text}
	if replaced != nil {
		change["range"] = replaced
	}
	document := Object{"uri": c.URI(file), "version": version}
	return c.Notify(ctx, "textDocument/didChange", Object{"textDocument": document, "contentChanges": []Object{change}})
}

// At returns the parameters of a request about a place.
func (c *Client) At(file string, position Position) Object {
	return Object{"textDocument": Object{"uri": c.URI(file)}, "position": position}
}

// AnyFile stands for the file whose diagnostics came last.
const AnyFile = ""

// Await returns once the latest diagnostics of a file pass a test. If ctx ends first, it returns them with an error.
func (c *Client) Await(ctx context.Context, file string, passes func(Published) bool) (Published, error) {
	for {
		c.mutex.Lock()
		latest, known := c.published[file]
		news := c.news
		c.mutex.Unlock()
		if known && passes(latest) {
			return latest, nil
		}
		select {
		case <-news:
		case <-c.Done():
			return latest, fmt.Errorf("the server ended before the awaited diagnostics of %s", file)
		case <-ctx.Done():
			return latest, fmt.Errorf("awaiting the diagnostics of %s: %w", file, ctx.Err())
		}
	}
}

// Shown returns the messages that the server has put before the user.
func (c *Client) Shown() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return strings.Join(c.shown, "\n")
}
