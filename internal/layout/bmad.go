package layout

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
)

var (
	storyFileName   = regexp.MustCompile(`^(?:(?:story|spec)[-_.]?)?(\d{1,3})[.-](\d{1,3}[a-z]?)(?:[-_.]|$)`)
	epicContextName = regexp.MustCompile(`^epic-\d+-context$`)
)

// bmad numbers each story within its epic: docs/stories/2.2.story.md, 1-3-login.md or spec-1-3-login.md.
// A spec without such a number is a task of its own.
var bmad = Layout{
	Name: "bmad",
	matches: func(r *extract.Reader) bool {
		if r.InFolder("implementation-artifacts", "sprint-artifacts") {
			if storyFileName.MatchString(r.Stem) || epicContextName.MatchString(r.Stem) || isBMADSpec(r.Stem) && r.HasKey("status") {
				return true
			}
		}
		isStory := r.Root.Kind == graph.KindStory || r.Root.Local == "" && r.InFolder("stories")
		return isStory && storyFileName.MatchString(r.Stem)
	},
	identify: identifyBMAD,
	connect:  connectBMAD,
	isToolFolder: func(name string) bool {
		return name == "_bmad" || name == "bmad-core" || strings.HasPrefix(name, ".bmad-") && name != ".bmad-output"
	},

	isAuxiliary:   isSprintStatus,
	readAuxiliary: readSprintStatus,

	tracks:          func(item *graph.Node, find Finder) bool { return sprintEntry(item, find) != nil },
	status:          sprintStatus,
	statusFile:      sprintStatusFile,
	statuses:        sprintStatuses,
	isNamedByNumber: func(d *graph.Document) bool { return isBMADSpec(path.Base(d.Path)) },
	parentKey: func(story *graph.Node) string {
		if epic, _, numbered := strings.Cut(story.Local, "."); numbered && story.Kind == graph.KindStory {
			return name.ID("EP" + epic)
		}
		return ""
	},

	statusWord: func(status graph.Status, sample string) string {
		if sample == strings.ToLower(sample) {
			return storyWords[status]
		}
		return map[graph.Status]string{graph.StatusTodo: "Approved"}[status]
	},
	move: func(m Move) MoveSteps {
		steps := MoveSteps{Steps: moveInSprint(m)}
		if m.Item.Parent == nil && isBMADSpec(path.Base(m.Item.Document.Path)) {
			if steps.Word = storyWords[m.To]; m.To == graph.StatusReviewReady {
				steps.Word = "in-review"
			}
		}
		return steps
	},
	nextSeries: func(sibling, epic *graph.Node, _ Finder) (Series, bool) {
		series, _ := bmadSeries(path.Dir(sibling.Document.Path), sibling.Kind, epic)
		return series, true
	},
	firstSeries: func(sprint *graph.Document, kind graph.Kind, epic *graph.Node) (Series, bool) {
		series, ok := bmadSeries(path.Dir(sprint.Path), kind, epic)
		series.StatusWord = func(status graph.Status) string { return storyWords[status] }
		return series, ok
	},
	created: addToSprint,
	rename:  renameInSprint,
}

// storyWords are the statuses of a story's own file.
var storyWords = map[graph.Status]string{
	graph.StatusDiscovery: "draft", graph.StatusTodo: "ready-for-dev", graph.StatusInProgress: "in-progress",
	graph.StatusBlocked: "blocked", graph.StatusReviewReady: "review", graph.StatusDone: "done",
}

func isBMADSpec(fileName string) bool { return strings.HasPrefix(fileName, "spec-") }

func identifyBMAD(r *extract.Reader) {
	number := storyFileName.FindStringSubmatch(r.Stem)
	switch {
	case epicContextName.MatchString(r.Stem):
		r.Root.Kind, r.Root.Local, r.Root.Global, r.Root.Keys, r.DefinesNothing = graph.KindDocument, "", false, nil, true
		return
	case number == nil:
		r.Root.Kind, r.Root.Local, r.Root.Global, r.Root.Keys, r.DefinesNothing = graph.KindTask, "", false, nil, false
		return
	case isBMADSpec(r.Stem):
		r.Root.Keys, r.DefinesNothing = nil, false // its name looks like the ID SPEC-1
	}
	r.Root.Kind = graph.KindStory
	r.Root.Local, r.Root.Global = number[1]+"."+number[2], true
	r.Root.Rank = facts.RankFile
	if len(r.Root.Keys) == 0 {
		r.Root.Rank = facts.RankTitle // no heading confirms it, so it may be a report on the story, or a spec beside its file
	}
	r.AddKeys(r.Root, r.Root.Local, "Story "+r.Root.Local)
}

// connectBMAD adds what an agent is told to load with a story: the files under context, and its epic's context.
func connectBMAD(r *extract.Reader) {
	for _, field := range r.Root.Fields {
		if file, ok := strings.CutPrefix(field.Value, "{project-root}/"); ok && field.Name == "context" && facts.IsReadable(file) {
			at := graph.Span{Start: max(field.Span.Start, field.Span.End-len(file)), End: field.Span.End}
			r.ReplaceRefs(field.Span, facts.Ref{
				From: r.Root, Form: facts.Path, Relation: graph.Cites, Label: field.Name, Target: file, Span: at,
			})
		}
	}
	if epic, _, numbered := strings.Cut(r.Root.Local, "."); numbered {
		r.Imply(facts.Companion, graph.Background, path.Join(path.Dir(r.Document.Path), "epic-"+epic+"-context.md"), "")
	}
}

// bmadSeries reports false without an epic, by which a story is numbered.
func bmadSeries(folder string, kind graph.Kind, epic *graph.Node) (Series, bool) {
	if kind != graph.KindStory || epic == nil || name.LastNumber(epic.Local) == 0 {
		return Series{}, false
	}
	return Series{Style: &bmadStyle, Folder: folder, ID: fmt.Sprintf("%d.1", name.LastNumber(epic.Local))}, true
}

var bmadStyle = Style{
	FileName: func(f NewFile) string {
		if f.Sibling != nil && strings.HasSuffix(f.Sibling.Document.Path, ".story.md") {
			return f.ID + ".story.md"
		}
		return sprintKey(f.ID, f.RealTitle) + ".md"
	},
	Text: func(f NewFile) string {
		if f.Status == strings.ToLower(f.Status) {
			return lines("# Story "+f.ID+": "+f.Title, "", "Status: "+f.Status, "", "## Story")
		}
		return lines("# Story "+f.ID+": "+f.Title, "", "## Status", "", f.Status, "", "## Story")
	},
	ImpliesParent: func(_, _ *graph.Node) bool { return true }, // by its number
}
