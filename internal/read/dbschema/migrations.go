package dbschema

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// isDown reports whether a file undoes a migration.
func isDown(filePath string) bool {
	lower := strings.ToLower(filePath)
	stem := strings.TrimSuffix(path.Base(lower), ".sql")
	undoes := func(word string) bool { return slices.Contains([]string{"down", "undo", "rollback", "revert"}, word) }
	// 003_add_undo.sql is about undoing, so only "down" counts after an underscore.
	endsInDown := strings.HasSuffix(stem, "_down") || strings.HasSuffix(stem, "-down")
	isFlywayUndo := len(stem) > 1 && stem[0] == 'u' && name.IsDigit(stem[1]) && strings.Contains(stem, "__")
	return endsInDown || isFlywayUndo || undoes(stem[strings.LastIndexByte(stem, '.')+1:]) || undoes(path.Base(path.Dir(lower)))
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
// later change, under its last name, and a dropped table is gone.
func Replay(migrations []*facts.File) []*facts.File {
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
	numbers := func(text string) []string {
		var found []string
		for end := name.DigitsEnd(text, 0); end > 0; end = name.DigitsEnd(text, 0) {
			found = append(found, strings.TrimLeft(text[:end], "0"))
			text = text[min(end+1, len(text)):]
		}
		return found
	}
	return slices.CompareFunc(numbers(a), numbers(b), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
}
