package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service/editor"
)

const (
	quickFix = protocol.CodeActionKindQuickFix
	fixAll   = protocol.CodeActionKindSourceFixAll + ".docugraph"
)

func (v *view) codeActions(ctx context.Context, params *protocol.CodeActionParams) (any, error) {
	only := params.Context.Only
	isWanted := func(kind protocol.CodeActionKind) bool {
		return slices.ContainsFunc(only, func(asked protocol.CodeActionKind) bool {
			return strings.HasPrefix(string(kind+"."), string(asked+"."))
		})
	}
	open := v.buffers[params.TextDocument.URI]
	if open == nil {
		return nil, errNoProject
	}
	// Editors ask whenever the cursor moves, and a plan is slow to make, so a quick fix needs a finding at hand.
	s, asked := v.scopeOf(open.project), params.Range
	findings, err := s.WhileTyping().Findings(ctx)
	if err != nil {
		return nil, nil //nolint:nilerr // it has been shown once, in place of the diagnostics
	}
	here := lists.Filter(open.diagnostics(findings, v.encoding), func(d protocol.Diagnostic) bool {
		return (len(only) == 0 || isWanted(quickFix)) && d.Range.Start.Line <= asked.End.Line && asked.Start.Line <= d.Range.End.Line
	})
	if len(here) == 0 && !isWanted(fixAll) {
		return nil, nil
	}
	fixes, err := s.Fixes(ctx, open.path)
	if err != nil {
		return nil, err
	}
	actions := []protocol.CodeAction{}
	for _, fix := range fixes {
		fixed := lists.Filter(here, func(d protocol.Diagnostic) bool { return open.spanOf(d.Range, v.encoding) == fix.Span })
		if len(fixed) > 0 {
			actions = append(actions, protocol.CodeAction{
				Title: "Change to " + fix.New, Kind: new(quickFix), IsPreferred: new(true), Diagnostics: fixed,
				Edit: v.textEdits(s, []editor.Edit{fix}),
			})
		}
	}
	if len(fixes) > 0 && isWanted(fixAll) || len(fixes) > 1 && len(only) == 0 {
		title := fmt.Sprintf("Fix %s in this file", display.Count(len(fixes), "reference"))
		actions = append(actions, protocol.CodeAction{Title: title, Kind: new(fixAll), Edit: v.textEdits(s, fixes)})
	}
	return actions, nil
}

func (v *view) prepareRename(ctx context.Context, params *protocol.PrepareRenameParams) (any, error) {
	s, at, err := v.cursor(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	written, current, err := s.Renamable(ctx, at)
	if current == "" {
		return nil, err
	}
	return &protocol.PrepareRenamePlaceholder{Range: s.rangeOf(written), Placeholder: current}, nil
}

func (v *view) rename(ctx context.Context, params *protocol.RenameParams) (any, error) {
	s, at, err := v.cursor(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	changes, err := s.Rename(ctx, at, params.NewName)
	if err != nil {
		return nil, err
	}
	return v.workspaceEdit(s, changes)
}

// willRenameFiles comes before the user's move of files in the editor, which goes ahead whatever the answer.
func (v *view) willRenameFiles(ctx context.Context, params *protocol.RenameFilesParams) (any, error) {
	var home *project
	var moves []editor.Move
	for _, file := range params.Files {
		from, to := filepath.Clean(uri.URI(file.OldURI).FsPath()), filepath.Clean(uri.URI(file.NewURI).FsPath())
		if p := v.projects.of(filepath.Dir(from), v.folders); p != nil && (home == nil || p == home) {
			home, moves = p, append(moves, editor.Move{From: p.spelledPath(from), To: p.spelledPath(to)})
		}
	}
	if home == nil {
		return nil, errNoProject
	}
	s := v.scopeOf(home)
	changes, err := s.BeforeMoves(ctx, moves)
	if err != nil && ctx.Err() == nil {
		v.show(protocol.MessageTypeWarning, "references were not updated: "+err.Error())
	}
	if err != nil || len(changes.Edits)+len(changes.Moves) == 0 {
		return nil, nil //nolint:nilerr // editors only log an error here
	}
	return v.workspaceEdit(s, changes)
}

func (v *view) workspaceEdit(s *scope, changes *editor.Changes) (any, error) {
	if len(changes.Moves) > 0 && !v.renamesFiles {
		return nil, fault.Errorf(fault.Refused, "%s would have to move, which this editor cannot do; use docugraph rename",
			changes.Moves[0].From)
	}
	edit := v.textEdits(s, changes.Edits)
	for _, move := range changes.Moves {
		moved := &protocol.RenameFile{Kind: "rename", OldURI: s.uriOf(move.From), NewURI: s.uriOf(move.To)}
		edit.DocumentChanges = append(edit.DocumentChanges, moved)
	}
	if len(changes.ToCheck) > 0 {
		v.show(protocol.MessageTypeWarning, "check by hand:\n"+strings.Join(changes.ToCheck, "\n"))
	}
	return edit, nil
}

// textEdits converts edits that are ordered by file.
func (v *view) textEdits(s *scope, edits []editor.Edit) *protocol.WorkspaceEdit {
	all := &protocol.WorkspaceEdit{}
	if !v.checksVersions {
		all.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	var last *protocol.TextDocumentEdit
	for _, edit := range edits {
		file, change := s.uriOf(edit.Path), protocol.TextEdit{Range: s.rangeOf(edit.Location), NewText: edit.New}
		if !v.checksVersions {
			all.Changes[file] = append(all.Changes[file], change)
			continue
		}
		if last == nil || last.TextDocument.URI != file {
			last = &protocol.TextDocumentEdit{}
			last.TextDocument.URI = file
			if open := s.buffers[edit.Path]; open != nil {
				last.TextDocument.Version = &open.version
			}
			all.DocumentChanges = append(all.DocumentChanges, last)
		}
		last.Edits = append(last.Edits, &change)
	}
	return all
}
