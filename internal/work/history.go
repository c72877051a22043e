package work

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
)

// HistoryFolder holds the history of each item that has none in its own file.
const HistoryFolder = ".docugraph/history"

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
	if line += fmt.Sprintf(" by `%s` (%s, %s)", actor, e.By(), e.Surface); e.Commit != "" {
		line += " at " + e.Commit
	}
	for _, hidden := range [][2]string{{"wording", e.Wording}, {"upstream", e.Upstream}} {
		if hidden[1] != "" {
			line += fmt.Sprintf(" <!-- %s:%s -->", hidden[0], hidden[1])
		}
	}
	return line + "\n" + edit.Quote(e.Text)
}

var (
	eventLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^- (\\S+) \\*\\*([a-z]+)\\*\\*(?: (\\S+))??(?: ([A-Z_]+) → ([A-Z_]+))? by `([^`]*)` \\((person|agent), ([^)]*)\\)(?: at (\\w+))?(.*)")
	})
	hiddenValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<!-- (\w+):(\S+) -->`) })
)

// ParseEvents reads the events in some text, and passes over whatever else it holds.
func ParseEvents(text string) []Event {
	var events []Event
	for at := 0; at < len(text); {
		line := text[at:source.LineEnd(text, at)]
		if at += len(line); !strings.HasPrefix(line, "- ") {
			continue
		}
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
			}
		}
		events = append(events, event)
	}
	return events
}

// OwnHistory returns the events in an item's own file. An item that has any keeps its history there.
func OwnHistory(item *graph.Node) []Event {
	var events []Event
	for _, section := range edit.Sections(item, edit.HistorySection) {
		events = append(events, ParseEvents(section.Text())...)
	}
	return events
}

// Key names an item whatever lines it stands on. It is the canonical ID, with the title where the
// file gives that ID to several items, or gives the item none.
func Key(item *graph.Node) string {
	if item.Parent == nil || item.Global {
		return item.ID()
	}
	own := cmp.Or(item.Local, item.Anchor)
	if own == "" || slices.ContainsFunc(item.Document.Nodes, func(other *graph.Node) bool {
		return other != item && other.Kind.IsWork() && other.Rank <= item.Rank && cmp.Or(other.Local, other.Anchor) == own
	}) {
		own = strings.TrimSpace(own + " " + item.Title)
	}
	return item.Document.Path + "#" + own
}

// HistoryPath returns the file that holds an item's history, unless it has an OwnHistory. It depends
// on the item's Key alone.
func HistoryPath(item *graph.Node) string {
	id := Key(item)
	safe := strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (name.IsLetter(byte(r)) || name.IsDigit(byte(r)) || r == '.') {
			return r
		}
		return '-'
	}, id)
	// The bare ID serves where it is safe on every system, as CON and COM1 are not on Windows.
	const longest = 60
	if safe != id || len(id) > longest || !name.HasDigit(id) || id[0] == '.' || slices.Contains([]string{"COM", "LPT"}, name.Prefix(id)) {
		words := strings.FieldsFunc(strings.ReplaceAll(safe, ".md", ""), func(r rune) bool { return r == '-' })
		for len(strings.Join(words, "-")) > longest {
			words = words[1:]
		}
		safe = strings.TrimLeft(strings.Join(append(words, digest(id)), "-"), ".")
	}
	return HistoryFolder + "/" + safe + ".md"
}

func digest(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }

// HistoryHeading opens a new file in HistoryFolder.
func HistoryHeading(item *graph.Node) string { return "# History of `" + Key(item) + "`\n\n" }

func (p *Project) listHistories() map[string]bool {
	entries, _ := fs.ReadDir(p.files, HistoryFolder) // most projects have none
	names := make(map[string]bool, len(entries))
	for _, entry := range entries {
		names[entry.Name()] = true
	}
	return names
}

// History returns what has happened to an item, the oldest first.
func (p *Project) History(item *graph.Node) []Event {
	if known, ok := p.histories.Load(item); ok {
		return known.([]Event)
	}
	events := OwnHistory(item)
	if len(events) == 0 && len(p.recorded()) > 0 {
		if file := HistoryPath(item); p.recorded()[path.Base(file)] {
			raw, _ := fs.ReadFile(p.files, file) // a history that cannot be read proves nothing
			events = ParseEvents(source.Decode(raw))
		}
	}
	slices.SortStableFunc(events, func(a, b Event) int { return a.Time.Compare(b.Time) }) // a merge may interleave them
	// What came before belongs to a deleted item that had the same ID.
	for i, event := range slices.Backward(events) {
		if event.Action == Created {
			events = events[i:]
			break
		}
	}
	p.histories.Store(item, events)
	return events
}

// Last returns an item's latest event that matches.
func (p *Project) Last(item *graph.Node, matches func(Event) bool) (Event, bool) {
	for _, event := range slices.Backward(p.History(item)) {
		if matches(event) {
			return event, true
		}
	}
	return Event{}, false
}

// LastMove returns the latest event that changed an item's status.
func (p *Project) LastMove(item *graph.Node) (Event, bool) {
	return p.Last(item, func(e Event) bool { return e.To != "" })
}

// Started returns the event with which work on an item last began.
func (p *Project) Started(item *graph.Node) (Event, bool) {
	return p.Last(item, func(e Event) bool { return e.Action == Started })
}

// Forced returns the event that finished an item in spite of unproven criteria, if it still stands.
func (p *Project) Forced(item *graph.Node) (Event, bool) {
	move, _ := p.Last(item, func(e Event) bool { return e.To != "" && e.Action != Accepted })
	status := p.Status(item)
	return move, move.Action == Forced && (status == graph.StatusDone || status == graph.StatusReviewReady)
}

// Rejected returns the rejection that an item has not yet been finished again after.
func (p *Project) Rejected(item *graph.Node) (Event, bool) {
	event, _ := p.Last(item, func(e Event) bool { return e.Action == Rejected || e.Action == Done || e.Action == Forced })
	return event, event.Action == Rejected && !Finished(p.Status(item))
}

// Stopped returns the event that stopped an item, if it still stands.
func (p *Project) Stopped(item *graph.Node) (Event, bool) {
	if p.Status(item) != graph.StatusCancelled {
		return Event{}, false
	}
	move, _ := p.LastMove(item)
	return move, move.Action == Stopped
}

// Before returns the status that an item had when it last entered the given one, or TODO.
func (p *Project) Before(item *graph.Node, status graph.Status) graph.Status {
	move, _ := p.Last(item, func(e Event) bool { return e.To == status && e.From != status && e.Action != Resumed })
	return cmp.Or(move.From, graph.StatusTodo)
}
