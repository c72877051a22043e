package service

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
)

// mostOpened is the most folders that a large one is shown as.
const mostOpened = 24

// A Folder is a folder that holds documents, at any depth.
type Folder struct {
	Path      string
	Documents int
}

// mainFolders returns the top folders, with one that holds most of the project opened up.
func (v *view) mainFolders() []Folder {
	var folders []Folder
	top := v.list(".")
	if len(top.Files) > 0 {
		folders = append(folders, Folder{".", len(top.Files)})
	}
	for _, folder := range top.Folders {
		inner := &Listing{}
		if 2*folder.Documents > len(v.graph.Documents()) {
			inner = v.list(folder.Path)
		}
		if len(inner.Folders) == 0 || len(inner.Folders) > mostOpened {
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
	Files   []Summary
}

// FolderRequest names a folder by its path from the root.
type FolderRequest struct {
	Path string `json:"path"`
}

// ListFolder returns the documents and the folders of documents in a folder; "." is the root.
func (s *Service) ListFolder(ctx context.Context, request FolderRequest) (*Listing, error) {
	v, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	listing := v.list(path.Clean(request.Path))
	if len(listing.Files)+len(listing.Folders) == 0 {
		return nil, fail(NotFound, "no documents found in the folder %s", request.Path)
	}
	return listing, nil
}

func (v *view) list(folder string) *Listing {
	listing := &Listing{Path: folder}
	prefix := strings.TrimPrefix(folder+"/", "./")
	counts := map[string]int{}
	for _, document := range v.graph.Documents() {
		rest, inside := strings.CutPrefix(document.Path, prefix)
		if inner, _, nested := strings.Cut(rest, "/"); inside && nested {
			counts[prefix+inner]++
		} else if inside {
			listing.Files = append(listing.Files, v.summarize(document.Root()))
		}
	}
	for _, inner := range slices.Sorted(maps.Keys(counts)) {
		listing.Folders = append(listing.Folders, Folder{inner, counts[inner]})
	}
	return listing
}
