package check_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// here marks, in a planted text, the line on which the fault must be reported.
const here = "\x01"

// edits plant a fault. They hold the new text of some files.
type edits map[string]string

func replacing(document *graph.Document, at graph.Span, text string) edits {
	return edits{document.Path: document.Text[:at.Start] + text + document.Text[at.End:]}
}

func appending(document *graph.Document, text string) edits {
	return edits{document.Path: document.Text + "\n## Appendix\n\n" + text + "\n"}
}

// inBrief writes a paragraph below the title of an unfinished task's file.
func inBrief(node *graph.Node, text string) edits {
	title := strings.Index("\n"+node.Document.Text, "\n# ")
	if node.Parent != nil || node.Kind != graph.KindTask || work.Finished(node.Status) || title < 0 {
		return nil
	}
	at := title + strings.IndexByte(node.Document.Text[title:], '\n') + 1
	return replacing(node.Document, graph.Span{Start: at, End: at}, "\n"+text+"\n")
}

func isPage(node *graph.Node) bool { return node.Parent == nil && node.Document.IsMarkdown() }

func has(g *graph.Graph, kind graph.Kind) bool {
	return slices.ContainsFunc(slices.Collect(g.Nodes()), func(n *graph.Node) bool { return n.Kind == kind })
}

func onPages(text func(page *graph.Document) string) planter {
	return func(_ *graph.Graph, node *graph.Node) edits {
		if !isPage(node) {
			return nil
		}
		return appending(node.Document, here+text(node.Document))
	}
}

// besideItems adds a file beside each work item's own, with an ID of the same series in place of %[1]s.
func besideItems(kind graph.Kind, text string) planter {
	return func(_ *graph.Graph, node *graph.Node) edits {
		prefix := strings.TrimRight(node.Local, "0123456789")
		if !isPage(node) || node.Kind != kind || !node.Global || strings.ContainsAny(prefix, "0123456789") || node.Document.Archived {
			return nil
		}
		return edits{path.Dir(node.Document.Path) + "/zz.md": fmt.Sprintf(text, prefix+"987", node.Local)}
	}
}

// ifOpen narrows a planter to the items that are yet to be done.
func ifOpen(plant planter) planter {
	return func(g *graph.Graph, node *graph.Node) edits {
		if !node.Status.Known() || work.Finished(node.Status) {
			return nil
		}
		return plant(g, node)
	}
}

// inLayout plants a fault at the live files of one layout that have a name.
func inLayout(layout, file string, plant func(*graph.Document) edits) planter {
	return func(_ *graph.Graph, node *graph.Node) edits {
		if d := node.Document; isPage(node) && d.Layout == layout && path.Base(d.Path) == file && !d.Archived {
			return plant(d)
		}
		return nil
	}
}

// A planter returns the fault that it would plant at a node, or nil if it has none for that one.
type planter func(*graph.Graph, *graph.Node) edits

