package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The bounds of the cache folder.
const (
	maxBytes      = 1 << 30
	maxCaches     = 200
	maxPerProject = 3 // builds and configurations
	maxUnusedAge  = 30 * 24 * time.Hour
	// markUsedAfter is how old a file's time may be before reading it sets that again.
	markUsedAfter = time.Hour
	// maxUnfinishedAge is the age at which a half-written file is taken for a killed process's.
	maxUnfinishedAge = time.Hour
)

const (
	nameBytes        = 8
	unfinishedEnding = ".tmp"
)

// cacheFileName matches the cache's files alone, since the user may name a folder that holds others.
var cacheFileName = regexp.MustCompile(`^[0-9a-f]{16}-[0-9a-f]{16}\.(base|changes|pieces|histories|code|commits)(\.\d+\.tmp)?$`)

// cacheFiles describes the files of one Cache.
type cacheFiles struct {
	name  string
	files []string
	bytes int64
	used  time.Time
}

// prune deletes the caches that were used longest ago, other than the named one, until the folder is within its bounds.
func prune(dir, keep string, now time.Time) error {
	caches, expired, err := scanFolder(dir, now)
	if err != nil {
		return err
	}
	slices.SortFunc(caches, func(a, b *cacheFiles) int { return b.used.Compare(a.used) })
	total, count, perProject := int64(0), 0, map[string]int{}
	for _, c := range caches {
		project, _, _ := strings.Cut(c.name, "-")
		full := total+c.bytes > maxBytes || count >= maxCaches || perProject[project] >= maxPerProject
		if c.name != keep && (full || now.Sub(c.used) > maxUnusedAge) {
			expired = append(expired, c.files...)
			continue
		}
		total += c.bytes
		count++
		perProject[project]++
	}
	for _, file := range expired {
		if failure := os.Remove(filepath.Join(dir, file)); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// scanFolder returns the caches in a folder, and the half-written files that nobody will finish.
func scanFolder(dir string, now time.Time) (caches []*cacheFiles, abandoned []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if !cacheFileName.MatchString(entry.Name()) {
			continue
		}
		info, err := entry.Info()
		if err != nil {
			continue // another process has just deleted it
		}
		if strings.HasSuffix(entry.Name(), unfinishedEnding) {
			if now.Sub(info.ModTime()) > maxUnfinishedAge {
				abandoned = append(abandoned, entry.Name())
			}
			continue
		}
		if name, _, _ := strings.Cut(entry.Name(), "."); len(caches) == 0 || caches[len(caches)-1].name != name {
			caches = append(caches, &cacheFiles{name: name})
		}
		c := caches[len(caches)-1]
		c.files = append(c.files, entry.Name())
		c.bytes += info.Size()
		if info.ModTime().After(c.used) {
			c.used = info.ModTime()
		}
	}
	return caches, abandoned, err
}
