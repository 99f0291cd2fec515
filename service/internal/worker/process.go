package worker

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/assay/assay/service/internal/job"
)

const (
	// A request whose client has left gets this long to finish, since a small one costs less than a new process.
	abandonAfter = 20 * time.Millisecond
	// A worker keeps its own time. The server steps in if it has not answered this long after.
	stuckAfter = time.Second
)

var errEnded = errors.New("the worker ended without an answer")

// A process is the server's end of one worker.
type process struct {
	command *exec.Cmd
	in      *bufio.Writer
	out     *bufio.Reader
	// spent is set once it can take no more requests.
	spent atomic.Bool
}

func start(command *exec.Cmd, limits Limits) (*process, error) {
	settings, err := json.Marshal(limits)
	if err != nil {
		return nil, err
	}
	stdin, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := command.StdoutPipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close())
	}
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("starting a worker: %w", err)
	}
	p := &process{command: command, in: bufio.NewWriter(stdin), out: bufio.NewReader(stdout)}
	_, _ = p.in.Write(append(settings, '\n')) // it goes out with the first request
	return p, nil
}

// do sends a request and waits for its reply.
func (p *process) do(ctx context.Context, operation job.Operation, body []byte, limits Limits) (job.Reply, error) {
	allowed := time.Duration(limits.Milliseconds)*time.Millisecond + stuckAfter
	killer := time.AfterFunc(allowed, p.kill)
	hurried := make(chan struct{})
	calm := context.AfterFunc(ctx, func() {
		killer.Reset(abandonAfter)
		close(hurried)
	})
	var result outcome
	err := writeFrame(p.in, operation, body)
	if err == nil {
		result, body, err = readFrame[outcome](p.out)
	}
	if !calm() {
		<-hurried
	}
	inTime := killer.Stop()
	if err != nil || result.Last || !inTime {
		p.spent.Store(true)
	}
	switch {
	case ctx.Err() != nil:
		return job.Reply{}, ctx.Err()
	case err != nil && !inTime:
		return job.Overrun(job.TooMuchTime, limits.Milliseconds), nil
	case err != nil:
		p.stop()
		return job.Reply{}, fmt.Errorf("%w (%v)", errEnded, p.command.ProcessState)
	}
	return job.Reply{Summary: result.Summary, Body: body}, nil
}

func (p *process) kill() {
	p.spent.Store(true)
	_ = p.command.Process.Kill() // it may have ended by itself
}

// stop ends the process, and waits until its memory is free.
func (p *process) stop() {
	if p.command.ProcessState == nil {
		p.kill()
		_ = p.command.Wait() // the status says only that it was killed
	}
}
