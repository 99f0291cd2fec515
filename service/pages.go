package service

import (
	"embed"
	"io"
	"net/http"
	"strings"

	"github.com/assay/assay/service/internal/job"
)

//go:embed openapi.json
var description string

//go:embed playground
var playground embed.FS

// openAPI serves the description of the API, with the stages that lowering has.
func openAPI() http.Handler {
	text := strings.Replace(description, "STAGES", strings.Join(job.StageNames(), `", "`), 1)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, text) // the client has left
	})
}

// contentPolicy lets the playground load only its own files, and no other page frame it.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func addPlayground(routes *http.ServeMux) {
	page := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("Cache-Control", "no-cache")
		name := "playground/index.html"
		if file := r.PathValue("file"); file != "" {
			name = "playground/" + file
		}
		http.ServeFileFS(w, r, playground, name)
	}
	routes.HandleFunc("GET /{$}", page)
	routes.HandleFunc("GET /playground/{file...}", page)
}
