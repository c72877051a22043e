package web

import (
	"net/http"
	"path"
	"strings"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
)

// linesAround is how many lines are shown on either side of the one asked for.
const linesAround = 500

type sourceView struct {
	*query.Source
	Crumbs         []link
	Line           int // the one asked for
	Lines          []sourceLine
	Earlier, Later int // a line of the part before or after those shown; zero if there is none
}

type sourceLine struct {
	Number int
	Text   string
}

// sourcePage shows a file as it is written, with one line marked.
func sourcePage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: path.Base(r.PathValue("path")), Tab: "explore", Template: "file"}
	line, err := numberParameter(r, "line")
	if err != nil {
		return p, err
	}
	source, err := s.ReadSource(r.Context(), query.FolderRequest{Path: r.PathValue("path")})
	if err != nil {
		return p, err
	}
	lines := strings.Split(strings.TrimSuffix(source.Text, "\n"), "\n")
	data := sourceView{Source: source, Crumbs: breadcrumbs(source.Path), Line: min(line, len(lines))}
	first, last := max(data.Line-linesAround, 1), min(data.Line+linesAround, len(lines))
	for number := first; number <= last; number++ {
		data.Lines = append(data.Lines, sourceLine{number, strings.TrimSuffix(lines[number-1], "\r")})
	}
	if data.Earlier = first - 1; last < len(lines) {
		data.Later = last + 1
	}
	p.Data = data
	return p, nil
}
