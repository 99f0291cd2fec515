//go:build unix

package assay_test

import (
	"bufio"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/assay/assay/internal/irtest"
)

// startService runs the command in a process group of its own, and returns its URL and its log once it listens.
func startService(t *testing.T, flags ...string) (*exec.Cmd, string, io.Reader) {
	t.Helper()
	server := exec.CommandContext(t.Context(), binary, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	log, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(log).ReadString('\n')
	url := regexp.MustCompile(`https?://127\.0\.0\.1:\d+`).FindString(line)
	if url == "" {
		t.Fatalf("the service said %q", line)
	}
	return server, url, log
}

// fetch returns the body of a response, or the text of an error.
func fetch(client *http.Client, method, url, body string) string {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return err.Error()
	}
	request.Header.Set("Authorization", "Bearer sesame")
	response, err := client.Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return string(text)
}

// keepBusy returns once the service runs an endless loop, whose answer comes later.
func keepBusy(url string) <-chan string {
	fetch(http.DefaultClient, http.MethodPost, url+"/v1/verify", `{"files": {"a": ""}}`) // so that the worker has started
	answer := make(chan string, 1)
	go func() {
		answer <- fetch(http.DefaultClient, http.MethodPost, url+"/v1/eval", `{"files": {"a": "func.func @main() { cf.br ^a ^a: cf.br ^a }"}}`)
	}()
	for len(answer) == 0 && !strings.Contains(fetch(http.DefaultClient, http.MethodGet, url+"/metrics", ""), "\nassay_requests_running 1") {
		time.Sleep(time.Millisecond)
	}
	return answer
}

const unlimited = "=18446744073709551615"

func TestAKilledServiceLeavesNoWorker(t *testing.T) {
	t.Parallel()
	server, url, log := startService(t, "--timeout=1m", "--max-steps"+unlimited, "--max-iterations"+unlimited)
	keepBusy(url)
	start := time.Now()
	if err := server.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	// The log ends when the last worker, which shares it, has gone.
	if _, err := io.Copy(io.Discard, log); err != nil || time.Since(start) > 30*time.Second {
		t.Errorf("the worker ran on until its timeout (%v)", err)
	}
	_ = server.Wait() // it was killed
}

func TestServiceDrainsOnSIGTERM(t *testing.T) {
	t.Parallel()
	server, url, _ := startService(t, "--timeout=2s", "--max-steps"+unlimited, "--max-iterations"+unlimited)
	answer := keepBusy(url)
	// A terminal or a service manager signals the workers too.
	if err := syscall.Kill(-server.Process.Pid, syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if got := <-answer; !strings.Contains(got, "limit of 2000 ms") {
		t.Errorf("the request under way gave %s", got)
	}
	if err := server.Wait(); err != nil {
		t.Error(err)
	}
	if syscall.Kill(-server.Process.Pid, 0) == nil {
		t.Error("a worker is left")
	}
}

func TestServiceManualsExample(t *testing.T) {
	t.Parallel()
	irtest.Tool(t, "curl")
	_, url, _ := startService(t)
	blocks := blockPattern.FindAllStringSubmatch(readFile(t, "docs/service.md"), 2)
	if got := mustRun(t, t.TempDir(), strings.Replace(blocks[0][2], "localhost:8417", "--silent --noproxy '*' "+url, 1)); got != blocks[1][2] {
		t.Errorf("got %s, want %s", got, blocks[1][2])
	}
}

func TestServiceWithTLSAndToken(t *testing.T) {
	t.Parallel()
	donor := httptest.NewTLSServer(http.NotFoundHandler()) // for its certificate, and a client that trusts it
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	var flags []string
	for flag, text := range map[string][]byte{
		"tls-cert":   pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}),
		"tls-key":    pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		"token-file": []byte("\uFEFFsesame\r\n"),
	} {
		file := filepath.Join(t.TempDir(), flag)
		if err := os.WriteFile(file, text, 0o600); err != nil {
			t.Fatal(err)
		}
		flags = append(flags, "--"+flag, file)
	}
	_, url, _ := startService(t, flags...)
	if got := fetch(donor.Client(), http.MethodPost, url+"/v1/verify", `{"files": {"a": ""}}`); !strings.HasPrefix(url, "https:") || !strings.Contains(got, `"ok":true`) {
		t.Errorf("%s gave %s", url, got)
	}
}

func TestServiceRefusesToStartUnsafely(t *testing.T) {
	t.Setenv("ASSAY_TOKEN", "")
	for flags, want := range map[string]string{
		"--listen :0":                     "needs a bearer token; give --token-file",
		"--listen 8417":                   "HOST:PORT",
		"--token-file " + os.DevNull:      "must hold a token",
		"--tls-cert a.pem":                "tls-key",
		"--tls-cert= --tls-key=":          "reading --tls-cert",
		"--workers 0":                     "at least one worker",
		"--timeout 0s":                    "timeout",
		"--max-request-bytes 0":           "limit of bytes",
		"--token-file testdata/not-there": "not-there",
	} {
		if _, complaint := run(t, 2, "", binary, append([]string{"serve"}, strings.Fields(flags)...)...); !strings.Contains(complaint, want) {
			t.Errorf("serve %s said %q, want %q", flags, complaint, want)
		}
	}
}
