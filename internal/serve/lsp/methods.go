package lsp

import (
	"context"
	"errors"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/docugraph/docugraph/internal/base/build"
	"github.com/docugraph/docugraph/internal/base/lists"
)

var notifications = map[string]func(*server, []byte) error{
	protocol.MethodCancelRequest:                      notification((*server).cancel),
	protocol.MethodTextDocumentDidOpen:                notification((*server).didOpen),
	protocol.MethodTextDocumentDidChange:              notification((*server).didChange),
	protocol.MethodTextDocumentDidClose:               notification((*server).didClose),
	protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification((*server).didChangeFolders),
	protocol.MethodWorkspaceDidChangeWatchedFiles:     notification((*server).didChangeOnDisk),
}

// A handler answers a request, from its encoded parameters.
type handler func(context.Context, *view, []byte) (any, error)

var requests = map[string]handler{
	protocol.MethodTextDocumentHover:          request((*view).hover),
	protocol.MethodTextDocumentDefinition:     request((*view).definition),
	protocol.MethodTextDocumentReferences:     request((*view).references),
	protocol.MethodTextDocumentDocumentSymbol: request((*view).documentSymbols),
	protocol.MethodWorkspaceSymbol:            request((*view).workspaceSymbols),
	protocol.MethodTextDocumentCompletion:     request((*view).completion),
	protocol.MethodTextDocumentCodeAction:     request((*view).codeActions),
	protocol.MethodTextDocumentPrepareRename:  request((*view).prepareRename),
	protocol.MethodTextDocumentRename:         request((*view).rename),
	protocol.MethodWorkspaceWillRenameFiles:   request((*view).willRenameFiles),
}

func decode[Params any](raw []byte) (*Params, error) {
	params := new(Params)
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return params, nil
}

func notification[Params any](handle func(*server, *Params) error) func(*server, []byte) error {
	return func(s *server, raw []byte) error {
		params, err := decode[Params](raw)
		if err != nil {
			return err
		}
		return handle(s, params)
	}
}

func request[Params any](handle func(*view, context.Context, *Params) (any, error)) handler {
	return func(ctx context.Context, v *view, raw []byte) (any, error) {
		params, err := decode[Params](raw)
		if err != nil {
			return nil, err
		}
		result, err := handle(v, ctx, params)
		if errors.Is(err, errNoProject) {
			return nil, nil
		}
		return result, err
	}
}

// A client is what the editor can do.
type client struct {
	encoding
	readsMarkdown   bool // in a hover
	nestsSymbols    bool
	checksVersions  bool // of the files that an edit changes
	renamesFiles    bool
	showsLabelNotes bool // beside a completion
}

func clientOf(can protocol.ClientCapabilities) client {
	c := client{encoding: utf16Units}
	if can.General != nil && slices.Contains(can.General.PositionEncodings, protocol.PositionEncodingKindUTF8) {
		c.encoding = utf8Bytes
	}
	text, edits := orZero(can.TextDocument), orZero(orZero(can.Workspace).WorkspaceEdit)
	c.readsMarkdown = slices.Contains(orZero(text.Hover).ContentFormat, protocol.MarkupKindMarkdown)
	c.nestsSymbols = orZero(orZero(text.DocumentSymbol).HierarchicalDocumentSymbolSupport)
	c.showsLabelNotes = orZero(orZero(orZero(text.Completion).CompletionItem).LabelDetailsSupport)
	c.renamesFiles = slices.Contains(edits.ResourceOperations, protocol.ResourceOperationKindRename)
	c.checksVersions = orZero(edits.DocumentChanges) || c.renamesFiles
	return c
}

func orZero[T any](given *T) (value T) {
	if given != nil {
		value = *given
	}
	return value
}

func (s *server) initialize(raw []byte) (*protocol.InitializeResult, error) {
	params, err := decode[protocol.InitializeParams](raw)
	if err != nil {
		return nil, err
	}
	given, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(given) == 0 && root != nil { //nolint:staticcheck // some clients send nothing else
		given = []protocol.WorkspaceFolder{{URI: *root}}
	}
	folders := lists.Map(given, folderPath)
	s.view = &view{sender: s.sender, projects: s.projects, client: clientOf(params.Capabilities), folders: folders}
	syncing := &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental)}
	everything := protocol.FileOperationFilter{Scheme: new("file"), Pattern: protocol.FileOperationPattern{Glob: "**/*"}}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "docugraph", Version: protocol.NewOptional(build.Version())},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding:        protocol.PositionEncodingKind(s.view.encoding),
			TextDocumentSync:        syncing,
			HoverProvider:           protocol.Boolean(true),
			DefinitionProvider:      protocol.Boolean(true),
			ReferencesProvider:      protocol.Boolean(true),
			DocumentSymbolProvider:  protocol.Boolean(true),
			WorkspaceSymbolProvider: protocol.Boolean(true),
			CompletionProvider:      &protocol.CompletionOptions{TriggerCharacters: []string{"[", "(", "#", "/", "-", ":"}},
			CodeActionProvider:      &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{quickFix, fixAll}},
			RenameProvider:          &protocol.RenameOptions{PrepareProvider: new(true)},
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
					Supported: new(true), ChangeNotifications: protocol.Boolean(true),
				},
				FileOperations: &protocol.FileOperationOptions{
					WillRename: protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{everything}},
				},
			},
		},
	}, nil
}
