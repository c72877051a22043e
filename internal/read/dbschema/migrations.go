package dbschema

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// isDown reports whether a file surely undoes a migration. Replay decides for the rest of those that mayBeDown.
func isDown(filePath, text string) bool {
	lower := strings.ToLower(filePath)
	stem := strings.TrimSuffix(path.Base(lower), ".sql")
	undoes := func(word string) bool { return slices.Contains([]string{"down", "undo", "rollback", "revert"}, word) }
	if isFlyway(stem, "u") || undoes(stem[strings.LastIndexByte(stem, '.')+1:]) || undoes(path.Base(path.Dir(lower))) {
		return true
	}
	series, _ := versionOf(filePath)
	return series == "" && mayBeDown(filePath, text) && strings.Contains(strings.ToLower(text), "drop ")
}

// mayBeDown reports whether a file's name ends in "down", as both 3_users_down.sql and 3_add_drill_down.sql do, and no tool's
// mark shows that it goes forward.
func mayBeDown(filePath, text string) bool {
	stem := strings.TrimSuffix(strings.ToLower(path.Base(filePath)), ".sql")
	if !strings.HasSuffix(stem, "_down") && !strings.HasSuffix(stem, "-down") || isFlyway(stem, "vb") {
		return false
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "--") && dividerOf(line) == up {
			return false
		}
	}
	return true
}

// isFlyway reports whether a name is like v2__title, with one of some letters first.
func isFlyway(stem, letters string) bool {
	return len(stem) > 1 && strings.Contains(letters, stem[:1]) && name.IsDigit(stem[1]) && strings.Contains(stem, "__")
}

// withoutDowns drops the migrations that mayBeDown, unless one has a version of its own among forward migrations.
func withoutDowns(migrations []*facts.File) []*facts.File {
	type step struct{ series, version string }
	stepOf := func(file *facts.File) step {
		series, version := versionOf(file.Document.Path)
		return step{series, strings.Join(versionNumbers(version), ".")}
	}
	isDoubtful := func(file *facts.File) bool { return mayBeDown(file.Document.Path, file.Document.Text) }
	forward, hasForward := map[step]bool{}, map[string]bool{}
	for _, file := range migrations {
		if own := stepOf(file); !isDoubtful(file) {
			forward[own], hasForward[own.series] = true, true
		}
	}
	return slices.DeleteFunc(slices.Clone(migrations), func(file *facts.File) bool {
		own := stepOf(file)
		return isDoubtful(file) && (forward[own] || !hasForward[own.series])
	})
}

// versionOf returns the folder of a migration's series, and the rest of its path from the version
// on. Both are empty for a script with no version.
func versionOf(filePath string) (series, version string) {
	number := func(versioned string) string {
		if rest := strings.TrimLeft(path.Base(versioned), "Vv"); rest != "" && name.IsDigit(rest[0]) {
			return rest
		}
		return ""
	}
	folder, base := path.Dir(filePath), strings.ToLower(path.Base(filePath))
	// Features and APIs have numbered folders too, so one counts only with some sign of migrations.
	holdsOne := base == "up.sql" || strings.Contains(strings.ToLower(path.Dir(folder))+base, "migrat")
	switch {
	case number(folder) != "" && holdsOne:
		return path.Dir(folder), number(folder) + "/" + path.Base(filePath)
	case number(filePath) != "":
		return folder, number(filePath)
	}
	return "", ""
}

// IsMigration reports whether a result of Read is a migration, which Replay must replace.
func IsMigration(file *facts.File) bool {
	if file.Document.Syntax != "sql" {
		return false
	}
	series, _ := versionOf(file.Document.Path)
	return series != ""
}

// Replay returns the facts of migrations as their series leave them: a table is its CREATE and each
// later change, under its last name, and a dropped table is gone. Those that undo another are left out.
func Replay(migrations []*facts.File) []*facts.File {
	migrations = withoutDowns(migrations)
	type script struct {
		series, version string
		file            *facts.File
	}
	scripts := make([]script, len(migrations))
	for i, migration := range migrations {
		series, version := versionOf(migration.Document.Path)
		scripts[i] = script{series, version, facts.NewContract(migration.Document.Path, migration.Document.Text, "sql", "sql")}
		scripts[i].file.Diagnostics = migration.Diagnostics
	}
	slices.SortFunc(scripts, func(a, b script) int {
		return cmp.Or(strings.Compare(a.series, b.series), compareVersions(a.version, b.version),
			strings.Compare(a.file.Document.Path, b.file.Document.Path))
	})
	files := make([]*facts.File, len(scripts))
	for first := 0; first < len(scripts); {
		h, next := newHistory(), first
		for ; next < len(scripts) && scripts[next].series == scripts[first].series; next++ {
			files[next] = scripts[next].file
			text := files[next].Document.Text
			h.replay(next-first, text, scanSQL(text))
		}
		h.define(files[first:next], RankMigration)
		first = next
	}
	return files
}

// compareVersions orders names by the numbers that lead them, so that 2 is before 2.1 and 10.
func compareVersions(a, b string) int {
	return slices.CompareFunc(versionNumbers(a), versionNumbers(b), func(a, b string) int {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
}

func versionNumbers(version string) (numbers []string) {
	for end := name.DigitsEnd(version, 0); end > 0; end = name.DigitsEnd(version, 0) {
		numbers = append(numbers, strings.TrimLeft(version[:end], "0"))
		version = version[min(end+1, len(version)):]
	}
	return numbers
}
