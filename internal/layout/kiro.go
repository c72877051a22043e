package layout

import (
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// kiro keeps requirements.md, design.md and tasks.md in .kiro/specs/<feature>. Its files have a
// fixed shape, so requirements are found by their numbers in any language.
var kiro = Layout{
	name:            "kiro",
	restartsNumbers: true,
	matches:         func(r *reader) bool { return r.inFolder(".kiro") && r.inFolder("specs") },
	identify: func(r *reader) {
		identifyFeatureFile(r)
		r.numbersRequirements = r.stem == "requirements" || r.stem == "bugfix"
		r.citesByNumber = r.listsTasks
	},
	connect: func(r *reader) { r.accompany(graph.Background, "requirements.md", "bugfix.md", "design.md") },
}

// numberedRequirement reads a heading such as "Wymaganie 3: Title" or "3. Title" as a requirement.
func (r *reader) numberedRequirement(heading *markdown.Block, parent *graph.Node) (identifier, bool) {
	if !r.numbersRequirements || heading.Level != 3 || parent.Local != "" {
		return identifier{}, false
	}
	rest := strings.TrimLeft(strings.TrimLeftFunc(heading.Title, unicode.IsLetter), " ")
	number := rest[:numberLength(rest)]
	_, hasID := r.leadingID(heading.Title)
	return identifier{prefix: "REQ", number: number, text: "REQ-" + number}, number != "" && !hasID
}

// isNumberedCriterion reports a numbered item under a numbered requirement, whatever heads its list.
func (r *reader) isNumberedCriterion(item *markdown.Block, holder *graph.Node) bool {
	numbered := item.Number != "" || item.Text.Start < item.Text.End && name.IsDigit(r.text[item.Text.Start])
	return r.numbersRequirements && item.Kind == markdown.Item && numbered && strings.HasPrefix(r.owner(holder).Local, "REQ-")
}

// isNumberedCitation reports a line such as "_Wymagania: 1.2_" under a task.
func (r *reader) isNumberedCitation(line, value string) bool {
	return r.citesByNumber && strings.HasPrefix(line, "_") && strings.Contains(value[:numberLength(value)], ".")
}
