package graph

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// severalRanges matches "path:1-9,40-72".
var severalRanges = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(.+):(\d+(?:-\d+)?(?:, ?:?\d+(?:-\d+)?)+)$`)
})

// ResolveAll is Resolve for the targets that may name several nodes too: "path:1-9,40-72", a folder, or
// the name of a folder that holds work, such as a change's. A folder gives the files in and below it.
func (g *Graph) ResolveAll(target string) ([]*Node, error) {
	node, err := g.Resolve(target)
	if err == nil {
		return []*Node{node}, nil
	}
	if _, isUnknown := errors.AsType[*UnknownError](err); !isUnknown {
		return nil, err
	}
	target = strings.TrimSpace(target)
	if match := severalRanges().FindStringSubmatch(target); match != nil {
		return g.resolveRanges(match[1], match[2])
	}
	switch folders := g.foldersNamed(target); len(folders) {
	case 0:
		return nil, err
	case 1:
		return lists.Map(g.DocumentsUnder(folders[0]), (*Document).Root), nil
	default:
		return nil, &AmbiguousError{Target: target, Candidates: folders}
	}
}

func (g *Graph) resolveRanges(file, ranges string) (nodes []*Node, err error) {
	for lines := range strings.SplitSeq(ranges, ",") {
		node, err := g.Resolve(file + ":" + strings.TrimLeft(lines, " :"))
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

// foldersNamed returns the folder at a path, or else those that hold work and whose path ends so. An
// archived change gives way to a live one.
func (g *Graph) foldersNamed(target string) []string {
	target = strings.Trim(path.Clean(strings.ReplaceAll(target, `\`, "/")), "/")
	if target == "" || target == "." {
		return nil
	}
	if len(g.DocumentsUnder(target)) > 0 {
		return []string{target}
	}
	var live, archived []string
	ending := "/" + strings.ToLower(target)
	for _, document := range g.documents {
		folder := path.Dir(document.Path)
		undated := path.Join("/", path.Dir(folder), leadingDate().ReplaceAllString(path.Base(folder), ""))
		isNamed := strings.HasSuffix(strings.ToLower("/"+folder), ending) || strings.HasSuffix(strings.ToLower(undated), ending)
		switch {
		case !isNamed || !document.HasWork():
		case document.Archived:
			archived = append(archived, folder)
		default:
			live = append(live, folder)
		}
	}
	if len(live) == 0 {
		live = archived
	}
	slices.Sort(live)
	return slices.Compact(live)
}

// leadingDate matches the date or number that tools put before a change's name.
var leadingDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d[\d.-]*-`) })

// DocumentsUnder returns the documents in and below a folder, by path. The caller must not change the slice.
func (g *Graph) DocumentsUnder(folder string) []*Document {
	if folder == "." {
		return g.documents
	}
	from := func(prefix string) int {
		i, _ := slices.BinarySearchFunc(g.documents, prefix, func(d *Document, p string) int { return strings.Compare(d.Path, p) })
		return i
	}
	return g.documents[from(folder+"/"):from(folder+"0")] // '0' follows '/'
}

// HasWork reports whether the document is or holds a story, task or epic.
func (d *Document) HasWork() bool {
	return slices.ContainsFunc(d.Nodes, func(n *Node) bool { return n.Kind.IsWork() })
}
