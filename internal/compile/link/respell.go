package link

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/internal/read/facts"
)

var linkEscaper = strings.NewReplacer(
	"%", "%25", " ", "%20", "(", "%28", ")", "%29", "#", "%23", "?", "%3F",
	":", "%3A", `"`, "%22", "<", "%3C", ">", "%3E", "|", "%7C", "'", "%27",
)

// Respell returns the path by which a reference in the file from names the file to, in the
// reference's own style.
func Respell(ref *facts.Ref, from, to string) string {
	spelled := relative(from, to)
	climbs := strings.HasPrefix(spelled, "../")
	mayBeFromRoot := ref.Form != facts.Link && !strings.HasPrefix(ref.Target, "..")
	switch {
	case strings.HasPrefix(ref.Target, "/"):
		spelled = "/" + to
	case strings.HasPrefix(ref.Target, "./") && !climbs:
		spelled = "./" + spelled
	case mayBeFromRoot && (climbs || strings.HasPrefix(ref.Target, topFolder(from))):
		spelled = to // written from the root, and so it stays
	}
	if ref.Form == facts.Link {
		return linkEscaper.Replace(spelled)
	}
	return spelled
}

// AfterPath returns what a reference writes after its path: a query, a fragment or lines.
func AfterPath(ref *facts.Ref) string {
	written := ref.From.Document.Slice(ref.Span)
	if ref.Form != facts.Link {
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
