package reading

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
)

const contractTask = "# BE-01: Task\n\nImplements `operationId: getTree`.\n"

// contract returns an API whose operation getTree answers with the schema that ref names.
func contract(version, ref string) string {
	return "openapi: " + version + `
info: {title: Trees, version: "1"}
paths:
  /tree:
    get:
      operationId: getTree
      responses:
        "200":
          description: The whole tree.
          content:
            application/json:
              schema: {$ref: "` + ref + `"}
components:
  schemas:
    Branch:
      description: Holds leaves.
      properties:
        fork: {$ref: "#/components/schemas/Branch"}
        leaf: {$ref: "#/components/schemas/Leaf"}
    Leaf:
      description: Knows its branch.
      properties:
        branch: {$ref: "#/components/schemas/Branch"}
`
}

func expectOnce(t *testing.T, g *graph.Graph, phrases ...string) string {
	t.Helper()
	built, err := bundle.Build(g, resolve(t, g, "BE-01"), bundle.Options{})
	must(t, err)
	for _, phrase := range phrases {
		if count := strings.Count(built.Text, phrase); count != 1 {
			t.Errorf("%q stands %d times in:\n%s", phrase, count, built.Text)
		}
	}
	return built.Text
}

func TestARecursiveSchemaComesOnce(t *testing.T) {
	g := compile(t, files{"BE-01.md": contractTask, "api.yaml": contract("3.0.3", "#/components/schemas/Branch")})
	expectOnce(t, g, "The whole tree.", "description: Holds leaves.", "description: Knows its branch.")
	expect(t, "diagnostics", faults(t, g), "")
}

func TestASelfReferringTableComesOnce(t *testing.T) {
	for path, schema := range map[string]string{
		"schema.sql":    "CREATE TABLE staff (\n  id int PRIMARY KEY,\n  manager_id int REFERENCES staff(id),\n  salary int\n);\n",
		"schema.md":     "# Schema\n\n## Table: staff\n\n| Column | Type | Notes |\n|---|---|---|\n| manager_id | int | references `staff(id)` |\n| salary | int | |\n",
		"schema.dbml":   "Table staff {\n  id int [pk]\n  manager_id int [ref: > staff.id]\n  salary int\n}\n",
		"schema.prisma": "model Staff {\n  id Int @id\n  manager Staff? @relation(fields: [managerId], references: [id])\n  salary Int\n}\n",
	} {
		t.Run(path, func(t *testing.T) {
			g := compile(t, files{"BE-01.md": "# BE-01: Task\n\nReads `table: staff`.\n", path: schema})
			expectOnce(t, g, "salary")
			expect(t, "diagnostics", faults(t, g), "")
		})
	}
}

func TestAFaultyContractKeepsItsOperations(t *testing.T) {
	for name, c := range map[string]struct{ version, ref, fault string }{
		"a dangling $ref":        {"3.0.3", "#/components/schemas/Gone", "api.yaml:12 error broken-ref"},
		"a missing file":         {"3.0.3", "gone.yaml#/Gone", "api.yaml:12 error broken-ref"},
		"an unquoted version":    {"3.0", "#/components/schemas/Leaf", "api.yaml:1 warning invalid-openapi"},
		"a $ref out of the root": {"3.0.3", "../outside.yaml#/Outside", "api.yaml:12 warning outside-root"},
		"a $ref to an address":   {"3.0.3", "https://example.invalid/a.yaml#/A", "api.yaml:12 warning outside-root"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, "-- outside.yaml --\nOutside:\n  description: Not ours.\n")
			testproject.Put(t, dir, "project/BE-01.md", contractTask)
			testproject.Put(t, dir, "project/api.yaml", contract(c.version, c.ref))
			g := load(t, filepath.Join(dir, "project"))
			if strings.Contains(expectOnce(t, g, "The whole tree."), "Not ours.") {
				t.Error("the bundle holds a file from outside the root")
			}
			expect(t, "diagnostics", faults(t, g), c.fault)
			for _, d := range g.Diagnostics() {
				if !strings.Contains(d.Message, c.ref) && !strings.Contains(d.Message, "version "+c.version) {
					t.Errorf("%q does not name the fault", d.Message)
				}
			}
		})
	}
}
