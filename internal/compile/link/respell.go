package link

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/site"
)

var linkEscaper = strings.NewReplacer(
	"%", "%25", " ", "%20", "(", "%28", ")", "%29", "#", "%23", "?", "%3F",
	":", "%3A", `"`, "%22", "<", "%3C", ">", "%3E", "|", "%7C", "'", "%27",
)

// IsURL reports whether a reference is a relative URL, which is escaped and starts from its own file.
func IsURL(ref graph.Reference) bool {
	return ref.Form == graph.FormLink || ref.Form == graph.FormImage
}

// IsEscaped reports whether a reference's path is percent-encoded, as a URL's is and as exports write any.
func IsEscaped(ref graph.Reference) bool {
	return IsURL(ref) || ref.Form == graph.FormPath && name.Unescaped(ref.Target) != ref.Target
}

// Respell returns the path by which a reference in the file from names the file to, in the
// reference's own style. A link on a site is made relative, since only that works both there and on GitHub.
func Respell(g *graph.Graph, ref graph.Reference, from, to string) string {
	spelled := relative(from, to)
	_, isOnSite := site.Of(g, from)
	climbs := strings.HasPrefix(spelled, "../")
	mayBeFromRoot := !IsURL(ref) && ref.Form != graph.FormInclude && !strings.HasPrefix(ref.Target, "..")
	needsDot := ref.Form == graph.FormInclude && strings.ContainsAny(ref.Target[:1], ".@") // or an import would name a package
	switch {
	case strings.HasPrefix(ref.Target, "/") && (!isOnSite || !IsURL(ref)):
		spelled = "/" + to
	case !climbs && (strings.HasPrefix(ref.Target, "./") || needsDot):
		spelled = "./" + spelled
	case mayBeFromRoot && (climbs || strings.HasPrefix(ref.Target, topFolder(from))):
		spelled = to // written from the root, and so it stays
	}
	if IsEscaped(ref) {
		return linkEscaper.Replace(spelled)
	}
	return spelled
}

// AfterPath returns what a reference writes after its path: a query, a fragment or lines.
func AfterPath(ref graph.Reference) string {
	written := ref.From.Document.Slice(ref.Span)
	if !IsURL(ref) {
		return written[min(len(written), len(ref.Target)):]
	}
	if i := strings.IndexAny(written, "?#"); i >= 0 {
		return written[i:]
	}
	return ""
}

func topFolder(file string) string {
	top, _, _ := strings.Cut(file, "/")
	return top + "/"
}

// relative returns the way from one file's folder to another file, both given from the root.
func relative(from, to string) string {
	up := ""
	for folder := path.Dir(from); folder != "."; folder, up = path.Dir(folder), up+"../" {
		if rest, inside := strings.CutPrefix(to, folder+"/"); inside {
			return up + rest
		}
	}
	return up + to
}
