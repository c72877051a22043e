package corpus

import "strings"

// fieldsPerRecord is how many properties a schema has, and how many columns its table.
const fieldsPerRecord = 8

// featureName is a word of its own for each feature: its folder, route and table.
func featureName(feature int) string { return madeUpWord(feature) + "_records" }

func typeName(feature int) string { return capitalized(madeUpWord(feature)) + "Record" }

var operations = [operationsPerFeature]struct{ method, verb string }{
	{"get", "list"}, {"post", "create"}, {"put", "replace"}, {"delete", "clear"},
}

func operationName(feature, index int) string { return operations[index].verb + typeName(feature) }

func (g *generator) contracts() {
	var paths, schemas, tables page
	for feature := range g.features {
		paths.line("  /%s:", featureName(feature))
		for i, operation := range operations {
			paths.line(`    %s:
      operationId: %s
      summary: %s
      description: %s
      responses:
        "200":
          description: The record.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/%s"`,
				operation.method, operationName(feature, i), g.title(), g.words(20), typeName(feature))
		}
		schemas.line("    %s:\n      type: object\n      properties:", typeName(feature))
		columns := []string{"| Column | Type | Notes |", "|---|---|---|", "| id | uuid | Primary key |"}
		for i := range fieldsPerRecord {
			schemas.line("        %s:\n          type: string\n          description: %s", madeUpWord(i), g.words(6))
			columns = append(columns, "| "+madeUpWord(i)+" | text | "+g.words(6)+" |")
		}
		if feature > 0 {
			schemas.line("        owner:\n          $ref: \"#/components/schemas/%s\"", typeName(feature/2))
			columns = append(columns, "| owner_id | uuid | References "+featureName(feature/2)+"(id) |")
		}
		tables.section("Table: "+featureName(feature), strings.Join(columns, "\n"))
	}
	g.add("", "docs/api/openapi.yaml",
		"openapi: 3.0.3\ninfo:\n  title: Records\n  version: 1.0.0\npaths:\n"+paths.String()+
			"components:\n  schemas:\n"+schemas.String())
	g.add("", "docs/01_DATABASE_SCHEMA.md", "# Database schema\n"+tables.String())
}
