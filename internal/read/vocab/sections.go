package vocab

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/name"
)

// A SectionList is a citation of sections by number ("§§3.2/3.5", "sections 4 and 5", "Appendix B"), or of one
// by its heading ("§ Error handling").
type SectionList struct {
	Start, End int      // in the text that was searched
	Numbers    []string // "3.2", or the letter of an appendix; none for a heading
}

// maxSectionsInRange bounds what "§§1-4" stands for.
const maxSectionsInRange = 20

var sectionList = sync.OnceValue(func() *regexp.Regexp {
	const (
		sign     = `(?:§+|(?i:\bsections?|\bsec\.|\bsecci[oó]n|\bseção|\bchapters?|\babschnitt|\bkapitel|раздел))\s*`
		appendix = `\b(?:Appendix|Annex) [A-Z]\b`
		number   = `\d+(?:\.\d+)*`
		joint    = `(?:\s*(?:,|, and|and|&|/)\s*|[-–~～〜]| through )`
		counted  = `第\s*` + number + `\s*[节節章]`
		titled   = `§ ?"?[\p{Lu}\p{Lo}][^\n§,;.()\[\]|\x60]{2,80}`
	)
	return regexp.MustCompile(`(?:` + sign + number + `|` + appendix + `)(?:` + joint + `(?:(?:` + sign + `)?` + number + `\b|` +
		appendix + `))*|` + counted + `|` + titled)
})

// SectionLists finds the citations of sections in a text.
func SectionLists(text string) []SectionList {
	if !mayCiteSections(text) {
		return nil
	}
	var lists []SectionList
	for _, at := range sectionList().FindAllStringIndex(text, -1) {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[at[0]:], `§ "`))
		if text[at[0]] == "§"[0] && unicode.IsLetter(first) {
			lists = append(lists, SectionList{Start: at[0], End: at[1]})
			continue
		}
		list := withoutCount(text[at[0]:at[1]], text[at[1]:])
		lists = append(lists, SectionList{Start: at[0], End: at[0] + len(list), Numbers: sectionNumbers(list)})
	}
	return lists
}

// withoutCount drops the 30 of "§6, 30 requests a minute": after a single section, it starts a phrase.
func withoutCount(list, after string) string {
	first, rest, _ := strings.Cut(list, ", ")
	isPlural := strings.Contains(first, "§§") || strings.Contains(first, "s ")
	isWhole := rest != "" && name.DigitsEnd(rest, 0) == len(rest)
	if isWhole && !isPlural && len(after) > 1 && after[0] == ' ' && name.IsLetter(after[1]) {
		return first
	}
	return list
}

// signEndings end the signs in sectionList.
var signEndings = []string{
	"ection", "ections", "ec.", "ción", "cion", "eção", "hapter", "hapters", "nitt", "itel", "здел", "第",
}

// mayCiteSections is a cheap filter that saves running the slow pattern on most texts.
func mayCiteSections(text string) bool {
	if strings.Contains(text, "§") || strings.Contains(text, "Appendix") || strings.Contains(text, "Annex") {
		return true
	}
	for at := 1; at < len(text); at++ {
		if name.IsDigit(text[at]) && !name.IsDigit(text[at-1]) {
			before := strings.TrimRight(text[:at], " \n")
			if slices.ContainsFunc(signEndings, func(ending string) bool { return strings.HasSuffix(before, ending) }) {
				return true
			}
		}
	}
	return false
}

var sectionNumber = regexp.MustCompile(`([-–~～〜]§?| through )?(\d+(?:\.\d+)*|\b[A-Z]\b)`)

func sectionNumbers(list string) []string {
	var numbers []string
	for _, match := range sectionNumber.FindAllStringSubmatch(list, -1) {
		if endsRange := match[1] != ""; endsRange && len(numbers) > 0 {
			numbers = append(numbers, numbersBetween(numbers[len(numbers)-1], match[2])...)
		}
		numbers = append(numbers, match[2])
	}
	return numbers
}

// numbersBetween returns 3.2 and 3.3 for 3.1 and 3.4.
func numbersBetween(first, last string) []string {
	stem := first[:strings.LastIndexByte(first, '.')+1]
	from, _ := strconv.Atoi(first[len(stem):])
	to, err := strconv.Atoi(strings.TrimPrefix(last, stem))
	if err != nil || to-from > maxSectionsInRange {
		return nil
	}
	var numbers []string
	for number := from + 1; number < to; number++ {
		numbers = append(numbers, stem+strconv.Itoa(number))
	}
	return numbers
}
