package service_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/assay/assay"
	"github.com/assay/assay/service"
	"github.com/assay/assay/service/internal/job"
)

const asWorker = "worker"

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == asWorker {
		if err := service.Work(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

// A fixture is a server on a loopback port of its own, with real workers.
type fixture struct {
	*testing.T
	url    string
	client *http.Client
	// drain ends the server as a signal would, and returns what Serve did.
	drain func() error

	mu      sync.Mutex
	log     bytes.Buffer // the server's and its workers'
	workers []*exec.Cmd
}

func (f *fixture) Write(p []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.log.Write(p)
}

func (f *fixture) logged() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.log.String()
}

func serve(t *testing.T, adjust ...func(*service.Config)) *fixture {
	t.Helper()
	f := &fixture{T: t, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}}
	config := service.Defaults()
	config.Logger = hclog.New(&hclog.LoggerOptions{Output: f})
	config.Worker = func() *exec.Cmd {
		f.mu.Lock()
		defer f.mu.Unlock()
		worker := exec.Command(os.Args[0], asWorker)
		worker.Stderr, f.workers = f, append(f.workers, worker)
		return worker
	}
	for _, change := range adjust {
		change(&config)
	}
	server, err := service.New(config)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := server.Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	served := make(chan error)
	go func() { served <- server.Serve(ctx, listener) }()
	f.url, f.drain = "http://"+listener.Addr().String(), sync.OnceValue(func() error {
		f.client.CloseIdleConnections()
		stop()
		defer server.Close()
		return <-served
	})
	t.Cleanup(func() {
		if err := f.drain(); err != nil {
			t.Error(err)
		}
		if log := f.logged(); strings.Contains(log, "DATA RACE") {
			t.Error(log)
		}
	})
	return f
}

// noQuotas lets an endless loop run until something else stops it.
func noQuotas(config *service.Config) {
	all := new(^uint64(0))
	config.Quotas = assay.Limits{Steps: all, Branches: all, Iterations: all}
}

// A response has the fields of both an answer and a refusal.
type response struct {
	job.Answer
	Error string `json:"error"`

	status int
	header http.Header
	text   string
}

// code is that of the first diagnostic.
func (r response) code() string {
	if len(r.Diagnostics) == 0 {
		return ""
	}
	return string(r.Diagnostics[0].Code)
}

// try sends one request. headers are names and values in turn.
func (f *fixture) try(ctx context.Context, method, path string, body io.Reader, headers ...string) (response, error) {
	request, err := http.NewRequestWithContext(ctx, method, f.url+path, body)
	if err != nil {
		return response{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	got, err := f.client.Do(request)
	if err != nil {
		return response{}, err
	}
	defer got.Body.Close()
	text, err := io.ReadAll(got.Body)
	r := response{status: got.StatusCode, header: got.Header, text: string(text)}
	if err == nil && got.Header.Get("Content-Type") == "application/json" {
		err = json.Unmarshal(text, &r)
	}
	return r, err
}

func (f *fixture) send(method, path string, body io.Reader, headers ...string) response {
	f.Helper()
	r, err := f.try(f.Context(), method, path, body, headers...)
	if err != nil {
		f.Fatal(err)
	}
	return r
}

func (f *fixture) get(path string, headers ...string) response {
	f.Helper()
	return f.send(http.MethodGet, path, nil, headers...)
}

func (f *fixture) post(operation, body string, headers ...string) response {
	f.Helper()
	return f.send(http.MethodPost, "/v1/"+operation, strings.NewReader(body), headers...)
}

// begin posts in the background. A request that fails gives the zero response.
func (f *fixture) begin(ctx context.Context, operation, body string) <-chan response {
	done := make(chan response, 1)
	go func() {
		r, _ := f.try(ctx, http.MethodPost, "/v1/"+operation, strings.NewReader(body))
		done <- r
	}()
	return done
}

func (f *fixture) metric(name string) float64 {
	f.Helper()
	match := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(name) + ` (.*)$`).FindStringSubmatch(f.get("/metrics").text)
	if match == nil {
		return 0
	}
	value, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		f.Fatal(err)
	}
	return value
}

// await returns once a metric has a value. It fails only after far longer than any machine needs.
func (f *fixture) await(name string, want float64) {
	f.Helper()
	for start := time.Now(); f.metric(name) != want; time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			f.Fatalf("%s is %v, want %v", name, f.metric(name), want)
		}
	}
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// program returns the body of a request with one file, and some more fields as JSON.
func program(text string, fields ...string) string {
	return "{" + strings.Join(append(fields, `"files": {"main.mlir": `+quoted(text)+"}"), ", ") + "}"
}

const (
	identity = `func.func @main(%n: i128) -> i128 { return %n : i128 }`
	endless  = `func.func @main() { cf.br ^again ^again: cf.br ^again }`
	// fill allocates as many bytes as it is told to, and holds them for ever.
	fill = `func.func @main(%n: index) {
  %bytes = memref.alloc(%n) : memref<?xi8>
  %zero = arith.constant 0 : index
  %page = arith.constant 4096 : index
  %one = arith.constant 1 : i8
  scf.for %i = %zero to %n step %page { memref.store %one, %bytes[%i] : memref<?xi8> }
  cf.br ^again
^again:
  cf.br ^again
}`
)
