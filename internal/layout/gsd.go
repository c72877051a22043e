package layout

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// gsd keeps a folder for each phase under .planning/phases, with a plan for each task, 02-01-PLAN.md,
// and beside it a summary of what was done.
var gsd = Layout{
	Name: "gsd",
	matches: func(r *extract.Reader) bool {
		if !r.InFolder(".planning") {
			return false
		}
		liesInPhase := phaseLevel(r) >= 0 || r.Folder(1) == "quick"
		return extract.NumberPair(r.Stem) != "" || r.HasKey("plan") || liesInPhase && planOrSummary.MatchString(r.Stem)
	},
	identify: identifyGSD,
	scope: func(r *extract.Reader) string {
		up := phaseLevel(r)
		if up < 0 {
			return ""
		}
		if r.Folder(up+2) == "milestones" {
			up++
		}
		return folderAbove(r.Document.Path, up+2)
	},
	connect: func(r *extract.Reader) {
		r.Refs = slices.DeleteFunc(r.Refs, func(ref facts.Ref) bool { return ref.Label == "plan" && ref.Form == facts.Value })
		for i := range r.Refs {
			// A summary's "requires" lists libraries and its "tasks" is a count, so they need not resolve.
			ref := &r.Refs[i]
			ref.Optional = ref.Optional || r.DefinesNothing && ref.Form != facts.Link
		}
		if !r.DefinesNothing {
			connectPlans(r)
		}
	},
	status:     gsdStatus,
	statusFile: gsdStatusFile,
	stages:     gsdPhases,

	move:   moveGSDPlan,
	rename: renameGSDPlan,
}

// phaseNumber is 02, 2.1 for an inserted phase, or 12A.
const phaseNumber = `\d+[a-z]?(?:\.\d+)*`

var (
	planOrSummary = regexp.MustCompile(`(?:^|[-_.])(?:plan|summary)(?:$|[-.])`)
	// planName matches 01-02-PLAN, PLAN, PLAN-02-setup and 01-PLAN-02. Its groups are the word and any number after it.
	planName = regexp.MustCompile(`(?i)(?:^|[-_.])(plan)(?:-(\d+).*)?$`)
	// planPair matches the ID that leads 01-02-setup, after any project code. 2-01-02 starts with its milestone.
	planPair = regexp.MustCompile(`(?i)^(?:[a-z]+[- ])?(` + phaseNumber + `-\d+[a-z]?(?:-\d\d)?)(?:[-_.]|$)`)
	// phaseName matches 02, 02-core and Phase 2. Its second group is the plan in 02-core/01.
	phaseName = regexp.MustCompile(`(?i)^(?:[a-z]+[- ])?(` + phaseNumber + `)(?:-.*?)?(?:[-/](\d+))?$`)
)

// phaseLevel returns how many levels above a file's own folder its phase's is, or -1.
func phaseLevel(r *extract.Reader) int {
	up := 0
	if r.Folder(0) == "plans" {
		up++
	}
	if holder := r.Folder(up + 1); (holder == "phases" || strings.HasSuffix(holder, "-phases")) && r.InFolder(".planning") {
		return up
	}
	return -1
}

// phaseOf returns the number of a file's phase, or "".
func phaseOf(r *extract.Reader) string {
	if up := phaseLevel(r); up >= 0 {
		if match := phaseName.FindStringSubmatch(r.Folder(up)); match != nil {
			return match[1]
		}
	}
	return ""
}

// phaseKey returns the lookup key of all the plans of a phase.
func phaseKey(file *graph.Document, phase string) string {
	return "phase:" + file.Scope + "#" + name.ID(phase)
}

// planID returns the phase and plan that a name gives, as in 01-02, or "". Phase is for a name that has only the plan.
func planID(written, phase string) string {
	if pair := planPair.FindStringSubmatch(written); pair != nil && !extract.IsDated(pair[1]) {
		return pair[1]
	}
	before, number := written, ""
	if at := planName.FindStringSubmatchIndex(written); at != nil {
		if before = written[:at[0]]; at[4] >= 0 {
			number = written[at[4]:at[5]]
		}
	}
	switch isNumber := before != "" && name.DigitsEnd(before, 0) == len(before); {
	case isNumber && number != "":
		phase = before
	case isNumber:
		number = before
	}
	if phase == "" || number == "" {
		return ""
	}
	return phase + "-" + number
}

