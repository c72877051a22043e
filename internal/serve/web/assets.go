package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"path"
	"slices"
	"sync"
	"time"
)

//go:embed assets templates
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{
		"nodeURL": nodeURL, "bundleURL": bundleURL, "folderURL": folderURL,
		"nodeURLAt": nodeURLAt, "bundleURLAt": bundleURLAt, "sourceURL": sourceURL, "excerptURL": excerptURL, "elementID": elementID,
		"shortID": shortID, "idInFolder": idInFolder, "base": path.Base, "title": titleOf,
		"label": label, "thousands": thousands, "counted": counted, "timeInWords": timeInWords, "inline": renderInline,
		"meterOf": meterOf, "progressMeter": progressMeter, "named": named,
	}
	return template.Must(template.New("").Option("missingkey=error").Funcs(functions).ParseFS(files, "templates/*.html"))
})

// named passes several values to a template, which takes only one. It is given each name and its value in turn.
func named(namesAndValues ...any) map[string]any {
	values := map[string]any{}
	for pair := range slices.Chunk(namesAndValues, 2) {
		values[pair[0].(string)] = pair[1]
	}
	return values
}

// assetTypes spares the page the system's own table, which on Windows may call a script plain text.
var assetTypes = map[string]string{
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return base64.StdEncoding.EncodeToString(sum[:])
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	content, err := files.ReadFile("assets/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", assetTypes[path.Ext(name)])
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", `"`+digest(content)+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// SignInForm writes the form that trades a token for a cookie and then leads to next. It carries
// its style within it, since assets need a token too.
func SignInForm(w http.ResponseWriter, status int, next, problem string) {
	style, _ := files.ReadFile("assets/base.css") // embedded, so it is there
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'sha256-"+digest(style)+"'; img-src data:; "+
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	render(w, status, "sign-in", map[string]any{"Style": template.CSS(style), "Next": next, "Problem": problem})
}
