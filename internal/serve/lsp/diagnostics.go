package lsp

import (
	"context"
	"reflect"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service/editor"
)

var severities = map[graph.Severity]protocol.DiagnosticSeverity{
	graph.SeverityError:   protocol.DiagnosticSeverityError,
	graph.SeverityWarning: protocol.DiagnosticSeverityWarning,
	graph.SeverityInfo:    protocol.DiagnosticSeverityInformation,
}

// A publisher tells the client what has changed in the open files' diagnostics.
type publisher struct {
	*server
	published map[uri.URI]*protocol.PublishDiagnosticsParams
	failures  map[*project]string // the last that was shown, so that none is repeated
}

// diagnose checks each view that is the latest when its turn comes, and the last one again from time to time. It polls
// because not every editor watches files, and none watches the ledger.
func (s *server) diagnose(ctx context.Context) {
	p := publisher{s, map[uri.URI]*protocol.PublishDiagnosticsParams{}, map[*project]string{}}
	poll := time.NewTicker(s.options.Poll)
	defer poll.Stop()
	for last := (&view{}); ; {
		select {
		case next := <-s.changed:
			p.check(ctx, next, next.diskEvents == last.diskEvents)
			last = next
		case <-poll.C:
			p.check(ctx, last, false)
		case <-ctx.Done():
			return
		}
	}
}

func (p publisher) check(ctx context.Context, v *view, onlyTyped bool) {
	for file := range p.published {
		if v.buffers[file] == nil {
			delete(p.published, file)
			p.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: file})
		}
	}
	for _, open := range v.openProjects() {
		var findings []editor.Finding
		err := p.recovering(func() (err error) {
			e := v.scopeOf(open).Editor
			if onlyTyped {
				e = e.WhileTyping()
			}
			findings, err = e.Findings(ctx)
			return err
		})
		switch {
		case ctx.Err() != nil:
			return
		case err == nil:
			delete(p.failures, open)
		case p.failures[open] != err.Error():
			p.failures[open] = err.Error()
			p.show(protocol.MessageTypeError, "nothing is checked until this is fixed: "+err.Error())
		}
		for _, b := range v.buffers {
			if b.project == open {
				p.publish(b, b.diagnostics(findings, v.encoding))
			}
		}
	}
}

func (p publisher) publish(b *buffer, diagnostics []protocol.Diagnostic) {
	next := &protocol.PublishDiagnosticsParams{URI: b.uri, Version: protocol.NewOptional(b.version), Diagnostics: diagnostics}
	if !reflect.DeepEqual(next, p.published[b.uri]) {
		p.published[b.uri] = next
		p.notify(protocol.MethodTextDocumentPublishDiagnostics, next)
	}
}

// diagnostics converts those of some findings that are in the buffer.
func (b *buffer) diagnostics(findings []editor.Finding, unit encoding) (found []protocol.Diagnostic) {
	position := func(line, column int) protocol.Position {
		return protocol.Position{Line: uint32(max(line-1, 0)), Character: uint32(max(column-1, 0))}
	}
	for _, f := range findings {
		if f.Path != b.path {
			continue
		}
		span := b.spanOf(protocol.Range{Start: position(f.Line, f.Column), End: position(f.EndLine, f.EndColumn)}, characters)
		diagnostic := protocol.Diagnostic{
			Range: b.rangeOf(span, unit), Severity: severities[f.Severity], Source: protocol.NewOptional("docugraph"),
			Message: protocol.String(strings.Join(lists.NonBlank([]string{f.Message, f.Suggestion}), "\n")),
		}
		if f.Code != "" {
			diagnostic.Code = protocol.String(f.Code)
		}
		found = append(found, diagnostic)
	}
	return found
}
