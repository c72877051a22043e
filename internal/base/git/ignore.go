package git

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// IgnoreSettings is what git's configuration says about ignored files.
type IgnoreSettings struct {
	// Files hold the rules that apply to the whole worktree, the weakest first. They need not exist.
	Files      []string
	IgnoreCase bool
	// Sources are the configuration files in which an edit may change these settings.
	Sources []string
}

// IgnoreSettings asks git for them. Where git cannot answer, they are its defaults.
func (r *Repository) IgnoreSettings(ctx context.Context) IgnoreSettings {
	home, _ := os.UserHomeDir() // without one, the paths below name nothing
	home = cmp.Or(os.Getenv("HOME"), home)
	user := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	settings := IgnoreSettings{
		Files: []string{filepath.Join(user, "ignore"), filepath.Join(r.Common, "info", "exclude")},
		Sources: []string{
			cmp.Or(os.Getenv("GIT_CONFIG_GLOBAL"), filepath.Join(home, ".gitconfig")), filepath.Join(user, "config"),
			filepath.Join(r.Common, "config"), filepath.Join(r.Dir, "config.worktree"),
		},
	}
	// It fails where no key is set. Each entry is "file:PATH", a NUL, the key, a newline, the value and a NUL.
	output, _ := r.Run(ctx, "config", "-z", "--show-origin", "--path", "--get-regexp",
		`^(core\.excludesfile|core\.ignorecase|include\.path|includeif\..*\.path)$`)
	for fields := strings.Split(output, "\x00"); len(fields) >= 2; fields = fields[2:] {
		origin := from(r.Top, strings.TrimPrefix(fields[0], "file:"))
		settings.Sources = append(settings.Sources, origin)
		switch key, value, _ := strings.Cut(fields[1], "\n"); key {
		case "core.excludesfile":
			settings.Files[0] = from(r.Top, value)
		case "core.ignorecase":
			settings.IgnoreCase = !slices.Contains([]string{"false", "no", "off", "0", ""}, strings.ToLower(value))
		default:
			settings.Sources = append(settings.Sources, from(filepath.Dir(origin), value))
		}
	}
	return settings
}

// IndexFile returns the path of the file that lists what is tracked.
func (r *Repository) IndexFile() string { return filepath.Join(r.Dir, "index") }

// Tracked returns the paths of the tracked files, from the top of the worktree, sorted.
func (r *Repository) Tracked(ctx context.Context) ([]string, error) {
	output, err := r.Run(ctx, "ls-files", "-z")
	if err != nil || output == "" {
		return nil, err
	}
	return splitNUL(output), nil
}

// Skipped returns the paths of the tracked files that a sparse checkout leaves out, from the top of the worktree.
func (r *Repository) Skipped(ctx context.Context) (paths []string) {
	if _, err := os.Stat(filepath.Join(r.Dir, "info", "sparse-checkout")); err != nil {
		return nil
	}
	output, _ := r.Run(ctx, "ls-files", "-z", "-t") // where git cannot say, none is known
	for entry := range strings.SplitSeq(output, "\x00") {
		if path, isSkipped := strings.CutPrefix(entry, "S "); isSkipped {
			paths = append(paths, path)
		}
	}
	return paths
}

// Prefix returns the path from the top of the worktree to a folder in it, with a final slash; "" for the top.
func (r *Repository) Prefix(dir string) string {
	if inner, err := filepath.Rel(r.Top, resolved(dir)); err == nil && inner != "." {
		return filepath.ToSlash(inner) + "/"
	}
	return ""
}
