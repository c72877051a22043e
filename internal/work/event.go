package work

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strings"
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
	Reviewed Action = "reviewed" // finished work was compared with a change upstream, and still holds
	Pass     Action = "pass"
	Fail     Action = "fail"
	Blocked  Action = "blocked"
)

// An Event is one entry of an item's history.
type Event struct {
	Time    time.Time    `json:"time"`
	Action  Action       `json:"action"`
	Subject string       `json:"subject,omitempty"` // the criterion or blocker
	From    graph.Status `json:"from,omitempty"`
	To      graph.Status `json:"to,omitempty"` // empty unless the event moved the item
	Actor   string       `json:"actor"`
	By      string       `json:"by" help:"person or agent."`
	Surface string       `json:"surface"`
	Commit  string       `json:"commit,omitempty"`
	Text    string       `json:"text,omitempty"`

	Wording  string `json:"-"` // a digest of the criterion, so that a result does not outlive a rewording
	Upstream string `json:"-"` // the fingerprint of what the item depended on; one word
	Ran      bool   `json:"-"` // check ran the criterion's command; other results are only reported
	Code     string `json:"-"` // the digest of the code that it ran on; runs that were stored without one have none
	Outputs  Scope  `json:"-"` // the files that the run made, which that digest leaves out
	Shared   bool   `json:"-"` // it is passed between worktrees by the ledger
}

// The kinds of actor.
const (
	ByPerson = "person"
	ByAgent  = "agent"
)

// String returns the event as a Markdown list entry.
func (e Event) String() string {
	line := fmt.Sprintf("- %s **%s**", e.Time.UTC().Format(time.RFC3339), e.Action)
	if e.Subject != "" {
		line += " " + e.Subject
	}
	if from := e.From; e.To != "" {
		if !from.Known() {
			from = NoStatus
		}
		line += fmt.Sprintf(" %s → %s", from, e.To)
	}
	actor := strings.Map(func(r rune) rune {
		if r == '`' || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, cmp.Or(e.Actor, "unknown"))
	line += fmt.Sprintf(" by `%s` (%s, %s)", actor, cmp.Or(e.By, ByAgent), e.Surface)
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
	if e.Code != "" {
		line += " <!-- code:" + e.Code + " -->"
	}
	for _, output := range e.Outputs {
		line += " <!-- output:" + strings.ReplaceAll(url.QueryEscape(output), "%2F", "/") + " -->"
	}
	return line + "\n" + edit.Quote(e.Text)
}

var (
	eventLine = regexp.MustCompile(`^[-*+] (\S+) \*\*([a-z]+)\*\*` + // the time and the action
		`(?: (\S+))??(?: ([A-Z_]+) → ([A-Z_]+))?` + // the subject and the move
		" by `([^`]*)`" + ` \((person|agent), ([^)]*)\)` + // the actor and the surface
		`(?: at (\w+))?(.*)`) // the commit and the hidden values
	hiddenValue = regexp.MustCompile(`<!-- (\w+):(\S+) -->`)
)

// parseEvents reads the events in some text, and passes over whatever else it holds. It takes any
// bullet, since formatters change them.
func parseEvents(text string) []Event {
	var events []Event
	for at := 0; at < len(text); {
		line := text[at:source.LineEnd(text, at)]
		at += len(line)
		match := eventLine.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		when, _ := time.Parse(time.RFC3339, match[1])
		event := Event{
			Time: when, Action: Action(match[2]), Subject: match[3], From: graph.Status(match[4]), To: graph.Status(match[5]),
			Actor: match[6], By: match[7], Surface: match[8], Commit: match[9], Text: edit.Unquote(text[at:]),
		}
		if event.From == NoStatus {
			event.From = ""
		}
		for _, hidden := range hiddenValue.FindAllStringSubmatch(match[10], -1) {
			switch hidden[1] {
			case "wording":
				event.Wording = hidden[2]
			case "upstream":
				event.Upstream = hidden[2]
			case "ran":
				event.Ran = true
			case "code":
				event.Code = hidden[2]
			case "output":
				if output, err := url.QueryUnescape(hidden[2]); err == nil {
					event.Outputs = append(event.Outputs, output)
				}
			}
		}
		events = append(events, event)
	}
	return events
}
