package setup

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

const (
	tomlSection = "mcp_servers"
	tomlServer  = "[" + tomlSection + "." + Program + "]\ncommand = \"" + Program + "\"\nargs = [\"mcp\"]\n"
)

// addTOMLServer appends the server's table to Codex's settings, unless they have it.
func addTOMLServer(text string) (string, error) {
	if err := checkBrackets(text); err != nil {
		return "", err
	}
	var settings map[string]any
	keys, err := toml.Decode(text, &settings)
	if err != nil {
		return "", fmt.Errorf("it is not valid TOML (%s); fix that first", strings.TrimPrefix(err.Error(), "toml: "))
	}
	if keys.IsDefined(tomlSection, Program) {
		return text, nil
	}
	if keys.IsDefined(tomlSection) && isClosed(text, settings[tomlSection]) {
		return "", fmt.Errorf("its %s is written as one value, which no table can extend; give each server a [%[1]s.NAME] table first",
			tomlSection)
	}
	for text != "" && !strings.HasSuffix(text, "\n\n") {
		text += "\n"
	}
	return text + tomlServer, nil
}

// isClosed reports whether the section is not a table, or is an inline one. The parser lets an
// inline table be extended, which the standard and Codex do not, so the text must tell.
func isClosed(text string, section any) bool {
	if _, isTable := section.(map[string]any); !isTable {
		return true
	}
	for line := range strings.Lines(text) {
		if key, _, assigns := strings.Cut(line, "="); assigns && strings.Trim(key, " \t\"'") == tomlSection {
			return true
		}
	}
	return false
}
