package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	maxColumns    = 7 // any others are links
	cardsInColumn = 30
	cardsOnPage   = 240
	// noStatus stands for the empty status in a URL.
	noStatus = "none"
	// otherStatus stands for every unknown word; a column for each would bury the rest.
	otherStatus = "other"
	// unmergedStatus stands for work that is finished on another branch, whatever its status here.
	unmergedStatus = "unmerged"
)

type boardView struct {
	Query, Type, Status string // the filters
	Types               []link
	Unfiltered          string // the address with every status
	Columns, Aside      []column
	Pager               pager
}

type column struct {
	Status string
	Cards  []query.Card // those that are shown
	Total  int
	URL    string // of the column alone
}

// boardPage shows every status side by side, or all of one.
func boardPage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: "Board", Tab: "board", Template: "board"}
	cards, err := s.Board(r.Context(), service.Empty{})
	if err != nil {
		return p, err
	}
	nameFeatures(cards)
	values := r.URL.Query()
	board := boardView{Query: values.Get("q"), Type: values.Get("type"), Status: values.Get("status")}
	board.Unfiltered = withParameter(r, "status", "")
	board.Types = tabs(r, "type", board.Type, []option{{"", "All"}, {"story", "Stories"}, {"task", "Tasks"}})
	var shown []column
	for _, c := range intoColumns(slices.DeleteFunc(cards, board.hides)) {
		status := cmp.Or(c.Status, noStatus)
		c.URL = withParameter(r, "status", status)
		switch board.Status {
		case "":
			c.Cards = c.Cards[:min(c.Total, cardsInColumn)]
		case status:
			c.Cards, board.Pager = paginate(r, c.Cards, cardsOnPage)
		default:
			continue
		}
		shown = append(shown, c)
	}
	fitting := min(len(shown), maxColumns)
	board.Columns, board.Aside = shown[:fitting], shown[fitting:]
	p.Data = board
	return p, nil
}

// nameFeatures gives the cards' features the titles that the overview has for them.
func nameFeatures(cards []query.Card) {
	var features []query.Feature
	places := map[work.Summary]int{}
	for _, card := range cards {
		if _, known := places[card.Feature]; !known {
			places[card.Feature] = len(features)
			features = append(features, query.Feature{Summary: card.Feature})
		}
	}
	features = withDistinctTitles(features)
	for i, card := range cards {
		cards[i].Feature = features[places[card.Feature]].Summary
	}
}

// hides reports whether the card is of another type than was asked for, or lacks a word of the query.
func (b boardView) hides(card query.Card) bool {
	isStory := card.Type == "story" || card.Type == "epic"
	if b.Type == "story" && !isStory || b.Type == "task" && isStory {
		return true
	}
	fields := []string{
		card.ID, card.Title, card.ParentID, card.EpicID, card.Category, card.Priority,
		card.Note(), card.Feature.Title, card.At.Worktree.Branch,
	}
	fields = append(fields, card.Above...)
	text := strings.ToLower(strings.Join(fields, " "))
	words := strings.Fields(strings.ToLower(b.Query))
	return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// rankInColumn puts what is ready first, and then goes by priority.
func rankInColumn(card query.Card) int {
	if card.Ready {
		return slices.Index(work.Priorities, card.Priority)
	}
	return len(work.Priorities) + slices.Index(work.Priorities, card.Priority)
}

// newestFirst goes by when cards were finished. Where no history says, it goes by their files' last commits,
// and then by number.
func newestFirst(a, b query.Card) int {
	return cmp.Or(b.Moved.Compare(a.Moved), a.Age-b.Age, name.Compare(b.ID, a.ID))
}

func columnOf(card query.Card) graph.Status {
	switch status := graph.Status(card.Status); {
	case card.StoppedWith != "":
		return graph.StatusCancelled
	case card.FinishedOn != "" && status != graph.StatusCancelled:
		return unmergedStatus
	case status != "" && !status.Known():
		return otherStatus
	default:
		return status
	}
}

// intoColumns sorts cards by status. The columns of the usual flow are always there; any other
// appears once it has a card.
func intoColumns(cards []query.Card) []column {
	order := []graph.Status{
		graph.StatusDiscovery, graph.StatusTodo, graph.StatusInProgress, graph.StatusBlocked, graph.StatusReviewReady,
		unmergedStatus, graph.StatusDone, "", otherStatus, graph.StatusCancelled,
	}
	byStatus := map[graph.Status][]query.Card{
		graph.StatusTodo: nil, graph.StatusInProgress: nil, graph.StatusBlocked: nil,
		graph.StatusReviewReady: nil, graph.StatusDone: nil,
	}
	slices.SortStableFunc(cards, func(a, b query.Card) int { return rankInColumn(a) - rankInColumn(b) })
	for _, card := range cards {
		byStatus[columnOf(card)] = append(byStatus[columnOf(card)], card)
	}
	for _, status := range []graph.Status{unmergedStatus, graph.StatusDone} {
		slices.SortStableFunc(byStatus[status], newestFirst)
	}
	var columns []column
	for _, status := range order {
		if held, shown := byStatus[status]; shown {
			columns = append(columns, column{Status: string(status), Cards: held, Total: len(held)})
		}
	}
	return columns
}
