package cache

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A filler gives every field that can be reached from an entry a value of its own, by reflection.
type filler struct {
	t        testing.TB
	document *graph.Document
	nodes    []*graph.Node
	count    int
	flags    int // a bit of each flag's number decides it, so that over the rounds no two flags agree
	round    int
}

func (f *filler) fill(value reflect.Value, path string) {
	if path == "Document.positions" || path == "Entry.Facts.Deferred" {
		return // derived on demand
	}
	if !value.CanSet() {
		f.t.Fatalf("%s is not exported, so the cache cannot keep it", path)
	}
	f.count++
	switch {
	case value.Type() == reflect.TypeFor[*graph.Document]():
		value.Set(reflect.ValueOf(f.document))
	case value.Type() == reflect.TypeFor[*graph.Node]():
		value.Set(reflect.ValueOf(f.nodes[f.count%len(f.nodes)]))
	case value.CanInt():
		value.SetInt(int64(f.count*37 - 500))
	case value.CanUint():
		value.SetUint(uint64(f.count%255 + 1))
	case value.Kind() == reflect.String:
		value.SetString(fmt.Sprint(path, f.count))
	case value.Kind() == reflect.Bool:
		f.flags++
		value.SetBool(f.flags>>f.round&1 == 1)
	case value.Kind() == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		f.fill(value.Elem(), path)
	case value.Kind() == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 2, 2))
		f.fill(value.Index(0), path)
		f.fill(value.Index(1), path)
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			f.fill(value.Field(i), path+"."+value.Type().Field(i).Name)
		}
	default:
		f.t.Fatalf("%s is a %s: teach this test and the codec about it", path, value.Kind())
	}
}

func fullEntry(t testing.TB, round int) Entry {
	f := &filler{t: t, document: &graph.Document{}, nodes: []*graph.Node{{}, {}, {}}, round: round}
	var entry Entry
	f.fill(reflect.ValueOf(&entry).Elem(), "Entry")
	f.fill(reflect.ValueOf(f.document).Elem(), "Document")
	f.document.Nodes = f.nodes
	for _, node := range f.nodes {
		f.fill(reflect.ValueOf(node).Elem(), "Node")
	}
	return entry
}

// loaded returns an entry with its references read.
func loaded(entry Entry) Entry {
	if entry.Facts != nil {
		file := *entry.Facts
		file.Refs, file.Deferred = file.References(), nil
		entry.Facts = &file
	}
	return entry
}

func TestReferencesAreDeferredUnlessOneMayReverse(t *testing.T) {
	for sense, isDeferred := range map[vocab.Sense]bool{vocab.DependsOn: true, vocab.Downstream: false} {
		entry := Entry{Path: "a.md", Facts: facts.NewFile("a.md", "", "markdown")}
		entry.Facts.Refs = []facts.Ref{{From: entry.Facts.Document.Root(), Sense: sense, Target: "BE-1"}}
		if got := decode(encoded(entry)); (got.Facts.Deferred != nil) != isDeferred || !reflect.DeepEqual(loaded(got), entry) {
			t.Errorf("with the sense %v, got %+v", sense, got.Facts)
		}
	}
}

func encoded(entry Entry) string { return string(encode(nil, entry)) }

func TestEveryFieldOfTheFactsIsKept(t *testing.T) {
	for round := range 6 {
		if entry := fullEntry(t, round); !reflect.DeepEqual(decode(encoded(entry)), entry) {
			t.Fatal("an entry does not read back as it was written. A field that is added to the types of " +
				"facts, graph or tree.Stamp must be added to codec.go too")
		}
	}
}

func TestSparseEntriesReadBack(t *testing.T) {
	for _, entry := range []Entry{{Path: "data.json"}, {Path: "a.md", Facts: facts.NewFile("a.md", "", "markdown")}} {
		if got := decode(encoded(entry)); !reflect.DeepEqual(got, entry) {
			t.Errorf("%s reads back as %+v", entry.Path, got)
		}
	}
}

func TestPartOfAnEntryIsNoEntry(t *testing.T) {
	data := encoded(fullEntry(t, 0))
	for length := range len(data) {
		if entry := decode(data[:length]); entry != (Entry{}) {
			t.Fatalf("the first %d of %d bytes were read as an entry", length, len(data))
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(fullEntry(f, 0)))
	f.Add(encoded(Entry{Path: "data.json"}))
	f.Fuzz(func(t *testing.T, data string) {
		entry := loaded(decode(data))
		if entry.Facts != nil && slices.ContainsFunc(entry.Facts.Refs, func(ref facts.Ref) bool { return ref.From == nil }) {
			return // no reader gives such a reference
		}
		if !reflect.DeepEqual(loaded(decode(encoded(entry))), entry) {
			t.Error("what was read does not survive being written")
		}
	})
}
