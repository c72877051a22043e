package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"
)

func (v *view) completion(ctx context.Context, params *protocol.CompletionParams) (any, error) {
	s, at, err := v.cursor(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	found, err := s.WhileTyping().Complete(ctx, at, params.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter)
	if len(found.Items) == 0 {
		return nil, err
	}
	// The list is a selection for what has been typed so far, so the client must ask again.
	list, replaced := &protocol.CompletionList{IsIncomplete: true}, s.rangeOf(found.Location)
	for i, offered := range found.Items {
		item := protocol.CompletionItem{
			Label: offered.Text, Kind: protocol.CompletionItemKindReference, Detail: protocol.NewOptional(offered.Title),
			TextEdit: &protocol.TextEdit{Range: replaced, NewText: offered.Text}, SortText: protocol.NewOptional(fmt.Sprintf("%03d", i)),
			// Clients filter and rank by this. One for all keeps the order, and the matches by title.
			FilterText: protocol.NewOptional(found.Written()),
		}
		if offered.Kind == "" {
			item.Kind = protocol.CompletionItemKindEnumMember
		} else {
			item.Documentation = protocol.String(offered.Detail)
		}
		if v.showsLabelNotes && !strings.EqualFold(offered.Title, offered.Text) {
			item.LabelDetails = &protocol.CompletionItemLabelDetails{Description: &offered.Title}
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}
