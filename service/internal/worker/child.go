package worker

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"syscall"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/assay/assay/service/internal/job"
)

const (
	// watchEvery is how often a running request's time and memory are looked at.
	watchEvery = 10 * time.Millisecond
	// An idle worker gives back its memory if it holds more than this.
	idleMemory = 96 << 20
	// Little outlives a request, so at Go's usual pace a small heap would be collected after every few.
	collectorPercent = 400
	// A request that is out of time gets this long to stop by itself, and so to tell its fuel and its output.
	grace = 100 * time.Millisecond
)

type child struct {
	limits Limits
	runner job.Runner
	server int // its process

	mu  sync.Mutex // held to reply, which the watchdog may do in the request's place
	out *bufio.Writer
	// started is zero between requests.
	started      time.Time
	milliseconds uint64
	watchdog     *time.Timer
}

// Serve makes this process a worker. It answers the requests on standard input until that is closed.
func Serve() error {
	// These reach a whole process group, and the server needs its workers to drain.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	in, c := bufio.NewReader(os.Stdin), &child{server: os.Getppid(), out: bufio.NewWriter(os.Stdout)}
	settings, err := in.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(settings, &c.limits)
	}
	if err != nil {
		return err
	}
	c.runner = job.Runner{Quotas: c.limits.Quotas, Milliseconds: c.limits.Milliseconds, MaxOutput: c.limits.Output, Bugs: os.Stderr}
	debug.SetGCPercent(collectorPercent)
	// The collector works harder from here on, so that garbage does not count against the limit.
	debug.SetMemoryLimit(int64(min(c.limits.Memory/4*3, math.MaxInt64)))
	c.watchdog = time.AfterFunc(watchEvery, c.watch)
	for err == nil {
		err = c.serveOne(in)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (c *child) serveOne(in io.Reader) error {
	operation, body, err := readFrame[job.Operation](in)
	if err != nil {
		return err
	}
	start := time.Now()
	c.allow(start, c.limits.Milliseconds)
	c.watchdog.Reset(watchEvery)
	var reply job.Reply
	if accepted, err := c.runner.Accept(operation, body); err != nil {
		reply = job.Refuse(http.StatusBadRequest, err.Error())
	} else {
		c.allow(start, accepted.Milliseconds())
		reply = accepted.Run(context.Background())
	}
	c.allow(time.Time{}, 0)
	// After a bug, nothing in the process can be trusted.
	err = writeFrame(c.out, outcome{reply.Summary, reply.Status == http.StatusInternalServerError}, reply.Body)
	if time.Since(start) > watchEvery && memoryHeld() > min(idleMemory, c.limits.Memory/2) {
		debug.FreeOSMemory()
	}
	return err
}

func (c *child) allow(start time.Time, milliseconds uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.started, c.milliseconds = start, milliseconds
}

// watch answers for a request that has passed a limit, and ends the process.
func (c *child) watch() {
	c.mu.Lock()
	defer c.mu.Unlock()
	var reply job.Reply
	switch {
	case c.started.IsZero():
		return
	case os.Getppid() != c.server:
		// The server was killed, and nobody waits for the answer.
	case time.Since(c.started) >= time.Duration(c.milliseconds)*time.Millisecond+grace:
		reply = job.Overrun(job.TooMuchTime, c.milliseconds)
	case memoryHeld() > c.limits.Memory:
		reply = job.Overrun(job.TooMuchMemory, c.limits.Memory)
	default:
		c.watchdog.Reset(watchEvery)
		return
	}
	_ = writeFrame(c.out, outcome{reply.Summary, true}, reply.Body) // if the server has gone, so much the better
	os.Exit(0)                                                      //nolint:gocritic // the lock must stay held, or the request could reply too
}

// memoryHeld is what the process has from the system and has not given back.
func memoryHeld() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
