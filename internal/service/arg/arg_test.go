package arg

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

type result struct {
	CriterionID string `json:"criterion_id" arg:"required"`
	Detail      string `json:"detail"`
}

type request struct {
	Target    string   `json:"taskId" arg:"target"`
	Story     string   `json:"story_id"`
	Depth     int      `json:"maxDepth" default:"5" help:"How far."`
	Force     bool     `json:"force"`
	DependsOn []string `json:"depends_on"`
	Criteria  []string `json:"criteria" arg:"criteria"`
	Mode      string   `json:"mode" arg:"strict" enum:"near,far"`
	Results   []result `json:"results"`
	Local     string
}

var everyKind = Of(request{})

func TestValuesAreLaidOverARequest(t *testing.T) {
	values, unknown, err := everyKind.DecodeJSON([]byte(`{"id":7,"maxDepth":0,"force":"yes","dependsOn":"A, B","results":[{"criterionId":1}],"Local":"x"}`))
	got := request{Depth: 3}
	everyKind.Fill(&got, values)
	want := request{Target: "7", Depth: 3, Force: true, DependsOn: []string{"A", "B"}, Results: []result{{CriterionID: "1"}}}
	if !reflect.DeepEqual(got, want) || len(unknown) != 1 || err != nil {
		t.Errorf("got %+v, %q, %v", got, unknown, err)
	}
}

func TestAPresetValueIsDescribedAsTheDefault(t *testing.T) {
	if plain, preset := everyKind[2].Description(), Of(request{Depth: 9})[2].Description(); plain != "How far. Default 5." || preset != "How far. Default 9." {
		t.Errorf("got %q and %q", plain, preset)
	}
}

func TestArgumentsAreMatchedAndCoerced(t *testing.T) {
	for sent, want := range map[string]string{
		``:                                    `{}`,
		`null`:                                `{}`,
		`{"task_id":"A"}`:                     `{"taskId":"A"}`,
		`{"Task-ID":"A"}`:                     `{"taskId":"A"}`,
		`{"id":"A","taskId":"A"}`:             `{"taskId":"A"}`,
		`{"task_id":"","taskId":"A"}`:         `{"taskId":"A"}`,
		`{"storyId":"A"}`:                     `{"story_id":"A"}`,
		`"{\"taskId\":\"A\"}"`:                `{"taskId":"A"}`,
		`{"taskId":13}`:                       `{"taskId":"13"}`,
		`{"taskId":1.10}`:                     `{"taskId":"1.10"}`,
		`{"taskId":"0"}`:                      `{"taskId":"0"}`,
		`{"taskId":["A"]}`:                    `{"taskId":"A"}`,
		`{"taskId":"[\"stays text\"]"}`:       `{"taskId":"[\"stays text\"]"}`,
		`{"max_depth":" 5 "}`:                 `{"maxDepth":5}`,
		`{"maxDepth":5.0}`:                    `{"maxDepth":5}`,
		`{"maxDepth":1e30}`:                   `{"maxDepth":2147483647}`,
		`{"maxDepth":"0"}`:                    `{}`,
		`{"force":"false"}`:                   `{}`,
		`{"force":"True"}`:                    `{"force":true}`,
		`{"force":1}`:                         `{"force":true}`,
		`{"dependsOn":"[\"A\", 2]"}`:          `{"depends_on":["A","2"]}`,
		`{"dependsOn":"A, POST /a"}`:          `{"depends_on":["A","POST /a"]}`,
		`{"dependsOn":"['A', 'B']"}`:          `{"depends_on":["A","B"]}`,
		`{"dependsOn":13}`:                    `{"depends_on":["13"]}`,
		`{"dependsOn":["", null]}`:            `{}`,
		`{"dependsOn":"[]"}`:                  `{}`,
		`{"criteria":"(must, x): A, B."}`:     `{"criteria":["(must, x): A, B."]}`,
		`{"criteria":"- One\r\n\n- Two"}`:     `{"criteria":["One","Two"]}`,
		`{"criteria":"1. A\n* [ ] B\n3.5 s"}`: `{"criteria":["A","B","3.5 s"]}`,
		`{"criteria":[{"id":"AC-7","text":"A","command":"make"}]}`: "{\"criteria\":[\"(must, executable: `make`): A\"]}",
		`{"criteria":{"text":"A","level":"should"}}`:               `{"criteria":["(should, agent_self_check): A"]}`,
		`{"mode":"far"}`:                              `{"mode":"far"}`,
		`{"results":{"criterionId":1}}`:               `{"results":[{"criterion_id":"1"}]}`,
		`{"results":"[{\"criterion-id\":\"AC-1\"}]"}`: `{"results":[{"criterion_id":"AC-1"}]}`,
		`{"taskId":"","maxDepth":0,"depends_on":[],"force":null,"results":"","unheard":null}`: `{}`,
	} {
		given, unknown, err := everyKind.DecodeJSON([]byte(sent))
		if got, _ := json.Marshal(given); string(got) != want || err != nil || unknown != nil {
			t.Errorf("%s gave %s, %q, %v; want %s", sent, got, unknown, err, want)
		}
	}
}