var planters = map[string]planter{
	"broken-link":     onPages(func(*graph.Document) string { return "See [this](nowhere-at-all.md)." }),
	"broken-anchor":   onPages(func(*graph.Document) string { return "See [this](#quokka)." }),
	"merge-conflict":  onPages(func(*graph.Document) string { return "<<<<<<< ours\none\n=======\ntwo\n>>>>>>> theirs" }),
	"bad-suppression": onPages(func(*graph.Document) string { return "<!-- docugraph-ignore borken-link -->" }),
	"limit-exceeded":  onPages(func(*graph.Document) string { return "See ZED-1–ZED-999999." }),
	"stale-link": onPages(func(page *graph.Document) string {
		return fmt.Sprintf("See [this](<%s.MD>).", strings.TrimSuffix(path.Base(page.Path), ".md"))
	}),
	"unknown-reference": func(g *graph.Graph, node *graph.Node) edits {
		for _, edge := range g.From(node) {
			if edge.Relation == graph.DependsOn && edge.Document == node.Document && node.Kind.IsWork() && edge.Span.End > 0 &&
				edge.Document.Slice(edge.Span) == edge.To.Local {
				return replacing(edge.Document, edge.Span, here+strings.TrimRight(edge.To.Local, "0123456789")+"987")
			}
		}
		return nil
	},
	"stale-reference": func(g *graph.Graph, node *graph.Node) edits {
		for _, edge := range g.From(node) {
			if written := edge.Document.Slice(edge.Span); edge.Relation == graph.PartOf && facts.IsMarkdown(written) && edge.Document.Text[edge.Span.Start-1] != '(' {
				return replacing(edge.Document, edge.Span, here+strings.ToUpper(written))
			}
		}
		return nil
	},
	"ambiguous-reference": func(_ *graph.Graph, node *graph.Node) edits {
		planted := inBrief(node, here+"Depends on: twin.md")
		if planted != nil {
			planted["left/twin.md"], planted["right/twin.md"] = "One.\n", "Two.\n"
		}
		return planted
	},
	"unknown-operation": func(g *graph.Graph, node *graph.Node) edits {
		if !has(g, graph.KindOperation) {
			return nil
		}
		return inBrief(node, here+"It calls `operationId: feedQuokka`.")
	},
	"unknown-table": func(g *graph.Graph, node *graph.Node) edits {
		if !has(g, graph.KindTable) {
			return nil
		}
		return inBrief(node, here+"It reads `table: quokkas`.")
	},
	"unknown-tool": func(_ *graph.Graph, node *graph.Node) edits {
		return inBrief(node, here+"Implements: `tool: feed_quokka`.")
	},
	"unread-dependency": ifOpen(func(_ *graph.Graph, node *graph.Node) edits {
		if _, statesThem := node.Field("depends_on"); statesThem {
			return nil
		}
		return inBrief(node, here+"**Requires:** DNS access (from the registrar)")
	}),
	"dependency-cycle": func(_ *graph.Graph, node *graph.Node) edits {
		if !node.Global {
			return nil
		}
		return inBrief(node, here+"Depends on: "+node.Local)
	},
	"superseded-decision": func(_ *graph.Graph, node *graph.Node) edits {
		planted := inBrief(node, here+"It follows ADR-801.")
		if planted != nil {
			planted["adr/ADR-801.md"], planted["adr/ADR-802.md"] = "# ADR-801: Old\n\nStatus: superseded by ADR-802\n", "# ADR-802: New\n"
		}
		return planted
	},
	"duplicate-id":           besideItems(graph.KindTask, "---\n"+here+"id: %[2]s\ntype: bug\n---\n"),
	"task-without-story":     besideItems(graph.KindTask, "---\n"+here+"id: %[1]s\ntype: task\nstatus: todo\n---\n"),
	"story-without-criteria": besideItems(graph.KindStory, "---\n"+here+"id: %[1]s\nstatus: todo\n---\n"),
	"bad-front-matter":       besideItems(graph.KindTask, "---\nid: %[1]s\ntype: bug\n"+here+"title: Auth: login\n---\n"),
	"unfinished-dependency":  ifOpen(besideItems(graph.KindTask, "---\nid: %[1]s\ntype: task\nstatus: done\n"+here+"depends_on: [%[2]s]\n---\n")),
	"unfinished-part": func(g *graph.Graph, node *graph.Node) edits {
		if !isPage(node) || node.Kind != graph.KindStory || !has(g, graph.KindTask) {
			return nil
		}
		return edits{
			"US-987.md":  "---\nid: US-987\n" + here + "status: done\n---\n",
			"BUG-987.md": "---\nid: BUG-987\nstatus: todo\nparent: US-987\n---\n",
		}
	},
	"unknown-status": func(_ *graph.Graph, node *graph.Node) edits {
		if field, ok := node.Field("status"); ok && node.Kind.IsWork() && node.Status == graph.StatusTodo {
			return replacing(node.Document, field.Span, here+"simmering")
		}
		return nil
	},
	"unproven-criterion": func(_ *graph.Graph, node *graph.Node) edits {
		box, boxed := node.Field("checkbox")
		if item := node.WorkItem(); boxed && node.Kind == graph.KindCriterion && item != nil && item.Status == graph.StatusDone &&
			work.WordingOf(node).Level == work.Must && !node.Document.Archived {
			return replacing(node.Document, box.Span, here+" ")
		}
		return nil
	},
	"uncovered-requirement": func(g *graph.Graph, node *graph.Node) edits {
		if !isPage(node) || node.Kind != graph.KindSpec || node.Document.Archived || !has(g, graph.KindTask) {
			return nil
		}
		return appending(node.Document, here+"- **NFR-987**: It is quick.")
	},
	"upstream-changed": func(g *graph.Graph, node *graph.Node) edits {
		status, stated := node.Field("status")
		parent := work.New(g, nil).Parent(node)
		if !stated || node.Status != graph.StatusInProgress || parent == nil || parent.Document == node.Document || parent.Parent != nil {
			return nil
		}
		planted := appending(parent.Document, "It must also work offline.")
		planted[node.Document.Path] = replacing(node.Document, graph.Span{Start: status.Span.Start, End: status.Span.Start}, here)[node.Document.Path]
		planted[work.New(g, fstest.MapFS{}).HistoryPath(node)] = work.Event{Action: work.Started, Upstream: drift.NewIndex(g).Of(node).Fingerprint()}.String()
		return planted
	},
	"uncertain-state": func(g *graph.Graph, node *graph.Node) edits {
		box, boxed := node.Field("checkbox")
		if !boxed || node.Kind != graph.KindTask || node.Status != graph.StatusTodo || node.Document.Archived || g.Shadowed(node) {
			return nil
		}
		m := work.New(g, fstest.MapFS{})
		profile := m.Profile(node, node)
		profile.Title, profile.Lines = "Quokkas", ""
		planted := replacing(node.Document, graph.Span{Start: box.Span.Start, End: box.Span.Start}, here)
		planted[m.HistoryPath(node)] = "\n" + work.ProfileLine("", profile) + work.Event{Action: work.Stopped, To: graph.StatusCancelled}.String()
		return planted
	},
	"unknown-citation": func(_ *graph.Graph, node *graph.Node) edits {
		if !node.Global || !node.Kind.IsWork() || !strings.Contains(node.Local, "-") || name.Prefix(node.Local) == "" {
			return nil
		}
		return edits{"feed.py": "import zoo\n" + here + "# Implements: " + node.Local[:name.IndexDigit(node.Local)] + "987\n"}
	},
	"broken-ref": func(_ *graph.Graph, node *graph.Node) edits {
		if at := strings.Index(node.Text(), "#/components/"); at >= 0 && node.Kind == graph.KindOperation {
			at += node.Span.Start + len("#/")
			return replacing(node.Document, graph.Span{Start: at, End: at}, here+"no")
		}
		return nil
	},
	"invalid-openapi": func(g *graph.Graph, node *graph.Node) edits {
		if node.Parent != nil || !has(g, graph.KindOperation) {
			return nil
		}
		return edits{"other.yaml": "openapi: 3.0.3\ninfo: {title: T, version: '1'}\npaths:\n" + here + "  /quokkas/{id}:\n    get: {responses: {'200': {description: OK}}}\n"}
	},
	"outside-root": func(_ *graph.Graph, node *graph.Node) edits {
		if at := strings.Index(node.Text(), "#/components/"); at >= 0 && node.Kind == graph.KindOperation {
			at += node.Span.Start
			return replacing(node.Document, graph.Span{Start: at, End: at}, here+"../../../../../elsewhere.yaml")
		}
		return nil
	},
	"bad-encoding": func(_ *graph.Graph, node *graph.Node) edits {
		return edits{path.Join(path.Dir(node.Document.Path), "latin.md"): "# Notes\n\n" + here + "Caf\xe9\n"}
	},
	"stray-checkbox": inLayout("openspec", "tasks.md", func(d *graph.Document) edits { return appending(d, here+"-[ ] 9.1 Feed it") }),
	"bad-task-order": inLayout("kiro", "tasks.md", func(d *graph.Document) edits {
		return appending(d, "```json\n"+here+`{"waves": [{"id": 0, "tasks": ["98.7"]}]}`+"\n```")
	}),
	"unknown-requirement": inLayout("openspec", "proposal.md", func(d *graph.Document) edits {
		return edits{path.Dir(d.Path) + "/specs/zoo/spec.md": "## MODIFIED Requirements\n" + here + "### Requirement: Feed\n#### Scenario: Noon\nIt eats.\n"}
	}),
	"missing-scenario": inLayout("openspec", "proposal.md", func(d *graph.Document) edits {
		return edits{path.Dir(d.Path) + "/specs/zoo/spec.md": "## ADDED Requirements\n" + here + "### Requirement: Feed\nIt SHALL eat.\n"}
	}),
	"status-mismatch": inLayout("gsd", "01-02-PLAN.md", func(d *graph.Document) edits {
		status, _ := d.Root().Field("status")
		return replacing(d, status.Span, here+"done")
	}),
	"open-question": func(_ *graph.Graph, node *graph.Node) edits {
		if node.Status != graph.StatusInProgress {
			return nil
		}
		return inBrief(node, here+"[NEEDS CLARIFICATION: how often?]")
	},
	"unreadable-file": func(_ *graph.Graph, node *graph.Node) edits {
		return edits{path.Join(path.Dir(node.Document.Path), "binary.md"): here + strings.Repeat("a\x00", 100)}
	},
}

