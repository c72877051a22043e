package work

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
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

var methods = []string{Executable, AgentSelfCheck, VisualRender, FounderConfirm}

// Wording is what a criterion says.
type Wording struct {
	Text    string `json:"text"`
	Level   string `json:"level" enum:"must,should"`
	Method  string `json:"method" enum:"executable,agent_self_check,visual_render,founder_confirm"`
	Command string `json:"command,omitempty"`
}

// Runnable reports whether there is a command that proves the criterion.
func (w Wording) Runnable() bool { return w.Method == Executable && w.Command != "" }

// Digest identifies what a result is a result of.
func (w Wording) Digest() string { return digest(w.Method + "\n" + w.Command + "\n" + w.Text) }

// Full returns the wording led by its level and method: "(must, executable: `go test`): It works."
func (w Wording) Full() string {
	terms := w.Level
	if w.Method != AgentSelfCheck {
		terms += ", " + w.Method
	}
	if w.Command != "" {
		terms += ": " + display.Backquote(w.Command)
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
	w := Wording{Text: joinLines(written), Level: Must, Method: AgentSelfCheck}
	rest, led := strings.CutPrefix(w.Text, "(")
	if first, _ := cutTerm(rest); !led || !isLevel(first) && !slices.Contains(methods, first) {
		return w, nil // what opens with brackets may be an ordinary remark
	}
	for {
		var term string
		switch term, rest = cutTerm(rest); {
		case isLevel(term):
			w.Level = term
		case slices.Contains(methods, term):
			w.Method = term
		default:
			return w, fmt.Errorf("the criterion %q has an unknown level or method; use must or should, and one of %s",
				w.Text, strings.Join(methods, ", "))
		}
		if rest[0] == ':' {
			command, after := cutCommand(rest[1:])
			if term != Executable || command == "" || strings.IndexAny(after, ",)") != 0 {
				return w, fmt.Errorf("the criterion %q does not start as in (must, executable: `go test ./auth`); "+
					"only executable takes a command, in backticks", w.Text)
			}
			w.Command, rest = command, after
		}
		if rest[0] == ')' {
			w.Text = strings.TrimSpace(strings.TrimPrefix(rest[1:], ":"))
			return w, nil
		}
		rest = rest[len(","):]
	}
}

func isLevel(term string) bool { return term == Must || term == Should }

// joinLines makes one line of wrapped text.
func joinLines(text string) string {
	return strings.Join(lists.NonBlank(strings.Split(text, "\n")), " ")
}

// cutTerm reads the level or method that starts text, in any spelling. The rest starts with the
// comma, colon or bracket that ends it; without one there is no term.
func cutTerm(text string) (term, rest string) {
	end := strings.IndexAny(text, ",:)")
	if end < 0 {
		return "", text
	}
	return strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(text[:end]))), text[end:]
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
	// criterionMarks matches the marks of a heading, or of a list entry with its emptied box and a number such as #1.
	criterionMarks = regexp.MustCompile(`^[ \t>]*(?:#{1,6} +(?:\[ \] +)?|(?:[-*+]|\d+[.)])\s+(?:\[ \](?:\*?\s+)?)?(?:#\d+ )?)`)
	// criterionID matches an ID with its emphasis, which is the first group, and its punctuation.
	criterionID = regexp.MustCompile(`^(\*\*|__)?\[?([\pL\d][\pL\d.-]*[\pL\d])\]?[:.]?(?:\*\*|__)?(?:[:.]| [-–—])?\s*`)
	// spacedID matches "AC 1: " or "AC #1: ", which is an ID only in a heading.
	spacedID = regexp.MustCompile(`^(?i:AC) #?\d+(?:\.\d+)*(?:[:.]| [-–—])?\s*`)
)

// WordingOf reads a criterion's node.
func WordingOf(node *graph.Node) Wording {
	text := node.Text()
	if box, ok := node.Field("checkbox"); ok {
		text = text[:box.Span.Start-node.Span.Start] + " " + text[box.Span.End-node.Span.Start:]
	}
	marks := criterionMarks.FindString(text)
	text = text[len(marks):]
	if marks == "" {
		text = node.Title // a row or a scenario
	} else if strings.HasPrefix(strings.TrimLeft(marks, " >"), "#") {
		text, _, _ = strings.Cut(text, "\n")
		text = cmp.Or(text[len(spacedID.FindString(text)):], text)
	}
	wording, _ := ParseWording(withoutID(text, node)) // a lead that is not understood stays in the text
	return wording
}

func withoutID(text string, node *graph.Node) string {
	match := criterionID.FindStringSubmatch(text)
	if match == nil || len(node.Keys) == 0 || name.ID(match[2]) != name.ID(node.Local) {
		return text
	}
	written, emphasis := match[0], match[1]
	text = text[len(written):]
	if emphasis != "" && strings.Count(written, emphasis) == 1 {
		return strings.Replace(text, emphasis, "", 1) // the emphasis went on over a title
	}
	return text
}
