package layout

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// A Finder returns the project's document at a path, or nil.
type Finder func(path string) *graph.Document

// Status returns an item's status as its layout records it, which may be in another file.
func Status(item *graph.Node, find Finder) graph.Status {
	if l := Of(item.Document); l.status != nil {
		return l.status(item, find)
	}
	return item.Status
}

// IsDraft reports whether a document's layout keeps it out of the live work.
func IsDraft(document *graph.Document) bool {
	l := Of(document)
	return l.isDraft != nil && l.isDraft(document)
}

// ParentKey returns the lookup key of the parent that an item's own ID implies, or "".
func ParentKey(item *graph.Node) string {
	if l := Of(item.Document); l.parentKey != nil {
		return l.parentKey(item)
	}
	return ""
}

// IsRoadmap reports whether a document is named as a roadmap, whose entries are intentions more often than briefs.
func IsRoadmap(document *graph.Document) bool {
	return strings.Contains(strings.ToLower(path.Base(document.Path)), "roadmap")
}
