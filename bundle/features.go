package bundle

import (
	"math"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/score"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// likeNames is the sameName of two files that share over half the words of their names.
const likeNames = 0.3

// A feature is one thing that can be said of a candidate, as a number that is mostly from 0 to 1.
type feature struct {
	name  string
	value func(*candidate) float64
}

// features are all that a score depends on. Their weights are in package score, by name, and
// docs/ranking.md says what each means. After a change here, run: go run ./bench/selection fit
var features = []feature{
	{"base", func(*candidate) float64 { return 1 }},

	// How the graph leads to it.
	{"named-part", onRoute(isNamedPart)},
	{"cited-file", onRoute(func(v *visit) bool { return v.depth == 1 && v.declared && isWholeDocument(v.node) })},
	{"layout-file", onRoute(isLayoutFile)},
	{"mentioned", onRoute(func(v *visit) bool { return v.via.Relation == graph.Mentions })},
	{"parent", onRoute(func(v *visit) bool { return v.depth == 1 && v.declared && v.lineage && v.node.Kind.IsWork() })},
	{"dependency", onRoute(func(v *visit) bool { return v.depth == 1 && !v.lineage })},
	{"through-parent", onRoute(func(v *visit) bool { return v.depth > 1 && v.lineage })},
	{"through-dependency", onRoute(func(v *visit) bool { return v.depth > 1 && !v.lineage })},
	{"later-work", onRoute(func(v *visit) bool { return v.node.Kind.IsWork() && order(v.node, v.target.node) > 0 })},
	{"likely-task", onRoute((*visit).isTarget)},
	{"about-task", func(c *candidate) float64 { return score.Is(c.file.isAbout != nil) }},
	{"written-for-task", func(c *candidate) float64 { return score.Is(c.file.isAbout != nil && c.file.sameName > likeNames) }},
	{"named-in-task", func(c *candidate) float64 { return score.Is(c.file.isNamed) }},
	{"map-only", func(c *candidate) float64 { return score.Is(!c.mayBeText) }},
	{"reached-size", func(c *candidate) float64 {
		if c.visit == nil {
			return 0
		}
		return logSize(length(c.visit.node.Span), 4000)
	}},
	{"rivals", func(c *candidate) float64 { return logSize(c.selection.closeBytes, 15_000) }},
	{"close-rivals", func(c *candidate) float64 { return score.Is(c.isClose()) * logSize(c.selection.closeBytes, 15_000) }},

	// What its file is.
	{"own-folder", func(c *candidate) float64 { return score.Is((c.file.isNear || c.file.isAbove) && !c.file.isOwn) }},
	{"rules", func(c *candidate) float64 { return score.Is(c.file.isRules) }},
	{"requirements-file", func(c *candidate) float64 { return score.Is(c.file.called.Requires) }},
	{"design-file", func(c *candidate) float64 { return score.Is(c.file.called.Designs) }},
	{"guide-file", func(c *candidate) float64 { return score.Is(c.file.topics&vocab.Setup != 0) }},
	{"plan-file", func(c *candidate) float64 { return score.Is(c.file.topics&vocab.Plans != 0) }},
	{"progress-file", func(c *candidate) float64 { return score.Is(c.file.topics&vocab.Progress != 0) }},
	{"data-file", func(c *candidate) float64 { return score.Is(c.file.topics&vocab.Data != 0) }},
	{"deep-in-tree", func(c *candidate) float64 { return float64(min(c.file.folders(), 5)) / 5 }},
	{"other-feature", func(c *candidate) float64 { return score.Is(c.file.isOfOtherFeature) }},
	{"same-template", func(c *candidate) float64 { return c.file.sameHeadings }},
	{"same-name", func(c *candidate) float64 { return c.file.sameName }},
	{"file-size", func(c *candidate) float64 { return c.file.size() }},

	// What it is.
	{"other-work", func(c *candidate) float64 { return score.Is(c.visit == nil && c.Node.WorkItem() != nil) }},
	{"requirement", func(c *candidate) float64 { return score.Is(isInRequirement(c.Node)) }},
	{"summary", func(c *candidate) float64 { return score.Is(c.Node.Role == graph.RoleSummary) }},
	{"on-data", onTopic(vocab.Data)},
	{"on-decisions", onTopic(vocab.Decisions)},
	{"on-errors", onTopic(vocab.Errors)},
	{"obligation", func(c *candidate) float64 { return score.Is(c.traits.obliges) }},
	{"commands", func(c *candidate) float64 { return score.Is(c.traits.hasCommands) }},
	{"file-header", func(c *candidate) float64 { return score.Is(c.Span.Start == 0) }},
	{"late-in-file", func(c *candidate) float64 {
		return math.Pow(score.Ratio(float64(c.Span.Start), float64(len(c.file.document.Text))), 2)
	}},
	{"boilerplate", func(c *candidate) float64 { return c.selection.index.Boilerplate(c.traits.lines, length(c.Span)) }},
	{"checkboxes", func(c *candidate) float64 { return c.traits.checkboxes }},
	{"file-links", func(c *candidate) float64 { return c.traits.fileLinks }},
	{"code-names", func(c *candidate) float64 { return c.traits.codeNames }},

	// How it matches the task's words.
	{"match-rank", (*candidate).standing},
	{"match-rank-in-file", func(c *candidate) float64 { return -math.Log(float64(c.rankInFile+1)) / 3 }},
	{"telling-words", func(c *candidate) float64 { return math.Log1p(float64(c.shared)) / 3 }},
	{"match-title", func(c *candidate) float64 { return score.Ratio(c.title, c.file.best.title) }},
	{"match-context", func(c *candidate) float64 { return score.Ratio(c.context, c.selection.best.context) }},
	{"match-heading", func(c *candidate) float64 { return c.heading }},
	{"match-outer-heading", func(c *candidate) float64 { return c.outerHeading }},
	{"match-section", (*candidate).sectionMatch},
	{"match-neighbours", func(c *candidate) float64 { return math.Sqrt(score.Ratio(c.neighbours, c.selection.best.local)) }},
	{"match-file-rank", func(c *candidate) float64 { return c.file.standing() }},
	{"match-file-name", func(c *candidate) float64 { return c.file.name }},
	{"match-siblings", (*candidate).outdone},
	{"match-folder", func(c *candidate) float64 { return c.file.folder }},

	// A short file is relevant as a whole, and in a long one the words must tell which part is.
	{"long-file-rank", func(c *candidate) float64 { return c.file.size() * c.standing() }},
	{"long-file-section", func(c *candidate) float64 { return c.file.size() * c.sectionMatch() }},
	{"long-file-heading", func(c *candidate) float64 { return c.file.size() * c.heading }},
	{"long-file-siblings", func(c *candidate) float64 { return c.file.size() * c.outdone() }},
	{"file-name-and-rank", func(c *candidate) float64 { return c.file.name * c.file.standing() }},
}

func (c *candidate) standing() float64     { return -math.Log(float64(c.rank+1)/100) / 4 }
func (c *candidate) sectionMatch() float64 { return score.Ratio(c.section, c.file.best.local) }
func (c *candidate) outdone() float64      { return math.Log1p(float64(c.betterSiblings)) / 3 }
func (f *file) standing() float64          { return -math.Log(float64(f.rank+1)) / 4 }
func (f *file) size() float64              { return logSize(len(f.document.Text), 8000) }

// weights returns the weight of each feature.
func (s *selection) weights() []float64 {
	column := score.Current()[score.Task]
	if s.isQuery {
		column = score.Current()[score.Query]
	}
	weights := make([]float64, len(features))
	for i, f := range features {
		weights[i] = column[f.name]
	}
	return weights
}

func (s *selection) score() {
	weights := s.weights()
	for _, c := range s.candidates {
		sum := 0.0
		for i, f := range features {
			sum += weights[i] * f.value(c)
		}
		c.score = score.Chance(sum)
	}
}

// onRoute makes a feature of a test of the visit that brings a candidate.
func onRoute(passes func(*visit) bool) func(*candidate) float64 {
	return func(c *candidate) float64 {
		if c.visit == nil || !passes(c.visit) {
			return 0
		}
		return c.visit.target.strength
	}
}

// onTopic makes a feature of what the headings over a candidate say that it is about.
func onTopic(topic vocab.Topics) func(*candidate) float64 {
	return func(c *candidate) float64 { return score.Is(c.traits.topics&topic != 0) }
}

func (r *request) topicsOf(node *graph.Node) vocab.Topics {
	if node.Parent == nil {
		return 0
	}
	topics, known := r.topics[node]
	if !known {
		if topics = r.topicsOf(node.Parent); node.Anchor != "" {
			topics |= vocab.TopicsOf(node.Title)
		}
		r.topics[node] = topics
	}
	return topics
}

func hasCommands(text string) bool {
	return strings.Contains(text, "```bash") || strings.Contains(text, "```sh") || strings.Contains(text, "```console")
}

func isNamedPart(v *visit) bool {
	return v.depth == 1 && v.declared && v.lineage && v.node.Parent != nil && v.via.Label != enclosing
}

func isLayoutFile(v *visit) bool {
	return v.depth == 1 && !v.declared && v.node.Parent == nil && v.via.Relation != graph.Mentions && v.via.Label != enclosing
}

// logSize is 0 for the usual size, -1 for a tenth of it or less, and 1 for ten times it or more.
func logSize(size, usual int) float64 {
	return max(-1, min(1, math.Log10(float64(size+1)/float64(usual))))
}

func isInRequirement(node *graph.Node) bool {
	for node != nil && node.Kind != graph.KindRequirement {
		node = node.Parent
	}
	return node != nil
}

// shareOfLines returns the share of a text's lines that pass a test. Blank ones do not count.
func shareOfLines(text string, passes func(line string) bool) float64 {
	passed, all := 0.0, 0.0
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !search.IsBlank(line) {
			passed, all = passed+score.Is(passes(line)), all+1
		}
	}
	return score.Ratio(passed, all)
}

func isCheckbox(line string) bool { return len(line) > 5 && line[1:3] == " [" && line[4] == ']' }

func namesDocument(line string) bool { return strings.Contains(line, ".md") }
