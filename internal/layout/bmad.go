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

var storyFileName = regexp.MustCompile(`^(?:story[-_.]?)?(\d{1,3})[.-](\d{1,3}[a-z]?)(?:[-_.]|$)`)

// bmad numbers each story within its epic: docs/stories/2.2.story.md, or 1-3-login.md.
var bmad = Layout{
	Name: "bmad",
	matches: func(r *extract.Reader) bool {
		isStory := r.Root.Kind == graph.KindStory || r.Root.Local == "" && r.InFolder("stories")
		return isStory && storyFileName.MatchString(r.Stem)
	},
	identify: func(r *extract.Reader) {
		number := storyFileName.FindStringSubmatch(r.Stem)
		r.Root.Kind = graph.KindStory
		r.Root.Local, r.Root.Global = number[1]+"."+number[2], true
		r.Root.Rank = facts.RankFile
		if len(r.Root.Keys) == 0 {
			r.Root.Rank = facts.RankTitle // no heading confirms it, so it may be a report on the story
		}
		r.AddKeys(r.Root, r.Root.Local, "Story "+r.Root.Local)
	},
	isToolFolder: func(name string) bool {
		return name == "_bmad" || name == "bmad-core" || strings.HasPrefix(name, ".bmad-") && name != ".bmad-output"
	},
	parentKey: func(story *graph.Node) string { return "EP" + story.Local[:name.DigitsEnd(story.Local, 0)] },

	statusWord: func(status graph.Status, sample string) string {
		switch {
		case status != graph.StatusTodo:
			return ""
		case sample == strings.ToLower(sample):
			return "ready-for-dev"
		}
		return "Approved"
	},
	nextSeries: func(sibling, epic *graph.Node) (Series, bool) {
		if epic == nil || name.LastNumber(epic.Local) == 0 {
			return Series{}, true // a story cannot be numbered without its epic
		}
		id := fmt.Sprintf("%d.1", name.LastNumber(epic.Local))
		return Series{Style: &bmadStyle, Folder: path.Dir(sibling.Document.Path), ID: id}, true
	},
}

var bmadStyle = Style{
	FileName: func(f NewFile) string {
		if strings.HasSuffix(f.Sibling.Document.Path, ".story.md") {
			return f.ID + ".story.md"
		}
		return strings.ReplaceAll(f.ID, ".", "-") + "-" + f.Slug + ".md"
	},
	Text: func(f NewFile) string {
		return lines("# Story "+f.ID+": "+f.Title, "", "## Status", "", f.Status, "", "## Story")
	},
	ImpliesParent: func(_, _ *graph.Node) bool { return true }, // by its number
}
