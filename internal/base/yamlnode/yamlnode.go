// Package yamlnode reads YAML's node tree, which keeps positions but leaves merge keys to its caller.
package yamlnode

import (
	"iter"
	"slices"

	"go.yaml.in/yaml/v4"
)

// maxMerged bounds the mappings that one takes keys from, and so the work of a chain of merges.
const maxMerged = 64

// Pairs yields the keys and values of a mapping: its own, and then those that merge keys (<<) bring in
// and that nothing nearer overrides.
func Pairs(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		taken := map[string]bool{}
		for _, from := range withMerged(mapping, nil) {
			for i := 0; i+1 < len(from.Content); i += 2 {
				key := from.Content[i]
				if isMergeKey(key) || from != mapping && taken[key.Value] {
					continue
				}
				if taken[key.Value] = true; !yield(key, from.Content[i+1]) {
					return
				}
			}
		}
	}
}

func isMergeKey(key *yaml.Node) bool { return key.ShortTag() == "!!merge" }

// withMerged appends the mappings that a node stands for, each before those that it merges.
func withMerged(node *yaml.Node, found []*yaml.Node) []*yaml.Node {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind != yaml.MappingNode || len(found) >= maxMerged || slices.Contains(found, node) {
		return found
	}
	found = append(found, node)
	for i := 0; i+1 < len(node.Content); i += 2 {
		if !isMergeKey(node.Content[i]) {
			continue
		}
		merged := node.Content[i+1 : i+2]
		if merged[0].Kind == yaml.SequenceNode {
			merged = merged[0].Content
		}
		for _, other := range merged {
			found = withMerged(other, found)
		}
	}
	return found
}
