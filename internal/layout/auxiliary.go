package layout

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// ReadAuxiliary returns the facts of a YAML file in which a tool keeps its settings or the state of
// its work, or nil for any other file. The root node has the top-level keys as fields.
func ReadAuxiliary(filePath, text string, words *vocab.Vocabulary) *facts.File {
	for _, l := range layouts {
		if l.isAuxiliary == nil || !l.isAuxiliary(filePath) {
			continue
		}
		file := facts.NewFile(filePath, text, "yaml")
		file.Document.Layout, file.Document.Auxiliary = l.Name, true
		entries, root := markdown.ReadYAML(file.Document), file.Document.Root()
		for _, entry := range entries {
			for _, value := range entry.Values {
				if entry.Outer == "" {
					root.Fields = append(root.Fields, graph.Field{Name: entry.Key, Value: value.Text, Span: value.Span})
				}
			}
		}
		if l.readAuxiliary(file, entries, words) {
			return file
		}
	}
	return nil
}

// fieldValues returns every value of a node's field.
func fieldValues(node *graph.Node, name string) []string {
	var values []string
	for _, field := range node.Fields {
		if field.Name == name {
			values = append(values, field.Value)
		}
	}
	return values
}

// fieldValue returns the first value of a node's field, or "".
func fieldValue(node *graph.Node, name string) string {
	field, _ := node.Field(name)
	return field.Value
}

// isWithin reports whether a path lies in a folder, at any depth.
func isWithin(file, folder string) bool { return folder == "." || strings.HasPrefix(file, folder+"/") }

// folderAbove returns the folder that is up levels above a file's own.
func folderAbove(file string, up int) string {
	return path.Join(path.Dir(file), strings.Repeat("../", up))
}
