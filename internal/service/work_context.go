package service

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/vocab"
)

// mostInContext caps each list of a WorkContext.
const mostInContext = 30

// WorkContext returns the personas, related stories, data model and decisions of a story or task, or
// of the whole project when none is named.
func (s *Service) WorkContext(storyID string) (*WorkContext, error) {
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	context := &WorkContext{Personas: w.references(personas(w.graph))}
	var stories, data, decisions []*graph.Node
	if strings.TrimSpace(storyID) == "" {
		stories = slices.DeleteFunc(w.live(), func(n *graph.Node) bool { return n.Kind != graph.KindStory })
		data = slices.DeleteFunc(slices.Collect(w.graph.Nodes()), func(n *graph.Node) bool {
			return n.Kind != graph.KindTable || !n.Global || w.graph.Shadowed(n)
		})
		decisions = lastOf(w.decisions(), mostInContext)
	} else {
		item, err := w.resolveItem(storyID)
		if err != nil {
			return nil, err
		}
		if err := w.stopped(item); err != nil && !s.caller.Person {
			return nil, err
		}
		summary := w.summarize(item)
		context.Story, stories = &summary, w.relatedStories(item)
		for _, node := range w.restedOn(item) {
			switch node.Kind {
			case graph.KindTable, graph.KindSchema:
				data = append(data, node)
			case graph.KindDecision:
				decisions = append(decisions, node)
			default:
			}
		}
	}
	context.RelatedStories = w.summarizeAll(stories[:min(len(stories), mostInContext)])
	context.DataModel, context.Decisions = w.references(data), w.describeDecisions(decisions[:min(len(decisions), mostInContext)])
	return context, nil
}

func (w *workState) references(nodes []*graph.Node) []Reference {
	references := []Reference{}
	for _, node := range nodes[:min(len(nodes), mostInContext)] {
		references = append(references, Reference{ID: w.graph.Address(node), Title: node.Title, Kind: string(node.Kind), Path: node.Document.Path})
	}
	return references
}

// restedOn returns what an item, its parents and its children rest on directly.
func (w *workState) restedOn(item *graph.Node) []*graph.Node {
	var found []*graph.Node
	for _, from := range slices.Concat([]*graph.Node{item}, w.project.Children(item), w.project.Ancestors(item)) {
		for _, edge := range w.graph.Upstream(from) {
			if !slices.Contains(found, edge.To) {
				found = append(found, edge.To)
			}
		}
	}
	return found
}

// relatedStories returns the stories that name this one or are named by it, and then the rest of its epic.
func (w *workState) relatedStories(item *graph.Node) []*graph.Node {
	var found []*graph.Node
	add := func(node *graph.Node) {
		if node = w.project.Item(node); node != nil && node != item && node.Kind == graph.KindStory && !slices.Contains(found, node) {
			found = append(found, node)
		}
	}
	for _, edge := range w.graph.From(item) {
		add(edge.To)
	}
	for _, edge := range w.graph.To(item) {
		add(edge.From)
	}
	epic := w.summarize(item).EpicID
	for _, other := range w.live() {
		if epic != "" && other.Kind == graph.KindStory && w.summarize(other).EpicID == epic {
			add(other)
		}
	}
	return found
}

// personas returns the parts of each file or section that is titled as a list of users, and each file
// in a folder of personas.
func personas(g *graph.Graph) []*graph.Node {
	titles := []string{"personas", "user personas", "target users", "target audience", "users and personas", "user types", "user roles", "actors"}
	var found []*graph.Node
	for _, document := range g.Documents() {
		root := document.Root()
		if document.Archived || root.Kind.IsWork() || document.Syntax != "markdown" {
			continue
		}
		if strings.EqualFold(path.Base(path.Dir(document.Path)), "personas") && root.Kind != graph.KindIndex {
			found = append(found, root)
			continue
		}
		for _, node := range document.Nodes {
			byName := node == root && strings.HasPrefix(strings.ToLower(path.Base(document.Path)), "personas.")
			if !byName && (len(node.Title) > 2*len("users and personas") || !slices.Contains(titles, vocab.Normalize(node.Title))) {
				continue
			}
			parts := slices.DeleteFunc(slices.Clone(node.Children), func(part *graph.Node) bool { return part.Role == graph.RoleRecord })
			if len(parts) == 0 {
				parts = append(parts, node)
			}
			found = append(found, parts...)
			break
		}
	}
	return found
}
