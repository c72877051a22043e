package work

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// An Action is what an event records.
type Action string

// The actions. The last three are the results of criteria.
const (
	Created  Action = "created"
	Moved    Action = "moved" // by an update, or by the release of a claim
	Started  Action = "started"
	Done     Action = "done"
	Forced   Action = "forced"
	Accepted Action = "accepted"
	Rejected Action = "rejected"
	Stopped  Action = "stopped"
	Resumed  Action = "resumed"
	Raised   Action = "raised"
	Answered Action = "answered"
	Noted    Action = "noted"
	Pass     Action = "pass"
	Fail     Action = "fail"
	Blocked  Action = "blocked"
)

// An Event is one entry of an item's history.
type Event struct {
	Time     time.Time
	Action   Action
	Subject  string       // the criterion or blocker
	From, To graph.Status // To is empty unless the event moved the item
	Actor    string
	Person   bool
	Surface  string
	Commit   string
	Wording  string // a digest of the criterion, so that a result does not outlive a rewording
	Upstream string // the fingerprint of what the item rested on; one word
	Ran      bool   // check saw this result of the criterion's command, where others are reported
	Text     string
}

// By returns "person" or "agent".
func (e Event) By() string {
	if e.Person {
		return "person"
	}
	return "agent"
}

// noStatus stands for a status that is absent, or is not one of ours.
const noStatus = "NONE"

// String returns the event as a Markdown list entry.
func (e Event) String() string {
	line := fmt.Sprintf("- %s **%s**", e.Time.UTC().Format(time.RFC3339), e.Action)
	if e.Subject != "" {
		line += " " + e.Subject
	}
	if from := e.From; e.To != "" {
		if !from.Known() {
			from = noStatus
		}
		line += fmt.Sprintf(" %s → %s", from, e.To)
	}
	actor := strings.Map(func(r rune) rune {
		if r == '`' || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, cmp.Or(e.Actor, "unknown"))
	line += fmt.Sprintf(" by `%s` (%s, %s)", actor, e.By(), e.Surface)
	if e.Commit != "" {
		line += " at " + e.Commit
	}
	if e.Wording != "" {
		line += " <!-- wording:" + e.Wording + " -->"
	}
	if e.Upstream != "" {
		line += " <!-- upstream:" + e.Upstream + " -->"
	}
	if e.Ran {
		line += " <!-- ran:check -->"
	}
	return line + "\n" + edit.Quote(e.Text)
}

var (
	eventLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[-*+] (\S+) \*\*([a-z]+)\*\*` + // the time and the action
			`(?: (\S+))??(?: ([A-Z_]+) → ([A-Z_]+))?` + // the subject and the move
			" by `([^`]*)`" + ` \((person|agent), ([^)]*)\)` + // the actor and the surface
			`(?: at (\w+))?(.*)`) // the commit and the hidden values
	})
	hiddenValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<!-- (\w+):(\S+) -->`) })
)

// parseEvents reads the events in some text, and passes over whatever else it holds. It takes any
// bullet, since formatters change them.
func parseEvents(text string) []Event {
	var events []Event
	for at := 0; at < len(text); {
		line := text[at:source.LineEnd(text, at)]
		at += len(line)
		match := eventLine().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		when, _ := time.Parse(time.RFC3339, match[1])
		event := Event{
			Time: when, Action: Action(match[2]), Subject: match[3], From: graph.Status(match[4]), To: graph.Status(match[5]),
			Actor: match[6], Person: match[7] == "person", Surface: match[8], Commit: match[9], Text: edit.Unquote(text[at:]),
		}
		if event.From == noStatus {
			event.From = ""
		}
		for _, hidden := range hiddenValue().FindAllStringSubmatch(match[10], -1) {
			switch hidden[1] {
			case "wording":
				event.Wording = hidden[2]
			case "upstream":
				event.Upstream = hidden[2]
			case "ran":
				event.Ran = true
			}
		}
		events = append(events, event)
	}
	return events
}
