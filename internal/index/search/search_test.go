package search_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func load(t *testing.T, dir string) *graph.Graph {
	t.Helper()
	g, err := parse.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// find returns the excerpts of the pieces that match some words, the best first.
func find(x *search.Index, words string, asTyped bool) (excerpts []string) {
	query := search.Query{}
	if x.Add(query, words, 1); asTyped {
		x.AddCompletions(query, words, 1)
	}
	terms := x.Strongest(query, 50)
	for _, number := range search.Best(x.Scores(terms), 10) {
		excerpts = append(excerpts, x.Excerpt(x.Piece(number), terms, 60))
	}
	return excerpts
}

func TestSpellingsOfOneNameGiveTheSameWords(t *testing.T) {
	for _, pair := range [][2]string{
		{"readMetadata", "read the metadata"}, {"rpz_feeds", "RPZ feed"}, {"HTTPServer", "http server"}, {"Retries", "retry"},
		{"US0018", "us-18"}, {"ﾊﾟｽﾜｰﾄﾞ", "パスワード"}, {"\u30cf\u309a\u30b9", "パス"}, {"\u1107\u1175\u1106\u1175\u11af", "비밀"},
	} {
		if !slices.Equal(search.Words(pair[0]), search.Words(pair[1])) {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
}

func TestAPhraseIsFoundOnlyWhole(t *testing.T) {
	words := search.Words("Keep the audit log small. 登录页面")
	for phrase, want := range map[string]bool{"audit logs": true, "log audit": false, "keep log": false, "登录页面": true, "": false} {
		if found := search.IndexPhrase(words, search.Words(phrase)) >= 0; found != want {
			t.Errorf("%q: found is %v", phrase, found)
		}
	}
}

func TestWordsAreFoundAsPeopleWriteThem(t *testing.T) {
	x := search.Of(load(t, testproject.Write(t, `
-- a.md --
# One
Store a file.
# Two
Store a name.
# Three
First comes a line that says nothing.
Send a webhook.
# Four
`+strings.Repeat("Far from the start. ", 20)+`The function parseInvoice reads it.
-- es.md --
Las facturas de los socios se guardan en la base de datos para el informe.
-- es2.md --
La autenticación de los socios se hace por una clave.
-- pt.md --
As transações do dia vão para um arquivo, com uma validação em dois passos.
-- ru.md --
Ёлка и ＡＰＩ.
-- zh.md --
用户登录页面需要验证码。
-- ko.md --
비밀번호를 변경한다.
`)))
	for words, want := range map[string]string{
		"store a webhook": "Send a webhook.", "sending webhooks": "Send a webhook.", "invoices": "parseInvoice",
		"factura del cliente": "facturas", "登录": "登录页面", "비밀번호 변경": "비밀번호를",
		"autenticacion": "autenticación", "validacao": "validação", "transação": "transações", "елка": "Ёлка", "api": "ＡＰＩ",
	} {
		if got := find(x, words, false); len(got) == 0 || !strings.Contains(got[0], want) {
			t.Errorf("%q finds %q, want %q first", words, got, want)
		}
	}
	if whole, typed := find(x, "webh", false), find(x, "webh", true); len(whole) != 0 || !slices.Equal(typed, []string{"Send a webhook."}) {
		t.Errorf("a prefix finds %q as a word, and %q while it is typed", whole, typed)
	}
}

func TestADigitInAWordMatchesNoID(t *testing.T) {
	x := search.Of(load(t, testproject.Write(t, "-- a.md --\nHash with Argon2id.\n-- b.md --\nSee FE-02 and T002.\n")))
	if word, id := find(x, "Argon2id", false), find(x, "t2", false); len(word) != 1 || len(id) != 1 {
		t.Errorf("a word finds %q, and an ID %q", word, id)
	}
}

func TestPiecesCoverTheTextAndCutNoCodeBlock(t *testing.T) {
	code := "```\n" + strings.Repeat("a line of code\n\n", 300) + "```\n"
	text := "# Title\n" + strings.Repeat("A paragraph of some words.\n\n", 100) + code + "## Next\nThe end.\n"
	x := search.Of(load(t, testproject.Write(t, "-- a.md --\n"+text)))
	joined := ""
	for number := range x.Len() {
		piece := x.Piece(number).Text()
		if joined += piece; strings.Count(piece, "```") == 1 {
			t.Errorf("piece %d cuts the code block", number)
		}
	}
	if joined != text || x.Len() < 5 {
		t.Errorf("%d pieces hold %d of %d bytes", x.Len(), len(joined), len(text))
	}
}

type store struct {
	data   []byte
	writes int
}

func (s *store) Read() []byte      { return s.data }
func (s *store) Write(data []byte) { s.data, s.writes = data, s.writes+1 }

func TestAStoredIndexGivesTheSameAnswersEvenIfLost(t *testing.T) {
	dir := testproject.Write(t, "-- a.md --\n"+strings.Repeat("Many words stand here.\n\n", 12_000)+"Send a webhook.\n")
	kept := &store{}
	want := find(search.Open(load(t, dir), kept), "webhook", false)
	if got := find(search.Open(load(t, dir), kept), "webhook", false); len(want) != 1 || !slices.Equal(got, want) || kept.writes != 1 {
		t.Errorf("found %q and then %q, with %d writes", want, got, kept.writes)
	}
	kept.data = nil
	if got := find(search.Open(load(t, dir), kept), "webhook", false); !slices.Equal(got, want) || kept.writes != 2 {
		t.Errorf("after its loss, found %q, with %d writes", got, kept.writes)
	}
}
