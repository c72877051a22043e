package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// The front matter keys that give an item other names.
var (
	aliasKeys = []string{"alias", "aliases", "short code"}
	issueKeys = []string{"issue", "issue number", "github issue"}
)

// readAliases lets a file answer to the other IDs that its front matter gives, and to the number of
// its issue in a tracker.
func (r *Reader) readAliases() {
	if number := r.issueNumber(); number != "" {
		r.Root.Keys = appendNew(r.Root.Keys, name.Issue(number))
	}
	for _, entry := range r.markdown.FrontMatter.Entries {
		key := vocab.Normalize(entry.Key)
		for _, value := range entry.Values {
			text := strings.TrimPrefix(value.Text, "#")
			switch {
			case entry.Outer != "" || text == "":
				// It says nothing of the file.
			case slices.Contains(aliasKeys, key) && idLength(text) == len(text):
				r.AddKeys(r.Root, text)
				if key == "short code" && r.Root.Local == "" {
					r.Root.Local, r.Root.Global = text, true
				}
			case slices.Contains(issueKeys, key) && name.DigitsEnd(text, 0) == len(text):
				r.Root.Keys = appendNew(r.Root.Keys, name.Issue(text))
			}
		}
	}
}

// issueNumber reads the title "#121 Invite a guest", or the name issues/121-invite.md.
func (r *Reader) issueNumber() string {
	if rest, ok := strings.CutPrefix(r.Root.Title, "#"); ok {
		return leadingNumber(rest)
	}
	if r.InFolder("issues", "tickets") && !IsDated(r.Stem) {
		return leadingNumber(r.Stem)
	}
	return ""
}
