package rewrite_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestFixTellsAMoveFromANamesake(t *testing.T) {
	const setup = "# Setup\n\nInstall the tools, then run the script.\n"
	type change map[string]string // a file's new text; "" removes it
	for name, c := range map[string]struct {
		link, want string
		history    []change
	}{
		"a moved file": {"setup.md", "../ops/setup.md", []change{{"auth/setup.md": setup}, {"auth/setup.md": "", "ops/setup.md": setup}}},
		"moved, then rewritten": {"setup.md", "../ops/setup.md", []change{
			{"auth/setup.md": setup}, {"auth/setup.md": "", "ops/setup.md": setup}, {"ops/setup.md": "# New\n"},
		}},
		"a twin that was always there": {"setup.md", "setup.md", []change{{"auth/setup.md": setup, "ops/setup.md": setup}, {"auth/setup.md": ""}}},
		"another text under the name":  {"setup.md", "setup.md", []change{{"auth/setup.md": setup}, {"auth/setup.md": "", "ops/setup.md": "# Ops\n"}}},
		"a twin that came later":       {"setup.md", "setup.md", []change{{"auth/setup.md": setup}, {"auth/setup.md": ""}, {"ops/setup.md": setup}}},
		"a file that never was":        {"setup.md", "setup.md", []change{{"ops/setup.md": setup}, {}}},
		"the linking file moved": {"setup.md", "../ops/setup.md", []change{
			{"auth/README.md": "", "ops/README.md": "[it](setup.md)\n", "ops/setup.md": setup},
			{"ops/README.md": "", "auth/README.md": "[it](setup.md)\n"},
		}},
		"a path that climbs too far":  {"../setup.md", "setup.md", []change{{"auth/setup.md": setup}, {}}},
		"one that once led somewhere": {"../setup.md", "../setup.md", []change{{"setup.md": "# All\n"}, {"setup.md": ""}, {"auth/setup.md": setup}}},
		"a renumbered heading": {"d.md#2-storage", "d.md#3-storage", []change{
			{"auth/d.md": "# D\n## 2. Storage\n"}, {"auth/d.md": "# D\n## 2. Views\n## 3. Storage\n"},
		}},
		"a heading in another chapter": {"d.md#22-storage", "d.md#22-storage", []change{{"auth/d.md": "# D\n### 1.2 Storage\n"}, {}}},
		"a deleted heading's namesake": {"d.md#2-storage", "d.md#2-storage", []change{
			{"auth/d.md": "# Server\n## 1. Storage\n# Client\n## 2. Storage\n"}, {"auth/d.md": "# Server\n## 1. Storage\n# Client\n"},
		}},
		"a deleted heading's variant": {"d.md#storage", "d.md#storage", []change{
			{"auth/d.md": "# D\n## Storage\n## Storage (old)\n"}, {"auth/d.md": "# D\n## Storage (old)\n"},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := testproject.Write(t, "-- auth/README.md --\n[it]("+c.link+")\n")
			for i, files := range c.history {
				if i > 0 { // the last change stays uncommitted
					testproject.Commit(t, dir)
				}
				for file, text := range files {
					if text != "" {
						testproject.Put(t, dir, file, text)
					} else if err := os.Remove(filepath.Join(dir, file)); err != nil {
						t.Fatal(err)
					}
				}
			}
			must(open(t, dir).Fix(t.Context(), maintain.FixRequest{}))(t)
			if got := testproject.Read(t, dir, "auth/README.md"); !strings.Contains(got, "("+c.want+")") {
				t.Errorf("got %q, want a link to %s", got, c.want)
			}
		})
	}
}
