package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/search"
)

// How many of their best pieces the sources of candidates give.
const (
	fromReachedFile = 60
	fromFarFile     = 8 // that the walk reached after two steps or more, or through a dependency
	fromNearFile    = 30
	fromRules       = 60 // of all such files together, as are the next two
	fromOverviews   = 60
	fromProject     = 150

	// mostFiles bounds the files that give candidates for being reached.
	mostFiles = 150
)

// A selection is the scored candidates for some targets, or for a query.
type selection struct {
	*walk
	isQuery      bool // the walk's targets are only the likeliest tasks, and are candidates themselves
	isForSources bool // and they are what binds some source files
	words        words
	telling      *search.Table
	scores       []float32 // BM25, by piece
	files        map[*graph.Document]*file
	writtenFor   map[*graph.Document]*graph.Node // see targetOf
	taken        map[int]*candidate
	candidates   []*candidate
	closeBytes   int     // of the candidates that are close to the targets
	best         matches // of all the candidates
}

// A candidate is a piece that may be in a bundle.
type candidate struct {
	search.Piece
	selection *selection
	file      *file
	traits    *pieceTraits
	visit     *visit // that brings it, or nil
	shared    int    // how many telling terms of the task it has
	mayBeText bool
	pieceMatch
	betterSiblings int // how many of the tasks beside the target it matches better
	score          float64
	threshold      float64 // the score that it needs to be text
}

// isClose reports whether a target leads to a candidate in one step, or shares its folder.
func (c *candidate) isClose() bool {
	isOneStep := c.visit != nil && c.visit.depth <= 1 && c.visit.lineage
	return isOneStep || (c.file.isNear || c.file.isAbove) && c.Node.WorkItem() == nil || c.file.isAbout != nil
}

func newSelection(r *request) *selection {
	return &selection{
		walk: &walk{request: r}, files: map[*graph.Document]*file{}, writtenFor: map[*graph.Document]*graph.Node{},
		taken: map[int]*candidate{},
	}
}

func selectForTargets(r *request, targets []*graph.Node) *selection {
	s := newSelection(r)
	s.walk = newWalk(r, targets)
	s.words = s.wordsOfTargets()
	s.scores = s.index.Scores(s.index.Uncommon(s.words.brief))
	s.gather()
	return s
}

// gather finds the candidates and scores them.
func (s *selection) gather() {
	s.telling = s.tellingTerms()
	s.takeVisited()
	s.takeNamed()
	s.takeFolders()
	s.markNamedUpstream()
	s.takeBestOf(fromRules, lists.Filter(s.rulesFiles(), s.isInScope))
	s.takeBestOf(fromOverviews, s.overviewFiles())
	limit, best := len(s.candidates)+fromProject, search.Best(s.scores, 4*fromProject)
	s.linkWorkIn(lists.First(best, fromProject))
	for _, number := range best {
		if len(s.candidates) < limit {
			s.take(number)
		}
	}
	s.takeReferrers()
	s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool { return !s.hasEvidence(c) })
	slices.SortFunc(s.candidates, func(a, b *candidate) int { return a.Number - b.Number })
	var files []*file
	for _, c := range s.candidates {
		if c.file.candidates = append(c.file.candidates, c); len(c.file.candidates) == 1 {
			files = append(files, c.file)
		}
	}
	s.compareWithTargets(files)
	for _, c := range s.candidates {
		if c.mayBeText = s.mayBeText(c); c.isClose() {
			s.closeBytes += length(c.Span)
		}
	}
	parallel.Do(func() { s.match(files) }, func() {
		s.matchSiblings()
		for _, c := range s.candidates {
			c.traits = s.traitsOfPiece(c.file, c.Piece)
		}
	})
	s.score()
}

// linkWorkIn resolves on all cores what the work in some pieces depends on, which admits will ask one by one.
func (s *selection) linkWorkIn(numbers []int) {
	parallel.For(len(numbers), func(i int) {
		if item := s.index.Piece(numbers[i]).Node.WorkItem(); item != nil && !s.isQuery {
			s.upstream(item)
		}
	})
}

// takeVisited takes the files that the walk reached.
func (s *selection) takeVisited() {
	var reached []*file
	for _, v := range s.visits {
		if v.depth > s.depth {
			continue
		}
		f := s.fileOf(v.node.Document)
		if f.nearest == nil {
			reached = append(reached, f)
		}
		f.isOwn = f.isOwn || v.isTarget()
		if f.nearest == nil || v.depth < f.nearest.depth {
			f.nearest = v
		}
		if v.node.Parent == nil {
			f.visit = v
		}
	}
	for _, f := range reached[:min(len(reached), mostFiles)] {
		if f.nearest.depth <= 1 || f.nearest.depth == 2 && f.nearest.lineage {
			s.takeFile(f.document, fromReachedFile)
		} else {
			s.takeFile(f.document, fromFarFile)
		}
	}
	for _, v := range s.visits {
		if v.node.Parent != nil && v.depth <= min(s.depth, 2) {
			s.takeSpan(v.node.Document, v.node.Span, fromFarFile)
		}
	}
}

