package edit

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

const dependsOn = "depends_on"

// A Dependency is one to add.
type Dependency struct {
	Name string
	Path string // of its file if it is a whole one, for a list of links
}

// A Relink changes an item's dependencies entry by entry. References are given as the file writes them.
type Relink struct {
	Add        []Dependency
	Drop, Keep []string
}

// A StandsError names a reference that cannot be dropped, since it is not an entry of its own.
type StandsError struct{ Written string }

func (e *StandsError) Error() string {
	return fmt.Sprintf("%s is not an entry of its own; %v", e.Written, ErrCannotHold)
}

// Relink adds and drops entries of a field or a list, and leaves the bytes of the others. It returns
// the entries that went with more than a reference in them. After an error the item must be discarded.
func (it *Item) Relink(change Relink) (lost []string, err error) {
	// Adding comes first, so that the old entries show where and how to write the new.
	for _, added := range change.Add {
		before := it.Text()
		replaced, err := it.addDependency(added)
		if err != nil {
			return nil, err
		}
		if old := strings.TrimSpace(before[replaced.Start:replaced.End]); len(strings.Fields(old)) > 1 {
			lost = append(lost, old)
		}
	}
	for {
		dropped := it.declared(change.Drop)
		if len(dropped) == 0 {
			return lost, nil
		}
		text, reference := it.Text(), dropped[0]
		stands := &StandsError{text[reference.Start:reference.End]}
		splices, gone := it.removal(reference)
		if len(splices) == 0 || slices.ContainsFunc(it.parsed.refs, func(ref facts.Ref) bool {
			return overlap(ref.Span, gone) && slices.Contains(change.Keep, text[ref.Span.Start:ref.Span.End])
		}) {
			return nil, stands
		}
		whole, after := it.withLink(reference), it.preview(splices)
		fewer := func(*graph.Node) bool { return len((&Item{parsed: after}).declared(change.Drop)) < len(dropped) }
		if !it.keep(intent{field: dependsOn, holds: fewer}, splices, after) {
			return nil, stands
		}
		if hasWords(text[gone.Start:max(gone.Start, whole.Start)] + text[min(whole.End, gone.End):gone.End]) {
			lost = append(lost, strings.TrimSpace(text[gone.Start:gone.End]))
		}
	}
}

// declared returns where the item declares dependencies that are written in one of these ways.
func (it *Item) declared(written []string) []graph.Span {
	return slices.DeleteFunc(it.references(), func(at graph.Span) bool { return !slices.Contains(written, it.Node().Document.Slice(at)) })
}

func (it *Item) references() []graph.Span {
	var found []graph.Span
	for _, ref := range it.parsed.refs {
		if ref.From == it.Node() && ref.Form != facts.Prose && ref.Span.End > ref.Span.Start && (ref.Sense == vocab.DependsOn || ref.Relation == graph.DependsOn) {
			found = append(found, ref.Span)
		}
	}
	return found
}

// Declares reports whether the item itself declares a dependency at a span.
func (it *Item) Declares(at graph.Span) bool { return slices.Contains(it.references(), at) }

func overlap(a, b graph.Span) bool { return a.Start < b.End && b.Start < a.End }

func hasWords(text string) bool { return strings.IndexFunc(text, unicode.IsLetter) >= 0 }

// withLink widens a reference to the link that it stands in.
func (it *Item) withLink(reference graph.Span) graph.Span {
	for _, block := range it.blocks() {
		for _, inline := range block.Inlines {
			if inline.Kind == markdown.Link && inline.Span.Contains(reference) {
				return inline.Span
			}
		}
	}
	return reference
}

func (it *Item) blocks() []markdown.Block {
	if it.parsed.blocks == nil {
		it.parsed.blocks = structure(it.Node()).Blocks
	}
	return it.parsed.blocks
}

// listEntry returns the list item that a reference opens. With labelled, "Task: " may stand before it.
func (it *Item) listEntry(reference graph.Span, labelled bool) (markdown.Block, bool) {
	for _, block := range it.blocks() {
		if block.Kind != markdown.Item || block.Quoted || !block.Text.Contains(reference) || block.Span.Start <= it.Node().Span.Start && it.Node().Parent != nil {
			continue
		}
		lead := it.Text()[block.Text.Start:max(block.Text.Start, it.withLink(reference).Start)]
		return block, !hasWords(lead) || labelled && strings.HasSuffix(strings.TrimRight(lead, " *_`"), ":")
	}
	return markdown.Block{}, false
}