func identifyGSD(r *extract.Reader) {
	r.Document.Archived = r.Document.Archived || phaseLevel(r) >= 0 && r.Folder(phaseLevel(r)+2) == "milestones"
	isDerived := strings.HasSuffix(r.Stem, "-outline") || strings.HasSuffix(r.Stem, ".pre-bounce") ||
		extract.EndsInWord(r.Stem, "summary")
	if !planName.MatchString(r.Stem) || isDerived {
		r.DefinesNothing = true
		return
	}
	phase := phaseOf(r)
	r.Root.Kind, r.Root.Rank, r.Root.Global, r.DefinesNothing = graph.KindTask, facts.RankFile, false, false
	r.Root.Local = cmp.Or(planID(r.BaseName(), phase), r.BaseName())
	r.AddKeys(r.Root, r.Root.Local)
	if phase != "" {
		facts.AddKeys(r.Root, phaseKey(r.Document, phase))
	}
	titleByObjective(r)
}

// connectPlans reads each value of depends_on as a plan, by any of its names, or as all of another phase.
func connectPlans(r *extract.Reader) {
	phase := phaseOf(r)
	for _, field := range r.Root.Fields {
		if field.Name != "depends_on" || !r.InFrontMatter(field.Span) || facts.IsMarkdown(field.Value) {
			continue
		}
		ref := facts.Ref{
			From: r.Root, Form: facts.Value, Sense: vocab.DependsOn, Binding: facts.FrontMatter, Label: "depends on", Brief: true,
			Target: planID(path.Base(field.Value), phase), Span: field.Span, Hint: field.Span,
		}
		named := phaseName.FindStringSubmatch(field.Value)
		switch word := name.Prefix(field.Value); {
		case named != nil && word == "" && named[2] != "" && !planPair.MatchString(field.Value):
			ref.Target = named[1] + "-" + named[2]
		case ref.Target != "":
		case named != nil && word == "PLAN" && phase != "":
			ref.Target = phase + "-" + named[1]
		case named != nil && (word == "PHASE" || word == "" && named[1] != field.Value) && name.ID(named[1]) != name.ID(phase):
			ref.Form, ref.Target = facts.Exact, phaseKey(r.Document, named[1])
		default:
			continue
		}
		r.ReplaceRefs(field.Span, ref)
	}
}

func isGSDPlan(node *graph.Node) bool { return node.Parent == nil && node.Kind == graph.KindTask }

// renameGSDPlan moves a plan's summary with it, or the plan would no longer be done, and renumbers both.
func renameGSDPlan(r Renaming) (steps Steps) {
	if !isGSDPlan(r.Document.Root()) {
		return steps
	}
	files := []*graph.Document{r.Document}
	if summary, to := summaryOf(r.Document, r.Find), summaryPaths(r.To); summary != nil && to != nil {
		steps.Moves = map[string]string{summary.Path: to[0]}
		files = append(files, summary)
	}
	if r.OldID == "" || !name.IsDigit(r.OldID[0]) {
		return steps
	}
	oldPhase, oldNumber, _ := strings.Cut(r.OldID, "-")
	phase, number, _ := strings.Cut(r.NewID, "-")
	for _, file := range files {
		field, _ := file.Root().Field("plan")
		if strings.TrimLeft(field.Value, "0") == strings.TrimLeft(oldNumber, "0") && field.Value != "" {
			steps.Edits = append(steps.Edits, Edit{file, field.Span, number})
		} else if field.Value == r.OldID {
			steps.Edits = append(steps.Edits, Edit{file, field.Span, r.NewID})
		}
	}
	if phase != oldPhase {
		steps.ToCheck = []string{r.To + " is now of another phase; move it to that folder and correct its field phase"}
	}
	return steps
}

// titleByObjective titles a plan by the first line of its objective, unless it has a title above that.
func titleByObjective(r *extract.Reader) {
	above, objective, found := strings.Cut(r.Document.Text, "<objective>")
	if !found || r.HasTitleBefore(len(above)) {
		return
	}
	objective, _, _ = strings.Cut(objective, "</objective>")
	line, _, _ := strings.Cut(strings.TrimSpace(objective), "\n")
	line = markdown.Plain(line, graph.Span{End: len(line)}, nil)
	if line = strings.Trim(strings.ReplaceAll(line, "`", ""), "#: "); line != "" {
		r.Root.Title = display.Shorten(line, extract.MaxTitleLen)
	}
}
