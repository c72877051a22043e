package query

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
)

// maxSubfolders is the most folders that a large one is shown as.
const maxSubfolders = 24

// A Folder is a folder that holds documents, at any depth.
type Folder struct {
	Path      string
	Documents int
}

// mainFolders returns the top folders, with one that holds most of the project opened up.
func mainFolders(m *work.Model) []Folder {
	var folders []Folder
	top := list(m, ".")
	if len(top.Files) > 0 {
		folders = append(folders, Folder{".", len(top.Files)})
	}
	for _, folder := range top.Folders {
		inner := &Listing{}
		if 2*folder.Documents > len(m.Graph.Documents()) {
			inner = list(m, folder.Path)
		}
		if len(inner.Folders) == 0 || len(inner.Folders) > maxSubfolders {
			folders = append(folders, folder)
			continue
		}
		if len(inner.Files) > 0 {
			folders = append(folders, Folder{folder.Path, len(inner.Files)})
		}
		folders = append(folders, inner.Folders...)
	}
	return folders
}

// A Listing is what the graph holds of one folder.
type Listing struct {
	Path    string
	Folders []Folder
	Files   []work.Summary
}

// FolderRequest names a folder by its path from the root.
type FolderRequest struct {
	Path string `json:"path"`
}

// ListFolder returns the documents and the folders of documents in a folder; "." is the root.
func (q Queries) ListFolder(ctx context.Context, request FolderRequest) (*Listing, error) {
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	listing := list(m, path.Clean(request.Path))
	if len(listing.Files)+len(listing.Folders) == 0 {
		return nil, fault.Errorf(fault.NotFound, "no documents found in the folder %s", request.Path)
	}
	return listing, nil
}

func list(m *work.Model, folder string) *Listing {
	listing := &Listing{Path: folder}
	prefix := strings.TrimPrefix(folder+"/", "./")
	counts := map[string]int{}
	for _, document := range m.Graph.Documents() {
		rest, inside := strings.CutPrefix(document.Path, prefix)
		if inner, _, nested := strings.Cut(rest, "/"); inside && nested {
			counts[prefix+inner]++
		} else if inside {
			listing.Files = append(listing.Files, m.Summary(document.Root()))
		}
	}
	for _, inner := range slices.Sorted(maps.Keys(counts)) {
		listing.Folders = append(listing.Folders, Folder{inner, counts[inner]})
	}
	return listing
}
