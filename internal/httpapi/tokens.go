package httpapi

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/source"
)

// A Token lets its holder in. Only the secret's digest is kept, so no log or dump can show it.
type Token struct {
	Name   string // the actor that history records
	Role   service.Role
	Tier   string // empty for the server's
	digest [sha256.Size]byte
}

// Tokens are all the tokens of a server. With none, it asks for none.
type Tokens []Token

// find compares a secret with every token, in time that depends on neither.
func (tokens Tokens) find(secret string) *Token {
	digest := sha256.Sum256([]byte(secret))
	var found *Token
	for i := range tokens {
		if subtle.ConstantTimeCompare(digest[:], tokens[i].digest[:]) == 1 {
			found = &tokens[i]
		}
	}
	return found
}

// LoadTokens returns the tokens of a file, and a secret that may do everything. Either may be empty.
func LoadTokens(file, secret string) (Tokens, error) {
	var tokens Tokens
	if file != "" {
		raw, err := os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("cannot read the tokens file: %w", err)
		}
		if tokens, err = parseTokens(raw); err != nil {
			return nil, fmt.Errorf("%s:%w", file, err)
		}
	}
	if secret == "" {
		return tokens, nil
	}
	secret = strings.TrimSpace(secret)
	if !sendable(secret) {
		return nil, errors.New("DOCUGRAPH_TOKEN " + secretAdvice)
	}
	if same := tokens.find(secret); same != nil {
		return nil, fmt.Errorf("DOCUGRAPH_TOKEN is also the token of %s in %s; give each holder its own", same.Name, file)
	}
	return append(tokens, Token{Role: service.RoleReview, digest: sha256.Sum256([]byte(secret))}), nil
}

const secretAdvice = "must be printable ASCII with no spaces; make one with: openssl rand -hex 32"

func sendable(secret string) bool {
	return secret != "" && !strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' })
}

// at starts an error with a line. No error quotes the file, whose every value might be a secret.
func at(node *yaml.Node, message string) error {
	return fmt.Errorf("%d: %s", max(node.Line, 1), message)
}

func parseTokens(raw []byte) (Tokens, error) {
	const shape = "write tokens:, and under it a list of entries with name, token and role"
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(source.Decode(raw)))
	if err := decoder.Decode(&document); !errors.Is(err, io.EOF) && (err != nil || !errors.Is(decoder.Decode(&yaml.Node{}), io.EOF)) {
		return nil, errors.New(" the file is not valid YAML, or has several documents; " + shape)
	}
	if len(document.Content) == 0 {
		return nil, at(&document, "the file is empty; "+shape)
	}
	top := document.Content[0]
	if top.Kind != yaml.MappingNode || len(top.Content) != 2 || top.Content[0].Value != "tokens" ||
		top.Content[1].Kind != yaml.SequenceNode || len(top.Content[1].Content) == 0 {
		return nil, at(top, "the file lists no tokens, or holds something else too; "+shape)
	}
	var tokens Tokens
	for _, entry := range top.Content[1].Content {
		token, err := parseToken(entry)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(tokens, func(t Token) bool { return t.digest == token.digest }); i >= 0 {
			return nil, at(entry, fmt.Sprintf("%s has the same token as %s; give each holder its own", token.Name, tokens[i].Name))
		}
		tokens = append(tokens, token)
	}
	return tokens, nil
}

func parseToken(entry *yaml.Node) (Token, error) {
	const keys = "an entry has name, role, token or sha256, and optionally tier, each once and with one value"
	if entry.Kind != yaml.MappingNode {
		return Token{}, at(entry, keys)
	}
	values := map[string]string{}
	for pair := range slices.Chunk(entry.Content, 2) {
		key, value := pair[0], pair[1]
		_, repeated := values[key.Value]
		if repeated || value.Kind != yaml.ScalarNode || !slices.Contains([]string{"name", "role", "token", "sha256", "tier"}, key.Value) {
			return Token{}, at(key, keys)
		}
		if values[key.Value] = strings.TrimSpace(value.Value); value.ShortTag() == "!!null" {
			values[key.Value] = ""
		}
	}
	token := Token{Name: values["name"], Role: service.Role(strings.ToLower(values["role"])), Tier: strings.ToLower(values["tier"])}
	switch {
	case token.Name == "" || strings.ContainsFunc(token.Name, unicode.IsControl):
		return token, at(entry, "the entry needs a name of one line, which history records as the actor")
	case !slices.Contains([]service.Role{service.RoleRead, service.RoleWork, service.RoleReview}, token.Role):
		return token, at(entry, "the role must be read, work or review")
	case !slices.Contains([]string{"", "pro", "free"}, token.Tier):
		return token, at(entry, "the tier must be pro or free")
	case (values["token"] == "") == (values["sha256"] == ""):
		return token, at(entry, "give either token or sha256, its digest")
	case values["token"] == "":
		digest, err := hex.DecodeString(values["sha256"])
		if err != nil || len(digest) != sha256.Size || [sha256.Size]byte(digest) == sha256.Sum256(nil) {
			return token, at(entry, `sha256 must be the token's digest, 64 hexadecimal digits; make it with: printf %s "$TOKEN" | sha256sum`)
		}
		token.digest = [sha256.Size]byte(digest)
	case !sendable(values["token"]):
		return token, at(entry, "the token "+secretAdvice)
	default:
		token.digest = sha256.Sum256([]byte(values["token"]))
	}
	return token, nil
}
