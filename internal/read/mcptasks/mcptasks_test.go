package mcptasks

import (
	"reflect"
	"strings"
	"testing"
)

const line = `{:id 7 :parent-id nil :title "A \"b\"" :description "x\ny" :type :bug :status :done :meta {"k" "v"} :odd #{1} ` +
	`:relations [{:id 1 :relates-to 99 :as-type :blocked-by} {:id 2 :relates-to 3 :as-type :discovered-during}]}`

func TestALineKeepsWhatHasNoField(t *testing.T) {
	got, err := parse("tasks.ednl", "\n"+line+"\n")
	want := []Task{{ID: 7, Title: `A "b"`, Description: "x\ny", Type: "bug", Status: "REVIEW_READY", BlockedBy: []int{99}, Related: []int{3},
		Rest: `{:id 7 :meta {"k" "v"} :odd #{1} :parent-id nil :relations [{:id 1 :relates-to 99 :as-type :blocked-by} {:id 2 :relates-to 3 :as-type :discovered-during}] :status :done :type :bug}`}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestABadLineIsNamed(t *testing.T) {
	for _, bad := range []string{`{:id 1`, `[1]`, `{:title "a"}`, `{:id "x" :title "a"}`, `{:id 1 :title "a" :status :odd}`,
		`{:id 1 :title "a"} {:id 2 :title "b"}`, `{:id 1 :title "a"} {:id 2 :title "b`, `{:id 1 :title "a"} {:id 2`, `{:id 1 :title "a"}}`} {
		if _, err := parse("tasks.ednl", line+"\n"+bad); err == nil || !strings.HasPrefix(err.Error(), "tasks.ednl:2: ") {
			t.Errorf("%s gave %v", bad, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(line)
	f.Fuzz(func(t *testing.T, text string) {
		tasks, _ := parse("tasks.ednl", text)
		for _, task := range tasks {
			if task.ID == 0 || !task.Status.Known() {
				t.Errorf("got %+v", task)
			}
		}
	})
}
