package service

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	defaultTaskLimit  = 5
	defaultStoryLimit = 50
	mostHeldUp        = 10
	mostCandidates    = 20
)

// page returns one page of a list. A zero limit is the fallback.
func page[T any](all []T, limit, offset, fallback int) ([]T, Metadata, error) {
	if limit < 0 || offset < 0 {
		return nil, Metadata{}, fail(Invalid, "neither the limit nor the offset can be negative")
	}
	rest := all[min(offset, len(all)):]
	shown := rest[:min(cmp.Or(limit, fallback), len(rest))]
	return shown, Metadata{Count: len(shown), TotalMatches: len(all), Limited: len(shown) < len(rest)}, nil
}

// ListStories returns a page of the stories, finished ones included.
func (s *Service) ListStories(request ListStoriesRequest) (*StoryList, error) {
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	stories, err := w.filter(SelectRequest{Type: "story", Status: cmp.Or(strings.TrimSpace(request.Status), anyStatus)})
	if err != nil {
		return nil, err
	}
	if wanted := strings.TrimSpace(request.EpicID); wanted != "" {
		epic, err := w.resolveEpic(wanted)
		if err != nil {
			return nil, err
		}
		stories = slices.DeleteFunc(stories, func(story *graph.Node) bool {
			own := w.project.Epic(story)
			return (epic == nil || own == nil || own.ID() != epic.ID()) && !strings.EqualFold(edit.Field(story, epicLabel), wanted)
		})
	}
	stories, metadata, err := page(stories, request.Limit, request.Offset, defaultStoryLimit)
	if err != nil {
		return nil, err
	}
	return &StoryList{Stories: w.summarizeAll(stories), Metadata: metadata, Notice: w.emptyNotice()}, nil
}

// SelectTasks returns the tasks and stories that pass every filter.
func (s *Service) SelectTasks(request SelectRequest) (*TaskList, error) {
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	for _, named := range []string{request.ID, request.ParentID} {
		if node, err := w.resolveItem(named); err == nil && !s.caller.Person && w.stopped(node) != nil {
			return nil, w.stopped(node)
		}
	}
	matches, heldUp, err := w.choose(request)
	if err != nil {
		return nil, err
	}
	if request.Unique && len(matches) > 1 {
		return nil, fail(Ambiguous, "%d items match, and one was asked for; name one of: %s", len(matches), w.candidates(matches))
	}
	matches, metadata, err := page(matches, request.Limit, request.Offset, defaultTaskLimit)
	if err != nil {
		return nil, err
	}
	return &TaskList{Tasks: w.summarizeAll(matches), Metadata: metadata, HeldUp: heldUp, Notice: w.emptyNotice()}, nil
}

