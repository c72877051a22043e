package name

import (
	"slices"
	"testing"
)

func TestID(t *testing.T) {
	for _, same := range [][2]string{{"ADR 0031", "adr-31"}, {"US0012", "US-12"}, {"BACK-355.02", "back-355.2"}, {"T0", "T00"}} {
		if ID(same[0]) != ID(same[1]) {
			t.Errorf("%q and %q differ: %q, %q", same[0], same[1], ID(same[0]), ID(same[1]))
		}
	}
	for _, other := range [][2]string{{"6.10", "6.1"}, {"6.1", "61"}, {"T012a", "T012"}, {"BE-10", "BE-1"}, {"BE-100", "BE-10"}} {
		if ID(other[0]) == ID(other[1]) {
			t.Errorf("%q and %q are both %q", other[0], other[1], ID(other[0]))
		}
	}
}

func TestRoutes(t *testing.T) {
	full, bare := Routes("delete", "/api/v1/tokens/{name}"), Routes("DELETE", "/tokens/:id/")
	if full[0] == bare[0] || full[1] != bare[1] {
		t.Errorf("want them equal without the mount point alone: %q, %q", full, bare)
	}
	if longer := Routes("DELETE", "/tokens/{name}/permanent"); longer[1] == bare[1] {
		t.Errorf("a longer path has the key %q too", bare[1])
	}
}

func TestSpellingsOfOneKey(t *testing.T) {
	for _, same := range [][2]string{
		{Table(`"public"."Users"`), Table("[users]")},
		{Path(`Docs\Cafe` + "\u0301.md"), Path("docs/caf\u00e9.md")},
		{Routes("GET", "/a/${id}?page=1")[0], Routes("GET", "/A/[[...slug]]")[0]},
		{Routes("GET", "/a/{id}.json")[1], Routes("GET", "/v2/a/:id")[1]},
	} {
		if same[0] != same[1] {
			t.Errorf("%q is not %q", same[0], same[1])
		}
	}
}

func TestNamesAreOrderedAsPeopleCount(t *testing.T) {
	want := []string{"BE", "BE-02", "BE-2", "BE-2a", "BE-10", "BE-99999999999999999999", "US-1.2", "US-1.10"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Compare); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSlug(t *testing.T) {
	for heading, want := range map[string]string{
		"Estimator (MLE)": "estimator-mle", "🚀 Launch": "-launch", "要件 1": "要件-1", "a_b & c": "a_b--c", "Été": "été",
	} {
		if got := Slug(heading); got != want {
			t.Errorf("Slug(%q) = %q, want %q", heading, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	got := Nearest("BE-99", []string{"US-01", "BE-10", "BE-9", "BE-2"})
	if want := []string{"BE-9", "BE-2", "BE-10", "US-01"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Suggest("IX-10", []string{"IX-02", "IX-01"}); got != "IX-01" {
		t.Errorf("a swap suggests %q, want IX-01", got)
	}
	if got := Suggest("depth", []string{"include"}); got != "" {
		t.Errorf("suggested %q for something unlike it", got)
	}
}
