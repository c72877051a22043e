package ledger

import (
	"errors"
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/testproject"
)

// remoteHolding returns a bare repository with records, by the names of their refs, and a clone's way to it.
func remoteHolding(t *testing.T, records map[string]string) (bare string, remote *Remote) {
	bare, clones := testproject.Clones(t, testproject.Repository(t, "-- a.md --\n"), 1)
	for name, text := range records {
		commit := testproject.Git(t, bare, "commit-tree", "-m", "docugraph", "-m", text, "HEAD^{tree}")
		testproject.Git(t, bare, "update-ref", "refs/docugraph/root/"+name, commit)
	}
	return bare, Locate(clones[0], git.Find(clones[0]), "").Remote(git.Find(clones[0]), "origin")
}

func TestRefsOfALaterReleaseAreKept(t *testing.T) {
	bare, remote := remoteHolding(t, map[string]string{
		itemRefs + label("BE-01"): `{"version":1,"key":"BE-01","claim":{"agent":"a","pid":7}}`,
		stopRefs + label("US-01"): `{"version":1,"key":"US-01","stop":{"by":"a"},"signed":"x"}`,
		"votes/one":               `{"version":1,"key":"one","vote":1}`,
	})
	l, _ := decode(nil)
	before := testproject.Git(t, bare, "for-each-ref")
	if err := errors.Join(remote.Pull(t.Context(), l), remote.Push(t.Context(), l)); err != nil || testproject.Git(t, bare, "for-each-ref") != before || l.Stops["US-01"].By != "a" {
		t.Fatalf("a write that changed nothing moved a ref, or read %+v: %v", l, err)
	}
	l, _ = decode(l.Encode())
	claim := l.Claims["BE-01"]
	claim.Branch = "moved"
	l.Claims["BE-01"] = claim
	err := remote.Push(t.Context(), l)
	if record := testproject.Git(t, bare, "show", "--format=%b", "-s", "refs/docugraph/root/"+itemRefs+label("BE-01")); err != nil || !strings.Contains(record, `"branch":"moved","pid":7`) {
		t.Errorf("the changed claim is %s, %v", record, err)
	}
}

func TestRefOfALaterFormatSaysToUpgrade(t *testing.T) {
	_, remote := remoteHolding(t, map[string]string{itemRefs + label("BE-01"): `{"version":2,"claim":[]}`})
	l, _ := decode(nil)
	if err := remote.Pull(t.Context(), l); err == nil || !strings.Contains(err.Error(), "refs/docugraph/root/items/be-01") || !strings.Contains(err.Error(), "upgrade docugraph") {
		t.Errorf("got %v", err)
	}
}

func TestMoreRecordsThanOnePushHoldsAreAllShared(t *testing.T) {
	_, remote := remoteHolding(t, nil)
	ours, _ := decode(nil)
	theirs := ours.Copy()
	for i := range maxSwaps + 1 {
		ours.Reserved[strconv.Itoa(i)] = i + 1
	}
	if err := errors.Join(remote.Push(t.Context(), ours), remote.Pull(t.Context(), theirs)); err != nil || !maps.Equal(ours.Reserved, theirs.Reserved) {
		t.Errorf("got %v, %v", theirs.Reserved, err)
	}
}
