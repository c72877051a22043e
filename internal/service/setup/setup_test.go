package setup

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/tailscale/hujson"
)

var addTestServer = jsonServer("servers", `"command": "x"`, `"args": ["mcp"]`)

// In the wanted texts, ENTRY stands for the added member and what it holds, at its own indentation.
var jsonCases = map[string]struct{ before, after string }{
	"no file":     {"", "{\n  \"servers\": {\n    ENTRY\n  }\n}\n"},
	"empty":       {"{}", "{\n  \"servers\": {\n    ENTRY\n  }\n}"},
	"no section":  {"{\n  \"theme\": \"dark\"\n}\n", "{\n  \"theme\": \"dark\",\n  \"servers\": {\n    ENTRY\n  }\n}\n"},
	"no servers":  {"{\n  \"servers\": {},\n  \"z\": 1.0\n}\n", "{\n  \"servers\": {\n    ENTRY\n  },\n  \"z\": 1.0\n}\n"},
	"tabs":        {"{\n\t\"servers\": {\n\t\t\"a\": {}\n\t}\n}\n", "{\n\t\"servers\": {\n\t\t\"a\": {},\n\t\tENTRY\n\t}\n}\n"},
	"one line":    {`{"servers":{"a":{"url":"http://a/b"}}}`, "{\"servers\":{\"a\":{\"url\":\"http://a/b\"},\n  ENTRY\n}}"},
	"comments":    {"// top\n{\n  \"servers\": {\n    \"a\": {} // mine\n    // \"b\": {}\n  }\n} // end", "// top\n{\n  \"servers\": {\n    \"a\": {}, // mine\n    // \"b\": {}\n    ENTRY\n  }\n} // end"},
	"last comma":  {"{\n  \"servers\": {\n    \"a\": {},\n  },\n}\n", "{\n  \"servers\": {\n    \"a\": {},\n    ENTRY\n  },\n}\n"},
	"a namesake":  {"{\n  \"x\": {\"servers\": {\"docugraph\": 1}}\n}\n", "{\n  \"x\": {\"servers\": {\"docugraph\": 1}},\n  \"servers\": {\n    ENTRY\n  }\n}\n"},
	"tuned entry": {`{"servers": {"docugraph": {"args": ["mcp", "--read-only"]}}}`, `{"servers": {"docugraph": {"args": ["mcp", "--read-only"]}}}`},
}

func TestJSONSettingsGainOnlyTheEntry(t *testing.T) {
	for name, c := range jsonCases {
		want := c.after
		if at := strings.Index(want, "ENTRY"); at >= 0 {
			indent, unit := indentAt(want, at), "  "
			if strings.Contains(indent, "\t") {
				unit = "\t"
			}
			inner := "\n" + indent + unit
			want = strings.Replace(want, "ENTRY", `"docugraph": {`+inner+`"command": "x",`+inner+`"args": ["mcp"]`+"\n"+indent+"}", 1)
		}
		if got, err := addTestServer(c.before); got != want || err != nil {
			t.Errorf("%s: got %v\n%s\nwant\n%s", name, err, got, want)
		}
	}
}

var tomlCases = map[string]struct{ before, after string }{
	"no file":          {"", tomlServer},
	"no final newline": {"model = 'a' # mine", "model = 'a' # mine\n\n" + tomlServer},
	"another server":   {"[mcp_servers.a]\ncommand = 'a'\n", "[mcp_servers.a]\ncommand = 'a'\n\n" + tomlServer},
	"commented out":    {"# [mcp_servers.docugraph]\n\n", "# [mcp_servers.docugraph]\n\n" + tomlServer},
	"tuned entry":      {"[mcp_servers.\"docugraph\"]\nenabled = false\n", "[mcp_servers.\"docugraph\"]\nenabled = false\n"},
	"no variables":     {tomlHeader + "command = 'a'\n", tomlHeader + tomlVariables + "command = 'a'\n"},
	"own variables":    {tomlHeader + "command = 'a'\nenv_vars = []\n", tomlHeader + "command = 'a'\nenv_vars = []\n"},
	"inline entry":     {"[mcp_servers]\ndocugraph = { command = 'a' }\n", "[mcp_servers]\ndocugraph = { command = 'a' }\n"},
}

func TestTOMLSettingsGainOnlyTheEntry(t *testing.T) {
	for name, c := range tomlCases {
		if got, err := addTOMLServer(c.before); got != c.after || err != nil {
			t.Errorf("%s: got %v\n%s\nwant\n%s", name, err, got, c.after)
		}
	}
}

func TestSettingsThatCannotBeExtendedAreRefused(t *testing.T) {
	for _, c := range []struct {
		edit       editor
		text, says string
	}{
		{addTestServer, "{\n  \"a\": 1\n  \"b\": 2\n}", "line 3"},
		{addTestServer, "[]", "a JSON object"},
		{addTestServer, `{"servers": []}`, `"servers" must be an object`},
		{addTestServer, strings.Repeat("[", 1_000_000), "more than 10000"},
		{addTOMLServer, "a = 1\nb = \n", "line 2"},
		{addTOMLServer, "a = " + strings.Repeat("[", 1_000_000), "more than 10000"},
		{addTOMLServer, "mcp_servers = { a = { command = 'a' } }\n", "written as one value"},
		{addTOMLServer, "[[mcp_servers]]\nname = 'a'\n", "written as one value"},
	} {
		if _, err := c.edit(c.text); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.40q: got %v, want an error that says %q", c.text, err, c.says)
		}
	}
}

// checkEdit holds an editor to its contract on any text: the settings then have the server, every
// other value is as it was, no byte is lost, and a second run changes nothing.
func checkEdit(t *testing.T, edit editor, section, before string, decode func(string) (map[string]any, error)) {
	after, err := edit(before)
	if err != nil || after == before {
		return
	}
	if again, err := edit(after); again != after || err != nil {
		t.Fatalf("a second run gives %v\n%s", err, again)
	}
	rest := after
	for i := range len(before) {
		at := strings.IndexByte(rest, before[i])
		if at < 0 {
			t.Fatalf("bytes were lost:\n%s", after)
		}
		rest = rest[at+1:]
	}
	old, err := decode(before)
	if err != nil {
		return // blank, or a number that Go cannot hold
	}
	settings, err := decode(after)
	servers, _ := settings[section].(map[string]any)
	if err != nil || servers[Program] == nil {
		t.Fatalf("no server in %v\n%s", err, after)
	}
	oldServers, _ := old[section].(map[string]any)
	if entry, _ := servers[Program].(map[string]any); oldServers[Program] != nil {
		delete(entry, "env_vars") // which is all that an entry may gain
	} else if delete(servers, Program); old[section] == nil {
		delete(settings, section)
	}
	if !reflect.DeepEqual(settings, old) && !strings.Contains(before, "nan") {
		t.Fatalf("other settings changed:\n%s", after)
	}
}

func FuzzJSONSettings(f *testing.F) {
	for _, c := range jsonCases {
		f.Add(c.before)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkEdit(t, addTestServer, "servers", text, func(text string) (settings map[string]any, err error) {
			plain, err := hujson.Standardize([]byte(text + "\n"))
			if err == nil {
				err = json.Unmarshal(plain, &settings)
			}
			return settings, err
		})
	})
}

func FuzzTOMLSettings(f *testing.F) {
	for _, c := range tomlCases {
		f.Add(c.before)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkEdit(t, addTOMLServer, tomlSection, text, func(text string) (map[string]any, error) {
			settings := map[string]any{}
			return settings, toml.Unmarshal([]byte(text), &settings)
		})
	})
}
