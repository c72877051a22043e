package yamlnode

import (
	"testing"

	"go.yaml.in/yaml/v4"
)

func TestTheNearestOfEachKeyWins(t *testing.T) {
	for text, want := range map[string]string{
		"m: {<<: {a: 1, b: 1}, a: 2}":                               "a2 b1 ",
		"x: &x {a: 1}\ny: &y {a: 2, b: 2}\nm: {<<: [*x, *y]}":       "a1 b2 ",
		"x: &x {a: 1}\ny: &y {<<: *x}\nm: {<<: [*y, {a: 3}], c: 4}": "c4 a1 ",
		"m: &m {<<: *m, a: 1, a: 2}":                                "a1 a2 ",
		"m: {'<<': 1}":                                              "<<1 ",
	} {
		var document yaml.Node
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		got, top := "", document.Content[0].Content
		for key, value := range Pairs(top[len(top)-1]) {
			got += key.Value + value.Value + " "
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
