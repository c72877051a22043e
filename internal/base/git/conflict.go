package git

import "strings"

// ConflictOpener starts the first line of a merge conflict.
const ConflictOpener = "<<<<<<<"

// ConflictAt returns the offset of the first merge conflict in a text, or -1.
func ConflictAt(text string) int {
	at := 0
	if !strings.HasPrefix(text, ConflictOpener) {
		at = strings.Index(text, "\n"+ConflictOpener) + 1
	}
	if !strings.HasPrefix(text[at:], ConflictOpener) || !strings.Contains(text[at:], "\n>>>>>>>") {
		return -1
	}
	return at
}
