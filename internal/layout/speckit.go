package layout

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// specKit keeps a feature's documents in specs/<number>-<feature>.
var specKit = Layout{
	Name:            "spec-kit",
	RestartsNumbers: true,
	matches: func(r *extract.Reader) bool {
		for up := range 2 {
			if feature := r.Folder(up); r.Folder(up+1) == "specs" && name.DigitsEnd(feature, 0) >= 3 {
				isOnlyTitled := r.Root.Rank == facts.RankTitle && !r.Root.Global // as a note on the task T005 is
				return !r.Root.Kind.IsWork() || isOnlyTitled
			}
		}
		return false
	},
	identify: identifyFeatureFile,
	connect: func(r *extract.Reader) {
		if r.ListsTasks {
			r.Imply(facts.InFeature, graph.Background, path.Dir(r.Document.Path), "")
		}
		accompany(r, graph.Background, "contracts")
	},
	stages: specKitPhases,
}

var titleTags = regexp.MustCompile(`^(?:\[(?:P|US\d+)\] +)+`)

// TitleTags returns the tags that lead a task's title, with the space after them: [P] for parallel,
// and [US1] for its story. They are spec-kit's, and count in any list since others borrow them.
func TitleTags(title string) string { return titleTags.FindString(title) }

// openQuestion matches "[NEEDS CLARIFICATION: which?]", or those words as the value of a label in a plan. Without its
// question, the bracketed form is only spoken of, as in "No [NEEDS CLARIFICATION] markers remain", unless it ends a line.
var openQuestion = regexp.MustCompile(`(?m)\[NEEDS CLARIFICATION(?:\s*[:：—–-]|\\?\]\.?$)|(?::\*\*|\*\*:) *NEEDS CLARIFICATION`)

// OpenQuestions returns where a document marks a question as open. The mark is spec-kit's, and others borrow it.
func OpenQuestions(document *graph.Document) (found []graph.Span) {
	const mark = "NEEDS CLARIFICATION"
	if !document.IsMarkdown() || !strings.Contains(document.Text, mark) {
		return nil
	}
	for _, block := range markdown.Parse(document).Blocks {
		if block.Kind == markdown.Code || block.Kind == markdown.HTML {
			continue
		}
		text := document.Slice(block.Text)
		for _, match := range openQuestion.FindAllStringIndex(text, -1) {
			start := block.Text.Start + match[0] + strings.Index(text[match[0]:], mark)
			at := graph.Span{Start: start, End: start + len(mark)}
			quotes := func(i markdown.Inline) bool { return i.Kind != markdown.Link && i.Span.Contains(at) }
			if !slices.ContainsFunc(block.Inlines, quotes) {
				found = append(found, at)
			}
		}
	}
	return found
}
