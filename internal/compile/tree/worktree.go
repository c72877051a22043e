package tree

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/docugraph/docugraph/internal/base/git"
)

// A worktree is what git knows about ignored files beyond the ignore files in the root. Starting git
// costs as much as a whole listing, so it is asked again only when its own files have changed.
type worktree struct {
	repository   *git.Repository // nil outside one, where only the ignore files in the root count
	settings     git.IgnoreSettings
	sourceStamps []Stamp  // of settings.Sources
	texts        []string // of settings.Files, then of the ignore file in each folder above the root
	rules        ignoreRules

	indexStamp Stamp
	tracked    func() []string // sorted; listed when a rule first matches, which in a clean checkout none does
	skipped    []string        // tracked, and left out by a sparse checkout
}

// refresh reports whether the rules from outside the root have changed, and whether the tracked files may have.
func (w *worktree) refresh(ctx context.Context, dir string, now time.Time) (rulesChanged, trackedChanged bool) {
	repository := git.Find(dir)
	if repository == nil || w.repository == nil || *repository != *w.repository {
		rulesChanged = repository != w.repository
		*w = worktree{repository: repository}
	}
	if repository == nil {
		return rulesChanged, false
	}
	if stamps := stampsOf(w.settings.Sources, now); stamps == nil || !slices.EqualFunc(w.sourceStamps, stamps, isSameOrAbsent) {
		w.settings = repository.IgnoreSettings(ctx)
		w.sourceStamps = stampsOf(w.settings.Sources, now)
	}
	if stamp := stampOf(repository.IndexFile(), now); w.tracked == nil || !isSameOrAbsent(w.indexStamp, stamp) {
		w.indexStamp, trackedChanged = stamp, true
		w.skipped = repository.Skipped(ctx)
		w.tracked = sync.OnceValue(func() []string {
			files, _ := repository.Tracked(context.WithoutCancel(ctx)) // where git cannot say, the rules alone decide
			return files
		})
	}
	return w.readRules(repository.Prefix(dir)) || rulesChanged, trackedChanged
}

// readRules reads the ignore files that apply from outside the root, and reports whether they changed.
func (w *worktree) readRules(prefix string) (changed bool) {
	files, folders := slices.Clone(w.settings.Files), slices.Repeat([]string{""}, len(w.settings.Files))
	for end := 0; end < len(prefix); end += strings.IndexByte(prefix[end:], '/') + 1 {
		files, folders = append(files, filepath.Join(w.repository.Top, prefix[:end], IgnoreFile)), append(folders, prefix[:end])
	}
	texts := make([]string, len(files))
	for i, file := range files {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && info.Size() <= maxFileBytes {
			content, _ := os.ReadFile(file) // git too passes over one that it cannot read
			texts[i] = string(content)
		}
	}
	if slices.Equal(texts, w.texts) && w.rules.foldCase == w.settings.IgnoreCase && w.rules.prefix == prefix {
		return false
	}
	rules, isRootIgnored := ignoreRules{foldCase: w.settings.IgnoreCase}, false
	for i, folder := range folders {
		if rules = rules.with(texts[i], folder); i >= len(w.settings.Files) {
			inner, _, _ := strings.Cut(prefix[len(folder):], "/")
			isRootIgnored = isRootIgnored || rules.ignores(folder+inner, true)
		}
	}
	if rules.prefix = prefix; isRootIgnored {
		// Whoever names a root asks for it, as with include. It may lie under a home folder that ignores "*".
		rules = rules.withoutCatchAll(".")
	}
	w.texts, w.rules = texts, rules
	return true
}

// tracks reports whether git tracks a file, or any in a folder.
func (w *worktree) tracks(file string) bool {
	if w.repository == nil {
		return false
	}
	tracked, file := w.tracked(), w.rules.prefix+file
	_, found := slices.BinarySearch(tracked, file)
	at, _ := slices.BinarySearch(tracked, file+"/")
	return found || at < len(tracked) && strings.HasPrefix(tracked[at], file+"/")
}

// isSubmodule reports whether git tracks a folder itself, rather than files in it.
func (w *worktree) isSubmodule(folder string) bool {
	if w.repository == nil {
		return false
	}
	_, found := slices.BinarySearch(w.tracked(), w.rules.prefix+folder)
	return found
}

// stampOf returns the stamp of a file outside the root.
func stampOf(file string, now time.Time) Stamp {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() {
		return Stamp{}
	}
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}.takenAt(now)
}

func stampsOf(files []string, now time.Time) (stamps []Stamp) {
	for _, file := range files {
		stamps = append(stamps, stampOf(file, now))
	}
	return stamps
}

func isSameOrAbsent(before, current Stamp) bool { return !before.Recent && before == current }
