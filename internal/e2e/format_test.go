package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/docugraph/docugraph/internal/testproject"
)

// Each sample stands for what users already have on their disks. Where one of these tests fails, fix
// the product; a new format gets a sample of its own.
var sampleDigests = map[int]string{
	1: "21d338aef88fc9b45666156724b0eb6d582fc462b1285fdd9a57363bea624be6",
	2: "6592e3b61746e4a8377028edab1cb54f4698a99a7d4a3b338fec570447e86b52",
}

// A sample is the frozen project as a repository, with a remote that holds its refs.
type sample struct {
	t              *testing.T
	unpacked, shop string
	files          []txtar.File
}

func openSample(t *testing.T, format int) sample {
	t.Parallel()
	sampleFile := fmt.Sprintf("testdata/format-%d.txtar", format)
	raw, err := os.ReadFile(sampleFile)
	if digest := fmt.Sprintf("%x", sha256.Sum256(raw)); err != nil || digest != sampleDigests[format] {
		t.Fatalf("%s is frozen, and was changed: %v", sampleFile, err)
	}
	s := sample{t: t, unpacked: testproject.Write(t, string(raw)), files: txtar.Parse(raw).Files}
	s.shop = filepath.Join(s.unpacked, "shop")
	testproject.Git(t, s.shop, "init", "--quiet", "--template=")
	testproject.Commit(t, s.shop)
	testproject.Worktree(t, s.shop, "be-04-own-workspace") // without it, the claim made there is stale
	bare, _ := testproject.Clones(t, s.shop, 0)
	testproject.Git(t, s.shop, "remote", "add", "origin", bare)
	testproject.Git(t, bare, "hash-object", "-w", "-t", "tree", "--stdin")
	for _, file := range s.files {
		if strings.HasPrefix(file.Name, "refs/") {
			testproject.Git(t, bare, "update-ref", file.Name, testproject.Git(t, bare, "hash-object", "-w", "-t", "commit", filepath.Join(s.unpacked, file.Name)))
		}
	}
	return s
}

// says runs a command as the named agent, and checks its exit code and what it printed.
func (s sample) says(agent, line string, code int, phrases ...string) {
	s.t.Helper()
	result := agentProcess{testproject.Binary(s.t), agent, s.shop}.run(strings.Fields(line)...)
	if mustHold(s.t, result.Stdout+result.Stderr, phrases...); result.Code != code {
		s.t.Errorf("%s: %+v", line, result)
	}
}

func (s sample) replace(file, old, new string) {
	s.t.Helper()
	text := sourceText(s.t, s.shop, file, "", "")
	mustHold(s.t, text, old)
	testproject.Put(s.t, s.shop, file, strings.Replace(text, old, new, 1))
}

// A later release may add to a reading, and must not change or drop any of it.
func (s sample) wantSameReadings() {
	t := s.t
	for _, file := range s.files {
		line, isReading := strings.CutPrefix(file.Name, "reading/")
		if !isReading {
			continue
		}
		result := agentProcess{testproject.Binary(t), "builder", s.shop}.run(strings.Fields(line)...)
		var want, have any
		if json.Unmarshal(file.Data, &want) != nil || json.Unmarshal([]byte(result.Stdout), &have) != nil || !isSubset(want, have) {
			t.Errorf("%s gives %+v, which lacks some of %s", line, result, file.Data)
		}
	}
}

func TestFormat1ReadsAsItDid(t *testing.T) {
	s := openSample(t, 1)
	s.wantSameReadings()
	if shown := testproject.Run(t, s.shop, "task", "show", "BE-02", "--format", "json"); strings.Contains(shown.Stdout, "not_run") {
		t.Errorf("a result that check ran is taken for a reported one:\n%s", shown.Stdout)
	}
	s.says("builder", "bundle BE-05", 0, "Only in the ledger.", "Names are in lower case.")
	s.says("builder", "task show BE-03", 1, "🛑", "Out of scope.")
	s.says("builder", "task show BE-06", 1, "🛑", "Stopped on a branch.")
}

