package layout

import (
	"regexp"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

var storyFileName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:story[-_.]?)?(\d{1,3})[.-](\d{1,3}[a-z]?)(?:[-_.]|$)`)
})

// bmad numbers each story within its epic: docs/stories/2.2.story.md, or 1-3-login.md.
var bmad = Layout{
	name: "bmad",
	matches: func(r *reader) bool {
		isStory := r.root.Kind == graph.KindStory || r.root.Local == "" && r.inFolder("stories")
		return isStory && storyFileName().MatchString(r.stem)
	},
	identify: func(r *reader) {
		number := storyFileName().FindStringSubmatch(r.stem)
		r.root.Kind = graph.KindStory
		r.root.Local, r.root.Global = number[1]+"."+number[2], true
		r.root.Rank = facts.RankFile
		if len(r.root.Keys) == 0 {
			r.root.Rank = facts.RankTitle // no heading confirms it: a report on the story, perhaps
		}
		r.addKeys(r.root, r.root.Local, "Story "+r.root.Local)
	},
	parentKey: func(story *graph.Node) string { return "EP" + story.Local[:name.DigitsEnd(story.Local, 0)] },
}
