package vocab

import "testing"

func TestTopicsOf(t *testing.T) {
	for title, want := range map[string]Topics{
		"Data Models": Data, "Error handling decisions": Errors | Decisions, "4.2 表结构设计": Data, "Manejo de errores": Errors,
		"Login": 0, "Change log": Progress, "Remodelling": 0,
	} {
		if got := TopicsOf(title); got != want {
			t.Errorf("%s: got %b, want %b", title, got, want)
		}
	}
}
