package service

import (
	"runtime"
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
)

// PathOf returns the native path of a file URI, as clients send their roots. Anything else comes
// back as it is.
func PathOf(uri string) string { return pathOf(uri, runtime.GOOS == "windows") }

func pathOf(uri string, windows bool) string {
	// Not url.Parse: clients leave '#', '%' and a drive's colon as they stand.
	scheme, path, _ := strings.Cut(uri, ":")
	if !strings.EqualFold(scheme, "file") || !strings.HasPrefix(path, "/") {
		return uri
	}
	path = name.Unescaped(path)
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		switch host, inner, _ := strings.Cut(rest, "/"); {
		case host == "" || strings.EqualFold(host, "localhost"):
			path = "/" + inner
		case hasDrive(host):
			path = "/" + rest
		} // any other host stays, as a network share's does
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
