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

	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

// A Token lets its holder in. Only the secret's digest is kept, so no log or dump can show it.
type Token struct {
	Name   string // the actor that history records
	Role   work.Role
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
			return nil, fmt.Errorf("%s:%w", file, err) // which starts with its line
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
	return append(tokens, Token{Role: work.RoleReview, digest: sha256.Sum256([]byte(secret))}), nil
}

const secretAdvice = "must be printable ASCII with no spaces; make one with: openssl rand -hex 32"

func sendable(secret string) bool {
	return secret != "" && !strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' })
}

// errorAt starts an error with a line. No error quotes the file, whose every value might be a secret.
func errorAt(node *yaml.Node, message string) error {
	return fmt.Errorf("%d: %s", max(node.Line, 1), message)
}

const shapeAdvice = "write tokens:, and under it a list of entries with name, token and role"

// syntaxError keeps only the line of the parser's error, whose words may quote the file.
func syntaxError(err error) error {
	var at yaml.Node
	if failure, ok := errors.AsType[*yaml.LoadError](err); ok {
		at.Line = failure.Mark.Line
	}
	return errorAt(&at, "this is not valid YAML; "+shapeAdvice)
}

func parseTokens(raw []byte) (Tokens, error) {
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(source.Decode(raw)))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) || err == nil && len(document.Content) == 0 {
		return nil, errorAt(&document, "the file is empty; "+shapeAdvice)
	}
	if err != nil {
		return nil, syntaxError(err)
	}
	var second yaml.Node
	if err := decoder.Decode(&second); err == nil {
		return nil, errorAt(&second, "a second YAML document starts here; keep all tokens in one list")
	} else if !errors.Is(err, io.EOF) {
		return nil, syntaxError(err)
	}
	top := document.Content[0]
	onlyTokens := top.Kind == yaml.MappingNode && len(top.Content) == 2 && top.Content[0].Value == "tokens"
	if !onlyTokens || top.Content[1].Kind != yaml.SequenceNode || len(top.Content[1].Content) == 0 {
		return nil, errorAt(top, "the file lists no tokens, or holds something else too; "+shapeAdvice)
	}
	var tokens Tokens
	for _, entry := range top.Content[1].Content {
		token, err := parseToken(entry)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(tokens, func(t Token) bool { return t.digest == token.digest }); i >= 0 {
			return nil, errorAt(entry, fmt.Sprintf("%s has the same token as %s; give each holder its own", token.Name, tokens[i].Name))
		}
		tokens = append(tokens, token)
	}
	return tokens, nil
}

// entryValues returns an entry's values by key, with null as "".
func entryValues(entry *yaml.Node) (map[string]string, error) {
	const keys = "an entry has name, role, token or sha256, and optionally tier, each once and with one value"
	if entry.Kind != yaml.MappingNode {
		return nil, errorAt(entry, keys)
	}
	values := map[string]string{}
	for pair := range slices.Chunk(entry.Content, 2) {
		key, value := pair[0], pair[1]
		if !slices.Contains([]string{"name", "role", "token", "sha256", "tier"}, key.Value) {
			return nil, errorAt(key, keys+". If a later release added this key, upgrade docugraph")
		}
		if _, repeated := values[key.Value]; repeated || value.Kind != yaml.ScalarNode {
			return nil, errorAt(key, keys)
		}
		values[key.Value] = strings.TrimSpace(value.Value)
		if value.ShortTag() == "!!null" {
			values[key.Value] = ""
		}
	}
	return values, nil
}

func parseToken(entry *yaml.Node) (Token, error) {
	values, err := entryValues(entry)
	if err != nil {
		return Token{}, err
	}
	token := Token{Name: values["name"], Role: work.Role(strings.ToLower(values["role"])), Tier: strings.ToLower(values["tier"])}
	switch _, tierErr := query.ParseTier(token.Tier); {
	case token.Name == "" || strings.ContainsFunc(token.Name, unicode.IsControl):
		return Token{}, errorAt(entry, "the entry needs a name of one line, which history records as the actor")
	case !slices.Contains(work.Roles, token.Role):
		return Token{}, errorAt(entry, "the role must be read, work or review")
	case tierErr != nil:
		return Token{}, errorAt(entry, "the tier must be pro or free")
	}
	if token.digest, err = digestOf(values["token"], values["sha256"]); err != nil {
		return Token{}, errorAt(entry, err.Error())
	}
	return token, nil
}

// digestOf takes a secret or its digest in hexadecimal, and "" for the other.
func digestOf(secret, hexadecimal string) (digest [sha256.Size]byte, err error) {
	switch {
	case (secret == "") == (hexadecimal == ""):
		return digest, errors.New("give either token or sha256, its digest")
	case sendable(secret):
		return sha256.Sum256([]byte(secret)), nil
	case secret != "":
		return digest, errors.New("the token " + secretAdvice)
	}
	decoded, err := hex.DecodeString(hexadecimal)
	// The digest of nothing comes from an unset variable, and would let in a caller with no token.
	if err != nil || len(decoded) != sha256.Size || [sha256.Size]byte(decoded) == sha256.Sum256(nil) {
		return digest, errors.New(`sha256 must be the token's digest, 64 hexadecimal digits; ` +
			`make it with: printf %s "$TOKEN" | sha256sum`)
	}
	return [sha256.Size]byte(decoded), nil
}
