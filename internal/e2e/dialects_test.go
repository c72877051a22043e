package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/docugraph/docugraph/internal/testproject"
)

// TestDialects runs a script for each tool whose files docugraph reads and writes. Besides testscript's commands there are:
//
//	dg ARGUMENT...            runs docugraph
//	ready ID...               next offers just these, in this order
//	tasks ID=STATUS...        these are all the live tasks
//	faults PATH:LINE:CODE...  validate finds just these, apart from planningGaps
//
// An ID or a path may be given by its end.
func TestDialects(t *testing.T) {
	binary := testproject.Binary(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/dialects",
		Setup: func(env *testscript.Env) error {
			env.Setenv("DOCUGRAPH_ROOT", env.WorkDir)
			for _, name := range []string{"DOCUGRAPH_CACHE_DIR", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM"} {
				env.Setenv(name, os.Getenv(name))
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"dg": func(ts *testscript.TestScript, fails bool, arguments []string) {
				if err := ts.Exec(binary, arguments...); (err != nil) != fails {
					ts.Fatalf("got the error %v, want failure: %t", err, fails)
				}
			},
			"ready": func(ts *testscript.TestScript, _ bool, want []string) {
				var got []string
				for _, task := range askJSON(ts, binary, "next", "--limit", "100").Tasks {
					got = append(got, task.ID)
				}
				wantEndings(ts, got, want)
			},
			"tasks": func(ts *testscript.TestScript, _ bool, want []string) {
				var got []string
				for _, task := range askJSON(ts, binary, "task", "list", "--status", "any").Tasks {
					got = append(got, task.ID+"="+task.Status)
				}
				wantEndings(ts, got, want)
			},
			"faults": func(ts *testscript.TestScript, _ bool, want []string) {
				var got []string
				for _, found := range askJSON(ts, binary, "validate").Diagnostics {
					if !slices.Contains(planningGaps, found.Code) {
						got = append(got, fmt.Sprintf("%s:%d:%s", found.Path, found.Line, found.Code))
					}
				}
				wantEndings(ts, got, want)
			},
		},
	})
}

// planningGaps are the warnings that any small project gets.
var planningGaps = []string{"task-without-story", "story-without-criteria", "uncovered-requirement"}

type scriptAnswer struct {
	Error       json.RawMessage
	Tasks       []struct{ ID, Status string }
	Diagnostics []struct {
		Path, Code string
		Line       int
	}
}

func askJSON(ts *testscript.TestScript, binary string, arguments ...string) (answer scriptAnswer) {
	_ = ts.Exec(binary, append(arguments, "--format", "json")...) // findings make it fail too
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &answer))
	if answer.Error != nil {
		ts.Fatalf("%s", answer.Error)
	}
	return answer
}

func wantEndings(ts *testscript.TestScript, got, want []string) {
	if !slices.EqualFunc(got, want, strings.HasSuffix) {
		ts.Fatalf("got %q", got)
	}
}
