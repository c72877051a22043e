package workflow

import (
	"strings"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	// maxTextBytes bounds what one argument can add to a file, well within what the readers take.
	maxTextBytes = 1 << 20
	maxLineRunes = 1000
	// maxCriteria bounds one request, each of whose criteria costs a reading of the file.
	maxCriteria = 200
)

// cleanTexts puts arguments into the form in which files hold text. One that is blank becomes empty.
func cleanTexts(texts ...*string) error {
	for _, text := range texts {
		switch {
		case len(*text) > maxTextBytes:
			return fault.Errorf(fault.Invalid,
				"a text of %d bytes is over the limit of %d; put it in a document of its own, and link to that",
				len(*text), maxTextBytes)
		case !utf8.ValidString(*text) || strings.ContainsRune(*text, 0):
			return fault.Errorf(fault.Invalid, "the text that starts %.40q holds bytes that are not text; send it as UTF-8", *text)
		case strings.TrimSpace(*text) == "":
			*text = ""
		}
		*text = source.WithLF(*text)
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
		if utf8.RuneCountInString(*line) > maxLineRunes {
			return fault.Errorf(fault.Invalid, "%.40q… is over the limit of %d characters; put the rest in the description",
				*line, maxLineRunes)
		}
	}
	return nil
}

func parsePriority(written string) (string, error) {
	priority := work.ParsePriority(written)
	if priority == "" && strings.TrimSpace(written) != "" {
		return "", fault.Errorf(fault.Invalid, "unknown priority %q; use one of: %s", written, strings.Join(work.Priorities, ", "))
	}
	return priority, nil
}

func parseCriteria(written []string) ([]work.Wording, error) {
	if len(written) > maxCriteria {
		return nil, fault.Errorf(fault.Invalid, "%d criteria are over the limit of %d; split the item", len(written), maxCriteria)
	}
	var criteria []work.Wording
	for _, text := range lists.NonBlank(written) {
		if err := cleanTexts(&text); err != nil {
			return nil, err
		}
		wording, err := work.ParseWording(text)
		if err != nil {
			return nil, fault.Wrap(fault.Invalid, err)
		}
		if wording.Text == "" {
			return nil, fault.Errorf(fault.Invalid,
				"the criterion %q says nothing after its level and method; add what must be true", text)
		}
		criteria = append(criteria, wording)
	}
	return criteria, nil
}