// The reading shows that nothing has drifted and that the results stand. This shows that the stored
// digests are still what decides it.
func TestFormat1DigestsStillNoticeChange(t *testing.T) {
	s := openSample(t, 1)
	s.replace("docs/design.md", "one hour", "two hours")
	s.replace("db/schema.sql", "password_hash", "secret")
	s.replace("api/openapi.yaml", "Signed in", "Welcome")
	s.replace("docs/stories/US-01_its-1.md", "Members sign in.", "Guests sign in.")
	s.says("builder", "start BE-02", 0, "since BE-02 was first started", "docs/design.md#sessions", "table:users", "loginUser", "US-01")

	s.replace("docs/tasks/BE-02_sign-in-endpoint.md", "gets 401", "gets 403")
	s.says("builder", "done BE-02", 1, "AC-1")

	s.replace("docs/conventions.md", "old-guide.md", "other-guide.md")
	s.says("builder", "validate", 1, "other-guide.md")
}

func TestFormat1CanBeWorkedOn(t *testing.T) {
	s := openSample(t, 1)
	s.says("other", "start BE-02", 1, "claimed by builder")
	s.says("other", "start BE-05", 1, "finished on branch other")
	s.says("other", "task create Again --external-id issue-2", 0, `"id": "BE-02"`)
	s.says("other", "task create New", 0, `"id": "BE-08"`)
	s.says("", "resume BE-03", 0, `"status": "TODO"`, "Not now.")
	s.says("", "blocker answer BLK-02 Ours", 0, "specs-001-export-tasks-T002-21a27d52.md")

	before := sourceText(t, s.shop, "AGENTS.md", "", "")
	s.says("", "init", 0)
	s.says("", "sync --context", 0)
	guide := sourceText(t, s.shop, "AGENTS.md", "", "")
	if mustHold(t, guide, "Our own words."); strings.Count(guide, ":begin -->") != 2 || guide == before {
		t.Errorf("a block was not found and rewritten:\n%s", guide)
	}
}

func TestFormat1RefsAreReadByAnotherClone(t *testing.T) {
	s := openSample(t, 1)
	if err := os.RemoveAll(filepath.Join(s.shop, ".git", "docugraph")); err != nil {
		t.Fatal(err)
	}
	s.says("other", "start BE-04", 1, "claimed by builder on branch task/be-04-own-workspace in another clone")
	s.says("other", "start BE-05", 1, "finished on branch other of another clone")
	s.says("other", "start BE-06", 1, "🛑", "Stopped on a branch.")
	s.says("other", "task create New", 0, `"id": "BE-08"`)
}

func TestFormat1TokensStillLetTheirHoldersIn(t *testing.T) {
	s := openSample(t, 1)
	server := serve(t, s.shop, "--tokens", filepath.Join(s.unpacked, "tokens.yaml"))
	for token, want := range map[string]int{"unknown": http.StatusUnauthorized, "sample-agent": http.StatusForbidden, "sample-reviewer": http.StatusOK} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, server.url+"/api/v1/stories/US-03/accept", nil)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); response.StatusCode != want {
			t.Errorf("%s got %s", token, response.Status)
		}
	}
	mustHold(t, sourceText(t, s.shop, "docs/stories/US-03_forced.md", "", ""), "by `sample-reviewer`")
}

func TestFormat2ReadsAsItDid(t *testing.T) {
	s := openSample(t, 2)
	s.wantSameReadings()
	s.says("other", "start todo.md#ring-everyone", 1, "Mail the members", "stopped by Pat")
	s.says("other", "start todo.md#paint-the-shed", 0)
	s.says("writer", "start T006", 0) // its connection is long closed
}

func TestFormat2VerdictsOfAnotherBranchStillCount(t *testing.T) {
	s := openSample(t, 2)
	s.says("builder", "bundle US-01", 0, "It lacks a logo.", "Pat confirmed AC-1")
	s.says("builder", "done US-01", 0, "REVIEW_READY")
}

func TestFormat2RunsStillBelongToTheirCode(t *testing.T) {
	s := openSample(t, 2)
	s.replace("src/login.txt", "one", "two")
	s.says("builder", "done BE-02", 1, "AC-1")
	testproject.Put(t, s.shop, "src/login.txt", "Version one.\n")
	testproject.Put(t, s.shop, "built.tar", "What the run made is not code.")
	s.says("builder", "done BE-02", 0)
}

func TestFormat2RefsAloneHoldTheirTasks(t *testing.T) {
	s := openSample(t, 2)
	for _, folder := range []string{".git/docugraph", ".docugraph"} {
		if err := os.RemoveAll(filepath.Join(s.shop, folder)); err != nil {
			t.Fatal(err)
		}
	}
	// No commit of this clone has the list at its old path, so its tasks are only the likely ones.
	s.says("other", "start T003", 1, "stopped by Pat")
	s.says("other", "start T004", 1, "claimed by builder")
	s.says("other", "start T002", 0)
}
