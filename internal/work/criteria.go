package work

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/drift"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/name"
)

// The levels of a criterion.
const (
	Must   = "must"
	Should = "should"
)

// The methods by which a criterion is proven.
const (
	Executable     = "executable"
	AgentSelfCheck = "agent_self_check"
	VisualRender   = "visual_render"
	FounderConfirm = "founder_confirm"
)

// Pending is the status of a criterion that has no result; the others are Pass, Fail and Blocked.
const Pending Action = "pending"

var methods = []string{Executable, AgentSelfCheck, VisualRender, FounderConfirm}

// Wording is what a criterion says.
type Wording struct{ Text, Level, Method, Command string }

// A Criterion is a condition on which an item counts as done, with its latest result.
type Criterion struct {
	Wording
	Node     *graph.Node
	ID       string
	Status   Action
	Evidence *Event // nil when nothing was reported, as for a box ticked by hand
	// Changed is what has changed upstream since the pass, which then proves nothing.
	Changed []drift.Change
}

// Blocking reports whether the criterion keeps its item from being done.
func (c Criterion) Blocking() bool {
	return c.Level == Must && (c.Status != Pass || len(c.Changed) > 0)
}

// Digest identifies what a result is a result of.
func (w Wording) Digest() string { return digest(w.Method + "\n" + w.Command + "\n" + w.Text) }

// Full returns the wording led by its level and method: "(must, executable: `go test`): It works."
func (w Wording) Full() string {
	terms := w.Level
	if w.Method != AgentSelfCheck {
		terms += ", " + w.Method
	}
	if w.Command != "" {
		ticks, pad := "`", ""
		for strings.Contains(w.Command, ticks) {
			ticks, pad = ticks+"`", " "
		}
		terms += ": " + ticks + pad + w.Command + pad + ticks
	}
	return "(" + terms + "): " + w.Text
}

// Bare is Full without the lead, where that would state only the defaults.
func (w Wording) Bare() string {
	if w.Level == Must && w.Method == AgentSelfCheck {
		return w.Text
	}
	return w.Full()
}

// ParseWording reads a criterion's text, optionally led by its level and method, as one line. With an
// error it returns as much as it understood.
func ParseWording(written string) (Wording, error) {
	lines := strings.Split(strings.TrimSpace(written), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	written = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), " ")
	w := Wording{Text: written, Level: Must, Method: AgentSelfCheck}
	rest, led := strings.CutPrefix(written, "(")
	for terms := 0; led; terms++ {
		end := strings.IndexAny(rest, ",:)")
		term := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(rest[:max(end, 0)])))
		switch {
		case term == Must || term == Should:
			w.Level = term
		case slices.Contains(methods, term):
			w.Method = term
		case terms == 0:
			return w, nil // an ordinary remark in brackets
		default:
			return w, fmt.Errorf("the criterion %q has an unknown level or method; use must or should, and one of %s", written, strings.Join(methods, ", "))
		}
		if rest = rest[end:]; rest[0] == ':' {
			if w.Command, rest = cutCommand(rest[1:]); term != Executable || w.Command == "" || rest == "" || rest[0] != ',' && rest[0] != ')' {
				w.Command = ""
				return w, fmt.Errorf("the criterion %q is not led as in (must, executable: `go test ./auth`); only executable takes a command, in backticks", written)
			}
		}
		led, rest = rest[0] == ',', rest[1:]
		if !led {
			w.Text = strings.TrimSpace(strings.TrimPrefix(rest, ":"))
		}
	}
	return w, nil
}

// cutCommand reads the code span that starts text.
func cutCommand(text string) (command, rest string) {
	text = strings.TrimLeft(text, " ")
	inner := strings.TrimLeft(text, "`")
	if len(inner) == len(text) {
		return "", ""
	}
	command, rest, _ = strings.Cut(inner, text[:len(text)-len(inner)])
	return strings.TrimSpace(command), strings.TrimLeft(rest, " ")
}