// Each rule's fault is planted at seeded places in every fixture that has room for it.
func TestEachPlantedFaultIsFoundAtItsLineAndAlone(t *testing.T) {
	const placesEach = 2
	// One rule needs a history, and has a test of its own.
	rules := slices.DeleteFunc(slices.Clone(check.Rules), func(rule check.Rule) bool { return rule.Code == "missing-source" })
	random, planted, total := rand.New(rand.NewPCG(6, 6)), map[string]int{}, 0
	for _, fixture := range testproject.Fixtures(t) {
		dir := testproject.Copy(t, fixture)
		g, s := load(t, dir), open(t, dir)
		before := validate(t, s).Diagnostics
		for _, rule := range rules {
			code := rule.Code
			if planters[code] == nil {
				t.Fatalf("the rule %s has no fault to plant", code)
			}
			nodes := slices.Collect(g.Nodes())
			random.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
			places := 0
			for _, node := range nodes {
				files := planters[code](g, node)
				if files == nil {
					continue
				}
				want := plant(t, dir, files) + " " + code
				all := validate(t, s).Diagnostics
				if got := located(newSince(before, slices.Clone(all))); len(got) != 1 || got[0] != want {
					t.Errorf("%s: planted %s, found %q", fixture, want, got)
				}
				file, _, _ := strings.Cut(want, ":")
				alone := must(s.Validate(t.Context(), maintain.ValidateRequest{Path: file}))(t).Diagnostics
				if all = slices.DeleteFunc(all, func(f check.Finding) bool { return f.Path != file }); !slices.Equal(alone, all) {
					t.Errorf("%s: planted %s; its file alone has %q, and within the project %q", fixture, want, located(alone), located(all))
				}
				uproot(t, dir, g, files)
				planted[code]++
				total++
				if places++; places == placesEach {
					break
				}
			}
		}
	}
	for _, rule := range rules {
		code := rule.Code
		if planted[code] == 0 {
			t.Errorf("no fixture has room for %s", code)
		}
	}
	t.Logf("planted %d faults of %d kinds", total, len(planted))
}

// plant writes a fault, and returns its place.
func plant(t *testing.T, dir string, files edits) (place string) {
	t.Helper()
	for file, text := range files {
		if above, _, marked := strings.Cut(text, here); marked {
			place = fmt.Sprintf("%s:%d", path.Clean(file), strings.Count(above, "\n")+1)
		}
		testproject.Put(t, dir, file, strings.ReplaceAll(text, here, ""))
	}
	return place
}

func uproot(t *testing.T, dir string, g *graph.Graph, files edits) {
	t.Helper()
	for file := range files {
		if document := g.Document(file); document != nil {
			testproject.Put(t, dir, file, document.Text)
		} else if err := os.Remove(filepath.Join(dir, file)); err != nil {
			t.Fatal(err)
		}
	}
}

func newSince(before, after []check.Finding) []check.Finding {
	return slices.DeleteFunc(after, func(f check.Finding) bool {
		return slices.ContainsFunc(before, func(old check.Finding) bool { return old.Path == f.Path && old.Message == f.Message })
	})
}
