// Package config reads .docugraph.yaml. Every key is optional; the zero Config is the default.
package config

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// FileName is the configuration file, which also marks a project's root.
const FileName = ".docugraph.yaml"

// Config is a project's settings.
type Config struct {
	Include   []string            `yaml:"include"`
	Exclude   []string            `yaml:"exclude"`
	Prefixes  map[string]string   `yaml:"prefixes"`
	Labels    map[string][]string `yaml:"labels"`
	Statuses  map[string][]string `yaml:"statuses"`
	Always    []string            `yaml:"always"`
	Depth     int                 `yaml:"depth"`
	MaxTokens int                 `yaml:"max_tokens"`
	Tier      string              `yaml:"tier"`

	Work
	Agents
	Checks
}

var labelSenses = map[string]vocab.Sense{
	"upstream": vocab.DependsOn, "parent": vocab.Parent, "implements": vocab.Implements, "inputs": vocab.Inputs,
	"downstream": vocab.Downstream, "related": vocab.Related, "out_of_scope": vocab.OutOfScope,
	"criteria": vocab.Criteria, "summary": vocab.Summary, "records": vocab.Record,
	"id": vocab.Identity, "status": vocab.Status, "priority": vocab.Priority, "ignore": vocab.None,
}

var (
	prefixKinds = []string{"task", "story", "epic", "spec", "plan", "decision", "requirement", "criterion", "document"}
	statuses    = []string{"DISCOVERY", "TODO", "IN_PROGRESS", "BLOCKED", "REVIEW_READY", "DONE", "CANCELLED"}
)

// Vocabulary returns the built-in words with the project's own.
func (c *Config) Vocabulary() *vocab.Vocabulary {
	additions := vocab.Additions{
		Labels: map[vocab.Sense][]string{}, Statuses: map[graph.Status][]string{}, Prefixes: map[string]graph.Kind{},
	}
	for sense, labels := range c.Labels {
		additions.Labels[labelSenses[sense]] = labels
	}
	for status, words := range c.Statuses {
		additions.Statuses[graph.Status(status)] = words
	}
	for prefix, kind := range c.Prefixes {
		additions.Prefixes[prefix] = graph.Kind(kind)
	}
	return vocab.New(additions)
}

// normalize checks the values that their types alone do not, and gives each its canonical spelling.
func (c *Config) normalize(d *decoder) {
	c.normalizeWork(d)
	c.normalizeAgents(d)
	c.normalizeChecks(d)
	d.globs("include", c.Include)
	d.globs("exclude", c.Exclude)
	for _, prefix := range slices.Sorted(maps.Keys(c.Prefixes)) {
		key := "prefixes." + prefix
		c.Prefixes[prefix] = d.choice(key, "kind", c.Prefixes[prefix], prefixKinds)
		if name.Prefix(prefix) == "" {
			d.fail(key, fmt.Sprintf("the prefix %q must start with a letter, as OPS does in OPS-12", prefix))
		}
	}
	c.Labels = d.wordLists("labels", c.Labels, slices.Sorted(maps.Keys(labelSenses)))
	c.Statuses = d.wordLists("statuses", c.Statuses, statuses)
	if c.Tier != "" {
		c.Tier = d.choice("tier", "tier", c.Tier, []string{"pro", "free"})
	}
	d.positive("depth", c.Depth)
	d.positive("max_tokens", c.MaxTokens)
}

func (d *decoder) positive(key string, value int) {
	if d.has(key) && value < 1 {
		d.fail(key, key+" must be at least 1")
	}
}

// globs puts each as a clean path from the root, and refuses those that could never match.
func (d *decoder) globs(key string, globs []string) {
	for i, written := range globs {
		glob := path.Clean("./" + strings.ReplaceAll(written, `\`, "/"))
		switch {
		case glob == ".":
			glob = "**"
		case strings.HasPrefix(glob, "!"):
			d.fail(key, fmt.Sprintf("%q cannot be negated; include says what is read, and exclude what of that is not", written))
		case strings.HasPrefix(glob+"/", "../"):
			d.fail(key, fmt.Sprintf("%q leads out of the project; move %s up to a folder that holds all the documents", written, FileName))
		case !doublestar.ValidatePattern(glob):
			d.fail(key, fmt.Sprintf("%q is not a valid glob; close its brackets and braces", written))
		}
		globs[i] = glob
	}
}

// wordLists checks a mapping from known keys to words, each of which may have one meaning.
func (d *decoder) wordLists(section string, lists map[string][]string, keys []string) map[string][]string {
	settled, meaning := map[string][]string{}, map[string]string{}
	for _, written := range slices.Sorted(maps.Keys(lists)) {
		at := section + "." + written
		key := d.choice(at, "key", written, keys)
		for _, word := range lists[written] {
			switch plain := vocab.Normalize(word); {
			case plain == "":
				d.fail(at, fmt.Sprintf("%q holds no letters, so it can match nothing", word))
			case meaning[plain] != "" && meaning[plain] != key:
				d.fail(at, fmt.Sprintf("%q is also listed under %s; keep one", word, meaning[plain]))
			default:
				meaning[plain] = key
			}
		}
		settled[key] = append(settled[key], lists[written]...)
	}
	return settled
}
