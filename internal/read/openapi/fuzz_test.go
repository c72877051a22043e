package openapi_test

import (
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/openapi"
)

func FuzzRead(f *testing.F) {
	f.Add(shop, "")
	f.Add(bank, "")
	f.Add(shopAsJSON(f, ""), "")
	f.Add(strings.Replace(shop, "Read an", "Read: an", 1), "")
	f.Add("openapi: 3\npaths:\n  /a: {$ref: part.yaml}\n---\nb: 1", "get: &a\n  x: {$ref: '#'}\n  y: *a\nput: {$ref: 'api.yaml#/paths'}")
	f.Fuzz(func(t *testing.T, contract, part string) {
		file := openapi.Read("api.yaml", source.Decode([]byte(contract)))
		if file == nil {
			return
		}
		files := []*facts.File{file}
		if openapi.IsSplit(file) {
			files = openapi.Join(files, func(path string) (string, bool) { return source.Decode([]byte(part)), path == "part.yaml" })
		}
		var documents []*graph.Document
		for _, file := range files {
			documents = append(documents, file.Document)
			for _, node := range file.Document.Nodes {
				at := node.Span.Start
				for _, child := range node.Children {
					if child.Span.Start < at || child.Span.End < child.Span.Start || child.Span.End > node.Span.End {
						t.Fatalf("%s at %v overlaps a neighbour, or leaves %v", child.Anchor, child.Span, node.Span)
					}
					at = child.Span.End
				}
			}
			for _, ref := range file.Refs {
				file.Document.Slice(ref.Span)
			}
		}
		openapi.Validate(graph.New(documents, graph.Linker{}))
	})
}

// BenchmarkRead reads a contract of 4 MB, beside the YAML library's parse of the same text.
func BenchmarkRead(b *testing.B) {
	var text strings.Builder
	text.WriteString("openapi: 3.0.3\npaths:\n")
	operation := shop[strings.Index(shop, "  /orders/{id}:"):strings.Index(shop, "  /orders/{id}/permanent")]
	for i := 0; text.Len() < 4<<20; i++ {
		text.WriteString(strings.NewReplacer("/orders", fmt.Sprint("/orders", i), "getOrder", fmt.Sprint("getOrder", i)).Replace(operation))
	}
	text.WriteString(shop[strings.Index(shop, "components:\n"):])
	b.Run("contract", func(b *testing.B) {
		for b.SetBytes(int64(text.Len())); b.Loop(); {
			openapi.Read("api.yaml", text.String())
		}
	})
	b.Run("floor", func(b *testing.B) {
		for b.SetBytes(int64(text.Len())); b.Loop(); {
			if err := yaml.Unmarshal([]byte(text.String()), &yaml.Node{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
