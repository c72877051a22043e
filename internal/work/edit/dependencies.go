package edit

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

const dependsOn = "depends_on"

// A Dependency is one to add.
type Dependency struct {
	Name string
	Path string // of its file if it is a whole one, for a list of links
}

// A Relink changes an item's dependencies entry by entry. References are given as the file writes them.
type Relink struct {
	Add  []Dependency
	Drop []string
	Keep []string // an entry that holds one of these is not dropped
}

// A NoEntryError names a reference that cannot be dropped, since it is not an entry of its own.
type NoEntryError struct{ Written string }

func (e *NoEntryError) Error() string {
	return fmt.Sprintf("%s is not an entry of its own; %v", e.Written, errByHand)
}

// Relink adds and drops entries of a field or a list, and leaves the bytes of the others.
func (it *Item) Relink(change Relink) error {
	edited := *it
	// Adding comes first, so that the old entries show where and how to write the new.
	for _, added := range change.Add {
		if err := edited.addDependency(added); err != nil {
			return err
		}
	}
	for len(edited.parsed.dependenciesWritten(change.Drop)) > 0 {
		if err := edited.dropDependency(change); err != nil {
			return err
		}
	}
	*it = edited
	return nil
}

// Declares reports whether the item itself declares a dependency at a span.
func (it *Item) Declares(at graph.Span) bool { return slices.Contains(it.parsed.dependencies(), at) }

// dependencies returns where the item declares dependencies.
func (p parsed) dependencies() []graph.Span {
	var found []graph.Span
	for _, ref := range p.refs {
		isWritten := ref.Form != facts.Prose && ref.Span.End > ref.Span.Start
		if ref.From == p.node && isWritten && (ref.Sense == vocab.DependsOn || ref.Relation == graph.DependsOn) {
			found = append(found, ref.Span)
		}
	}
	return found
}

// dependenciesWritten returns the dependencies whose text is one of the given ones.
func (p parsed) dependenciesWritten(ways []string) []graph.Span {
	return slices.DeleteFunc(p.dependencies(), func(at graph.Span) bool { return !slices.Contains(ways, p.node.Document.Slice(at)) })
}

// wholeReference widens a reference to the link around it, or over the "table:" that leads it.
func (it *Item) wholeReference(reference graph.Span) graph.Span {
	for _, block := range it.structure().Blocks {
		for _, inline := range block.Inlines {
			if inline.Kind == markdown.Link && inline.Span.Contains(reference) {
				return inline.Span
			}
		}
	}
	lead := it.Text()[source.LineStart(it.Text(), reference.Start):reference.Start]
	reference.Start -= len(contractPrefix.FindString(lead))
	return reference
}

var contractPrefix = regexp.MustCompile(`(?i)\b(?:table|operationId|schema|tool): ?$`)

// textBefore returns the text from an offset up to a reference, or up to the link around it.
func (it *Item) textBefore(from int, reference graph.Span) string {
	return it.Text()[from:max(from, it.wholeReference(reference).Start)]
}

// listItemOf returns the list item inside the edited node that holds a reference, and its text before the reference.
func (it *Item) listItemOf(reference graph.Span) (item markdown.Block, lead string, found bool) {
	for _, block := range it.structure().Blocks {
		isNested := it.Node().Parent == nil || block.Span.Start > it.Node().Span.Start
		if block.Kind == markdown.Item && !block.Quoted && isNested && block.Text.Contains(reference) {
			return block, it.textBefore(block.Text.Start, reference), true
		}
	}
	return markdown.Block{}, "", false
}
