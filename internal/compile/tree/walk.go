package tree

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/config"
)

// A folder is one folder as it was last listed.
type folder struct {
	path       string
	stamp      Stamp
	hasRules   bool        // it has an ignore file, which can change while its stamp does not
	ignoreText string      // that file's content
	rules      ignoreRules // all that apply to its entries
	askedGit   bool        // its listing depends on what git tracks: a rule matched an entry, or it is empty

	folders []*folder
	own     Listing // without what those folders hold
}

func (f *folder) collect(into *Listing) {
	into.Files = append(into.Files, f.own.Files...)
	into.Diagnostics = append(into.Diagnostics, f.own.Diagnostics...)
	into.NotCheckedOut = append(into.NotCheckedOut, f.own.NotCheckedOut...)
	if f.ignoreText != "" {
		into.ignoreTexts[f.path] = f.ignoreText
	}
	maps.Copy(into.Unread, f.own.Unread)
	maps.Copy(into.Aliases, f.own.Aliases)
	maps.Copy(into.OtherExtensions, f.own.OtherExtensions)
	for _, inner := range f.folders {
		inner.collect(into)
	}
}

// collectSkipped adds the files that a sparse checkout leaves out of those that the tree reads.
func (t *Tree) collectSkipped(into *Listing) {
	for _, file := range t.worktree.skipped {
		file, isInside := strings.CutPrefix(file, t.worktree.rules.prefix)
		if isInside && t.selector.Reads(path.Base(file)) && !into.LeavesOut(file) && t.stamp(file) == (Stamp{}) {
			into.addNotCheckedOut(file)
		}
	}
}

// A visit is a folder to bring up to date, with what the folder above it hands down.
type visit struct {
	*folder
	inherited    ignoreRules
	rulesChanged bool
	listed       bool
}

// refresh brings every folder up to date, a level at a time, and reports whether the listing may have changed.
func (t *Tree) refresh(ctx context.Context, now time.Time) (listed bool) {
	skipped := t.worktree.skipped
	rulesChanged, trackedChanged := t.worktree.refresh(ctx, t.dir, now)
	listed = trackedChanged && !slices.Equal(skipped, t.worktree.skipped)
	level := []visit{{folder: t.top, inherited: t.worktree.rules, rulesChanged: rulesChanged}}
	for len(level) > 0 && ctx.Err() == nil {
		parallel.For(len(level), func(i int) { t.update(&level[i], trackedChanged, now) })
		var next []visit
		for _, v := range level {
			listed = listed || v.listed
			for _, inner := range v.folders {
				next = append(next, visit{folder: inner, inherited: v.rules, rulesChanged: v.rulesChanged})
			}
		}
		level = next
	}
	return listed
}

// update lists a folder again if its entries, or the ignore rules for them, may have changed.
func (t *Tree) update(v *visit, trackedChanged bool, now time.Time) {
	stamp, before := t.Stamp(v.path, now), v.ignoreText
	mayDiffer := v.rulesChanged || trackedChanged && v.askedGit
	if !mayDiffer && v.stamp.ProvesUnchanged(stamp) && before == t.readIgnores(v.folder) {
		return
	}
	t.list(v.folder, stamp, v.inherited)
	v.listed, v.rulesChanged = true, v.rulesChanged || before != v.ignoreText
}

func (t *Tree) readIgnores(f *folder) string {
	if !f.hasRules {
		return ""
	}
	content, _ := t.Read(path.Join(f.path, IgnoreFile)) // git too passes over one that it cannot read
	return string(content)
}

func (t *Tree) list(f *folder, stamp Stamp, inherited ignoreRules) {
	known := make(map[string]*folder, len(f.folders))
	for _, inner := range f.folders {
		known[inner.path] = inner
	}
	*f = folder{path: f.path, stamp: stamp}
	entries, err := t.readDir(f.path, stamp)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		// The failure may be temporary, like running out of descriptors, so the folder is tried again.
		f.own.Diagnostics, f.stamp = []graph.Diagnostic{Unreadable(f.path, err)}, Stamp{}
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e entry) bool { return e.name == name })
	}
	if f != t.top && t.filter.isSeparateProject(f.path, has) {
		f.own.leaveOut(f.path)
		return
	}
	if f.askedGit = len(entries) == 0; f.askedGit && t.worktree.isSubmodule(f.path) {
		f.own.addNotCheckedOut(f.path)
	}
	f.hasRules = slices.Contains(entries, entry{name: IgnoreFile}) // git follows no link to one
	f.ignoreText = t.readIgnores(f)
	f.rules = t.filter.rulesIn(f.path, inherited, f.ignoreText)
	for _, e := range entries {
		t.addEntry(f, e, known)
	}
}

// addEntry adds an entry to the part of its folder where it belongs. A known folder keeps what it holds.
func (t *Tree) addEntry(f *folder, e entry, known map[string]*folder) {
	isLink := e.mode&fs.ModeSymlink != 0
	if !e.mode.IsDir() && !isLink && (!e.mode.IsRegular() || !t.selector.Reads(e.name)) {
		f.own.addOther(e.name)
		return
	}
	// A link that is not named like a document most likely stands for a folder.
	isFolder := e.mode.IsDir() || isLink && !t.selector.Reads(e.name)
	inner := strings.TrimPrefix(f.path+"/"+e.name, "./")
	isIgnored := func() bool {
		if !f.rules.ignores(inner, isFolder) {
			return false
		}
		f.askedGit = true
		return !t.worktree.tracks(inner)
	}
	switch {
	case !t.filter.accepts(inner, isFolder, isIgnored):
		f.own.leaveOut(inner)
	case isLink:
		t.alias(&f.own, inner)
	case !isFolder:
		f.own.Files = append(f.own.Files, inner)
	case known[inner] != nil:
		f.folders = append(f.folders, known[inner])
	default:
		f.folders = append(f.folders, &folder{path: inner})
	}
}

// alias records where a symbolic link leads. Links are never followed: what they lead to inside
// the root is read under its own name.
func (t *Tree) alias(listing *Listing, link string) {
	target, err := t.root.Readlink(filepath.FromSlash(link))
	if err == nil && filepath.IsAbs(target) {
		target, err = filepath.Rel(t.dir, target)
	} else {
		target = filepath.Join(filepath.FromSlash(path.Dir(link)), target)
	}
	if err == nil && filepath.IsLocal(target) {
		if listing.Aliases == nil {
			listing.Aliases = map[string]string{}
		}
		listing.Aliases[link] = filepath.ToSlash(target)
		return
	}
	listing.leaveOut(link)
	if (t.selector.Reads(path.Base(link)) || path.Ext(link) == "") && t.filter.wants(link) {
		listing.Diagnostics = append(listing.Diagnostics, graph.Diagnostic{
			Code: "outside-root", Severity: graph.SeverityWarning, Path: link, Line: 1, Column: 1,
			Message:    "this symbolic link leads out of the project, so it is not read",
			Suggestion: "move the documents inside the root, or exclude the link in " + config.FileName,
		})
	}
}
