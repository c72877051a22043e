package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	mostColumns   = 6 // any others are links
	cardsInColumn = 30
	cardsOnPage   = 240
	// noStatus stands for the empty status in a URL.
	noStatus = "none"
	// otherStatus stands for every unknown word; a column for each would bury the rest.
	otherStatus = "other"
)

type column struct {
	Status string
	Cards  []service.Card
	Total  int
	URL    string // of the column alone
}

// boardPage shows every status side by side, or all of one.
func boardPage(s *service.Service, r *http.Request) (page, error) {
	p, query := page{Title: "Board", Tab: "board", Template: "board"}, r.URL.Query()
	cards, err := s.Board()
	if err != nil {
		return p, err
	}
	words, sort, only := strings.Fields(strings.ToLower(query.Get("q"))), query.Get("type"), query.Get("status")
	columns := intoColumns(slices.DeleteFunc(cards, func(card service.Card) bool { return !matches(card, words, sort) }))
	data := map[string]any{
		"Query": query.Get("q"), "Type": sort, "Only": only, "Whole": with(r, "status", ""), "Pager": pager{},
		"Types": choices(r, "type", sort, "", "All", "story", "Stories", "task", "Tasks"),
	}
	var shown []column
	for _, c := range columns {
		key := cmp.Or(c.Status, noStatus)
		switch c.Total, c.URL = len(c.Cards), with(r, "status", key); only {
		case "":
			c.Cards = c.Cards[:min(c.Total, cardsInColumn)]
		case key:
			c.Cards, data["Pager"] = paginate(r, c.Cards, cardsOnPage)
		default:
			continue
		}
		shown = append(shown, c)
	}
	fitting := min(len(shown), mostColumns)
	data["Columns"], data["Aside"], p.Data = shown[:fitting], shown[fitting:], data
	return p, nil
}

func matches(card service.Card, words []string, sort string) bool {
	if story := card.Type == "story" || card.Type == "epic"; sort == "story" && !story || sort == "task" && story {
		return false
	}
	text := strings.ToLower(strings.Join([]string{card.ID, card.Title, card.ParentID, card.EpicID, card.Category, card.Priority, card.ClaimedBy}, " "))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// turn orders a column: what is ready first, and then by priority.
func turn(card service.Card) int {
	if card.Ready {
		return slices.Index(work.Priorities, card.Priority)
	}
	return len(work.Priorities) + slices.Index(work.Priorities, card.Priority)
}

// intoColumns sorts cards by status. The columns of the usual flow are always there; any other
// appears once it has a card.
func intoColumns(cards []service.Card) []column {
	order := []graph.Status{
		graph.StatusDiscovery, graph.StatusTodo, graph.StatusInProgress, graph.StatusBlocked, graph.StatusReviewReady, graph.StatusDone,
		"", otherStatus, graph.StatusCancelled,
	}
	byStatus := map[graph.Status][]service.Card{
		graph.StatusTodo: nil, graph.StatusInProgress: nil, graph.StatusBlocked: nil, graph.StatusReviewReady: nil, graph.StatusDone: nil,
	}
	slices.SortStableFunc(cards, func(a, b service.Card) int { return turn(a) - turn(b) })
	for _, card := range cards {
		status := graph.Status(card.Status)
		if status != "" && !status.Known() {
			status = otherStatus
		}
		byStatus[status] = append(byStatus[status], card)
	}
	var columns []column
	for _, status := range order {
		if held, shown := byStatus[status]; shown {
			columns = append(columns, column{Status: string(status), Cards: held})
		}
	}
	return columns
}
