package promises

import (
	"go/ast"
	"go/token"
	"regexp"
	"strconv"
	"testing"

	"github.com/docugraph/docugraph/internal/layout"
)

// layoutKnowledge matches the tools' names, and the folders, files, keys and markers that only they use.
var layoutKnowledge = regexp.MustCompile(`(?i)kiro|open-?spec|spec-?kit|gsd|bmad|conductor|backlog(\.md|/|[a-z])|workorder|` +
	`\.planning|-(plan|summary)\.md|proposal\.md|\.story\.md|(^|/)drafts($|/)|parent_task_id|ready-for-dev|[a-z]:(?-i:BEGIN)`)

// ordinaryNames are layouts whose names are also words of the vocabulary.
var ordinaryNames = map[string]bool{"backlog": true, "adr": true, "plain": true, "task-list": true}

func TestOnlyPackageLayoutKnowsALayout(t *testing.T) {
	names := map[string]bool{}
	for l := range layout.All() {
		names[l.Name] = !ordinaryNames[l.Name]
	}
	isLayoutField := func(e ast.Expr) bool {
		selector, ok := e.(*ast.SelectorExpr)
		return ok && selector.Sel.Name == "Layout"
	}
	for name := range shippedPackages(t) {
		// The reader of contracts sets, and so may test, a name that is no record's.
		if name == "internal/layout" || name == "internal/read/openapi" {
			continue
		}
		for _, file := range sourceFiles(t, name) {
			ast.Inspect(file, func(node ast.Node) bool {
				var text string
				switch node := node.(type) {
				case *ast.Ident:
					text = node.Name
				case *ast.BasicLit:
					text, _ = strconv.Unquote(node.Value)
				case *ast.BinaryExpr:
					// Two documents' layouts may be compared with each other.
					if (node.Op == token.EQL || node.Op == token.NEQ) && isLayoutField(node.X) != isLayoutField(node.Y) {
						t.Errorf("%s tests for a layout by name; add a field to layout.Layout instead", name)
					}
				case *ast.SwitchStmt:
					if isLayoutField(node.Tag) {
						t.Errorf("%s switches on a layout's name; add a field to layout.Layout instead", name)
					}
				}
				if names[text] || layoutKnowledge.MatchString(text) {
					t.Errorf("%s has %q, which belongs in a record of internal/layout", name, text)
				}
				return true
			})
		}
	}
}
