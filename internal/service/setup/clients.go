package setup

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
)

// Program is the name of the server's entry, and the command that it runs. A client finds it on
// the PATH, so the settings can be committed and work in every clone.
const Program = "docugraph"

// A Client is a program that starts MCP servers from a file in the project.
type Client struct {
	Name    string // as the command line takes it
	Title   string
	File    string
	Advice  string // what the user must still do
	aliases []string
	signs   []string // files and folders that show a repository to be used with it
	skills  string   // the folder of its skills, if that is not sharedSkills
	connect editor
}

const (
	commandMember = `"command": "` + Program + `"`
	stdioMember   = `"type": "stdio"`
	// Terminal clients start a server where they run. Editors need not, so theirs is told the folder.
	terminalArguments = `"args": ["mcp"]`
	editorArguments   = `"args": ["mcp", "--root", "${workspaceFolder}"]`
)

// Clients returns every client that init can connect.
func Clients() []Client {
	return []Client{
		{
			Name: "claude", Title: "Claude Code", File: ".mcp.json", Advice: "approve the project's server when it next starts",
			aliases: []string{"claude-code"}, signs: []string{".claude", claudeFile}, skills: ".claude/skills",
			connect: jsonServer("mcpServers", stdioMember, commandMember, terminalArguments),
		},
		{
			Name: "cursor", Title: "Cursor", File: ".cursor/mcp.json", Advice: "switch the server on in its MCP settings",
			signs:   []string{".cursor", ".cursorrules"},
			connect: jsonServer("mcpServers", stdioMember, commandMember, editorArguments),
		},
		{
			Name: "vscode", Title: "VS Code", File: ".vscode/mcp.json", Advice: "trust the server when it first starts",
			aliases: []string{"vs-code", "copilot"}, signs: []string{".vscode", ".github/copilot-instructions.md"},
			connect: jsonServer("servers", stdioMember, commandMember, editorArguments),
		},
		{
			Name: "codex", Title: "Codex", File: ".codex/config.toml", Advice: "trust this project, or its settings are not read",
			signs: []string{".codex"}, connect: addTOMLServer,
		},
		{
			Name: "gemini", Title: "Gemini CLI", File: geminiSettings, Advice: "trust this folder, or the server stays disabled",
			aliases: []string{"gemini-cli"}, signs: []string{".gemini", geminiFile},
			connect: jsonServer("mcpServers", commandMember, terminalArguments),
		},
	}
}

const everyClient = "all"

// Names returns what Choose accepts, aliases apart.
func Names() []string {
	names := lists.Map(Clients(), func(client Client) string { return client.Name })
	return append(names, everyClient)
}

// Choose returns the named clients, each once.
func Choose(names []string) ([]Client, error) {
	clients := Clients()
	wanted := map[string]bool{}
	for _, written := range names {
		plain := strings.ToLower(strings.Join(strings.Fields(written), "-"))
		i := slices.IndexFunc(clients, func(c Client) bool { return c.Name == plain || slices.Contains(c.aliases, plain) })
		switch guess := name.Suggest(plain, Names()); {
		case i >= 0:
			wanted[clients[i].Name] = true
		case plain == everyClient:
			wanted[everyClient] = true
		case guess != "":
			return nil, fmt.Errorf("unknown client %q; did you mean %s?", written, guess)
		default:
			return nil, fmt.Errorf("unknown client %q; name one of %s", written, strings.Join(Names(), ", "))
		}
	}
	return slices.DeleteFunc(clients, func(c Client) bool { return !wanted[c.Name] && !wanted[everyClient] }), nil
}

// UsedIn reports whether a repository has the client's files.
func (c Client) UsedIn(root fs.FS) bool {
	return slices.ContainsFunc(append([]string{c.File}, c.signs...), func(sign string) bool {
		_, err := fs.Lstat(root, sign)
		return err == nil
	})
}

// Connected reports whether the client's settings already name the server.
func (c Client) Connected(read Reader) bool {
	text, _ := read(c.File)
	edited, err := c.connect(text)
	return err == nil && edited == text
}

// checkBrackets bounds the nesting of a settings file, which its parser follows by recursion.
func checkBrackets(text string) error {
	const most = 10_000
	if strings.Count(text, "{")+strings.Count(text, "[") > most {
		return fmt.Errorf("it has more than %d objects and arrays; add the server by hand", most)
	}
	return nil
}
