package service

import (
	"embed"
	"io"
	"io/fs"
	"net/http"
	"strconv"
	"strings"

	"github.com/assay/assay"
)

//go:embed openapi.json
var description string

//go:embed playground
var playground embed.FS

// openAPI serves the description of the API, with the stages that lowering has.
func openAPI() http.Handler {
	var names, docs []string
	for _, stage := range assay.Stages() {
		names, docs = append(names, strconv.Quote(stage.Name)), append(docs, strconv.Quote(stage.Doc))
	}
	text := strings.NewReplacer(`"STAGES"`, strings.Join(names, ", "), `"DOCS"`, strings.Join(docs, ", ")).Replace(description)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, text) // the client has left
	})
}

// contentPolicy lets the playground load only its own files, and no other page frame it.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func servePlayground(w http.ResponseWriter, r *http.Request) {
	name := "playground/" + r.PathValue("file")
	if r.URL.Path == "/" {
		name += "index.html"
	}
	if info, err := fs.Stat(playground, name); err != nil || info.IsDir() {
		notFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", contentPolicy)
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeFileFS(w, r, playground, name)
}
