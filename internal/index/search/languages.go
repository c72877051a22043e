package search

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/dutch"
	snowballenglish "github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/turkish"
	"golang.org/x/text/unicode/norm"
)

// A language says how words in Latin letters are stemmed. Those in Cyrillic are always stemmed as Russian.
type language struct {
	stemmer func(*snowballstem.Env) bool
	// stopWords are left out of the index, and tell which language a text is in.
	stopWords string
	// endings are pairs: an ending as people often type it or as a plural has it, and the one that the stemmer knows.
	endings []string
	splitters
}

var english = &language{stemmer: snowballenglish.Stem, stopWords: `a an and are as at be by for from in into is it its of on or so
	that the their then this to with when shall must should will has have was were been can could would does did
	which what how why where who there these those they them we you our your my please let lets want just also but than about`}

var languages = []*language{
	english,
	{stemmer: spanish.Stem, stopWords: "de la que el en y los del se las por un para con una su al es lo como o debe cuando",
		endings: []string{"cion", "ción", "sion", "sión"}},
	{stemmer: portuguese.Stem, stopWords: "de o que e do da em um para com uma os no se na por dos das como ao ou é deve quando",
		endings: []string{"cao", "ção", "coes", "ção", "ao", "ão", "oes", "ão", "ões", "ão", "encia", "ência", "avel", "ável"}},
	{stemmer: french.Stem, stopWords: "de la le et les des en un du une que est pour qui dans par sur au avec ou aux l d doit"},
	{stemmer: german.Stem, stopWords: "der die und den von zu das mit des auf für ist im dem ein eine als wird werden oder bei"},
	{stemmer: italian.Stem, stopWords: "di e il la che per un del della con una le è dei nel delle alla gli si da deve"},
	{stemmer: dutch.Stem, stopWords: "de het een en van dat op te voor met zijn wordt aan als bij naar moet"},
	{stemmer: swedish.Stem, stopWords: "och att det som en på är av för med till den har ett ska"},
	{stemmer: turkish.Stem, stopWords: "ve bir bu için ile olarak veya olan gibi daha"},
}

const russianStopWords = "и в на с что по для к из о от при как или это а у же я чтобы"

// stopLanguages gives each stop word the languages that have it, as indexes into languages.
var stopLanguages = sync.OnceValue(func() map[string][]int {
	byWord := map[string][]int{}
	for i, l := range languages {
		for word := range strings.FieldsSeq(l.stopWords) {
			byWord[word] = append(byWord[word], i)
		}
	}
	for word := range strings.FieldsSeq(russianStopWords) {
		byWord[word] = nil
	}
	return byWord
})

// sampleWords is how many words decide a text's language.
const sampleWords = 600

// languageOf returns the index of the language whose stop words a text has most of. A few decide nothing.
func languageOf(text string) int {
	counts := make([]int, len(languages))
	counts[0] = 2
	seen, languagesOf := 0, stopLanguages()
	for word := range strings.FieldsSeq(text) {
		for _, i := range languagesOf[word] {
			counts[i]++
		}
		if seen++; seen == sampleWords {
			break
		}
	}
	return slices.Index(counts, slices.Max(counts))
}

// stem returns the stem of a lower-case word, without accents, or "" for a stop word. Those of English
// count in every language, since code and its terms are English everywhere.
func (l *language) stem(word string) string {
	word = strings.ReplaceAll(norm.NFKC.String(word), "ё", "е")
	having, isListed := stopLanguages()[word]
	if isListed && (having == nil || slices.ContainsFunc(having, func(i int) bool { return i == 0 || languages[i] == l })) {
		return ""
	}
	stemmer := l.stemmer
	if first, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Cyrillic, first) {
		stemmer = russian.Stem
	}
	for pair := range slices.Chunk(l.endings, 2) {
		if start, has := strings.CutSuffix(word, pair[0]); has {
			word = start + pair[1]
			break
		}
	}
	env := snowballstem.NewEnv(word)
	stemmer(env)
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		return r
	}, norm.NFD.String(env.Current()))
}
