package service

import (
	"net/url"
	"runtime"
	"strings"

	"github.com/docugraph/docugraph/internal/name"
)

// PathOf returns the native path of a file URI, as clients send their roots. Anything else comes
// back as it is.
func PathOf(uri string) string { return pathOf(uri, runtime.GOOS == "windows") }

func pathOf(uri string, windows bool) string {
	if len(uri) < len("file:/") || !strings.EqualFold(uri[:len("file:/")], "file:/") {
		return uri
	}
	// Not url.Parse: clients leave '#', '%' and a drive's colon as they stand.
	path := uri[len("file:"):]
	if decoded, err := url.PathUnescape(path); err == nil {
		path = decoded
	}
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		if rest = strings.TrimPrefix(rest, "localhost/"); hasDrive(rest) || len(rest) != len(path)-2 || strings.HasPrefix(rest, "/") {
			path = "/" + strings.TrimPrefix(rest, "/")
		}
	}
	if !windows {
		return path
	}
	if hasDrive(path[1:]) {
		path = strings.ToUpper(path[1:2]) + path[2:]
	}
	return strings.ReplaceAll(path, "/", `\`)
}

func hasDrive(path string) bool { return len(path) >= 2 && name.IsLetter(path[0]) && path[1] == ':' }
