package promises

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestExportedNamesAreAsReleased(t *testing.T) {
	var lines []string
	for _, importable := range []string{"graph", "parse", "bundle", "mcp"} {
		for _, file := range sourceFiles(t, importable) {
			internal := internalImports(file)
			for _, line := range exports(file) {
				lines = append(lines, importable+": "+line+"\n")
				for _, word := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ()[]*,", r) }) {
					if qualifier, _, qualified := strings.Cut(word, "."); qualified && slices.Contains(internal, qualifier) {
						t.Errorf("%s exposes %s, which no importer can name: %s", importable, word, line)
					}
				}
			}
		}
	}
	slices.Sort(lines)
	testproject.Snapshot(t, "internal/e2e/promises/testdata/exports.txt", strings.Join(slices.Compact(lines), ""))
}

// sourceFiles parses a package's files for every system, without its tests.
func sourceFiles(t *testing.T, folder string) []*ast.File {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(testproject.Module(), folder, "*.go"))
	var files []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

func internalImports(file *ast.File) []string {
	var names []string
	for _, path := range imports(file) {
		if strings.Contains(path, "/internal/") {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

func imports(file *ast.File) []string {
	var paths []string
	for _, spec := range file.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, `"`))
	}
	return paths
}

// exports lists a file's exported declarations, with a line for each field, so that an addition
// shows as an added line alone.
func exports(file *ast.File) []string {
	var lines []string
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			receiver := ""
			if d.Recv != nil {
				receiver = types.ExprString(d.Recv.List[0].Type)
			}
			if !d.Name.IsExported() || receiver != "" && !token.IsExported(strings.TrimPrefix(receiver, "*")) {
				continue
			}
			if receiver != "" {
				receiver = "(" + receiver + ") "
			}
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("func %s%s(%s) %s", receiver, d.Name, typeList(d.Type.Params), typeList(d.Type.Results))))
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch s := spec.(type) {
				case *ast.TypeSpec:
					lines = append(lines, exportedType(s)...)
				case *ast.ValueSpec:
					lines = append(lines, exportedValues(d.Tok, s)...)
				}
			}
		}
	}
	return lines
}

// typeList leaves out the names of parameters, which are no promise.
func typeList(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var list []string
	for _, field := range fields.List {
		list = append(list, slices.Repeat([]string{types.ExprString(field.Type)}, max(1, len(field.Names)))...)
	}
	return strings.Join(list, ", ")
}

func exportedType(spec *ast.TypeSpec) []string {
	if !spec.Name.IsExported() {
		return nil
	}
	structure, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		return []string{fmt.Sprintf("type %s %s", spec.Name, types.ExprString(spec.Type))}
	}
	lines := []string{fmt.Sprintf("type %s struct", spec.Name)}
	for _, field := range structure.Fields.List {
		shape := types.ExprString(field.Type)
		if field.Tag != nil {
			shape += " " + field.Tag.Value
		}
		if len(field.Names) == 0 {
			lines = append(lines, fmt.Sprintf("%s, embeds %s", lines[0], shape))
		}
		for _, name := range field.Names {
			if name.IsExported() {
				lines = append(lines, fmt.Sprintf("%s, %s %s", lines[0], name, shape))
			}
		}
	}
	return lines
}

func exportedValues(keyword token.Token, spec *ast.ValueSpec) []string {
	var lines []string
	for i, name := range spec.Names {
		line := fmt.Sprintf("%s %s", keyword, name)
		if spec.Type != nil {
			line += " " + types.ExprString(spec.Type)
		}
		if keyword == token.CONST && i < len(spec.Values) {
			line += " = " + types.ExprString(spec.Values[i])
		}
		if name.IsExported() {
			lines = append(lines, line)
		}
	}
	return lines
}
