package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxLabelBytes bounds the part of a label that can be read.
const maxLabelBytes = 40

// label returns a name for any text that is safe in a file name and in a ref, and that a file
// system which ignores letter case keeps apart from that of any other text. Stored
// refs and files are found by it, so it must never change.
func label(text string) string {
	readable := strings.Join(Words(text), "-")
	return strings.TrimLeft(readable[max(0, len(readable)-maxLabelBytes):]+"-"+Digest(text), "-")
}

// Words returns the runs of ASCII letters and digits in a text, in lower case and without accents.
func Words(text string) []string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	return strings.FieldsFunc(bare, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}

// Digest returns twelve hexadecimal digits that stand for a text.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}
