package extract

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// readSetAside finds the work inside a file that is cancelled or deferred although its box or status says otherwise: it is
// struck out, has a remark such as "(deferred)", or lies under a heading or task that is.
func (r *Reader) readSetAside() {
	type reason struct {
		status  graph.Status
		written string
	}
	reasons := map[*graph.Node]reason{}
	for _, node := range r.Document.Nodes[1:] {
		own := reasons[node.Parent]
		switch {
		case !facts.Any(node, hasOpenStatus):
			continue
		case node.Kind.IsWork() && isStruckOut(node):
			own = reason{graph.StatusCancelled, "~~"}
		case node.Kind.IsWork() || node.Kind == graph.KindSection:
			if status, remark := asideRemark(node); status != "" {
				own = reason{status, remark}
			}
		}
		if own.status == "" {
			continue
		}
		reasons[node] = own
		if hasOpenStatus(node) {
			setAside(node, own.status, own.written, graph.Span{})
		}
	}
}

func hasOpenStatus(node *graph.Node) bool {
	return node.Kind.IsWork() && node.Status != "" && node.Status != graph.StatusDone
}

// setAside gives an item a status that no edit of its box or status word can change, and keeps what says so.
func setAside(item *graph.Node, status graph.Status, written string, at graph.Span) {
	if item.Status != graph.StatusDone {
		if item.Status != graph.StatusCancelled {
			item.Status = status
		}
		item.Fields = append(item.Fields, graph.Field{Name: facts.FieldSetAside, Value: written, Span: at})
	}
}

var struckByTag = regexp.MustCompile(`<(?:del|s|strike)>(.*?)</(?:del|s|strike)>`)

// isStruckOut reports whether an item's ID or its whole title is struck out. In "~~Poll~~ Push updates" it is only reworded.
func isStruckOut(item *graph.Node) bool {
	line, _, _ := strings.Cut(item.Text(), "\n")
	if struck := struckByTag.FindStringSubmatch(line); struck != nil {
		return item.Title != "" && strings.Contains(struck[1], item.Title)
	}
	before, rest, found := strings.Cut(line, "~~")
	if !found {
		return false
	}
	struck, after, _ := strings.Cut(rest, "~~")
	if at, hasID := facts.FindWord(struck, item.Local); hasID && strings.Trim(struck[:at.Start], "*_[ ") == "" {
		_, hasIDBefore := facts.FindWord(before, item.Local)
		return !hasIDBefore
	}
	title := item.Title
	for strings.HasPrefix(title, "[") { // tags such as [P]
		_, title, _ = strings.Cut(title, "] ")
	}
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " *_"))
	isReplaced := (unicode.IsLetter(next) || strings.ContainsRune("`→", next)) && vocab.SetAside(after) == ""
	return strings.HasPrefix(title, "~~") && !isReplaced
}

// asideRemark returns the status that a remark at either end of a title gives, and the remark: "DEFERRED: Export",
// "Export (won't do)", "Export - deferred to v2". A section's whole heading may be one.
func asideRemark(node *graph.Node) (graph.Status, string) {
	title := node.Title
	if strings.HasSuffix(title, "…") { // it was shortened
		title, _, _ = strings.Cut(node.Text(), "\n")
	}
	title = strings.TrimRight(title, ".* ")
	remarks := leadingRemarks(title)
	if open := strings.LastIndexAny(title, "([（"); open >= 0 && strings.TrimRight(title, ")]）") != title {
		remarks = append(remarks, title[open:])
	}
	for _, dash := range []string{" - ", " -- ", "—", " – "} {
		if at := strings.LastIndex(title, dash); at >= 0 {
			remarks = append(remarks, title[at+len(dash):])
		}
	}
	ends := ":：;—"
	if node.Kind == graph.KindSection {
		_, afterNumber, _ := strings.Cut(title, ": ")
		_, afterComma, _ := strings.Cut(title, ", ")
		remarks = append(remarks, cmp.Or(afterNumber, title), afterComma)
		ends += ",/"
	}
	for _, remark := range remarks {
		remark = strings.Trim(remark, "()[]（）* ")
		remark, _, _ = strings.Cut(remark, " - ")
		if end := strings.IndexAny(remark, ends); end > 0 {
			remark = remark[:end]
		}
		if status := vocab.SetAside(remark); status != "" {
			return status, remark
		}
	}
	return "", ""
}

// leadingRemarks returns the tags that start a title, such as [P], and what follows them up to a colon, bracket or dash.
func leadingRemarks(title string) (remarks []string) {
	for {
		end := strings.IndexAny(title, ":：])—")
		if end <= 0 {
			return remarks
		}
		remarks = append(remarks, title[:end])
		if title[0] != '[' || title[end] != ']' {
			return remarks
		}
		title = strings.TrimLeft(title[end+1:], " *")
	}
}
