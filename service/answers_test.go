package service_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/rogpeppe/go-internal/txtar"
)

// TestAnswers sends the requests in testdata, and holds both sides of each to /openapi.json.
//
// In an archive, a file named "OPERATION STATUS" is a request. Its first line is the body, in which <NAME> is
// the text of that file as a JSON string. Each further line must be in the response, or must not after "!".
func TestAnswers(t *testing.T) {
	t.Parallel()
	archives, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("no archives", err)
	}
	f := serve(t)
	api := describe(f)
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var texts []string
		for _, file := range archive.Files {
			operation, status, isRequest := strings.Cut(file.Name, " ")
			if !isRequest {
				texts = append(texts, "<"+file.Name+">", quoted(string(file.Data)))
				continue
			}
			lines := strings.Split(strings.TrimRight(string(file.Data), "\n"), "\n")
			body := strings.NewReplacer(texts...).Replace(lines[0])
			got := f.post(operation, body)
			right := strconv.Itoa(got.status) == status
			for _, line := range lines[1:] {
				part, absent := strings.CutPrefix(line, "!")
				right = right && strings.Contains(got.text, part) != absent
			}
			if !right {
				t.Errorf("%s: %s\n%sgave %d %s", name, file.Name, file.Data, got.status, got.text)
			}
			api.check(http.MethodPost, "/v1/"+operation, body, got)
		}
	}
}

// A description is what a server says of itself.
type description struct {
	*fixture
	*openapi3.T
}

func describe(f *fixture) description {
	f.Helper()
	document, err := openapi3.NewLoader().LoadFromData([]byte(f.get("/openapi.json").text))
	if err == nil {
		err = document.Validate(f.Context())
	}
	if err != nil {
		f.Fatal(err)
	}
	// Clients must allow for new fields, but the server must send none that it has not described.
	for _, schema := range document.Components.Schemas {
		if len(schema.Value.Properties) > 0 {
			schema.Value.AdditionalProperties.Has = new(false)
		}
	}
	return description{f, document}
}

