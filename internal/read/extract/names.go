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

// defineNames makes a specification's sections findable by the types and routes that they describe, such as "####
// AlertState".
func (r *Reader) defineNames() {
	isAboutWork := r.Root.Kind.IsWork() || r.ListsTasks || facts.IsItemPlan(r.Root)
	if isAboutWork || r.DefinesNothing || r.Root.Kind == graph.KindIndex {
		return
	}
	if symbol, _, _ := strings.Cut(r.BaseName(), "."); isSymbol(symbol) && r.Root.Local == "" {
		facts.AddKeys(r.Root, name.Symbol(symbol)) // SplitPane.contract.md
	}
	for i := range r.markdown.Blocks {
		block, container := &r.markdown.Blocks[i], r.containers[i]
		if container.Kind != graph.KindSection || container.Local != "" || onlyRefers(container.Role) {
			continue
		}
		switch block.Kind {
		case markdown.Heading:
			r.defineTool(container)
			if at := strings.Index(block.Title, " /"); at > 0 {
				r.defineRoute(container, block.Title[strings.LastIndexByte(block.Title[:at], ' ')+1:], facts.RankHeading)
			}
		case markdown.Row:
			if len(block.Cells) > 1 && block.Cells[0].End-block.Cells[0].Start < maxLabelLen*2 {
				cells := strings.Trim(r.Document.Slice(block.Cells[0]), "`*") + " " + r.Document.Slice(block.Cells[1])
				r.defineRoute(container, cells, facts.RankListed)
			}
			r.defineSymbol(container)
		case markdown.Code:
			r.defineSymbol(container)
			r.defineListedRoutes(container, block)
		case markdown.Item, markdown.Paragraph:
			r.defineListedRoutes(container, block)
		default: // HTML defines no name
		}
	}
}

// defineListedRoutes reads the routes that start the lines of a block.
func (r *Reader) defineListedRoutes(section *graph.Node, block *markdown.Block) {
	for line := range strings.Lines(r.Document.Slice(block.Text)) {
		if line = strings.TrimLeft(line, " `*"); len(line) > len("GET /") && name.IsUpper(line[0]) && name.IsUpper(line[2]) {
			r.defineRoute(section, line, facts.RankListed)
		}
		if block.Kind != markdown.Code {
			return // the later lines of prose start where it happens to wrap
		}
	}
}

// defineSymbol reads a heading such as "AlertState", "AlertState (new)" or "AlertState entity".
func (r *Reader) defineSymbol(section *graph.Node) {
	symbol, rest, _ := strings.Cut(withoutNumbering(section.Title), " ")
	if isSymbol(symbol) && (rest == "" || rest[0] == '(' || !strings.Contains(rest, " ")) {
		r.defineName(section, facts.RankHeading, name.Symbol(symbol))
	}
}

// toolLabels lead the name of a tool in its heading.
var toolLabels = []string{"tool", "mcp tool"}

// defineTool reads the heading "Tool: list_nodes". A heading that is only a name is a tool's where the text is about tools,
// though it stays a section.
func (r *Reader) defineTool(section *graph.Node) {
	heading := withoutNumbering(section.Title)
	label, rest, _ := strings.Cut(heading, ":")
	isCalledTool := slices.Contains(toolLabels, vocab.Normalize(label)) && rest != ""
	if isCalledTool {
		heading = strings.TrimSpace(rest)
	}
	tool := heading[:slugLength(heading)]
	remark := strings.TrimLeft(heading[len(tool):], " ")
	switch {
	case tool == "" || remark != "" && name.IsLetter(remark[0]) && !strings.EqualFold(remark, "tool"):
		// A sentence, such as "Tool: choosing one".
	case isCalledTool:
		section.Kind, section.Local, section.Global = graph.KindTool, "tool:"+tool, true
		r.defineName(section, facts.RankTitle, name.Tool(tool))
	case isLower(tool[0]) && r.isUnder(section, []string{"tool", "tools", "mcp"}):
		r.defineName(section, facts.RankHeading, name.Tool(tool))
	}
}

func (r *Reader) defineRoute(section *graph.Node, text string, rank int) {
	methods, route, _ := routeAt(text)
	for _, method := range methods {
		r.defineName(section, rank, name.Routes(method, route)...)
	}
}

func (r *Reader) defineName(section *graph.Node, rank int, keys ...string) {
	if len(section.Keys) == 0 {
		section.Rank = rank
	}
	facts.AddKeys(section, keys...)
}

// isSymbol reports whether a word is a type's name in mixed case, such as AlertState or OAuthConfig.
func isSymbol(word string) bool {
	humps := 0
	for i := range len(word) {
		if !isAlnum(word[i]) {
			return false
		}
		if name.IsUpper(word[i]) && i+1 < len(word) && isLower(word[i+1]) {
			humps++
		}
	}
	return humps > 1 && name.IsUpper(word[0])
}

// routeAt reads "POST /auth/login" or "GET/PUT `/items/{id}`" from the start of text.
func routeAt(text string) (methods []string, route string, length int) {
	end := strings.IndexAny(text, " `*")
	if end < len("GET") {
		return nil, "", 0
	}
	for method := range strings.FieldsFuncSeq(text[:end], func(c rune) bool { return c == '/' || c == '|' || c == ',' }) {
		if !name.IsMethod(method) {
			return nil, "", 0
		}
		methods = append(methods, method)
	}
	rest := strings.TrimLeft(text[end:], " `*")
	if !strings.HasPrefix(rest, "/") {
		return nil, "", 0
	}
	route = rest
	if stop := strings.IndexAny(rest, " \t\n`*\"'),;|?"); stop >= 0 {
		route = rest[:stop]
	}
	route = strings.TrimRight(withoutWordsAfter(route), ".:")
	return methods, route, len(text) - len(rest) + len(route)
}

// withoutWordsAfter cuts a route where the sentence goes on with no space, as in /login接口.
// A whole segment may be in such a script.
func withoutWordsAfter(route string) string {
	previous := '/'
	for i, c := range route {
		if c == '、' || name.IsUnspaced(c) && !name.IsUnspaced(previous) && !strings.ContainsRune("/{<:[", previous) {
			return route[:i]
		}
		previous = c
	}
	return route
}
