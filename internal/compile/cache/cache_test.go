package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/read/facts"
)

func entryOf(path, text string) Entry {
	return Entry{Path: path, Stamp: tree.Stamp{Size: int64(len(text))}, Facts: facts.NewFile(path, text, "markdown")}
}

func someEntries(count int) []Entry {
	entries := make([]Entry, count)
	for i := range entries {
		entries[i] = entryOf(fmt.Sprintf("%d.md", i), strings.Repeat("text ", 10+i))
	}
	return entries
}

func open(dir string) *Cache { return Open(dir, "build", "/project", "") }

func save(t *testing.T, c *Cache, entries []Entry) {
	t.Helper()
	if err := c.Save(entries); err != nil {
		t.Fatal(err)
	}
}

// reopen returns the cache as a new process finds it, which must hold the entries.
func reopen(t *testing.T, dir string, want []Entry) (*Cache, []Entry) {
	t.Helper()
	c, got := open(dir), make([]Entry, len(want))
	for i := range want {
		if got[i], _ = c.Get(want[i].Path); !reflect.DeepEqual(loaded(got[i]), loaded(want[i])) {
			t.Fatalf("%s reads back as %+v", want[i].Path, got[i])
		}
	}
	return c, got
}

func names(t *testing.T, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, entry := range entries {
		found = append(found, entry.Name())
	}
	return found
}

func TestWritingIsInProportionToWhatChanged(t *testing.T) {
	dir, entries := t.TempDir(), someEntries(100)
	save(t, open(dir), entries)

	c, entries := reopen(t, dir, entries)
	entries[3] = entryOf(entries[3].Path, "edited")
	save(t, c, entries)
	if c, entries = reopen(t, dir, entries); len(c.changes) != 1 {
		t.Errorf("one edit wrote %d changes", len(c.changes))
	}

	c.dir = t.TempDir()
	if save(t, c, entries); len(names(t, c.dir)) > 0 {
		t.Errorf("no edit wrote %v", names(t, c.dir))
	}

	c, entries = reopen(t, dir, entries[:50])
	save(t, c, entries)
	if c, _ = reopen(t, dir, entries); len(c.base) != 50 || len(c.changes) != 0 {
		t.Errorf("after half was deleted, the base has %d entries and there are %d changes", len(c.base), len(c.changes))
	}
}

func TestAnotherBuildProjectOrConfigurationFindsNothing(t *testing.T) {
	dir := t.TempDir()
	own := open(dir)
	save(t, own, someEntries(1))
	for _, other := range [][3]string{{"next build", "/project", ""}, {"build", "/other", ""}, {"build", "/project", "depth: 2"}} {
		// Not even when the file has been given its name.
		if err := os.Link(own.path(baseEnding), Open(dir, other[0], other[1], other[2]).path(baseEnding)); err != nil {
			t.Fatal(err)
		}
		if _, found := Open(dir, other[0], other[1], other[2]).Get("0.md"); found {
			t.Errorf("%q read the entry", other)
		}
	}
}

func TestDamageLosesEntriesAndNeverAltersOne(t *testing.T) {
	dir, entries := t.TempDir(), someEntries(3)
	c := open(dir)
	save(t, c, entries)
	whole, err := os.ReadFile(c.path(baseEnding))
	if err != nil {
		t.Fatal(err)
	}
	for at := range whole {
		flipped := slices.Clone(whole)
		flipped[at] ^= 1 << (at % 8)
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			_ = os.Remove(c.path(baseEnding))
			if err := os.WriteFile(c.path(baseEnding), damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			found, reopened := 0, open(dir)
			for _, entry := range entries {
				if got, ok := reopened.Get(entry.Path); ok && !reflect.DeepEqual(loaded(got), loaded(entry)) {
					t.Fatalf("damage at byte %d altered %s", at, entry.Path)
				} else if ok {
					found++
				}
			}
			if found == len(entries) {
				t.Fatalf("damage at byte %d went unseen", at)
			}
		}
	}
}

func TestPruningKeepsTheFolderWithinItsBounds(t *testing.T) {
	dir, now := t.TempDir(), time.Now()
	name := func(project, key int) string { return fmt.Sprintf("%016x-%016x", project, key) }
	var want []string
	for _, file := range []struct {
		name  string
		age   time.Duration
		bytes int64
		stays bool
	}{
		{name(1, 1) + baseEnding, 0, 1, true},
		{name(1, 2) + baseEnding, 9 * time.Hour, 1, true}, // its changes are recent
		{name(1, 2) + changesEnding, time.Minute, 1, true},
		{name(1, 3) + baseEnding, 2 * time.Hour, 1, true},
		{name(1, 4) + baseEnding, 3 * time.Hour, 1, false}, // the fourth of one project
		{name(1, 4) + changesEnding, 3 * time.Hour, 1, false},
		{name(2, 1) + baseEnding, maxUnusedAge + time.Hour, 1, false},
		{name(3, 1) + baseEnding, 4 * time.Hour, maxBytes * 2 / 3, true},
		{name(4, 1) + baseEnding, 5 * time.Hour, maxBytes * 2 / 3, false},
		{name(5, 1) + baseEnding + ".123" + unfinishedEnding, time.Second, 1, true},
		{name(5, 1) + baseEnding + ".456" + unfinishedEnding, 2 * time.Hour, 1, false},
		{"notes.base", 2 * maxUnusedAge, 1, true},
	} {
		path := filepath.Join(dir, file.name)
		for _, err := range []error{os.WriteFile(path, nil, 0o600), os.Truncate(path, file.bytes), os.Chtimes(path, now, now.Add(-file.age))} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if file.stays {
			want = append(want, file.name)
		}
	}
	if err := prune(dir, name(1, 1), now); err != nil {
		t.Fatal(err)
	}
	if got := names(t, dir); !slices.Equal(got, want) {
		t.Errorf("left %v\nwant %v", got, want)
	}
}

func TestNewBuildsDoNotPileUp(t *testing.T) {
	dir := t.TempDir()
	for build := range 2 * maxPerProject {
		save(t, Open(dir, fmt.Sprint(build), "/project", ""), someEntries(1))
	}
	if got := names(t, dir); len(got) > maxPerProject+1 {
		t.Errorf("the folder holds %v", got)
	}
}
