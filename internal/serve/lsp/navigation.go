package lsp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service/editor"
)

func (v *view) hover(ctx context.Context, params *protocol.HoverParams) (any, error) {
	s, at, err := v.cursor(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	described, err := s.Describe(ctx, at)
	if described == nil {
		return nil, err
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText}
	paragraphs, summarize := []string{}, plainSummary
	if v.readsMarkdown {
		content.Kind, summarize = protocol.MarkupKindMarkdown, markdownSummary
	}
	if described.Ambiguous {
		paragraphs = append(paragraphs, "This could mean:")
	}
	paragraphs = append(paragraphs, lists.Map(described.Summaries, summarize)...)
	if described.Omitted > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("and %d more", described.Omitted))
	}
	content.Value = strings.Join(paragraphs, "\n\n")
	return &protocol.Hover{Contents: content, Range: new(s.rangeOf(described.Location))}, nil
}

func plainSummary(s editor.Summary) string {
	return strings.TrimSpace(fmt.Sprintf("%s\n%s, at %s\n\n%s", s.Name, s.Detail, s.Place, s.Excerpt))
}

// markdownEscaper keeps a document's words from becoming links, images or HTML.
var markdownEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "<", `\<`, "*", `\*`, "`", "\\`")

func markdownSummary(s editor.Summary) string {
	escape := markdownEscaper.Replace
	text := fmt.Sprintf("**%s**  \n%s, at %s", escape(s.Name), escape(s.Detail), display.CodeSpan(s.Place))
	if s.Excerpt == "" {
		return text
	}
	return fmt.Sprintf("%s\n\n%s%s\n%s\n%[2]s", text, display.Fence(s.Excerpt, 3), s.Syntax, s.Excerpt)
}

func (v *view) definition(ctx context.Context, params *protocol.DefinitionParams) (any, error) {
	s, at, err := v.cursor(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	found, err := s.Definitions(ctx, at)
	return lists.Map(found, s.location), err
}

func (v *view) references(ctx context.Context, params *protocol.ReferenceParams) (any, error) {
	s, at, err := v.cursor(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	found, err := s.References(ctx, at, params.Context.IncludeDeclaration)
	return lists.Map(found, s.location), err
}

// symbolKinds chooses icons. Editors show Markdown headings as strings, so that is the default.
var symbolKinds = map[graph.Kind]protocol.SymbolKind{
	graph.KindDocument:    protocol.SymbolKindFile,
	graph.KindIndex:       protocol.SymbolKindFile,
	graph.KindSpec:        protocol.SymbolKindFile,
	graph.KindPlan:        protocol.SymbolKindFile,
	graph.KindEpic:        protocol.SymbolKindModule,
	graph.KindStory:       protocol.SymbolKindClass,
	graph.KindTask:        protocol.SymbolKindFunction,
	graph.KindRequirement: protocol.SymbolKindInterface,
	graph.KindCriterion:   protocol.SymbolKindBoolean,
	graph.KindDecision:    protocol.SymbolKindConstant,
	graph.KindOperation:   protocol.SymbolKindMethod,
	graph.KindTool:        protocol.SymbolKindMethod,
	graph.KindSchema:      protocol.SymbolKindStruct,
	graph.KindTable:       protocol.SymbolKindStruct,
}

func symbolKind(symbol editor.Symbol) protocol.SymbolKind {
	return cmp.Or(symbolKinds[symbol.Kind], protocol.SymbolKindString)
}

func (v *view) documentSymbols(ctx context.Context, params *protocol.DocumentSymbolParams) (any, error) {
	s, path, err := v.in(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	root, err := s.Outline(ctx, path)
	switch {
	case root == nil:
		return nil, err
	case v.nestsSymbols:
		return []protocol.DocumentSymbol{s.nested(*root)}, nil
	}
	return s.flattened(*root, ""), nil
}

func (s *scope) nested(symbol editor.Symbol) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{
		Name: symbol.Name, Detail: &symbol.Detail, Kind: symbolKind(symbol), Children: lists.Map(symbol.Children, s.nested),
		Range: s.rangeOf(symbol.Location), SelectionRange: s.rangeOf(symbol.Named),
	}
}

func (s *scope) flattened(symbol editor.Symbol, container string) []protocol.SymbolInformation {
	all := []protocol.SymbolInformation{{
		BaseSymbolInformation: protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbolKind(symbol), ContainerName: &container},
		Location:              s.location(symbol.Named),
	}}
	for _, child := range symbol.Children {
		all = append(all, s.flattened(child, symbol.Name)...)
	}
	return all
}

func (v *view) workspaceSymbols(ctx context.Context, params *protocol.WorkspaceSymbolParams) (any, error) {
	searched, all := v.openProjects(), []protocol.SymbolInformation{}
	for _, folder := range v.folders {
		if p := v.projects.of(folder, v.folders); p != nil && !slices.Contains(searched, p) {
			searched = append(searched, p)
		}
	}
	for _, p := range searched {
		s := v.scopeOf(p)
		found, err := s.Symbols(ctx, params.Query)
		if err != nil {
			return nil, err
		}
		for _, symbol := range found {
			all = append(all, s.flattened(symbol, "")...)
		}
	}
	return all, nil
}
