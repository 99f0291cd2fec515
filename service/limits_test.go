package service_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/assay/assay/service"
)

const (
	running = "assay_requests_running"
	waiting = "assay_requests_waiting"
)

// stillServes checks that what went before has left the server whole.
func (f *fixture) stillServes() {
	f.Helper()
	if got := f.post("eval", program(identity, `"arguments": [7]`)); len(got.Results) != 1 || got.Results[0] != "7 : i128" {
		f.Errorf("the next request gave %d %s", got.status, got.text)
	}
}

func (f *fixture) wantOverrun(got response, cause string) {
	f.Helper()
	if got.status != http.StatusOK || got.OK || got.code() != "input-limit" || !strings.Contains(got.text, cause) {
		f.Errorf("got %d %s, want an input-limit about %q", got.status, got.text, cause)
	}
	describe(f).check(http.MethodPost, "/v1/eval", program(""), got)
	f.stillServes()
}

func TestQuotasOnlyGoDown(t *testing.T) {
	t.Parallel()
	const region = "comptime.eval attributes {max_iterations = 5000, max_depth = 1000000} { cf.br ^again ^again: cf.br ^again }"
	const recursion = `func.func @down() { func.call @down() : () -> () return }
		comptime.eval attributes {max_depth = 1000000} { func.call @down() : () -> () comptime.yield }`
	manifest := func(n string) string {
		return `{"files": {"assay.toml": "sources = ['a.mlir']\n[limits]\niterations = ` + n + `", "a.mlir": ` + quoted(endless) + `}}`
	}
	f := serve(t, func(config *service.Config) { config.Quotas.Iterations = new(uint64(1000)) })
	for _, test := range []struct{ body, want string }{
		{program(endless), "limit of 1000 iterations"},
		{program(endless, `"limits": {"iterations": 10}`), "limit of 10 iterations"},
		{program(endless, `"limits": {"iterations": "18446744073709551615"}`), "limit of 1000 iterations"},
		{manifest("10"), "limit of 10 iterations"},
		{manifest("5000"), "limit of 1000 iterations"},
		{program(region), "limit of 1000 iterations"},
		{program(strings.Replace(region, "5000", "10", 1)), "limit of 10 iterations"},
		{program(strings.Replace(region, "5000", "10", 1), `"limits": {"iterations": 20}`), "limit of 20 iterations"},
		{program(recursion), "limit of 100000 "},
		{program(fill, `"arguments": [2000000000]`, `"limits": {"memory": 4000000000}`), "limit of 1073741824 "},
	} {
		if got := f.post("eval", test.body); got.OK || !strings.Contains(got.text, test.want) {
			t.Errorf("%s gave %.300s, want %q", test.body, got.text, test.want)
		}
	}
}

func TestAnOperatorCanRaiseAQuota(t *testing.T) {
	t.Parallel()
	f := serve(t, func(config *service.Config) { config.Quotas.Depth = new(uint64(100_001)) })
	for attributes, want := range map[string]string{"": "limit of 100001 ", "max_depth = 7": "limit of 7 "} {
		text := "func.func @down() { func.call @down() : () -> () return }\ncomptime.eval attributes {" + attributes + "} { func.call @down() : () -> () comptime.yield }"
		if got := f.post("verify", program(text)); !strings.Contains(got.text, want) {
			t.Errorf("{%s} gave %.300s, want %q", attributes, got.text, want)
		}
	}
}

func TestTimeIsBounded(t *testing.T) {
	t.Parallel()
	f := serve(t, noQuotas, func(config *service.Config) { config.Timeout = time.Second })
	f.wantOverrun(f.post("eval", program(endless, `"limits": {"milliseconds": 30}`)), "limit of 30 ms")
	f.wantOverrun(f.post("verify", program(identity, `"limits": {"milliseconds": 0}`)), "limit of 0 ms")
	got := f.post("eval", program(`func.func @main() { vector.print str "begun" cf.br ^again ^again: cf.br ^again }`, `"limits": {"milliseconds": 1000000}`))
	if f.wantOverrun(got, "limit of 1000 ms"); got.Fuel.Iterations == 0 || got.Output != "begun" {
		t.Errorf("the fuel or the output so far is lost: %s", got.text)
	}
}

