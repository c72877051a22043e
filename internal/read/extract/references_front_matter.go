package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

func (r *Reader) readFrontMatterReferences() {
	for _, entry := range r.markdown.FrontMatter.Entries {
		key := vocab.Normalize(entry.Key)
		sense, label := r.entrySense(key, entry.Outer)
		if sense == vocab.Identity || sense == vocab.Title {
			continue
		}
		var around stance
		if sense.Governs() {
			around = stance{sense: sense, label: label, binding: facts.FrontMatter}
		}
		for _, value := range entry.Values {
			s := scanner{Reader: r, holder: r.Root, inFrontMatter: true}
			switch written := r.Document.Slice(value.Span); {
			case isOnePath(written):
				s.stance = around
				s.path(value.Span, value.Span.End)
			case contractLabels[key] != nil && hasBrief(r.Root) && !strings.Contains(written, "/"):
				s.contractNames(contractLabels[key], value.Span)
			case sense.Governs(), sense == vocab.Status, strings.Contains(written, "[["), namesContract(written):
				s.scan(value.Span, around)
			case idLength(written) == len(written) && written != "" && !sense.IsAttribute() && !slices.Contains(aliasKeys, key):
				// Whatever the key means, a value that is an ID names something that the item belongs with.
				s.stance = stance{sense: vocab.Inputs, label: key}
				s.entry = value.Span
				s.add(facts.ID, written, value.Span).Optional = true
			}
		}
	}
}

// entrySense returns the meaning of a normalized key. One that has none takes that of the key it is nested in.
func (r *Reader) entrySense(key, outerKey string) (sense vocab.Sense, label string) {
	sense = r.words.Sense(key)
	if !sense.Governs() && !sense.IsAttribute() {
		if outer := vocab.Normalize(outerKey); r.words.Sense(outer).Governs() {
			return r.words.Sense(outer), outer
		}
	}
	if sense == vocab.Criteria {
		return vocab.Implements, key // the IDs of criteria that stand in a specification
	}
	return sense, key
}

// isOnePath reports a value that is a single path, though it may hold spaces, or a comma after its folder.
func isOnePath(value string) bool {
	if !isDocumentPath(value) || strings.Contains(value, "[") || strings.Count(value, ".md") > 1 {
		return false
	}
	before, _, hasComma := strings.Cut(value, ",")
	return !hasComma || strings.Contains(before, "/") && !isDocumentPath(before)
}

// namesContract reports a value such as "POST /login" or "table:users", which says what it is under any key.
func namesContract(value string) bool {
	word, _, _ := strings.Cut(strings.ReplaceAll(value, ":", " "), " ")
	return word != value && (name.IsMethod(word) || contractLabels[vocab.Normalize(word)] != nil)
}

func (r *Reader) declaresInFrontMatter(holder *graph.Node) bool {
	return r.owner(holder) == r.Root && slices.ContainsFunc(r.markdown.FrontMatter.Entries, func(entry markdown.Entry) bool {
		return len(entry.Values) > 0 && r.words.ExactSense(vocab.Normalize(entry.Key)) == vocab.DependsOn
	})
}
