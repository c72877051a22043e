package setup

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

const (
	tomlSection = "mcp_servers"
	tomlHeader  = "[" + tomlSection + "." + Program + "]\n"
	// Codex hands a server a few variables, such as PATH and HOME, and those that its entry names.
	tomlVariables = `env_vars = [
  "DOCUGRAPH_AGENT", "DOCUGRAPH_CACHE_DIR", "DOCUGRAPH_LEDGER_DIR", "DOCUGRAPH_ROOT", "DOCUGRAPH_TIER",
  "GIT_CONFIG_GLOBAL", "GIT_SSH_COMMAND", "SSH_AUTH_SOCK", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
]
`
	tomlServer = tomlHeader + "command = \"" + Program + "\"\nargs = [\"mcp\"]\n" + tomlVariables
)

// addTOMLServer appends the server's table to Codex's settings, or adds the variables to one that lacks them.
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
		if keys.IsDefined(tomlSection, Program, "env_vars") || !keys.IsDefined(tomlSection, Program, "command") {
			return text, nil
		}
		return addTOMLVariables(text), nil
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

// addTOMLVariables puts the variables under the server's header. An entry written in another form is left as it is.
func addTOMLVariables(text string) string {
	edited := strings.Replace("\n"+text, "\n"+tomlHeader, "\n"+tomlHeader+tomlVariables, 1)[1:]
	if keys, err := toml.Decode(edited, new(map[string]any)); err != nil || !keys.IsDefined(tomlSection, Program, "env_vars") {
		return text // the header was inside a string
	}
	return edited
}
