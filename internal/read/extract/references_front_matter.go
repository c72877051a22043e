package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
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
		var inherited labelContext
		if sense.Governs() {
			inherited = labelContext{sense: sense, label: label, binding: facts.FrontMatter}
		}
		for _, value := range entry.Values {
			s := scanner{Reader: r, container: r.Root, inFrontMatter: true}
			switch written := source.Fold(r.slice(value.Span)).Text; {
			case isOnePath(written):
				s.current = inherited
				s.inFoldedText(value.Span, func(span graph.Span) { s.path(span, span.End) })
			case contractLabels[key] != nil && hasBrief(r.Root) && !strings.Contains(written, "/"):
				s.inFoldedText(value.Span, func(span graph.Span) { s.contractNames(contractLabels[key], span) })
			case sense.Governs(), sense == vocab.Status, strings.Contains(written, "[["), namesContract(written):
				s.scan(value.Span, inherited)
			case idLength(written) == len(written) && written != "" && !sense.IsAttribute() && !slices.Contains(aliasKeys, key):
				// Under an unknown key, a value that is an ID is taken as an input.
				s.current = labelContext{sense: vocab.Inputs, label: key}
				s.entry = value.Span
				s.add(facts.ID, written, value.Span).Optional = true
			}
		}
	}
}

// entrySense returns the meaning of a normalized key. One that has none takes that of the key it is nested in.
func (r *Reader) entrySense(key, outerKey string) (sense vocab.Sense, label string) {
	sense = r.words.Sense(key)
	outer := vocab.Normalize(outerKey)
	if (sense == vocab.Identity || sense == vocab.Family) && r.words.Sense(outer) == vocab.DependsOn {
		return vocab.DependsOn, outer // "depends_on: [{id: BE-01}]"
	}
	if !sense.Governs() && !sense.IsAttribute() && sense != vocab.Record && r.words.Sense(outer).Governs() {
		return r.words.Sense(outer), outer
	}
	if sense == vocab.Criteria {
		return vocab.Implements, key // the IDs of criteria that are defined in a specification
	}
	return sense, key
}

// isOnePath reports whether a value is a single path, which may hold spaces, or a comma after its folder.
func isOnePath(value string) bool {
	if !isDocumentPath(value) || strings.Contains(value, "[") || strings.Count(value, ".md") > 1 {
		return false
	}
	before, _, hasComma := strings.Cut(value, ",")
	return !hasComma || strings.Contains(before, "/") && !isDocumentPath(before)
}

// namesContract reports whether a value is like "POST /login" or "table:users", which is a reference under any key.
func namesContract(value string) bool {
	word, _, _ := strings.Cut(strings.ReplaceAll(value, ":", " "), " ")
	return word != value &&
		(name.IsMethod(word) || contractLabels[vocab.Normalize(word)] != nil || strings.HasPrefix(value, "tool:"))
}

func (r *Reader) declaresInFrontMatter(container *graph.Node) bool {
	return r.owner(container) == r.Root && slices.ContainsFunc(r.markdown.FrontMatter.Entries, func(entry markdown.Entry) bool {
		return len(entry.Values) > 0 && r.words.ExactSense(vocab.Normalize(entry.Key)) == vocab.DependsOn
	})
}
