package query

import (
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
)

// maxInContext caps each list of a WorkContext.
const maxInContext = 30

// Reference points at a node that get_node can fetch.
type Reference struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Kind  string `json:"kind"`
	Path  string `json:"path"`
}

// WorkContext is the setting of one story, or of the project.
type WorkContext struct {
	Story          *work.ItemSummary  `json:"story,omitempty"`
	Personas       []Reference        `json:"personas"`
	RelatedStories []work.ItemSummary `json:"related_stories"`
	DataModel      []Reference        `json:"data_model"`
	Decisions      []work.Decision    `json:"decisions"`
	Notice         string             `json:"notice,omitempty" help:"Set when the folder holds no documents."`
}

// WorkContextRequest names a story or task, or nothing for the whole project.
type WorkContextRequest struct {
	ID string `json:"story_id" arg:"target"`
}

// WorkContext returns the personas, related stories, data model and decisions of a story or task, or
// of the whole project when none is named.
func (q Queries) WorkContext(ctx context.Context, request WorkContextRequest) (*WorkContext, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(request.ID) == "" {
		return newWorkContext(m, m.LiveStories(), m.Tables(), lists.Last(m.Decisions(), maxInContext)), nil
	}
	item, err := m.ResolveItem(request.ID)
	if err != nil {
		return nil, err
	}
	if err := m.RefuseAgentIfStopped(item); err != nil {
		return nil, err
	}
	var data, decisions []*graph.Node
	for _, node := range m.DirectUpstream(item) {
		switch node.Kind {
		case graph.KindTable, graph.KindSchema:
			data = append(data, node)
		case graph.KindDecision:
			decisions = append(decisions, node)
		default: // a bundle gives the rest
		}
	}
	setting := newWorkContext(m, relatedStories(m, item), data, decisions)
	setting.Story = new(m.ItemSummary(item))
	return setting, nil
}

func newWorkContext(m *work.Model, stories, data, decisions []*graph.Node) *WorkContext {
	return &WorkContext{
		Personas:       references(m, lists.First(m.Personas(), maxInContext)),
		RelatedStories: m.ItemSummaries(lists.First(stories, maxInContext)),
		DataModel:      references(m, lists.First(data, maxInContext)),
		Decisions:      m.DescribeDecisions(lists.First(decisions, maxInContext)),
		Notice:         m.EmptyNotice(),
	}
}

func references(m *work.Model, nodes []*graph.Node) []Reference {
	return lists.Map(nodes, func(node *graph.Node) Reference {
		return Reference{ID: m.Graph.Address(node), Title: node.Title, Kind: string(node.Kind), Path: node.Document.Path}
	})
}

// relatedStories returns the stories that name this one or are named by it, and then the rest of its epic.
func relatedStories(m *work.Model, item *graph.Node) []*graph.Node {
	found := m.LinkedStories(item)
	epic := m.EpicID(item)
	if epic == "" {
		return found
	}
	for _, story := range m.LiveStories() {
		if story != item && m.EpicID(story) == epic && !slices.Contains(found, story) {
			found = append(found, story)
		}
	}
	return found
}
