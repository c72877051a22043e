package reading

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
)

const cleanTask = `---
id: BE-01
title: Café sign-in
status: todo
parent: US-01
---
# Café sign-in

## Dependencies

- [the flow](IX-01.md)

## Acceptance Criteria

- [x] **AC-1** (must): It opens.
- [ ] **AC-2** (should): It closes.
`

func asUTF16(text string, order binary.AppendByteOrder) string {
	var raw []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		raw = order.AppendUint16(raw, unit)
	}
	return string(raw)
}

// shape describes all that a graph says, apart from paths and positions.
func shape(g *graph.Graph) string {
	var text strings.Builder
	for node := range g.Nodes() {
		fmt.Fprintf(&text, "%s %s %q %s %s → %s\n", node.Kind, node.Local, node.Title, node.Status, node.Anchor, ends(g.From(node)))
	}
	return text.String()
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := compile(t, files{"task.md": cleanTask})
	expect(t, "the clean file", item(t, clean, "BE-01"), "TODO: IX-01 US-01")
	crlf := strings.ReplaceAll(cleanTask, "\n", "\r\n")
	for name, saved := range map[string]files{
		"BOM":                  {"task.md": "\uFEFF" + cleanTask},
		"CRLF":                 {"task.md": crlf},
		"BOM and CRLF":         {"task.md": "\uFEFF" + crlf},
		"mixed line endings":   {"task.md": strings.Replace(cleanTask, "\n", "\r\n", 3)},
		"UTF-16 little-endian": {"task.md": asUTF16(crlf, binary.LittleEndian)},
		"UTF-16 big-endian":    {"task.md": asUTF16(cleanTask, binary.BigEndian)},
		"blank lines first":    {"task.md": "\n  \n" + cleanTask},
		"no final newline":     {"task.md": strings.TrimSuffix(cleanTask, "\n")},
		"upper-case extension": {"task.MD": cleanTask},
		"long extension":       {"task.markdown": cleanTask},
		"MDX":                  {"task.mdx": cleanTask},
	} {
		t.Run(name, func(t *testing.T) {
			g := compile(t, saved)
			expect(t, "the graph", shape(g), shape(clean))
			expect(t, "diagnostics", faults(t, g), "")
			built, err := bundle.Build(g, resolve(t, g, "BE-01"), bundle.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if !utf8.ValidString(built.Text) || !strings.Contains(built.Text, cleanTask) {
				t.Errorf("the bundle does not hold the clean text as UTF-8:\n%q", built.Text)
			}
		})
	}
}

func TestContractsAndSettingsReadTheSameHoweverTheyWereSaved(t *testing.T) {
	clean := files{
		"api.yaml":        "openapi: 3.0.3\npaths:\n  /a:\n    $ref: part.json\n",
		"part.json":       "{\n  \"get\": {\"summary\": \"Café\"}\n}\n",
		"1.sql":           "-- Café\nCREATE TABLE cafés (id int);\n",
		"s.prisma":        "model Shop {\n  id Int\n  @@map(\"échoppes\")\n}\n",
		"s.dbml":          "Table thés {\n  id int\n}\n",
		".docugraph.yaml": "statuses:\n  DONE: [livré]\n",
		".gitignore":      "IX-01.md\n",
		"BE-01.md":        "---\nstatus: livré\n---\n# BE-01: Task\nCalls GET /a.\n",
	}
	g := compile(t, clean)
	expect(t, "the clean task", item(t, g, "BE-01"), "DONE: GET /a")
	for name, save := range map[string]func(string) string{
		"BOM and CRLF":     func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16":           func(text string) string { return asUTF16(text, binary.LittleEndian) },
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	} {
		saved := files{}
		for path, text := range clean {
			saved[path] = save(text)
		}
		if name == "UTF-16" {
			saved[".gitignore"] = clean[".gitignore"] // git does not read one in UTF-16
		}
		expect(t, name, shape(compile(t, saved)), shape(g))
	}
}

func TestBytesThatAreNotUnicodeGetAWarningAndKeepTheirEdges(t *testing.T) {
	for name, word := range map[string]string{"Windows-1252": "Caf\xe9", "Shift-JIS": "\x83\x8d\x83O\x95\\", "GBK": "\xb5\xc7\xc2\xbc\xd2\xb3"} {
		for _, mark := range []string{"", "\uFEFF"} {
			g := compile(t, files{
				"BE-01.md":        mark + "---\nstatus: todo\ntitle: " + word + "\nparent: US-01\n---\n" + word + " calls GET /a.\n",
				"api.yaml":        "openapi: 3.0.3\npaths:\n  /a:\n    $ref: part.yaml\n",
				"part.yaml":       "get:\n  summary: " + word + "\n",
				"data.json":       `["` + word + `"]`,
				".docugraph.yaml": "# " + word + "\n",
			})
			expect(t, name, item(t, g, "BE-01"), "TODO: GET /a US-01")
			var got []string
			for _, fault := range g.Diagnostics() {
				got = append(got, fmt.Sprintf("%s:%d %s", fault.Path, fault.Line, fault.Code))
			}
			expect(t, name, strings.Join(got, ", "), ".docugraph.yaml:1 bad-encoding, BE-01.md:3 bad-encoding, part.yaml:2 bad-encoding")
		}
	}
}

func TestConflictMarkersAreReported(t *testing.T) {
	conflict := "<<<<<<< HEAD\nstatus: todo\n=======\nstatus: done\n>>>>>>> topic\n"
	for name, c := range map[string]struct{ text, fault string }{
		"in the front matter": {"---\nparent: US-01\n" + conflict + "---\n", "BE-01.md:3 error merge-conflict"},
		"in the body":         {"---\nparent: US-01\n---\n\n" + conflict, "BE-01.md:5 error merge-conflict"},
		"with CRLF":           {strings.ReplaceAll("---\nparent: US-01\n---\n\n"+conflict, "\n", "\r\n"), "BE-01.md:5 error merge-conflict"},
	} {
		t.Run(name, func(t *testing.T) {
			g := compile(t, files{"BE-01.md": c.text})
			if found := faults(t, g); !strings.Contains(found, c.fault) {
				t.Errorf("want %s among:\n%s", c.fault, found)
			}
			expect(t, "upstream", ends(g.Upstream(resolve(t, g, "BE-01"))), "US-01")
		})
	}
	expect(t, "an underlined heading", faults(t, compile(t, files{"a.md": "Title\n=======\n"})), "")
}
