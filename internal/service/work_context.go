package service

import (
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// mostInContext caps each list of a WorkContext.
const mostInContext = 30

// Reference points at a node that get_node can fetch.
type Reference struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Kind  string `json:"kind"`
	Path  string `json:"path"`
}

// WorkContext is the setting of one story, or of the project.
type WorkContext struct {
	Story          *ItemSummary  `json:"story,omitempty"`
	Personas       []Reference   `json:"personas"`
	RelatedStories []ItemSummary `json:"related_stories"`
	DataModel      []Reference   `json:"data_model"`
	Decisions      []Decision    `json:"decisions"`
	Notice         string        `json:"notice,omitempty"` // set when the folder holds no documents
}

// WorkContextRequest names a story or task, or nothing for the whole project.
type WorkContextRequest struct {
	ID string `json:"story_id" arg:"target"`
}

// WorkContext returns the personas, related stories, data model and decisions of a story or task, or
// of the whole project when none is named.
func (s *Service) WorkContext(ctx context.Context, request WorkContextRequest) (*WorkContext, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(request.ID) == "" {
		return w.newWorkContext(w.liveStories(), w.project.Tables(), lastOf(w.project.Decisions(), mostInContext)), nil
	}
	item, err := w.resolveItem(request.ID)
	if err != nil {
		return nil, err
	}
	if err := w.stoppedForAgents(item); err != nil {
		return nil, err
	}
	var data, decisions []*graph.Node
	for _, node := range w.project.RestedOn(item) {
		switch node.Kind {
		case graph.KindTable, graph.KindSchema:
			data = append(data, node)
		case graph.KindDecision:
			decisions = append(decisions, node)
		default: // a bundle gives the rest
		}
	}
	setting := w.newWorkContext(w.relatedStories(item), data, decisions)
	setting.Story = new(w.summarize(item))
	return setting, nil
}

func (w *workState) newWorkContext(stories, data, decisions []*graph.Node) *WorkContext {
	return &WorkContext{
		Personas:       w.references(firstOf(w.project.Personas(), mostInContext)),
		RelatedStories: w.summarizeAll(firstOf(stories, mostInContext)),
		DataModel:      w.references(firstOf(data, mostInContext)),
		Decisions:      w.describeDecisions(firstOf(decisions, mostInContext)),
		Notice:         w.emptyNotice(),
	}
}

func (w *workState) references(nodes []*graph.Node) []Reference {
	references := make([]Reference, len(nodes))
	for i, node := range nodes {
		references[i] = Reference{ID: w.graph.Address(node), Title: node.Title, Kind: string(node.Kind), Path: node.Document.Path}
	}
	return references
}

// relatedStories returns the stories that name this one or are named by it, and then the rest of its epic.
func (w *workState) relatedStories(item *graph.Node) []*graph.Node {
	found := w.project.LinkedStories(item)
	epic := w.epicID(item)
	if epic == "" {
		return found
	}
	for _, story := range w.liveStories() {
		if story != item && w.epicID(story) == epic && !slices.Contains(found, story) {
			found = append(found, story)
		}
	}
	return found
}