func TestFaultyArgumentsAreExplained(t *testing.T) {
	for sent, want := range map[string]string{
		`{"maxDepth":"five"}`:                                `maxDepth must be a positive whole number, such as 5, not "five"`,
		`{"maxDepth":2.5}`:                                   "not 2.5",
		`{"maxDepth":-1}`:                                    "not -1",
		`{"maxDepth":"NaN"}`:                                 `not "NaN"`,
		`{"maxDepth":"Inf"}`:                                 `not "Inf"`,
		`{"maxDepth":[1,2]}`:                                 "not [1,2]",
		`{"force":"maybe"}`:                                  "force must be true or false",
		`{"taskId":["A","B"]}`:                               "taskId must be one string",
		`{"taskId":false}`:                                   "taskId must be one string",
		`{"taskId":"A","task_id":"B"}`:                       "taskId and task_id both give taskId",
		`{"criteria":[{"text":"One","levl":"should"}]}`:      "criteria must be an array of strings, and item 1 is",
		`{"results":[{"detail":"x"}]}`:                       "item 1: criterion_id is required",
		`{"results":["AC-1"]}`:                               "the arguments are criterion_id, detail",
		`{"results":[{"criterion_id":"AC-1","detial":"x"}]}`: "did you mean detail?",
		`{"mode":""}`:                                        "mode must be exactly near or far",
		`{"mode":" far"}`:                                    "mode must be exactly",
		`{"mode":"FAR"}`:                                     "mode must be exactly",
		`{"mode":null}`:                                      "mode must be exactly",
		`[1]`:                                                "expected a JSON object",
		`{`:                                                  "not valid JSON: at byte 1",
	} {
		if _, _, err := everyKind.DecodeJSON([]byte(sent)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v; want %q", sent, err, want)
		}
	}
}

// Reading is idempotent: what it gives is already in the declared types.
func FuzzArguments(f *testing.F) {
	f.Add(`{"task_id":13,"maxDepth":"5","force":"yes","depends_on":"A, B","criteria":"- x\n- y","results":"[{\"criterion_id\":1}]"}`)
	f.Add(`"{\"mode\":\"far\",\"depends_on\":[[\"A\"]]}"`)
	f.Fuzz(func(t *testing.T, sent string) {
		given, _, err := everyKind.DecodeJSON([]byte(sent))
		if err != nil {
			return
		}
		once, _ := json.Marshal(given)
		again, unknown, err := everyKind.DecodeJSON(once)
		if twice, _ := json.Marshal(again); string(once) != string(twice) || unknown != nil || err != nil {
			t.Errorf("%s gave %s, and that gave %s, %q, %v", sent, once, twice, unknown, err)
		}
	})
}