// removal returns how to take out the entry that a reference opens, and the entry; nothing for prose.
func (it *Item) removal(reference graph.Span) (attempt, graph.Span) {
	text, fields := it.Text(), fieldsNamed(it.Node(), dependsOn)
	at := slices.IndexFunc(fields, func(field graph.Field) bool { return overlap(field.Span, reference) })
	if block, ok := it.listEntry(reference, at < 0); ok {
		lines := graph.Span{Start: block.Span.Start, End: contentEnd(text, block.Span)}
		cut := lines
		if strings.HasSuffix(text[:cut.Start], "\n\n") && strings.HasPrefix(text[cut.End:], "\n") {
			cut.End++
		}
		return attempt{{cut, ""}}, lines
	}
	if at < 0 {
		return nil, graph.Span{}
	}
	entries := it.entriesOf(fields[at].Span)
	i := slices.IndexFunc(entries, func(entry graph.Span) bool { return overlap(entry, reference) })
	if i < 0 || hasWords(text[entries[i].Start:max(entries[i].Start, it.withLink(reference).Start)]) {
		return nil, graph.Span{}
	}
	own := entries[i]
	switch key, found := it.frontMatter().entry(it, dependsOn); {
	case i+1 < len(entries):
		return attempt{{graph.Span{Start: own.Start, End: entries[i+1].Start}, ""}}, own
	case i > 0:
		return attempt{{graph.Span{Start: entries[i-1].End, End: own.End}, ""}}, own
	case found && key.span.Contains(own):
		return it.valueRemoval(key, own)
	}
	return attempt{{own, "None"}}, own
}

// valueRemoval takes one value out of a list in the front matter.
func (it *Item) valueRemoval(key entry, value graph.Span) (attempt, graph.Span) {
	text, only := it.Text(), len(it.Listed(dependsOn)) == 1
	token, _ := quoted(text, value)
	line := graph.Span{Start: source.LineStart(text, token.Start), End: source.LineEnd(text, token.End)}
	before, after := text[line.Start:token.Start], strings.TrimLeft(text[token.End:line.End], " ")
	next := strings.TrimLeft(strings.TrimPrefix(after, ","), " ")
	switch lead := strings.TrimSpace(before); {
	case lead == "-" && only:
		colon := key.span.Start + len(key.key)
		return attempt{insert(colon+strings.IndexByte(text[colon:], ':')+1, " []"), {line, ""}}, line
	case lead == "-" || lead == "" && (strings.TrimSpace(next) == "" || next[0] == '#'):
		return attempt{{line, ""}}, line
	case strings.HasPrefix(after, ","):
		return attempt{{graph.Span{Start: token.Start, End: line.End - len(next)}, ""}}, token
	case strings.HasSuffix(lead, ","):
		return attempt{{graph.Span{Start: line.Start + strings.LastIndexByte(before, ','), End: token.End}, ""}}, token
	case !strings.Contains(text[key.span.Start:token.Start], "["):
		return attempt{{token, "[]"}}, token
	}
	return attempt{{token, ""}}, token
}

// entriesOf splits a value at the commas and semicolons outside brackets, and at an "and" before a reference.
func (it *Item) entriesOf(value graph.Span) []graph.Span {
	var entries []graph.Span
	text, references, start, depth := it.Text(), it.references(), value.Start, 0
	end := func(at, next int) {
		written := text[start:at]
		if trimmed := strings.TrimSpace(written); trimmed != "" {
			first := start + strings.Index(written, trimmed)
			entries = append(entries, graph.Span{Start: first, End: first + len(trimmed)})
		}
		start = next
	}
	for at := value.Start; at < value.End; at++ {
		switch c := text[at]; {
		case at < start:
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth = max(depth-1, 0)
		case depth > 0:
		case c == ',' || c == ';':
			end(at, at+1)
		case strings.HasPrefix(text[at:value.End], " and "):
			next := at + len(" and ")
			if slices.ContainsFunc(references, func(reference graph.Span) bool {
				return reference.Start >= next && value.Contains(reference) && !hasWords(text[next:max(next, it.withLink(reference).Start)])
			}) {
				end(at, next)
			}
		}
	}
	end(value.End, value.End)
	return entries
}

