package dbschema

import (
	"regexp"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

const entityName = `\s*("[^"]+"|[\pL\pN_.-]+?)\s*`

var (
	entityHead   = regexp.MustCompile(`^` + entityName + `(?:\[.*\]\s*)?(?::::\S+\s*)?\{`)
	relationship = regexp.MustCompile(`^` + entityName + `([|}][|o])(?:--|\.\.)([|o][|{])` + entityName + `(?::|$)`)
)

// scanMermaid returns the entities of an erDiagram that list their attributes.
func scanMermaid(text string) []Table {
	if !strings.Contains(text, "erDiagram") {
		return nil
	}
	var tables []Table
	references := map[string][]Reference{}
	offset, open := 0, false
	for line := range strings.Lines(text) {
		span := graph.Span{Start: offset, End: offset + len(line)}
		offset = span.End
		if !open {
			if holder, other := readRelationship(line); holder != "" {
				references[holder] = append(references[holder], Reference{other, span})
			} else if match := entityHead.FindStringSubmatch(line); match != nil {
				tables = append(tables, Table{Name: strings.Trim(match[1], `"`), Span: span})
				open = true
			}
		}
		if open {
			tables[len(tables)-1].Span.End = span.End
			open = !strings.HasSuffix(strings.TrimSpace(line), "}")
		}
	}
	for i := range tables {
		tables[i].References = references[tables[i].Name]
		delete(references, tables[i].Name)
	}
	return tables
}

// readRelationship returns the entity that holds the foreign key, and the one that it points to. The key is on the "many"
// side, or else on the optional side; many-to-many has none.
func readRelationship(line string) (holder, other string) {
	match := relationship.FindStringSubmatch(line)
	if match == nil {
		return "", ""
	}
	left, right := strings.Trim(match[1], `"`), strings.Trim(match[4], `"`)
	switch a, b := multiplicity(match[2]), multiplicity(match[3]); {
	case a > b:
		return left, right
	case a < many:
		return right, left
	}
	return "", ""
}

const (
	one = iota
	optional
	many
)

func multiplicity(cardinality string) int {
	switch {
	case strings.ContainsAny(cardinality, "{}"):
		return many
	case strings.Contains(cardinality, "o"):
		return optional
	}
	return one
}
