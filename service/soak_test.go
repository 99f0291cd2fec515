package service_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"golang.org/x/sync/errgroup"

	"github.com/assay/assay/service"
)

var soakRequests = flag.Int("soak", 2000, "the number of requests in TestSoak")

// TestSoak mixes good requests, each with an answer of its own, with every kind of bad one.
func TestSoak(t *testing.T) {
	const rounds, clients, slack = 10, 16, 1.5
	f := serve(t, noQuotas, func(config *service.Config) {
		config.WorkerBytes = 128 << 20
		config.Logger = hclog.NewNullLogger() // the fixture's log would be the one thing that grows
	})
	var server, workers []uint64
	goroutines := runtime.NumGoroutine()
	for round := range rounds {
		var group errgroup.Group
		group.SetLimit(clients)
		for n := round * *soakRequests / rounds; n < (round+1)**soakRequests/rounds; n++ {
			group.Go(func() error { return f.soakOnce(n) })
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
		f.await(running, 0)
		server, workers = append(server, liveHeap()>>10), append(workers, f.largestWorker()>>10)
	}
	t.Logf("%d requests, %v workers started; KiB after each tenth: server's heap %v, largest worker %v",
		*soakRequests, f.metric("assay_workers_started"), server, workers)
	grew := func(sizes []uint64, noise uint64) bool {
		return float64(slices.Min(sizes[rounds-3:])) > slack*float64(slices.Max(sizes[:3]))+float64(noise)
	}
	if grew(server, 1<<10) || grew(workers, 32<<10) {
		t.Error("memory grew")
	}
	if err := f.drain(); err != nil {
		t.Fatal(err)
	}
	for start := time.Now(); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatalf("%d goroutines are left, of %d at the start", runtime.NumGoroutine(), goroutines)
		}
	}
}

func (f *fixture) soakOnce(n int) error {
	number := fmt.Sprintf("%d00000000000000000000", n+1)
	sum := "func.func @main() -> i128 {\n%a = arith.constant " + number + " : i128\n%b = arith.constant 1 : i128\n%c = arith.addi %a, %b : i128\nreturn %c : i128 }"
	sumIs := number[:len(number)-1] + "1"
	dialect := fmt.Sprintf("irdl.dialect @d%d { irdl.operation @op }\n\"d%%d.op\"() : () -> ()", n)
	var operation, body, want string
	switch kind := rand.New(rand.NewPCG(1, uint64(n))).IntN(1000); {
	case kind < 3:
		operation, body, want = "eval", program(endless, `"limits": {"milliseconds": 20}`), "limit of 20 ms"
	case kind < 5:
		operation, body, want = "eval", program(fill, `"arguments": [200000000]`), "more memory"
	case kind < 8:
		ctx, leave := context.WithTimeout(f.Context(), 5*time.Millisecond)
		defer leave()
		if got := <-f.begin(ctx, "eval", program(endless)); got.status != 0 {
			return fmt.Errorf("an endless loop gave %s", got.text)
		}
		return nil
	case kind < 50:
		return f.drop(program(sum), kind%2 == 0)
	case kind < 100:
		operation, body, want = "eval", program(endless, fmt.Sprintf(`"limits": {"iterations": %d}`, n+2)), fmt.Sprintf("limit of %d iterations", n+2)
	case kind < 150:
		operation, body, want = "eval", program(fill, `"arguments": [1000000000000000]`), "-quota"
	case kind < 200:
		operation, body, want = "fold", program(sum)[:1+n%40], "not valid JSON"
	case kind < 250:
		operation, body, want = "verify", program(fmt.Sprintf(dialect, n)), `"ok":true`
	case kind < 300:
		operation, body, want = "verify", program(fmt.Sprintf(dialect, n-1)), `"ok":false`
	case kind < 500:
		operation, body, want = "verify", program("func.func @f() -> i1 { return %v"+number+" : i1 }"), "%v"+number
	case kind < 800:
		operation, body, want = "eval", program(sum), `"results":["`+sumIs+` : i128"]`
	case kind < 900:
		operation, body, want = "fold", program(sum), "arith.constant "+sumIs
	default:
		operation, body, want = "emit", program(sum), "ret i128 "+sumIs
	}
	got, err := f.try(f.Context(), http.MethodPost, "/v1/"+operation, strings.NewReader(body))
	if err == nil && !strings.Contains(got.text, want) {
		err = fmt.Errorf("%s %s gave %d %s, want %s", operation, body, got.status, got.text, want)
	}
	return err
}

// drop closes a connection in the middle of its body, or before reading its answer.
func (f *fixture) drop(body string, early bool) error {
	connection, err := net.Dial("tcp", strings.TrimPrefix(f.url, "http://"))
	if err != nil {
		return err
	}
	defer connection.Close()
	text := fmt.Sprintf("POST /v1/eval HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
	if early {
		text = text[:len(text)-len(body)/2]
	}
	_, err = connection.Write([]byte(text))
	return err
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// largestWorker returns the most resident memory of any, or 0 where there is no /proc. It forgets those that have ended.
func (f *fixture) largestWorker() (bytes uint64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.workers = slices.DeleteFunc(f.workers, func(worker *exec.Cmd) bool {
		var size, resident uint64
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", worker.Process.Pid))
		_, err := fmt.Sscan(string(text), &size, &resident)
		bytes = max(bytes, resident*uint64(os.Getpagesize()))
		return err != nil
	})
	return bytes
}
