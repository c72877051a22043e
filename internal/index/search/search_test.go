package search

import (
	"slices"
	"testing"
)

func TestSpellingsOfOneNameGiveTheSameWords(t *testing.T) {
	for _, pair := range [][2]string{
		{"readMetadata", "read the metadata"}, {"rpz_feeds", "RPZ feed"}, {"HTTPServer", "http server"}, {"Retries", "retry"},
	} {
		if !slices.Equal(Words(pair[0]), Words(pair[1])) {
			t.Errorf("%q and %q differ", pair[0], pair[1])
		}
	}
}

func TestAPhraseIsFoundOnlyWhole(t *testing.T) {
	words := Words("Keep the audit log small. 登录页面")
	for phrase, want := range map[string]bool{"audit logs": true, "log audit": false, "keep log": false, "登录页面": true, "": false} {
		if found := IndexPhrase(words, Words(phrase)) >= 0; found != want {
			t.Errorf("%q: found is %v", phrase, found)
		}
	}
}

func TestARareWordOutscoresACommonOne(t *testing.T) {
	query := &Query{}
	query.Add("store a webhook", 1)
	counter := query.Counter()
	var passages []Counts
	for _, body := range []string{"send a webhook", "store a file", "store a name", "draw a logo"} {
		passages = append(passages, counter.Count("", body))
	}
	if scores := query.Scores(passages); scores[0] <= scores[1] || scores[1] <= 0 || scores[3] != 0 {
		t.Errorf("scores %v", scores)
	}
}