// Python's client, for one, reads nothing until it has sent all.
func TestARefusalReachesAClientThatIsStillSending(t *testing.T) {
	t.Parallel()
	f := serve(t, func(config *service.Config) { config.RequestBytes = 1000 })
	body := strings.Repeat(" ", 16<<20) // more than the sockets hold
	whole, chunked := fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body), fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", len(body), body)
	for _, test := range []struct {
		path, rest string
		status     int
	}{
		{"/v1/verify", whole, http.StatusRequestEntityTooLarge},
		{"/v1/verify", chunked, http.StatusRequestEntityTooLarge},
		{"/v1/verify", "Expect: 100-continue\r\nContent-Length: 2000\r\n\r\n", http.StatusRequestEntityTooLarge},
		{"/v1/misspelt", whole, http.StatusNotFound},
	} {
		connection, err := net.Dial("tcp", strings.TrimPrefix(f.url, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { connection.Close() })
		if _, err := fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: localhost\r\n%s", test.path, test.rest); err != nil {
			t.Fatal(err)
		}
		got, err := http.ReadResponse(bufio.NewReader(connection), nil)
		if err != nil {
			t.Fatal(err)
		}
		if err := got.Body.Close(); err != nil || got.StatusCode != test.status {
			t.Errorf("%s %.30q gave %d, %v", test.path, test.rest, got.StatusCode, err)
		}
	}
}

func TestMemoryIsBounded(t *testing.T) {
	t.Parallel()
	f := serve(t, noQuotas, func(config *service.Config) { config.WorkerBytes = 64 << 20 })
	f.wantOverrun(f.post("eval", program(fill, `"arguments": [100000000]`)), "more memory")
	// No quota counts what parsing takes.
	f.wantOverrun(f.post("verify", program("func.func @f() {\n"+strings.Repeat("ub.poison:i1\n", 1<<20)+"return }")), "more memory")
}

func TestSizesAreBounded(t *testing.T) {
	t.Parallel()
	f := serve(t, noQuotas, func(config *service.Config) { config.RequestBytes, config.OutputBytes = 1000, 200 })
	large := program(strings.Repeat(" ", 1000))
	for _, body := range []io.Reader{strings.NewReader(large), io.MultiReader(strings.NewReader(large))} { // with a length, and in chunks
		if got := f.send(http.MethodPost, "/v1/verify", body); got.status != http.StatusRequestEntityTooLarge || !strings.Contains(got.Error, "1000 bytes") {
			t.Errorf("a large body gave %d %s", got.status, got.text)
		}
	}
	f.wantOverrun(f.post("eval", program(`func.func @main() { cf.br ^again ^again: vector.print str "more" cf.br ^again }`)), "output")
	f.wantOverrun(f.post("emit", program(identity, `"line_tables": true`)), "output")
	f.wantOverrun(f.post("eval", program(`func.func @main() -> i1000 { %n = arith.constant 0x`+strings.Repeat("7", 240)+` : i1000 return %n : i1000 }`)), "output")
}

func TestOverloadAndLeaving(t *testing.T) {
	t.Parallel()
	f := serve(t, noQuotas, func(config *service.Config) { config.Workers, config.Waiting = 1, 2 })
	first, firstLeaves := context.WithCancel(t.Context())
	second, secondLeaves := context.WithCancel(t.Context())
	f.begin(first, "eval", program(endless))
	f.await(running, 1)
	f.begin(second, "eval", program(endless))
	patient := f.begin(t.Context(), "verify", program(identity))
	f.await(waiting, 2)

	got := f.post("verify", program(identity))
	if got.status != http.StatusTooManyRequests || got.header.Get("Retry-After") == "" {
		t.Errorf("overload gave %d %v", got.status, got.header)
	}
	describe(f).check(http.MethodPost, "/v1/verify", "", got)

	secondLeaves()
	f.await(waiting, 1)
	firstLeaves()
	f.await(running, 0)
	if got := <-patient; !got.OK {
		t.Errorf("the request that waited gave %d %s", got.status, got.text)
	}
}

func TestAWorkersEndTouchesNoOtherRequest(t *testing.T) {
	t.Parallel()
	f := serve(t, noQuotas)
	kill := func(worker int) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if err := f.workers[worker].Process.Kill(); err != nil {
			t.Fatal(err)
		}
	}
	doomed := f.begin(t.Context(), "eval", program(endless))
	f.await("assay_workers_started", 1)
	f.stillServes()
	kill(1) // the idle one
	f.stillServes()
	kill(0)
	if got := <-doomed; got.status != http.StatusInternalServerError || got.OK {
		t.Errorf("the request whose worker ended gave %d %s", got.status, got.text)
	}
	f.stillServes()
}

func TestDrainingFinishesWhatItHas(t *testing.T) {
	t.Parallel()
	f := serve(t, noQuotas, func(config *service.Config) { config.Workers = 1 })
	slow := f.begin(t.Context(), "eval", program(endless, `"limits": {"milliseconds": 1500}`))
	f.await(running, 1)
	queued := f.begin(t.Context(), "verify", program(identity))
	f.await(waiting, 1)
	if err := f.drain(); err != nil {
		t.Fatal(err)
	}
	if slow, queued := <-slow, <-queued; slow.code() != "input-limit" || !queued.OK {
		t.Errorf("got %q and %q", slow.text, queued.text)
	}
	for _, worker := range f.workers {
		if worker.ProcessState == nil {
			t.Error("a worker is left")
		}
	}
}