var (
	criterionMarks = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[ \t>]*(?:#{1,6} +|(?:[-*+]|\d+[.)])\s+(?:\[[ xX~/-]\]\*?\s+)?(?:#\d+ )?)`)
	})
	criterionID = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\*\*|__)?\[?([\pL\d][\pL\d.-]*[\pL\d])\]?[:.]?(?:\*\*|__)?(?:[:.]| [-–—])?\s*`)
	})
)

// WordingOf reads a criterion's node.
func WordingOf(node *graph.Node) Wording {
	text := node.Text()
	marks := criterionMarks().FindString(text)
	if text = text[len(marks):]; marks == "" {
		text = node.Title // a row or a scenario
	} else if strings.HasPrefix(strings.TrimLeft(marks, " >"), "#") {
		text, _, _ = strings.Cut(text, "\n")
	}
	if id := criterionID().FindStringSubmatch(text); id != nil && len(node.Keys) > 0 && name.ID(id[2]) == name.ID(node.Local) {
		if text = text[len(id[0]):]; id[1] != "" && strings.Count(id[0], id[1]) == 1 {
			text = strings.Replace(text, id[1], "", 1) // the emphasis went on over a title
		}
	}
	wording, _ := ParseWording(text)
	return wording
}

// Criteria returns an item's criteria. A ticked box is a pass and an empty one is none, so that
// people can still work by hand; but only a person's report passes a founder_confirm.
func (p *Project) Criteria(item *graph.Node) []Criterion {
	nodes := edit.Criteria(item)
	criteria := make([]Criterion, len(nodes))
	taken := map[string]bool{}
	for i, node := range nodes {
		c := Criterion{Wording: WordingOf(node), Node: node, ID: cmp.Or(node.Local, "AC-"+strconv.Itoa(i+1)), Status: Pending}
		if taken[c.ID] {
			c.ID += "." + strconv.Itoa(i+1)
		}
		taken[c.ID] = true
		criteria[i] = c
	}
	basis := sync.OnceValue(func() *drift.Basis { return drift.Of(p.graph, item) })
	for i := range criteria {
		c := &criteria[i]
		wording := c.Digest()
		// Numbers by position shift when a criterion is inserted, so a unique wording outweighs them.
		unique := !slices.ContainsFunc(criteria, func(other Criterion) bool { return other.Node != c.Node && other.Wording == c.Wording })
		report, reported := p.Last(item, func(e Event) bool {
			return IsResult(e.Action) && (e.Subject == c.ID && cmp.Or(e.Wording, wording) == wording || unique && e.Wording == wording)
		})
		_, boxed := c.Node.Field("checkbox")
		ticked := c.Node.Status == graph.StatusDone
		if reported && (!boxed || ticked == (report.Action == Pass)) {
			c.Status, c.Evidence = report.Action, &report
		} else if ticked && (reported || !p.passedAsOtherWords(item, c.ID, criteria)) {
			c.Status = Pass
		}
		if c.Method == FounderConfirm && c.Status == Pass && (c.Evidence == nil || !c.Evidence.Person) {
			c.Status = Pending
		}
		if c.Status == Pass && c.Evidence != nil && c.Evidence.Upstream != "" {
			c.Changed = basis().Since(c.Evidence.Upstream)
		}
	}
	return criteria
}

// passedAsOtherWords reports a criterion whose box was ticked by a report on words that the item no
// longer has. That tick is not a person's, and proves nothing of the new words.
func (p *Project) passedAsOtherWords(item *graph.Node, id string, criteria []Criterion) bool {
	last, reported := p.Last(item, func(e Event) bool { return IsResult(e.Action) && e.Subject == id })
	return reported && last.Action == Pass && !slices.ContainsFunc(criteria, func(c Criterion) bool { return c.Digest() == last.Wording })
}

// IsResult reports whether an action is the result of a criterion.
func IsResult(action Action) bool { return action == Pass || action == Fail || action == Blocked }

// Find returns the index of the criterion that is named by its ID, in any spelling, or by its number; or -1.
func Find(criteria []Criterion, id string) int {
	for _, key := range []string{name.ID(id), name.ID("AC-" + id)} {
		if i := slices.IndexFunc(criteria, func(c Criterion) bool { return name.ID(c.ID) == key }); i >= 0 {
			return i
		}
	}
	return -1
}
