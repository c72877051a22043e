package vocab

import (
	"slices"
	"strings"
)

var (
	makeWords = split(`create, scaffold, new, crear, crea, nuevo, criar, crie, novo, créer, nouveau, erstellen, erstelle,
		neue, создать,
		创建, 新建, 新增, 建立, 作成, 新規, 생성`)
	addWords = split(`add, implement, define, introduce, write, añadir, agregar, implementar, adicionar, ajouter,
		добавить, 添加, 实现`)
	changeWords = split(`update, modify, extend, edit, refactor, replace, remove, delete, rename, move, fix, existing, reuse, not,
		actualizar, modificar, atualizar, 修改, 更新, 修正, 수정`)
	// After one of these comes the place of the work, which may well exist.
	prepositions = split("in, into, to, for, from, with, on, of, using, via, en, em, dans, para")
)

// AsksToCreate reports whether some words ask for the file that follows them to be made.
func AsksToCreate(words string) bool { return hasAnyWord(words, makeWords) && !speaksOfExisting(words) }

func speaksOfExisting(words string) bool {
	return hasAnyWord(words, changeWords) || hasAnyWord(words, prepositions)
}

// AsksToAdd reports whether some words ask for what follows them to be written, as "add a method" does.
func AsksToAdd(words string) bool {
	return (hasAnyWord(words, makeWords) || hasAnyWord(words, addWords)) && !speaksOfExisting(words)
}

func hasAnyWord(text string, wanted []string) bool {
	words := strings.Fields(Normalize(text))
	return slices.ContainsFunc(wanted, func(word string) bool {
		isUnspaced := word[0] >= 0xE3
		return slices.Contains(words, word) || isUnspaced && strings.Contains(text, word)
	})
}