func (d description) check(method, path, body string, got response) {
	d.Helper()
	item := d.Paths.Value(path)
	request := &openapi3filter.RequestValidationInput{
		Request: httptest.NewRequest(method, path, strings.NewReader(strings.TrimPrefix(body, "\uFEFF"))),
		Route:   &routers.Route{Spec: d.T, Path: path, PathItem: item, Method: method, Operation: item.GetOperation(method)},
		Options: &openapi3filter.Options{IncludeResponseStatus: true, AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	request.Request.Header.Set("Content-Type", "application/json")
	if err := openapi3filter.ValidateRequest(d.Context(), request); err != nil && got.status == http.StatusOK {
		d.Errorf("%s took what its description refuses: %v", path, err)
	}
	answer := &openapi3filter.ResponseValidationInput{RequestValidationInput: request, Status: got.status, Header: got.header, Options: request.Options}
	if err := openapi3filter.ValidateResponse(d.Context(), answer.SetBodyBytes([]byte(got.text))); err != nil {
		d.Errorf("%s gave what its description refuses: %v", path, err)
	}
}

func TestAllThatIsDescribedIsServed(t *testing.T) {
	t.Parallel()
	f := serve(t)
	api := describe(f)
	for path, item := range api.Paths.Map() {
		for method, operation := range item.Operations() {
			var body []byte
			if operation.RequestBody != nil {
				body, _ = json.Marshal(operation.RequestBody.Value.GetMediaType("application/json").Example)
			}
			got := f.send(method, path, strings.NewReader(string(body)))
			if api.check(method, path, string(body), got); got.status != http.StatusOK || body != nil && !got.OK {
				t.Errorf("%s %s gave %d %s", method, path, got.status, got.text)
			}
		}
	}
	fields := api.Components.Schemas["Request"].Value.Properties
	for name := range fields {
		if got := f.post("verify", `{"`+name+`": null}`); !strings.Contains(got.Error, "no files") {
			t.Errorf("the field %s gave %s", name, got.text)
		}
	}
	for _, stage := range fields["stage"].Value.Enum {
		if got := f.post("lower", program(identity, `"stage": `+quoted(stage.(string)))); !got.OK || got.Output == "" {
			t.Errorf("the stage %s gave %s", stage, got.text)
		}
	}
}

func TestRecursionHasASmallProfile(t *testing.T) {
	t.Parallel()
	const text = `func.func @main(%n: i32) {
  %one = arith.constant 1 : i32
  %more = arith.cmpi sgt, %n, %one : i32
  scf.if %more {
    %less = arith.subi %n, %one : i32
    func.call @main(%less) : (i32) -> ()
    func.call @other(%less) : (i32) -> ()
  }
  return
}
func.func @other(%n: i32) {
  func.call @main(%n) : (i32) -> ()
  return
}`
	got := serve(t).post("eval", program(text, `"arguments": [12]`, `"profile": true`))
	var total, inOther uint64
	for _, stack := range got.Profile {
		if total += stack.Steps; stack.Frames[0].Function == "@other" && len(stack.Frames) == 2 && stack.Frames[1].Line == 7 {
			inOther += stack.Steps
		}
	}
	if !got.OK || total != got.Fuel.Steps || inOther == 0 || len(got.Profile) > strings.Count(text, "\n") {
		t.Errorf("%d stacks have %d steps: %.600s", len(got.Profile), total, got.text)
	}
}

func TestWrongRoutesAreRefusedInJSON(t *testing.T) {
	t.Parallel()
	f := serve(t)
	for _, path := range []string{"/v2/verify", "/v1/", "/playground/", "/playground/examples", "/playground/absent.js"} {
		if got := f.get(path); got.status != http.StatusNotFound || !strings.Contains(got.Error, "no such route") {
			t.Errorf("%s gave %d %s", path, got.status, got.text)
		}
	}
	if got := f.get("/v1/verify"); got.status != http.StatusMethodNotAllowed || got.header.Get("Allow") != http.MethodPost || !strings.Contains(got.Error, "POST") {
		t.Errorf("a GET gave %d %s", got.status, got.text)
	}
}

func TestTextAsItIsSaved(t *testing.T) {
	t.Parallel()
	f := serve(t)
	const clean = "func.func @main() -> i32 {\n  return %none : i32\n}\n"
	want := f.post("verify", program(clean))
	saved := "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n")
	for _, body := range []string{program(saved), "\uFEFF" + program(clean) + "\r\n"} {
		if got := f.post("verify", body); got.text != want.text || len(got.Diagnostics) != 1 {
			t.Errorf("%q gave %s, want %s", body, got.text, want.text)
		}
	}
	if got := f.post("verify", "{\"files\": {\"a.mlir\": \"// \xff\"}}"); got.status != http.StatusBadRequest || !strings.Contains(got.Error, "UTF-8") {
		t.Errorf("bytes that are not UTF-8 gave %d %s", got.status, got.text)
	}
}

func TestLogsAndMetricsHoldNoSource(t *testing.T) {
	t.Parallel()
	f := serve(t)
	f.post("eval", program(identity, `"arguments": [1]`))
	f.post("verify", `{"files": {"secret.mlir": "secret.op"}}`)
	f.post("verify", `{"secret": 1}`)
	f.get("/secret?secret")
	f.await(`assay_requests_total{operation="none",status="404"}`, 1)
	for name, want := range map[string]float64{
		`assay_requests_total{operation="verify",status="200"}`: 1,
		`assay_requests_total{operation="verify",status="400"}`: 1,
		`assay_answers_with_errors_total{operation="verify"}`:   1,
		`assay_request_seconds_count{operation="verify"}`:       2,
		`assay_steps_total{operation="eval"}`:                   1,
	} {
		f.await(name, want)
	}
	metrics := f.get("/metrics").text
	if err := f.drain(); err != nil {
		t.Fatal(err)
	}
	if log := f.logged(); strings.Contains(log+metrics, "secret") || strings.Count(log, " request: ") != 4 || !strings.Contains(log, `route="POST /v1/eval" status=200 ok=true`) {
		t.Errorf("the log is\n%s", log)
	}
}
