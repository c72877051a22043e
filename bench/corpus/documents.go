package corpus

import (
	"fmt"
	"path"
	"strings"
)

// hubSections is how many sections each of the documents that everything cites has.
const hubSections = 12

// A page is a document being written.
type page struct{ strings.Builder }

func (p *page) line(format string, arguments ...any) {
	fmt.Fprintf(p, format+"\n", arguments...)
}

func (p *page) section(title, body string) { p.line("\n## %s\n\n%s", title, body) }

func (g *generator) hubs() {
	for _, title := range []string{"Vision", "Architecture"} {
		var p page
		p.line("# %s\n\n%s", title, g.paragraph(300))
		for i := range hubSections {
			p.section(fmt.Sprintf("Principle %c", 'A'+i), g.paragraph(450))
		}
		g.add("", "docs/"+strings.ToLower(title)+".md", p.String())
	}
}

func (g *generator) hubLink() string {
	return fmt.Sprintf("[the architecture](../../architecture.md#principle-%c)", 'a'+g.random.IntN(hubSections))
}

// status leaves the earlier half of the features finished, and the rest to do.
func (g *generator) status(feature int) (status, box string) {
	if feature < g.features/2 {
		return "done", "x"
	}
	return "todo", " "
}

func (g *generator) feature(number int) {
	folder := "docs/features/" + featureName(number)
	g.design(folder)
	for range storiesPerFeature {
		g.story(number, folder)
	}
	for i := range tasksPerFeature {
		g.task(number, i, folder)
	}
}

var designSections = []string{"Data flow", "Storage", "Errors", "Permissions", "Limits", "Events", "Migration", "Observability"}

func (g *generator) design(folder string) {
	var p page
	p.line("# Design of %s\n\n%s It follows %s.", g.words(2), g.paragraph(400), g.hubLink())
	for _, title := range designSections {
		p.section(title, g.paragraph(650))
	}
	g.add("", folder+"/design.md", p.String())
}

func (g *generator) story(feature int, folder string) {
	id, title := fmt.Sprintf("US-%02d", len(g.project.Stories)+1), g.title()
	status, box := g.status(feature)
	var p page
	p.line("---\nid: %s\ntitle: %s\nstatus: %s\n---\n# %s: %s\n\n%s", id, title, status, id, title, g.paragraph(700))
	p.section("Upstream", "- [Vision](../../vision.md)\n- [Design](design.md)")
	p.section("Behaviour", g.paragraph(1100)+"\n\n"+g.bullets(8)+"\n\n"+g.paragraph(900))
	p.section("Edge cases", g.table(8)+"\n\n"+g.paragraph(1100))
	p.section("Acceptance Criteria", g.criteria(5, box))
	g.project.Stories = append(g.project.Stories, g.add(id, folder+"/"+id+".md", p.String()))
}

func (g *generator) task(feature, index int, folder string) {
	tasks := g.project.Tasks
	id, title := fmt.Sprintf("%s-%02d", []string{"BE", "FE"}[len(tasks)%2], len(tasks)/2+1), g.title()
	story := g.project.Stories[feature*storiesPerFeature+index*storiesPerFeature/tasksPerFeature]
	// Every fourth task continues the chain through all features; the others hang from a task near by.
	var needs []string
	switch {
	case index%4 != 0:
		needs = append(needs, tasks[len(tasks)-1-g.random.IntN(index%4)].ID)
	case len(tasks) > 0:
		needs = append(needs, tasks[len(tasks)-4].ID)
	}
	if feature > 1 && index%5 == 0 {
		needs = append(needs, tasks[g.random.IntN(tasksPerFeature)].ID) // the groundwork, on which much rests
	}
	status, box := g.status(feature)
	var p page
	p.line("---\nid: %s\ntitle: %s\nstatus: %s\npriority: %s\nparent: %s\ndepends_on: [%s]\n---", id, title, status,
		[]string{"high", "normal", "normal", "low"}[g.random.IntN(4)], story.ID, strings.Join(needs, ", "))
	p.line("# %s: %s\n\nImplements `operationId: %s` and reads `table: %s`. %s", id, title,
		operationName(feature, index%operationsPerFeature), featureName(feature), g.paragraph(600))
	section := designSections[g.random.IntN(len(designSections))]
	p.section("Context", fmt.Sprintf("%s It builds on [%s](design.md#%s) and %s.\n\n%s", g.paragraph(700),
		section, strings.ReplaceAll(strings.ToLower(section), " ", "-"), g.hubLink(), g.table(5)))
	p.section("Approach", g.bullets(9)+"\n\n"+g.code(12)+"\n\n"+g.paragraph(800))
	p.section("Acceptance Criteria", g.criteria(4+index%2, box))
	p.section("Notes", fmt.Sprintf("%s See also [the story](%s).", g.paragraph(900), path.Base(story.Path)))
	g.project.Tasks = append(tasks, g.add(id, folder+"/"+id+".md", p.String()))
}

func (g *generator) criteria(count int, box string) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf("- [%s] **AC-%d** (must): %s", box, i+1, g.sentence())
	}
	return strings.Join(lines, "\n")
}
