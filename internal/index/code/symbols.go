package code

import (
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
)

// A Symbol is a function, type, method or top-level value that a file defines.
type Symbol struct {
	Name string
	Line int
}

type keyword int

const (
	modifier  keyword = iota + 1 // may stand before a definition
	definer                      // the next word is defined
	binder                       // likewise, but at the top level alone: inside, it is a local variable
	statement                    // the line defines nothing
)

var keywords = func() map[string]keyword {
	all := map[string]keyword{}
	for kind, words := range map[keyword]string{
		modifier: "export default pub public private protected internal static async abstract final sealed open override virtual " +
			"partial unsafe extern inline suspend data declare local readonly mutating CREATE",
		definer: "func function def defp defn defmodule defmacro fn fun sub class interface struct enum trait type typealias module " +
			"object record protocol union message service model TABLE",
		binder: "const let var val",
		statement: "if else elif for foreach while switch match case when catch try do return new await throw raise yield go defer " +
			"select with using import from package assert not delete typeof super constructor",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = kind
		}
	}
	return all
}()

func isWordByte(c byte) bool {
	return name.IsLetter(c) || name.IsDigit(c) || c == '_' || c == '$' || c >= 0x80
}

// withoutIndent is strings.TrimLeft of spaces and tabs, which would build its set for each line.
func withoutIndent(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}

// cutWord parts a text into the identifier that it starts with, and the rest without leading spaces.
func cutWord(text string) (word, rest string) {
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return text[:end], withoutIndent(text[end:])
}

// definedBy returns the name that a line of code defines, or "". Next is the text after the line.
func definedBy(line, next string) string {
	text := withoutIndent(line)
	isTop, isModified := len(text) == len(line), false
	word, rest := cutWord(text)
	for keywords[word] == modifier {
		if word == "pub" && strings.HasPrefix(rest, "(") {
			_, rest, _ = strings.Cut(rest, ") ")
		}
		text, isModified = rest, true
		word, rest = cutWord(text)
	}
	switch kind := keywords[word]; {
	case word == "" || kind == statement:
		return ""
	case kind == definer && len(rest) < len(text)-len(word):
		return nameAfter(word, rest)
	case kind == binder && (isTop || isModified || strings.HasSuffix(rest, "=> {")):
		return nameAfter(word, rest)
	case kind == binder:
		return ""
	case isTop && word == strings.ToUpper(word) && strings.HasPrefix(rest, "= "):
		return word // a constant of Python or Ruby
	}
	return methodIn(text, next, isModified)
}

// nameAfter returns the name that follows a keyword: past a Go receiver, and the last part of Auth.Login.
func nameAfter(keyword, text string) string {
	if keyword == "func" && strings.HasPrefix(text, "(") {
		_, text, _ = strings.Cut(text, ") ")
	}
	word, rest := cutWord(strings.TrimLeft(strings.TrimPrefix(text, "IF NOT EXISTS"), "* "))
	for keywords[word] == definer && rest != "" && isWordByte(rest[0]) || strings.HasPrefix(rest, ".") {
		word, rest = cutWord(strings.TrimPrefix(rest, "."))
	}
	return word
}

// methodIn returns the name in a definition that has no keyword, as in C, Java and a JavaScript class:
// a type at most, the name, parameters and a body.
func methodIn(text, next string, isModified bool) string {
	head, parameters, found := strings.Cut(text, "(")
	if !found || strings.ContainsAny(head, `=."'{`) || strings.Contains(head, ": ") {
		return ""
	}
	parameters = strings.TrimRight(parameters, " \t")
	isCall := strings.Count(parameters, ")") <= strings.Count(parameters, "(")
	hasBody := strings.HasSuffix(parameters, "{") || strings.HasPrefix(withoutIndent(next), "{\n")
	if !isModified && (isCall || !hasBody) {
		return ""
	}
	head = strings.TrimRight(head, " ")
	if open := strings.LastIndexByte(head, '<'); open > 0 && strings.HasSuffix(head, ">") {
		head = head[:open]
	}
	start := len(head)
	for start > 0 && isWordByte(head[start-1]) {
		start--
	}
	if keywords[head[start:]] != 0 {
		return ""
	}
	return head[start:]
}
