package service

import (
	"strings"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
)

// This file checks the arguments of the work loop. In every request a zero value means "omitted", and
// erases nothing.

const (
	// longestText bounds what one argument can add to a file, well within what the readers take.
	longestText  = 1 << 20
	longestTitle = 1000
	// mostCriteria bounds one request, each of whose criteria costs a reading of the file.
	mostCriteria = 200
)

// cleanTexts puts arguments into the form in which files hold text. One that is blank becomes empty.
func cleanTexts(texts ...*string) error {
	for _, text := range texts {
		switch {
		case len(*text) > longestText:
			return fail(Invalid, "a text of %d bytes is over the limit of %d; put it in a document of its own, and link to that",
				len(*text), longestText)
		case !utf8.ValidString(*text) || strings.ContainsRune(*text, 0):
			return fail(Invalid, "the text that starts %.40q holds bytes that are not text; send it as UTF-8", *text)
		case strings.TrimSpace(*text) == "":
			*text = ""
		}
		*text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(*text)
	}
	return nil
}

// cleanLines is cleanTexts for arguments of one line, which lose their outer spaces.
func cleanLines(lines ...*string) error {
	if err := cleanTexts(lines...); err != nil {
		return err
	}
	for _, line := range lines {
		*line = strings.ReplaceAll(strings.TrimSpace(*line), "\n", " ")
		if utf8.RuneCountInString(*line) > longestTitle {
			return fail(Invalid, "%.40q… is over the limit of %d characters; put the rest in the description", *line, longestTitle)
		}
	}
	return nil
}

// given returns the values of a list that are not blank.
func given(values []string) []string {
	var kept []string
	for _, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			kept = append(kept, value)
		}
	}
	return kept
}

// parseStatus reads a status in any known spelling.
func (v *view) parseStatus(written string) (graph.Status, error) {
	if status := v.config.Vocabulary().Status(written); status.Known() {
		return status, nil
	}
	return "", fail(Invalid, "unknown status %q; use DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED",
		written)
}

func parsePriority(written string) (string, error) {
	priority := work.ParsePriority(written)
	if priority == "" && strings.TrimSpace(written) != "" {
		return "", fail(Invalid, "unknown priority %q; use one of: %s", written, strings.Join(work.Priorities, ", "))
	}
	return priority, nil
}

func parseCriteria(written []string) ([]work.Wording, error) {
	if len(written) > mostCriteria {
		return nil, fail(Invalid, "%d criteria are over the limit of %d; split the item", len(written), mostCriteria)
	}
	var criteria []work.Wording
	for _, text := range given(written) {
		if err := cleanTexts(&text); err != nil {
			return nil, err
		}
		wording, err := work.ParseWording(text)
		if err != nil {
			return nil, &Error{Kind: Invalid, Err: err}
		}
		if wording.Text == "" {
			return nil, fail(Invalid, "the criterion %q says nothing after its level and method; add what must hold", text)
		}
		criteria = append(criteria, wording)
	}
	return criteria, nil
}