// addDependency writes one more entry after the others, and returns the placeholder that it replaced.
func (it *Item) addDependency(added Dependency) (replaced graph.Span, err error) {
	text, matter, listed, references := it.Text(), it.frontMatter(), it.Listed(dependsOn), it.references()
	key, inMatter := matter.entry(it, dependsOn)
	var attempts []attempt
	switch last := len(listed) - 1; {
	case inMatter && last < 0:
		if !strings.Contains(text[key.span.Start:key.span.End], "[") && strings.Contains(text[key.span.Start:key.span.End], "#") {
			replaced = key.span
		}
		return replaced, it.SetList(dependsOn, []string{added.Name})
	case last >= 0 && isPlaceholder(listed[last].Value) && !slices.ContainsFunc(references, listed[last].Span.Contains):
		replaced = listed[last].Span
		attempts = []attempt{{{replaced, added.Name}}}
	case inMatter:
		token, quote := quoted(text, listed[last].Span)
		first, _ := quoted(text, listed[0].Span)
		value := strings.TrimSuffix(matter.flow([]string{added.Name}, quote)[1:], "]")
		switch lead := text[source.LineStart(text, token.Start):token.Start]; {
		case strings.TrimSpace(lead) == "-":
			attempts = []attempt{{addLines(text, source.LineEnd(text, token.End), lead+value+"\n")}}
		case strings.Contains(text[key.span.Start:first.Start], "["):
			attempts = []attempt{{insert(token.End, ", "+value)}}
		default:
			attempts = []attempt{{insert(first.Start, "["), insert(token.End, ", "+value+"]")}, {insert(listed[last].Span.End, ", "+added.Name)}}
		}
	default:
		for _, reference := range slices.Backward(references) {
			if block, ok := it.listEntry(reference, false); ok {
				attempts = it.itemAdditions(block, it.withLink(reference), added)
				break
			}
		}
		if last < 0 {
			attempts = append(attempts, it.additions(dependsOn, added.Name, matter.flow([]string{added.Name}, 0))...)
			// A key in the front matter would overrule the dependencies that prose states; a label does not.
			for _, block := range it.blocks() {
				if block.Kind == markdown.Paragraph && block.Within < 0 && slices.ContainsFunc(references, block.Span.Contains) {
					attempts = append(attempts, attempt{addBlock(text, block.Span.End, "**Depends on:** "+added.Name+"\n")})
				}
			}
		} else if span := listed[last].Span; span.End > span.Start {
			attempts = append(attempts, attempt{insert(span.End, ", "+added.Name)}, attempt{insert(span.Start, added.Name+", ")})
		}
	}
	for _, a := range attempts {
		after := it.preview(a)
		more := func(*graph.Node) bool { return len((&Item{parsed: after}).references()) > len(references) }
		if it.keep(intent{field: dependsOn, holds: more}, a, after) {
			return replaced, nil
		}
	}
	return graph.Span{}, it.cannotHold("a dependency on " + added.Name)
}

func isPlaceholder(value string) bool {
	first, _, _ := strings.Cut(strings.ToLower(value), " ")
	return slices.Contains([]string{"", "none", "nothing", "n/a", "tbd"}, strings.Trim(first, "*_`()[].,;-–—"))
}

// itemAdditions returns the ways to add a list item after another, as a link if that one is.
func (it *Item) itemAdditions(after markdown.Block, reference graph.Span, added Dependency) []attempt {
	text := it.Text()
	line := text[after.Span.Start:after.Span.End]
	marker := line[:listIndent(line)]
	if digits := strings.Trim(marker, " \t.)"); after.Number != "" {
		if number, err := strconv.Atoi(digits); err == nil {
			marker = strings.Replace(marker, digits, strconv.Itoa(number+1), 1)
		}
	}
	forms := []string{added.Name}
	relative, err := filepath.Rel(path.Dir(it.Node().Document.Path), cmp.Or(added.Path, "/"))
	if err == nil && strings.Contains(text[reference.Start:reference.End], "](") && !strings.ContainsAny(relative, " ()<>#%?") {
		forms = slices.Insert(forms, 0, "["+added.Name+"]("+filepath.ToSlash(relative)+")")
	}
	var attempts []attempt
	for _, written := range forms {
		attempts = append(attempts, attempt{addLines(text, contentEnd(text, after.Span), marker+written+"\n")})
	}
	return attempts
}
