package check

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/ordered"
)

const (
	sarifSchema            = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sarifFingerprintLength = 16
	// maxSARIFResults is the most that GitHub takes; it rejects the whole of a larger run.
	maxSARIFResults = 25_000
)

type object = map[string]any

var sarifLevels = map[graph.Severity]string{isError: "error", isWarning: "warning", isNote: "note"}

// WriteSARIF writes the report as SARIF 2.1.0. Of too many findings it keeps the most severe, and says so.
func (r *Report) WriteSARIF(out *bytes.Buffer, version string) {
	rules := make([]object, len(Rules))
	for i, rule := range Rules {
		rules[i] = object{
			"id": rule.Code, "shortDescription": object{"text": rule.Summary},
			"defaultConfiguration": object{"level": sarifLevels[rule.Severity]},
		}
	}
	kept := NewReport(r.Diagnostics, ReportOptions{Limit: maxSARIFResults})
	results, seen := make([]object, len(kept.Diagnostics)), map[identity]int{}
	for i, finding := range kept.Diagnostics {
		// Equal findings are told apart by their order, so that the fingerprint holds no line.
		id := finding.identity()
		seen[id]++
		fingerprint := fmt.Sprintf("%s:%d", digest(fmt.Sprintf("%q", id), sarifFingerprintLength), seen[id])
		results[i] = r.sarifResult(finding)
		results[i]["partialFingerprints"] = object{"docugraph/v1": fingerprint}
	}
	run := object{
		"tool":       object{"driver": object{"name": "docugraph", "version": version, "rules": rules}},
		"columnKind": "unicodeCodePoints", "results": results,
	}
	if kept.Omitted > 0 {
		notice := fmt.Sprintf("Only the %d most severe of %d findings are listed. Use --format json for all.",
			len(results), len(r.Diagnostics))
		run["invocations"] = []object{{
			"executionSuccessful": true, "toolExecutionNotifications": []object{{"level": "warning", "message": object{"text": notice}}},
		}}
	}
	// These are plain values written into a buffer, which cannot fail.
	_ = ordered.Write(out, object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{run}}, "  ")
}

// sarifText keeps a viewer from taking a document's brackets for a link, or its braces for a placeholder.
var sarifText = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func (r *Report) sarifResult(f Finding) object {
	file := object{"uri": (&url.URL{Path: path.Join(r.Folder, f.Path)}).String(), "uriBaseId": "%SRCROOT%"}
	region := object{"startLine": f.Line, "startColumn": f.Column, "endLine": f.EndLine, "endColumn": f.EndColumn}
	message := f.Message
	if f.Suggestion != "" {
		message += "; " + f.Suggestion
	}
	result := object{
		"ruleId": f.Code, "ruleIndex": ruleIndex(f.Code), "level": sarifLevels[f.Severity],
		"message":   object{"text": sarifText.Replace(display.Inert(message))},
		"locations": []object{{"physicalLocation": object{"artifactLocation": file, "region": region}}},
	}
	if f.Replacement != "" {
		replacement := object{"deletedRegion": region, "insertedContent": object{"text": f.Replacement}}
		result["fixes"] = []object{{"artifactChanges": []object{{"artifactLocation": file, "replacements": []object{replacement}}}}}
	}
	return result
}
