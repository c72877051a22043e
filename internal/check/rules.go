package check

import (
	"fmt"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/layout"
)

// A Rule is one kind of fault. Its code is a promise: configurations, comments and baselines hold it.
type Rule struct {
	Code string `json:"code"`
	// Severity is the most serious that it gives; a less certain case gets a lower one.
	Severity graph.Severity `json:"severity"`
	Summary  string         `json:"summary"`
	// find is nil for a fault that only the readers and the linker report.
	find func(*Project, reporter)
}

// A reporter takes the findings of one rule.
type reporter func(document *graph.Document, at graph.Span, severity graph.Severity, message, suggestion string)

const (
	isError   = graph.SeverityError
	isWarning = graph.SeverityWarning
	isNote    = graph.SeverityInfo
	isOff     = graph.Severity("off") // of a rule that the configuration switches off
)

// Rules lists every rule. A new one is a function in a file of its own, and a line here.
var Rules = []Rule{
	{"unknown-reference", isError, "An item depends on an ID or path that does not exist", unknownAlways},
	{"ambiguous-reference", isError, "A reference matches several things", ambiguousAlways},
	{"stale-reference", isWarning, "A dependency's path or ID is out of date, though what it means is clear", nil},
	{"broken-link", isError, "A linked Markdown file does not exist", nil},
	{"broken-anchor", isError, "A link's file has no such section", nil},
	{"stale-link", isWarning, "A link is broken for a reader, though what it means is clear", nil},
	{"duplicate-id", isError, "Two items have one ID", nil},
	{"dependency-cycle", isError, "Declared dependencies form a cycle", nil},
	{"unknown-operation", isError, "A cited operation is in no contract", nil},
	{"unknown-table", isError, "A cited table is in no schema", nil},
	{"unknown-tool", isError, "A cited MCP tool has no section", nil},
	{"unread-dependency", isNote, "What looks like a dependency matches no work, or has an unknown label", nil},
	{invalidOpenAPI, isError, "A contract cannot be read, or breaks the OpenAPI specification", invalidContracts},
	{"broken-ref", isError, "A $ref in a contract leads nowhere", nil},
	{"unknown-status", isWarning, "A status word or a checkbox's mark has no known meaning", unknownStatuses},
	{"status-mismatch", isWarning, "An item is marked as done, but not in the file that decides its status", mismatchedStatuses},
	{"stray-checkbox", isWarning, "A line of a task list looks like a task, but is not a list item", nil},
	layoutRule(layout.BadTaskOrder, isWarning, "A task list's waves cannot be read, or name no task"),
	layoutRule(layout.UnknownRequirement, isError, "A change modifies or renames a requirement that its specification lacks"),
	layoutRule(layout.MissingScenario, isError, "A requirement has no scenario where its layout demands one, or a change drops one"),
	{"open-question", isWarning, "Work has started on a document that still marks a question as open", openQuestions},
	{"task-without-story", isWarning, "An unfinished task has no parent", tasksWithoutStory},
	{"story-without-criteria", isWarning, "An unfinished story has no acceptance criteria", storiesWithoutCriteria},
	{"uncovered-requirement", isWarning, "No work depends on a requirement", uncoveredRequirements},
	{"unproven-criterion", isWarning, "An item is done, and a must criterion has not passed", unprovenCriteria},
	{"unfinished-dependency", isWarning, "An item is done, and what it depends on is not", unfinishedDependencies},
	{"unfinished-part", isWarning, "An item, plan or spec is done, and a story or task under it is not", unfinishedParts},
	{"superseded-decision", isWarning, "Unfinished work or a current document depends on a superseded decision",
		supersededDecisions},
	{"upstream-changed", isWarning, "What an item depends on changed after it was started, proven or finished", changedUpstream},
	{"uncertain-state", isWarning, "An edited task may be one that is stopped, blocked, claimed or finished", uncertainStates},
	{unknownCitation, isWarning, "A comment or a test's name cites an ID of the project that no document defines", unknownCitations},
	{missingSource, isNote, "A live spec names a source file that is gone", missingSources},
	{mergeConflict, isError, "A file holds merge conflict markers", conflictsInContracts},
	{"bad-front-matter", isWarning, "Front matter is not valid, and was read key by key", nil},
	{limitExceeded, isWarning, "Something is too large to be read in full", uncheckedContracts},
	{"bad-encoding", isWarning, "A file is not UTF-8, so some of its characters cannot be read", nil},
	{"unreadable-file", isWarning, "A file or folder cannot be read", nil},
	{"outside-root", isWarning, "A symbolic link or $ref leads out of the project", nil},
	{badSuppression, isWarning, "A suppressing comment names an unknown code, or suppresses nothing", nil},
}

// IsRule reports whether some rule has the code.
func IsRule(code string) bool { return ruleIndex(code) >= 0 }

// SuggestRule says what to write in place of an unknown code.
func SuggestRule(code string) string {
	codes := lists.Map(Rules, func(rule Rule) string { return rule.Code })
	if near := name.Suggest(code, codes); near != "" {
		return fmt.Sprintf("did you mean %s?", near)
	}
	return "`docugraph validate --rules` lists the codes"
}

func ruleIndex(code string) int {
	return slices.IndexFunc(Rules, func(rule Rule) bool { return rule.Code == code })
}