func (w *workState) candidates(nodes []*graph.Node) string {
	var names []string
	for _, node := range nodes[:min(len(nodes), mostCandidates)] {
		names = append(names, w.graph.Address(node)+" ("+edit.Title(node)+")")
	}
	if len(nodes) > mostCandidates {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

// choose is filter with the request's Ready. When nothing is ready it says what holds things up.
func (w *workState) choose(request SelectRequest) (matches []*graph.Node, heldUp []HeldUp, err error) {
	all, err := w.filter(request)
	if err != nil || !request.Ready {
		return all, nil, err
	}
	if matches = w.ready(all); len(matches) > 0 {
		return matches, nil, nil
	}
	// What waits comes first, since it names the work to finish.
	all = slices.DeleteFunc(all, func(n *graph.Node) bool { return w.status(n) == "" || work.Finished(w.status(n)) })
	slices.SortStableFunc(all, func(a, b *graph.Node) int {
		return rankOf(w.status(a) != graph.StatusTodo) - rankOf(w.status(b) != graph.StatusTodo)
	})
	for _, node := range all[:min(len(all), mostHeldUp)] {
		heldUp = append(heldUp, HeldUp{ID: w.graph.Address(node), Title: edit.Title(node), Reason: cmp.Or(w.holdUp(node), "lies among the drafts or in an archive")})
	}
	return nil, heldUp, nil
}

// ready returns the items that can be started, by priority. Within one, tasks come before stories.
func (w *workState) ready(items []*graph.Node) []*graph.Node {
	ready := slices.DeleteFunc(slices.Clone(items), func(n *graph.Node) bool { return !w.isReady(n) })
	ranks := make(map[*graph.Node]int, len(ready))
	for _, node := range ready {
		ranks[node] = 2*slices.Index(work.Priorities, work.Priority(node)) + rankOf(node.Kind != graph.KindTask)
	}
	slices.SortStableFunc(ready, func(a, b *graph.Node) int { return ranks[a] - ranks[b] })
	return ready
}

func rankOf(later bool) int {
	if later {
		return 1
	}
	return 0
}

// anyStatus asks for finished work too.
const anyStatus = "any"

func (w *workState) filter(request SelectRequest) ([]*graph.Node, error) {
	items := w.project.Items()
	if strings.TrimSpace(request.ParentID) != "" {
		parent, err := w.resolveHolder(request.ParentID)
		if err != nil {
			return nil, err
		}
		items = w.project.Children(parent)
	}
	tests, err := w.tests(request)
	if err != nil {
		return nil, err
	}
	var matches []*graph.Node
	for _, item := range items {
		if !slices.ContainsFunc(tests, func(passes func(*graph.Node) bool) bool { return !passes(item) }) {
			matches = append(matches, item)
		}
	}
	return matches, nil
}

// resolveHolder returns the item that a target names, or the plan or list that holds items.
func (w *workState) resolveHolder(target string) (*graph.Node, error) {
	node, err := w.resolve(target)
	if err == nil && node.Kind.IsWork() {
		node = w.project.Item(node)
	}
	return node, err
}

func (w *workState) tests(request SelectRequest) (tests []func(*graph.Node) bool, err error) {
	add := func(test func(*graph.Node) bool) { tests = append(tests, test) }
	var named *graph.Node
	if strings.TrimSpace(request.ID) != "" {
		if named, err = w.resolveItem(request.ID); err != nil {
			return nil, err
		}
		add(func(n *graph.Node) bool { return n == named })
	}
	switch wanted := strings.ToLower(strings.TrimSpace(request.Type)); {
	case wanted == "":
		add(func(n *graph.Node) bool { return n.Kind != graph.KindEpic || n == named })
	case wanted == "epic" || slices.Contains(work.Types, wanted):
		add(func(n *graph.Node) bool { return work.Type(n) == wanted })
	default:
		return nil, fail(Invalid, "unknown type %q; use one of: %s, epic", request.Type, strings.Join(work.Types, ", "))
	}
	switch written := strings.ToLower(strings.TrimSpace(request.Status)); written {
	case anyStatus, "all":
	case "":
		add(func(n *graph.Node) bool { return !work.Finished(w.status(n)) && (!n.Document.Archived || n == named) })
	default:
		wanted, err := w.parseStatus(request.Status)
		if err != nil {
			return nil, err
		}
		add(func(n *graph.Node) bool { return w.status(n) == wanted })
	}
	if wanted := strings.TrimSpace(request.Category); wanted != "" {
		add(func(n *graph.Node) bool { return strings.EqualFold(edit.Field(n, "category"), wanted) })
	}
	if pattern := strings.TrimSpace(request.TitlePattern); pattern != "" {
		add(titleMatcher(pattern))
	}
	return tests, nil
}

// titleMatcher matches a regular expression, or a substring whatever its case and separators.
func titleMatcher(pattern string) func(*graph.Node) bool {
	expression, err := regexp.Compile("(?i)" + pattern)
	part := letters(pattern)
	// Folding would drop the anchors of "^auth", and leave nothing of "C++" but a letter.
	if strings.ContainsAny(pattern, `^$*+?[]{}|\`) {
		part = ""
	}
	return func(n *graph.Node) bool {
		title := edit.Title(n)
		return err == nil && expression.MatchString(title) || part != "" && strings.Contains(letters(title), part) ||
			strings.Contains(strings.ToLower(title), strings.ToLower(pattern))
	}
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name.Composed(text))
}

// FindStory returns the one story with an ID or a title. Of several whose titles match, it prefers
// the unfinished, and the one whose whole title does.
func (s *Service) FindStory(nameOrID string) (*Item, error) {
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(nameOrID) == "" {
		return nil, fail(Invalid, "name a story, by its ID or a part of its title")
	}
	if node, err := w.resolveItem(nameOrID); err == nil {
		return s.showItem(w, node)
	}
	stories, err := w.filter(SelectRequest{Type: "story", Status: anyStatus, TitlePattern: nameOrID})
	if err != nil {
		return nil, err
	}
	for _, worse := range []func(*graph.Node) bool{
		func(n *graph.Node) bool { return work.Finished(w.status(n)) },
		func(n *graph.Node) bool { return letters(n.Title) != letters(nameOrID) },
	} {
		if better := slices.DeleteFunc(slices.Clone(stories), worse); len(better) > 0 {
			stories = better
		}
	}
	switch len(stories) {
	case 0:
		return nil, fail(NotFound, "no story matches %q; see list_stories (docugraph story list)", nameOrID)
	case 1:
		return s.showItem(w, stories[0])
	}
	return nil, fail(Ambiguous, "%d stories match %q; name one of: %s", len(stories), nameOrID, w.candidates(stories))
}
