package service

import (
	"crypto/tls"
	"errors"
	"os/exec"
	"runtime"
	"time"

	"github.com/hashicorp/go-hclog"

	"github.com/assay/assay"
	"github.com/assay/assay/service/internal/worker"
)

// A Config holds the operator's choices. Start from [Defaults].
type Config struct {
	// Worker returns the command of a new process that calls [Work].
	Worker func() *exec.Cmd
	// Token, if not empty, must come as a bearer token. Without one the service answers only on loopback.
	Token string
	// TLS, if not nil, makes [Server.Serve] speak HTTPS.
	TLS    *tls.Config
	Logger hclog.Logger

	// Quotas are the most that an evaluation gets. Those that are nil are [assay.DefaultLimits].
	Quotas assay.Limits
	// Timeout is how long a request may take to run. It has as long again to arrive, to wait its turn, and to be read.
	Timeout time.Duration
	// Workers requests run at once, and Waiting more may wait their turn.
	Workers, Waiting int
	// RequestBytes bounds a body, and OutputBytes what a request prints.
	RequestBytes, OutputBytes uint64
	// WorkerBytes bounds the memory of a worker. 0 means twice the memory quota, and 512 MiB for the IR.
	WorkerBytes uint64
}

// Defaults returns a configuration that lacks only its Worker.
func Defaults() Config {
	return Config{
		Logger:  hclog.NewNullLogger(),
		Timeout: 30 * time.Second,
		// A few slow requests should not stop the rest, however few the cores.
		Workers:      min(max(4, runtime.GOMAXPROCS(0)), 16),
		Waiting:      256,
		RequestBytes: 32 << 20,
		OutputBytes:  128 << 20,
	}
}

// Work is the main function of a worker process. It returns when its server closes its standard input.
func Work() error { return worker.Serve() }

const (
	// mostBytes keeps sums and multiples of the limits far from overflow.
	mostBytes = 1 << 50
	longest   = 24 * time.Hour
)

func (c *Config) check() error {
	switch {
	case c.Worker == nil || c.Logger == nil:
		return errors.New("the service needs the command of its workers, and a logger")
	case c.Workers < 1 || c.Waiting < 0:
		return errors.New("the service needs at least one worker, and the number that may wait cannot be negative")
	case c.Timeout < time.Millisecond || c.Timeout > longest:
		return errors.New("the timeout must be from 1ms to 24h")
	case min(c.RequestBytes, c.OutputBytes) < 1 || max(c.RequestBytes, c.OutputBytes, c.WorkerBytes) > mostBytes:
		return errors.New("a limit of bytes must be from 1 to 2^50")
	}
	return nil
}

func (c *Config) workerLimits() worker.Limits {
	memory := c.WorkerBytes
	if memory == 0 {
		memory = 2*min(c.Quotas.Over(assay.DefaultLimits()).Memory, mostBytes) + 512<<20
	}
	return worker.Limits{Quotas: c.Quotas, Milliseconds: uint64(c.Timeout.Milliseconds()), Memory: memory, Output: c.OutputBytes}
}
