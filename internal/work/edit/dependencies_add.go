package edit

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// addDependency writes one more entry after the others, or in place of a word such as "None".
func (it *Item) addDependency(added Dependency) error {
	values, references := it.Listed(dependsOn), it.parsed.dependencies()
	key, inFrontMatter := it.frontMatter().entry(dependsOn)
	want := intent{what: "a dependency on " + added.Name, field: dependsOn}
	want.check = func(after parsed) bool { return len(after.dependencies()) > len(references) }
	if len(values) == 0 {
		if inFrontMatter {
			return it.AddList(dependsOn, []string{added.Name})
		}
		return it.try(want, slices.Concat(it.listItemAdditions(added), it.fieldAdditions(added.Name))...)
	}
	last := values[len(values)-1]
	switch {
	case isPlaceholder(last.Value) && !slices.ContainsFunc(references, last.Span.Contains):
		replaced := it.Node().Document.Slice(last.Span)
		err := it.try(want, attempt{{last.Span, added.Name}})
		if err == nil && len(strings.Fields(replaced)) > 1 {
			it.lost = append(it.lost, strings.TrimSpace(replaced))
		}
		return err
	case inFrontMatter:
		return it.try(want, it.valueAdditions(key, values, added.Name)...)
	}
	attempts := it.listItemAdditions(added)
	if last.Span.End > last.Span.Start {
		attempts = append(attempts, attempt{insert(last.Span.End, ", "+added.Name)}, attempt{insert(last.Span.Start, added.Name+", ")})
	}
	return it.try(want, attempts...)
}

func isPlaceholder(value string) bool {
	return vocab.IsNothing(value) || strings.Trim(value, " *_`()[].,;-–—") == ""
}

// valueAdditions returns the ways to add to a list in the front matter, in the style of its last value.
func (it *Item) valueAdditions(key entry, values []graph.Field, name string) []attempt {
	text, last := it.Text(), values[len(values)-1].Span
	firstToken, _ := quoted(text, values[0].Span)
	lastToken, quote := quoted(text, last)
	value := it.frontMatter().listValue(name, quote)
	if lead := text[source.LineStart(text, lastToken.Start):lastToken.Start]; strings.TrimSpace(lead) == "-" {
		return []attempt{{addLines(text, source.LineEnd(text, lastToken.End), lead+value+"\n")}}
	}
	if strings.Contains(text[key.span.Start:firstToken.Start], "[") {
		return []attempt{{insert(lastToken.End, ", "+value)}}
	}
	return []attempt{{insert(firstToken.Start, "["), insert(lastToken.End, ", "+value+"]")}, {insert(last.End, ", "+name)}}
}

// fieldAdditions returns the ways to add the field to an item that lacks it.
func (it *Item) fieldAdditions(name string) []attempt {
	attempts := it.additions(dependsOn, name, it.frontMatter().list([]string{name}))
	// A key in the front matter would overrule the dependencies that prose states; a label does not.
	references := it.parsed.dependencies()
	for _, block := range it.structure().Blocks {
		if block.Kind == markdown.Paragraph && block.Within < 0 && slices.ContainsFunc(references, block.Span.Contains) {
			attempts = append(attempts, attempt{addBlock(it.Text(), block.Span.End, "**Depends on:** "+name+"\n")})
		}
	}
	return attempts
}

// listItemAdditions returns the ways to add a list item after the last that is a dependency, as a link
// if that one is.
func (it *Item) listItemAdditions(added Dependency) []attempt {
	text := it.Text()
	for _, reference := range slices.Backward(it.parsed.dependencies()) {
		item, lead, found := it.listItemOf(reference)
		if !found || hasWords(lead) {
			continue
		}
		marker, end := nextMarker(text[item.Span.Start:item.Span.End]), contentEnd(text, item.Span)
		plain := attempt{addLines(text, end, marker+added.Name+"\n")}
		if link := it.linkTo(added); link != "" && strings.Contains(it.Node().Document.Slice(it.wholeReference(reference)), "](") {
			return []attempt{{addLines(text, end, marker+link+"\n")}, plain}
		}
		return []attempt{plain}
	}
	return nil
}

// linkTo returns a link to a dependency's file, or "" if it has none or its path would need escapes.
func (it *Item) linkTo(added Dependency) string {
	relative, err := filepath.Rel(path.Dir(it.Node().Document.Path), added.Path)
	if added.Path == "" || err != nil || strings.ContainsAny(relative, " ()<>#%?") {
		return ""
	}
	return "[" + added.Name + "](" + filepath.ToSlash(relative) + ")"
}