// takeNamed takes what the targets and their lists name without leading to it.
func (s *selection) takeNamed() {
	take := func(node *graph.Node, isNamed *bool) {
		if !*isNamed && !s.fileOf(node.Document).isOwn && len(s.files) < 2*mostFiles {
			*isNamed = true
			s.takeSpan(node.Document, node.Span, fromNearFile)
		}
	}
	searched := map[*graph.Document]bool{}
	for _, target := range s.targets {
		own, outOfScope := target.node.Document, map[*graph.Document]bool{}
		for _, edge := range s.writtenIn(target.node) {
			if to := edge.To.Document; edge.Role == graph.RoleExcluded || s.isDownstream(edge.To) {
				outOfScope[to] = true
			} else if isWritten(edge) {
				take(edge.To, &s.fileOf(to).isNamed)
			}
		}
		for _, document := range s.documentsNamedIn(target.node.Text()) {
			if !outOfScope[document] {
				take(document.Root(), &s.fileOf(document).isNamed)
			}
		}
		if target.node.Parent != nil && !searched[own] {
			searched[own] = true
			for _, document := range s.documentsNamedIn(own.Text) {
				take(document.Root(), &s.fileOf(document).isNamedInList)
			}
		}
		// The steps just before a target have made what it works with.
		first, _ := s.index.Overlapping(own, target.node.Span)
		start, _ := s.index.Range(own)
		for number := max(start, first-fromFarFile); number < first; number++ {
			s.take(number)
		}
	}
}

// markNamedUpstream marks the files that a target's nearest sources name, where the walk does not follow those.
func (s *selection) markNamedUpstream() {
	const mostEdges = 12 // a file that names more is an index
	for _, v := range s.visits {
		if v.depth != 1 || v.node.Parent != nil || v.expanded || v.node.Kind.IsWork() || v.via.Label == enclosing {
			continue
		}
		named := lists.Filter(s.graph.Links(v.node.Document).Edges, func(e graph.Edge) bool {
			return isWritten(e) && isWholeDocument(e.To) && e.To != v.node && e.Role != graph.RoleExcluded
		})
		for i := 0; i < len(named) && len(named) <= mostEdges; i++ {
			s.fileOf(named[i].To.Document).isNamedUpstream = true
		}
	}
}

// takeBestOf takes the best pieces of some files.
func (s *selection) takeBestOf(n int, documents []*graph.Document) {
	var numbers []int
	for _, document := range documents {
		first, end := s.index.Range(document)
		for _, i := range search.Best(s.scores[first:end], n/4) {
			numbers = append(numbers, first+i)
		}
	}
	s.takeBest(numbers, n)
}

// takeReferrers takes more of the files that say they are about a target. They are looked for among the
// candidates, where the target's ID has put them: asking the graph what points at a node would link the
// whole project.
func (s *selection) takeReferrers() {
	for _, c := range s.candidates {
		if f := c.file; !f.isOwn && f.isAbout == nil {
			if f.isAbout = s.targetOf(f.document); f.isAbout != nil {
				s.takeFile(f.document, fromReachedFile)
			}
		}
	}
}

func (s *selection) takeFile(document *graph.Document, n int) {
	s.takeSpan(document, document.Root().Span, n)
}

// takeSpan takes the first piece of some text, and its best.
func (s *selection) takeSpan(document *graph.Document, span graph.Span, n int) {
	first, end := s.index.Overlapping(document, span)
	var numbers []int
	for number := first; number < end; number++ {
		numbers = append(numbers, number)
	}
	s.takeBest(numbers[:min(len(numbers), 2)], 2)
	s.takeBest(numbers, n)
}

func (s *selection) takeBest(numbers []int, n int) {
	search.SortByScore(numbers, s.scores)
	for i, number := range numbers {
		if n == 0 || i > 4*fromProject {
			break
		}
		if s.take(number) {
			n--
		}
	}
}

// take makes a piece a candidate, and reports whether it is one.
func (s *selection) take(number int) bool {
	c, known := s.taken[number]
	if known {
		return c != nil
	}
	if p := s.index.Piece(number); s.admits(p) && !isBareHeading(p) {
		c = &candidate{Piece: p, selection: s, file: s.fileOf(p.Node.Document), visit: s.visitOf(p.Node, p.Span)}
		c.shared = s.sharedWith(p)
		s.candidates = append(s.candidates, c)
	}
	s.taken[number] = c
	return c != nil
}
