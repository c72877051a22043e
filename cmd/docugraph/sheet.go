package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// A sheet is a sentence and a table, either of which may be missing. Its cells are other people's
// text, which stays text in every format.
type sheet struct {
	summary string
	header  []string
	rows    [][]string
	more    int // rows that a limit left out
}

// brief keeps a cell of running text to part of a line.
func brief(text string) string {
	const longest = 60
	return display.Shorten(text, longest)
}

// firstRows returns the sheet with at most the given number of rows.
func (s sheet) firstRows(most int) sheet {
	if extra := len(s.rows) - most; extra > 0 {
		s.rows = s.rows[:most]
		s.more += extra
	}
	return s
}

func (a *app) writeSheets(out *bytes.Buffer, sheets ...sheet) {
	for i, s := range sheets {
		if s.summary != "" {
			if i > 0 && len(sheets[i-1].rows) > 0 {
				out.WriteByte('\n')
			}
			fmt.Fprintln(out, display.Inert(s.summary))
		}
		rows := make([][]string, len(s.rows))
		for j, row := range s.rows {
			rows[j] = lists.Map(row, func(cell string) string { return cmp.Or(display.Inert(cell), "-") })
		}
		a.table(out, s.header, rows)
		if s.more > 0 {
			fmt.Fprintf(out, "… and %d more\n", s.more)
		}
	}
}

// markdownText escapes what would be markup, and what a forge would take for a mention.
func markdownText(text string) string {
	var escaped strings.Builder
	for _, r := range display.Inert(text) {
		switch {
		case r == '@':
			escaped.WriteString("@&#8203;") // a space of no width
		case strings.ContainsRune("\\`*_[]<>|~$&!", r):
			escaped.WriteString(`\` + string(r))
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

func (s sheet) writeMarkdown(out *bytes.Buffer) {
	if s.summary != "" {
		fmt.Fprintf(out, "%s\n\n", markdownText(s.summary))
	}
	if len(s.rows) == 0 {
		return
	}
	titled := lists.Map(s.header, func(title string) string {
		if title == "ID" {
			return title
		}
		return title[:1] + strings.ToLower(title[1:])
	})
	fmt.Fprintf(out, "| %s |\n|%s\n", strings.Join(titled, " | "), strings.Repeat("---|", len(titled)))
	for _, row := range s.rows {
		fmt.Fprintf(out, "| %s |\n", strings.Join(lists.Map(row, markdownText), " | "))
	}
	out.WriteByte('\n')
	if s.more > 0 {
		fmt.Fprintf(out, "… and %d more.\n\n", s.more)
	}
}

// spreadsheetText leads with an apostrophe whatever a spreadsheet would take for a formula, or turn
// into a number or a date, as it would the IDs 1.10 and 2-3.
func spreadsheetText(cell string) string {
	cell = strings.TrimSpace(display.Inert(cell))
	first, _ := utf8.DecodeRuneInString(cell)
	isNumber := unicode.IsDigit(first) && strings.Trim(cell, "0123456789.,:/-eE% ") == ""
	if isNumber || strings.ContainsRune("=+-@＝＋－＠", first) {
		return "'" + cell
	}
	return cell
}

func (s sheet) writeCSV(out *bytes.Buffer) {
	rows := [][]string{s.header}
	for _, row := range s.rows {
		rows = append(rows, lists.Map(row, spreadsheetText))
	}
	_ = csv.NewWriter(out).WriteAll(rows) // into a buffer, which cannot fail
}
