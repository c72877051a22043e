package corpus

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const (
	commonWords = `the a of to and is in for that with when it each on as by from or not its user request value state list
		record error field page server client event message item change result update save load check show send keep return
		account session workspace filter cursor queue retry limit token owner draft export import preview setting`
	vocabularySize = 5000
)

// prose writes text whose words are as unevenly frequent as a real document's.
type prose struct {
	random     *rand.Rand
	frequency  *rand.Zipf
	vocabulary []string
}

func newProse(random *rand.Rand) *prose {
	p := &prose{random: random, frequency: rand.NewZipf(random, 1.1, 3, vocabularySize-1), vocabulary: strings.Fields(commonWords)}
	for i := len(p.vocabulary); i < vocabularySize; i++ {
		p.vocabulary = append(p.vocabulary, madeUpWord(i))
	}
	return p
}

// madeUpWord returns a word of two syllables or more that no other number gives.
func madeUpWord(number int) string {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	var word []byte
	for ; number > 0 || len(word) < 4; number /= len(consonants) * len(vowels) {
		word = append(word, consonants[number%len(consonants)], vowels[number/len(consonants)%len(vowels)])
	}
	return string(word) + "x"
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (p *prose) word() string { return p.vocabulary[p.frequency.Uint64()] }

func (p *prose) words(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = p.word()
	}
	return strings.Join(words, " ")
}

func (p *prose) title() string { return "Handle " + p.words(3) }

func (p *prose) sentence() string {
	middle := ", "
	switch p.random.IntN(6) {
	case 0, 1:
		middle = " `" + p.word() + capitalized(p.word()) + "` "
	case 2:
		middle = " **" + p.word() + "** "
	}
	return capitalized(p.words(3+p.random.IntN(6))) + middle + p.words(3+p.random.IntN(8)) + "."
}

// paragraph returns a line to a sentence, until it has at least so many bytes.
func (p *prose) paragraph(bytes int) string {
	lines := []string{p.sentence()}
	for size := len(lines[0]); size < bytes; size += len(lines[len(lines)-1]) {
		lines = append(lines, p.sentence())
	}
	return strings.Join(lines, "\n")
}

func (p *prose) bullets(count int) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = "- " + p.sentence()
	}
	return strings.Join(lines, "\n")
}

func (p *prose) table(rows int) string {
	lines := []string{"| Case | Input | Outcome |", "|---|---|---|"}
	for range rows {
		lines = append(lines, fmt.Sprintf("| %s | `%s` | %s |", p.words(2), p.word(), p.words(8)))
	}
	return strings.Join(lines, "\n")
}

func (p *prose) code(count int) string {
	lines := []string{"```go"}
	for range count {
		lines = append(lines, fmt.Sprintf("%s := %s.%s(ctx, %s)", p.word(), p.word(), capitalized(p.word()), p.word()))
	}
	return strings.Join(append(lines, "```"), "\n")
}
