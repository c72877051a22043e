package httpapi

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
)

func TestATokensFileReadsTheSameHoweverItIsSaved(t *testing.T) {
	want, _ := parseTokens([]byte(testTokens))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(testTokens)
	digested := strings.Replace(testTokens, "token: secret-of-reader", fmt.Sprintf("sha256: %X", sha256.Sum256([]byte("secret-of-reader"))), 1)
	for _, saved := range []string{"\ufeff" + strings.ReplaceAll(testTokens, "\n", "\r\n"), strings.TrimSpace(testTokens), wide, digested} {
		if got, err := parseTokens([]byte(saved)); err != nil || len(got) != 3 || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %v, %v", saved, got, err)
		}
	}
	if tokens, _ := parseTokens([]byte("tokens: [{name: a, role: read, token: 0010}]")); tokens.find("0010") == nil {
		t.Error("a token of digits is not its literal text")
	}
}

func TestAFaultyTokensFileIsRefusedWithoutBeingQuoted(t *testing.T) {
	const entry = "tokens:\n  - name: a\n    role: read\n"
	for text, want := range map[string]string{
		"": "1: the file is empty", "tokens: []": "1: the file lists no tokens", "hunter2": "1: the file lists no tokens",
		"tokens: [hunter2": "not valid YAML", "tokens:\n  - hunter2": "2: an entry has",
		entry: "2: give either", entry + "    token:\n": "2: give either", entry + "    token: ~\n": "2: give either",
		entry + "    hunter2: x\n": "4: an entry has", entry + "    token: hunter2\n    token: b\n": "5: an entry has",
		entry + "    token: hunter2 b\n": "no spaces", entry + "    sha256: hunter2\n": "64 hexadecimal",
		entry + fmt.Sprintf("    sha256: %x\n", sha256.Sum256(nil)):               "64 hexadecimal",
		entry + "    token: a\n    tier: hunter2\n":                               "pro or free",
		entry + "    token: hunter2\n---\ntokens: []":                             "5: a second YAML document",
		entry + "    token: hunter2: b\n":                                         "4: this is not valid YAML",
		"tokens: [{name: a, token: hunter2}]":                                     "read, work or review",
		"tokens: [{role: read, token: hunter2}]":                                  "needs a name",
		entry + "    token: hunter2\n  - {name: b, role: work, token: hunter2}\n": "5: b has the same token as a",
	} {
		if _, err := parseTokens([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheEnvironmentsTokenJoinsThoseOfTheFile(t *testing.T) {
	file := filepath.Join(testproject.Write(t, "-- tokens.yaml --\n"+testTokens), "tokens.yaml")
	tokens, err := LoadTokens(file, "from-the-environment\n")
	if err != nil || tokens.find("from-the-environment").Role != work.RoleReview || tokens.find("secret-of-worker").Tier != "free" {
		t.Fatal(tokens, err)
	}
	for _, faulty := range [][2]string{{file, "secret-of-reader"}, {"", " "}, {file + ".absent", ""}} {
		if _, err := LoadTokens(faulty[0], faulty[1]); err == nil {
			t.Errorf("%q was accepted", faulty)
		}
	}
}

func FuzzTokens(f *testing.F) {
	f.Add(testTokens)
	f.Add("tokens:\n  - &a {name: a, role: read, sha256: '00'}\n  - *a")
	f.Fuzz(func(t *testing.T, text string) {
		// A file that was given must never leave the server open.
		if tokens, err := parseTokens([]byte(text)); err == nil && (len(tokens) == 0 || tokens.find("") != nil) {
			t.Errorf("%q lets anyone in", text)
		}
	})
}
