package parse

import (
	"slices"
	"time"

	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/read/dbschema"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/openapi"
)

// A joiner holds the facts that no file has alone: those of a contract split over files, and of a
// series of migrations. They are derived from each file's own facts and never stored.
type joiner struct {
	contracts, migrations derived
	listing               *tree.Listing    // under which the contracts were joined
	parts                 map[string]*part // every file that they asked for
}

// derived is a result, with the facts that it was made from.
type derived struct{ from, files []*facts.File }

// A part is a file that a contract refers to, as it was last read.
type part struct {
	stamp    tree.Stamp
	text     string
	readable bool
}

// refresh reads the part again unless its stamp shows it unchanged, and reports whether it differs.
func (p *part) refresh(from *tree.Tree, path string, now time.Time) bool {
	stamp := from.Stamp(path, now)
	if p.readable && p.stamp.ProvesUnchanged(stamp) {
		return false
	}
	before := *p
	*p = part{stamp: stamp}
	if raw, err := from.Read(path); err == nil {
		p.text, p.readable = source.Decode(raw), true
	}
	if p.text != before.text || p.readable != before.readable {
		return true
	}
	p.text = before.text // the copy that the documents share
	return false
}

// partsChanged reports whether a file that a contract refers to differs from what was joined.
func (j *joiner) partsChanged(from *tree.Tree, now time.Time) bool {
	changed := false
	for path, p := range j.parts {
		changed = p.refresh(from, path, now) || changed
	}
	if changed {
		j.listing = nil // so that apply joins them again
	}
	return changed
}

// apply returns the files' facts, with joined ones in place of those that are incomplete alone.
func (j *joiner) apply(own []*facts.File, from *tree.Tree, listing *tree.Listing) []*facts.File {
	var contracts, migrations []*facts.File
	for _, file := range own {
		if openapi.IsSplit(file) {
			contracts = append(contracts, file)
		} else if dbschema.IsMigration(file) {
			migrations = append(migrations, file)
		}
	}
	if !slices.Equal(migrations, j.migrations.from) {
		j.migrations = derived{migrations, dbschema.Replay(migrations)}
	}
	if listing != j.listing || !slices.Equal(contracts, j.contracts.from) {
		j.listing = listing
		j.contracts = derived{contracts, j.join(contracts, from, listing)}
	}
	joined := slices.Concat(j.contracts.files, j.migrations.files)
	replaced := make(map[string]bool, len(joined))
	for _, file := range slices.Concat(j.contracts.files, migrations) {
		replaced[file.Document.Path] = true
	}
	return append(slices.DeleteFunc(own, func(file *facts.File) bool { return replaced[file.Document.Path] }), joined...)
}

func (j *joiner) join(contracts []*facts.File, from *tree.Tree, listing *tree.Listing) []*facts.File {
	j.parts = map[string]*part{}
	if len(contracts) == 0 {
		return nil
	}
	listed := make(map[string]bool, len(listing.Files))
	for _, path := range listing.Files {
		listed[path] = true
	}
	now := time.Now()
	return openapi.Join(contracts, func(path string) (string, bool) {
		path = listing.Follow(path)
		if !listed[path] {
			return "", false
		}
		if j.parts[path] == nil {
			j.parts[path] = &part{}
			j.parts[path].refresh(from, path, now)
		}
		return j.parts[path].text, j.parts[path].readable
	})
}
