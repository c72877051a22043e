package layout

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// baseSpec returns the path of the specification that a file in a change's specs folder is a delta to, or "".
func baseSpec(file string) string {
	change := changeFolder(file)
	inside, isDelta := strings.CutPrefix(file, change+"/specs/")
	if change == "" || !isDelta {
		return ""
	}
	changes := path.Dir(change)
	if path.Base(changes) == "archive" {
		changes = path.Dir(changes)
	}
	return path.Join(path.Dir(changes), "specs", inside)
}

var (
	// renamedRequirement matches the two lines of an entry under "RENAMED Requirements".
	renamedRequirement = regexp.MustCompile("(?m)FROM:" + quotedHeading + `\s*[-*+]?\s*TO:` + quotedHeading)
	headingMarks       = regexp.MustCompile(`(?i)^\s*#+\s*(?:(?:requirement|scenario):\s*)?|(?:\s+#+)?\s*$`)
)

const quotedHeading = " *`?### *Requirement: *(.+?)`? *$"

// openSpecFaults reports what makes OpenSpec refuse to validate or archive a change: a requirement without a scenario, a
// change to one that the specification lacks, and a change that would drop a scenario.
func openSpecFaults(document *graph.Document, find Finder, report Reporter) {
	if path.Base(document.Path) != "spec.md" {
		return
	}
	d := delta{document: document, base: baseSpec(document.Path), current: map[string]*graph.Node{}, report: report}
	if d.base == "" {
		d.checkScenarios("Requirements")
		return
	}
	if base := find.Document(d.base); base != nil {
		for _, requirement := range requirementsUnder(base, "Requirements") {
			d.current[headingName(requirement)] = requirement
		}
	}
	d.checkScenarios("ADDED Requirements")
	d.checkScenarios("MODIFIED Requirements")
	d.applyRenames()
	d.checkModified()
}

// A delta is a change's file for one specification.
type delta struct {
	document *graph.Document
	base     string                 // the specification's path
	current  map[string]*graph.Node // its requirements, by title
	report   Reporter
}

func (d delta) checkScenarios(section string) {
	for _, requirement := range requirementsUnder(d.document, section) {
		if len(scenarioNames(requirement)) == 0 {
			d.report(facts.NameSpan(requirement), graph.SeverityError, MissingScenario,
				fmt.Sprintf("the requirement %q has no scenario", requirement.Title),
				`add a heading "#### Scenario: …" with its steps below it`)
		}
	}
}

// applyRenames gives requirements their new titles, by which they are then modified. A rename whose new title is there
// already has been applied.
func (d delta) applyRenames() {
	for _, section := range d.document.Nodes {
		if !strings.EqualFold(section.Title, "RENAMED Requirements") {
			continue
		}
		text := section.Text()
		for _, at := range renamedRequirement.FindAllStringSubmatchIndex(text, -1) {
			from, to := text[at[2]:at[3]], text[at[4]:at[5]]
			if d.current[from] == nil && d.current[to] == nil {
				d.reportUnknown(graph.Span{Start: section.Span.Start + at[2], End: section.Span.Start + at[3]}, "renames", from)
			}
			d.current[to] = cmp.Or(d.current[from], d.current[to], section)
		}
	}
}

func (d delta) checkModified() {
	for _, requirement := range requirementsUnder(d.document, "MODIFIED Requirements") {
		at, title := facts.NameSpan(requirement), headingName(requirement)
		if d.current[title] == nil {
			d.reportUnknown(at, "modifies", title)
			continue
		}
		kept := scenarioNames(requirement)
		dropped := lists.Filter(scenarioNames(d.current[title]), func(s string) bool { return !slices.Contains(kept, s) })
		if len(kept) > 0 && len(dropped) > 0 {
			d.report(at, graph.SeverityError, MissingScenario,
				fmt.Sprintf("the requirement %q lacks %s of %s, such as %q",
					title, display.Count(len(dropped), "scenario"), d.base, dropped[0]),
				"copy what is missing here, since a modified requirement replaces the whole of the old one")
		}
	}
}

func (d delta) reportUnknown(at graph.Span, verb, title string) {
	suggestion := "put it under ADDED Requirements, or first archive the change that adds it"
	if near := name.Suggest(title, slices.Sorted(maps.Keys(d.current))); near != "" {
		suggestion = fmt.Sprintf("did you mean %q? The titles must be the same", near)
	}
	d.report(at, graph.SeverityError, UnknownRequirement,
		fmt.Sprintf("the change %s the requirement %q, which is not in %s", verb, title, d.base), suggestion)
}

func requirementsUnder(document *graph.Document, section string) []*graph.Node {
	return lists.Filter(document.Nodes[1:], func(n *graph.Node) bool {
		return n.Kind == graph.KindRequirement && n.Local == "" && strings.EqualFold(n.Parent.Title, section)
	})
}

// scenarioNames returns a requirement's scenarios as OpenSpec sees them: each heading of level four with text under it.
func scenarioNames(requirement *graph.Node) (names []string) {
	for _, section := range requirement.Children {
		if heading, body, _ := strings.Cut(section.Text(), "\n"); strings.HasPrefix(heading, "#### ") && strings.TrimSpace(body) != "" {
			names = append(names, headingName(section))
		}
	}
	return names
}

// headingName returns the name of a requirement or scenario as it is written, which is how OpenSpec compares them.
func headingName(section *graph.Node) string {
	heading, _, _ := strings.Cut(section.Text(), "\n")
	return headingMarks.ReplaceAllString(heading, "")
}
