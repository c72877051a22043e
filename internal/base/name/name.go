// Package name says when two spellings name the same thing. Definitions and references are both
// reduced to keys here, so that every lookup is one map access.
package name

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// ID returns the key of an identifier. Letter case, separators and leading zeros do not count, so
// "ADR 0031" equals "adr-31"; a dot does, so "6.10" is not "6.1".
func ID(id string) string {
	if !isASCII(id) {
		id = norm.NFKC.String(id) // full-width letters and digits, and accents typed apart
	}
	key := make([]byte, 0, len(id)+2)
	inNumber, afterNumber := false, false
	for i, r := range id {
		switch {
		case r >= '0' && r <= '9':
			if !inNumber && afterNumber {
				key = append(key, '.') // whatever stood between the two numbers
			}
			leadingZero := r == '0' && !inNumber && i+1 < len(id) && IsDigit(id[i+1])
			if !leadingZero {
				key = append(key, byte(r))
			}
			inNumber, afterNumber = !leadingZero, !leadingZero
		case unicode.IsLetter(r):
			key = utf8.AppendRune(key, unicode.ToUpper(r))
			inNumber, afterNumber = false, false
		default:
			inNumber = false
		}
	}
	return string(key)
}

// Prefix returns the letters that lead an identifier, in upper case: "BE" for "be-01".
func Prefix(id string) string {
	end := strings.IndexFunc(id, func(r rune) bool { return !unicode.IsLetter(r) })
	if end < 0 {
		end = len(id)
	}
	return strings.ToUpper(id[:end])
}

// IsDistinctive reports whether an ID looks project-wide, as US-1 and US0001 do. US1 does not: that
// is how a feature numbers its own parts.
func IsDistinctive(id string) bool { return strings.Contains(id, "-") || len(id)-len(Prefix(id)) > 2 }

// Operation returns the key of an OpenAPI operation ID.
func Operation(id string) string { return "operation:" + strings.ToLower(id) }

// Table returns the key of a database table. Quotes and the schema's name do not count.
func Table(table string) string {
	table = table[strings.LastIndexByte(table, '.')+1:]
	return "table:" + strings.ToLower(strings.Trim(table, "`\"'[]"))
}

// Tool returns the key of an MCP tool. Hyphens and underscores are equal.
func Tool(tool string) string { return "tool:" + strings.ToLower(strings.ReplaceAll(tool, "-", "_")) }

// Schema returns the schema in a table's name or ID, in lower case. It is "" for the one that a dialect assumes.
func Schema(table string) string {
	parts := strings.Split(strings.TrimPrefix(table, "table:"), ".")
	if len(parts) < 2 {
		return ""
	}
	schema := strings.ToLower(strings.Trim(parts[len(parts)-2], "`\"'[]"))
	if schema == "public" || schema == "dbo" || schema == "main" {
		return ""
	}
	return schema
}

// Symbol returns the key of a named type: an OpenAPI schema, or an entity with its own heading.
func Symbol(symbol string) string { return "schema:" + strings.ToLower(symbol) }

// Issue returns the key of an item's number in a tracker.
func Issue(number string) string { return "issue:" + strings.TrimLeft(number, "0") }

// Anchor returns the key of a link target that is set by hand in a file.
func Anchor(path, anchor string) string { return "anchor:" + path + "#" + strings.ToLower(anchor) }

// Routes returns the keys of a route, the exact one first. The second ignores what people write or
// leave out at will: leading segments such as /api/v1, and an ending such as the .json of {id}.json.
// Parameter names count in neither.
func Routes(method, path string) []string {
	path, _, _ = strings.Cut(path, "?")
	exact := strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return r == '/' })
	loose := slices.Clone(exact)
	for i, segment := range exact {
		if ending, ok := afterParameter(segment); ok {
			exact[i], loose[i] = "{}"+ending, "{}"
			if strings.HasPrefix(ending, ":") {
				loose[i] = exact[i] // {id}:cancel is an operation of its own
			}
		}
	}
	for len(loose) > 1 && isMountPoint(loose[0]) {
		loose = loose[1:]
	}
	method = strings.ToUpper(method)
	return []string{
		"route:" + method + " /" + strings.Join(exact, "/"),
		"route~" + method + " /" + strings.Join(loose, "/"),
	}
}

// afterParameter returns the fixed text that ends a segment, if it starts with {id}, :id, <id>, [id] or $id.
func afterParameter(segment string) (ending string, ok bool) {
	if !strings.Contains("{:<[$", segment[:1]) {
		return "", false
	}
	if end := strings.LastIndexAny(segment, "}>]"); end >= 0 {
		return segment[end+1:], true
	}
	if end := strings.IndexAny(segment[1:], ".:"); end >= 0 {
		return segment[1+end:], true
	}
	return "", true
}

func isMountPoint(segment string) bool {
	return segment == "api" || segment == "rest" || len(segment) > 1 && segment[0] == 'v' && IsDigit(segment[1])
}

// IsMethod reports whether word is an HTTP method, in upper case.
func IsMethod(word string) bool {
	switch word {
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "QUERY":
		return true
	}
	return false
}

// Path returns the key of a path: letter case, slash direction and Unicode form do not count.
func Path(path string) string {
	return strings.ToLower(Composed(strings.ReplaceAll(path, `\`, "/")))
}

// Stem returns a file's name without its folder and extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// Unescaped returns a link's text without its percent-encoding, or as it is if that is malformed.
func Unescaped(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

// Composed returns text in Unicode's composed form, as it is typed. macOS stores names decomposed.
func Composed(text string) string { return norm.NFC.String(text) }

// inSlug are the characters that an anchor keeps besides letters and digits. ² and ① are not among them.
var inSlug = []*unicode.RangeTable{unicode.Mark, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic}

// Slug returns the anchor that GitHub gives a heading with this plain text.
func Slug(heading string) string {
	if !isASCII(heading) {
		heading = cases.Lower(language.Und).String(heading) // İ gives two characters, and a final Σ gives ς
	}
	slug := make([]byte, 0, len(heading))
	for _, r := range heading {
		switch {
		case r == ' ':
			slug = append(slug, '-')
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.In(r, inSlug...):
			slug = utf8.AppendRune(slug, unicode.ToLower(r))
		}
	}
	return string(slug)
}

// Slugs counts the uses of each slug in one file.
type Slugs map[string]int

// Unique numbers a slug that is taken, as GitHub does: setup, setup-1, setup-2.
func (uses Slugs) Unique(slug string) string {
	anchor := slug
	for ; uses[anchor] > 0; uses[slug]++ {
		anchor = slug + "-" + strconv.Itoa(uses[slug])
	}
	uses[anchor]++
	return anchor
}

// WithoutNumber returns an ID without the digits that end it.
func WithoutNumber(id string) string { return strings.TrimRight(id, "0123456789") }

// LastNumber returns the number that ends an ID, or 0.
func LastNumber(id string) int {
	number, _ := strconv.Atoi(id[len(WithoutNumber(id)):])
	return number
}
