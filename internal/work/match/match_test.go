package match

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/testproject"
)

var words = vocab.New(vocab.Additions{})

// indexOf reads a txtar archive, or a text that is tasks.md.
func indexOf(text string) *Index {
	if !strings.HasPrefix(text, "-- ") {
		text = "-- tasks.md --\n" + text
	}
	return NewIndex(graph.New(lists.Map(txtar.Parse([]byte(text)).Files, func(file txtar.File) *graph.Document {
		return layout.Read(file.Name, string(file.Data), words).Document
	}), graph.Linker{}))
}

func (x *Index) items() []*graph.Node {
	return lists.Filter(slices.Collect(x.graph.Nodes()), func(n *graph.Node) bool { return n.Kind.IsWork() && !x.graph.Shadowed(n) })
}

func (x *Index) record(item *graph.Node) Record {
	return Record{Profile: x.Describe(item, item.Document.Path)}
}

func placeOf(item *graph.Node) string {
	place, _, _ := strings.Cut(strings.TrimPrefix(item.Location(), "tasks.md"), "-")
	return place
}

func file(path, id, title, body string) string {
	return fmt.Sprintf("-- %s --\n---\nid: %s\nstatus: todo\n---\n# %s\n\n%s\n", path, id, title, body)
}

func TestATaskIsFoundOrItsLikelySuccessorsAreNamed(t *testing.T) {
	const (
		setUp, drop, ship = "- [ ] Set up\n", "- [ ] Drop the user tabel\n", "- [ ] Ship it\n"
		list              = setUp + drop + ship
		numbered          = "- [ ] T1 Set up\n- [ ] T2 Drop the data\n- [ ] T3 Ship it\n"
		a, b, c           = "-- a/tasks.md --\n", "-- b/tasks.md --\n", "-- c/tasks.md --\n"
		body              = "Write the rows.\nQuote each cell."
	)
	export := file("BE1.md", "BE-1", "Export", body)
	for name, c := range map[string]struct {
		before, item, after string
		want                string // where it is found, or "?" and the likely places
		onAnotherBranch     bool
	}{
		"renumbered":             {numbered, ":2", "- [ ] T1 Set up\n- [ ] T2 Add logs\n- [ ] T3 Drop the data\n", ":3", false},
		"removed and renumbered": {numbered, ":2", "- [ ] T1 Set up\n- [ ] T2 Ship it\n", "?", false},
		"replaced":               {numbered, ":2", "- [ ] T1 Set up\n- [ ] T2 Add logs\n- [ ] T3 Ship it\n", "? :2", false},
		"words added":            {numbered, ":2", "- [ ] T1 Set up\n- [ ] T2 Drop all the old data\n- [ ] T3 Ship it\n", ":2", false},
		"reworded and ticked":    {numbered, ":2", "- [ ] T1 Set up\n- [x] T2 Purge\n- [ ] T3 Ship it\n", ":2", false},
		"a word changed":         {list, ":2", setUp + "- [ ] Drop the order tabel\n" + ship, "? :2", false},
		"typo mended and moved":  {list, ":2", "- [ ] Drop the user table\n" + ship + setUp, ":1", false},
		"reworded and moved":     {list, ":2", setUp + ship + "- [ ] Purge\n", "? :3", false},
		"case and emphasis":      {list, ":2", setUp + "- [ ] drop the **user** tabel.\n" + ship, ":2", false},
		"another number":         {"- [ ] Serve v1 routes\n", ":1", "- [ ] Serve v2 routes\n", "? :1", false},
		"a lookalike stays":      {"- [ ] Add the test\n- [ ] Add the tests\n", ":1", "- [ ] Add the tests\n", "?", false},
		"a namesake stays":       {"## A\n" + ship + "## B\n" + ship, ":2", "## B\n" + ship, "?", false},
		"twins keep their order": {ship + ship, ":2", setUp + ship + ship, ":3", false},
		"one of two twins left":  {ship + ship, ":2", ship, "? :1", false},
		"a twin was added":       {ship, ":1", ship + ship, "? :1 :2", false},
		"a twin further down":    {list, ":2", list + drop, ":2", false},

		"list moved":                 {a + list, "a/tasks.md:2", b + list, "b/tasks.md:2", false},
		"list moved, typo mended":    {a + list, "a/tasks.md:2", b + setUp + "- [ ] Drop the user table\n" + ship, "b/tasks.md:2", false},
		"list moved, path used anew": {a + list, "a/tasks.md:1", a + setUp + "- [ ] New\n" + b + list + "- [ ] More\n", "b/tasks.md:1", false},
		"one of equal lists moved":   {a + list + b + list, "a/tasks.md:2", b + list + c + list, "c/tasks.md:2", false},
		"one of equal lists removed": {a + list + b + list, "a/tasks.md:2", b + list, "?", false},
		"list moved and copied":      {a + list, "a/tasks.md:2", b + list + c + list, "? b/tasks.md:2 c/tasks.md:2", false},
		"equal lists moved together": {a + list + b + list, "b/tasks.md:2", "-- x/a/tasks.md --\n" + list + "-- x/b/tasks.md --\n" + list, "x/b/tasks.md:2", false},
		"to the list beside it":      {list, ":2", "-- tasks.md --\n" + setUp + ship + "-- todo.md --\n" + drop, "todo.md:1", false},
		"to another feature":         {a + list, "a/tasks.md:2", a + setUp + ship + b + drop, "? b/tasks.md:1", false},
		"another branch's stock":     {a + list, "a/tasks.md:1", b + setUp + "- [ ] Other\n", "?", true},
		"another branch's copy":      {a + list, "a/tasks.md:2", b + list, "? b/tasks.md:2", true},
		"and its typo mended":        {a + list, "a/tasks.md:2", b + setUp + "- [ ] Drop the user table\n" + ship + "- [ ] New\n", "? b/tasks.md:2", true},

		"file moved":            {export, "BE1.md:1", file("x/BE1.md", "BE-1", "Export", body), "x/BE1.md:1", false},
		"file renumbered":       {export, "BE1.md:1", file("BE1.md", "BE-1", "Import", "Read it.") + file("BE2.md", "BE-2", "Export", body), "BE2.md:1", false},
		"file retitled":         {export, "BE1.md:1", file("BE1.md", "BE-1", "Download", body), "BE1.md:1", false},
		"file replaced":         {export, "BE1.md:1", file("BE1.md", "BE-1", "Import", "Read it."), "? BE1.md:1", false},
		"ID taken by a new one": {export, "BE1.md:1", file("new.md", "BE-1", "Import", "Read it."), "?", false},
		"duplicate ID stays":    {export + file("b.md", "BE-1", "Import", ""), "BE1.md:1", file("b.md", "BE-1", "Import", ""), "?", false},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := indexOf(c.before), indexOf(c.after)
			record := before.record(before.items()[slices.IndexFunc(before.items(), func(n *graph.Node) bool { return placeOf(n) == c.item })])
			record.WasHere = func() bool { return !c.onAnotherBranch }
			got := strings.Join(append([]string{"?"}, slices.Sorted(slices.Values(lists.Map(after.Likely(record, true), placeOf)))...), " ")
			if found := after.Match([]Record{record})[0]; found != nil {
				got = placeOf(found)
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

// Digests are stored, so these may never change.
func TestProfilesNeverChange(t *testing.T) {
	x := indexOf("## Now\n- [ ] T1 Set up\n- [ ] T2 Ship it\n  Tell the team.\n- [ ] T3 Rest\n")
	want := Profile{Path: "tasks.md", ID: "T2", Title: "Ship it", Heading: "Now", Lines: "keGm", Above: "rPCc", Below: "vT2X"}
	if got := x.record(x.items()[1]).Profile; got != want || got.name() != "nNtF" {
		t.Errorf("got %+v, named %s", got, got.name())
	}
}

// FuzzEdits edits a list as its input says. No record may get a wrong task, each task that is left must be
// found or likely, and one whose title has at most a typo must be found.
func FuzzEdits(f *testing.F) {
	f.Add([]byte("\x00\x03insert, renumber, reword and move"))
	f.Add([]byte("\x01\x07the quick brown fox jumps over the lazy dog"))
	f.Fuzz(func(t *testing.T, choices []byte) {
		list := testproject.NewTaskList(func(n int) (choice int) {
			if len(choices) > 0 {
				choice, choices = int(choices[0])%n, choices[1:]
			}
			return choice
		})
		read := func() *Index { return indexOf("-- " + list.Path + " --\n" + list.Text()) }
		before, tasks, path := read(), slices.Clone(list.Tasks), list.Path
		edits := []func(){list.Insert, list.Renumber, list.Move, list.Mistype, list.Reword, list.Delete, list.MoveFile}
		for n := 0; len(choices) > 0 && n < 20; n++ {
			edits[list.Choose(len(edits))]()
		}
		after, records := read(), lists.Map(before.items(), before.record)
		intact := lists.Filter(tasks, func(task *testproject.Task) bool { return task.Rewritten == 0 && slices.Contains(list.Tasks, task) })
		isSameList := list.Path == path || 2*len(intact) >= len(tasks)
		for i, found := range after.Match(records) {
			var want *graph.Node
			if at := slices.Index(list.Tasks, tasks[i]); at >= 0 {
				want = after.items()[at]
			}
			mustBeFound := want != nil && isSameList && tasks[i].Rewritten <= 1
			isLost := want != nil && (isSameList || tasks[i].Rewritten <= 1) && !slices.Contains(after.Likely(records[i], true), want)
			if found != want && (found != nil || mustBeFound || isLost) {
				t.Fatalf("%+v was matched to %+v in\n%s", records[i].Profile, found, list.Text())
			}
		}
	})
}

// FuzzAnyText matches between any two texts. In an unchanged text, each item must find itself.
func FuzzAnyText(f *testing.F) {
	f.Add("## A\n- [ ] T1 One\n- [ ] T1 One\n## B\n- [ ] One\n  - [ ] 1.1 One\n", "- [ ] Oen\n- [x] …\n")
	f.Add("| ID | Task | Status |\n|-|-|-|\n| BE-1 | A | todo |\n\n### BE-2: A\nStatus: done\n", "# BE-1: A\n")
	f.Fuzz(func(t *testing.T, one, other string) {
		x, edited := indexOf("\n"+one), indexOf("\n"+other)
		records := lists.Map(x.items(), x.record)
		for i, found := range x.Match(records) {
			if found != x.items()[i] {
				t.Fatalf("%+v was matched to %+v", records[i].Profile, found)
			}
		}
		for i, found := range edited.Match(records) {
			for _, item := range append(edited.Likely(records[i], true), found) {
				if item != nil && !slices.Contains(edited.items(), item) {
					t.Fatalf("%+v is no item", item)
				}
			}
		}
	})
}

// BenchmarkMatch matches a record for every task of a list. The time for each task should not grow with the list.
func BenchmarkMatch(b *testing.B) {
	for _, size := range []int{500, 2000, 8000} {
		listOf := func(verb string, first int) *Index {
			var text strings.Builder
			for i := range size {
				fmt.Fprintf(&text, "- [ ] T%d %s the page %d\n", first+i, verb, i)
			}
			return indexOf(text.String())
		}
		before := listOf("Build", 1)
		records := lists.Map(before.items(), before.record)
		for _, verb := range []string{"Build", "Biuld"} {
			after := listOf(verb, 2)
			b.Run(fmt.Sprint(verb, "/", size), func(b *testing.B) {
				for b.Loop() {
					NewIndex(after.graph).Match(records)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/task")
			})
		}
	}
}
