package bundle

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// crowdedFolder is the number of files past which lying beside the task says nothing.
const crowdedFolder = 24

// takeFolders takes the files in and below each target's folder, and the few that lie just above it.
func (s *selection) takeFolders() {
	seen := map[string]bool{}
	for _, target := range s.targets {
		folder := path.Dir(target.node.Document.Path)
		if seen[folder] {
			continue
		}
		seen[folder] = true
		for _, document := range s.traits.near.Get(folder, func() []*graph.Document { return s.documentsNear(folder) }) {
			s.fileOf(document).isNear = true
			s.takeFile(document, fromNearFile)
		}
		// A folder at the top, such as docs, is the whole project's.
		if outer := path.Dir(folder); strings.Contains(outer, "/") {
			for _, document := range s.traits.loose.Get(outer, func() []*graph.Document { return s.looseDocuments(outer) }) {
				s.fileOf(document).isAbove = true
				s.takeFile(document, fromNearFile)
			}
		}
	}
}

// documentsNear returns the files in and below a folder. Where they are a crowd it returns those in the folder
// itself, and failing that its specifications.
func (s *selection) documentsNear(folder string) []*graph.Document {
	near := s.graph.DocumentsUnder(folder)
	if len(near) > crowdedFolder || folder == "." {
		near = lists.Filter(near, func(d *graph.Document) bool { return isIn(folder, d) })
	}
	if len(near) > crowdedFolder {
		return lists.Filter(near, func(d *graph.Document) bool { return !d.HasWork() && traitsOfFile(d).called.IsGeneral() })
	}
	return near
}

// looseDocuments returns the files in a folder that hold no work, if they are few.
func (s *selection) looseDocuments(folder string) []*graph.Document {
	const few = 6
	loose := lists.Filter(s.graph.DocumentsUnder(folder), func(d *graph.Document) bool {
		return isIn(folder, d) && !d.Root().Kind.IsWork()
	})
	if len(loose) > few {
		return nil
	}
	return loose
}

// isIn reports whether a document that lies under a folder is in no subfolder of it.
func isIn(folder string, document *graph.Document) bool {
	return strings.LastIndexByte(document.Path, '/') == len(folder) || folder == "." && !strings.Contains(document.Path, "/")
}
