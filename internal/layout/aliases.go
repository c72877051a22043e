package layout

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
func (r *reader) readAliases() {
	if number := r.issueNumber(); number != "" {
		r.root.Keys = appendNew(r.root.Keys, name.Issue(number))
	}
	for _, entry := range r.markdown.FrontMatter.Entries {
		key := vocab.Normalize(entry.Key)
		for _, value := range entry.Values {
			text := strings.TrimPrefix(value.Text, "#")
			switch {
			case entry.Outer != "" || text == "":
				// It says nothing of the file.
			case slices.Contains(aliasKeys, key) && idLength(text) == len(text):
				r.addKeys(r.root, text)
				if key == "short code" && r.root.Local == "" {
					r.root.Local, r.root.Global = text, true
				}
			case slices.Contains(issueKeys, key) && name.DigitsEnd(text, 0) == len(text):
				r.root.Keys = appendNew(r.root.Keys, name.Issue(text))
			}
		}
	}
}

// issueNumber reads the title "#121 Invite a guest", or the name issues/121-invite.md.
func (r *reader) issueNumber() string {
	if rest, ok := strings.CutPrefix(r.root.Title, "#"); ok {
		return leadingNumber(rest)
	}
	if r.inFolder("issues", "tickets") && !isDated(r.stem) {
		return leadingNumber(r.stem)
	}
	return ""
}
