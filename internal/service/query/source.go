package query

import (
	"context"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/read/config"
)

// A Source is a file as it is written.
type Source struct {
	Path, Text string
	IsDocument bool // else it is the configuration
}

// ReadSource returns a document or the configuration, and no other file.
func (q Queries) ReadSource(ctx context.Context, request FolderRequest) (*Source, error) {
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	if document := m.Graph.Document(request.Path); document != nil {
		return &Source{document.Path, document.Text, true}, nil
	}
	if request.Path == config.FileName && m.ConfigText != "" {
		return &Source{Path: config.FileName, Text: m.ConfigText}, nil
	}
	return nil, fault.Errorf(fault.NotFound, "%s is not a document of this project", request.Path)
}

// CodeOf returns the source files that the bundle of a node names.
func (q Queries) CodeOf(ctx context.Context, request ReadRequest) ([]bundle.CodeFile, error) {
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	node, err := m.Resolve(request.Target)
	if err != nil {
		return nil, err
	}
	found, err := findCode(ctx, m, nil, bundle.Options{Also: []*graph.Node{node}})
	return found.Files, err
}
