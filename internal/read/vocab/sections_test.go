package vocab

import (
	"strings"
	"testing"
)

func TestSectionLists(t *testing.T) {
	for text, want := range map[string]string{
		"see §3.2.":                       "3.2",
		"§§3.2/3.5; §4/§5":                "3.2 3.5|4 5",
		"Sections 4, 5, and 7":            "4 5 7",
		"§§2.1–2.4":                       "2.1 2.2 2.3 2.4",
		"§1-999999999999999999999":        "1 999999999999999999999",
		"Section 8 and Appendix B":        "8 B",
		"§6, 30 requests a minute":        "6",
		"Sections 6, 7 apply":             "6 7",
		"第 8 节":                           "8",
		"an intersection 4 ways, section": "",
	} {
		var got []string
		for _, list := range SectionLists(text) {
			got = append(got, strings.Join(list.Numbers, " "))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
