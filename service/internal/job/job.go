package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/assay/assay"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/report"
)

// An Operation is what is asked of the files.
type Operation uint8

// The operations, which do what the commands of the same names do.
const (
	Verify Operation = iota
	Eval
	Fold
	Lower
	Emit
)

// Operations lists them all.
func Operations() []Operation { return []Operation{Verify, Eval, Fold, Lower, Emit} }

func (o Operation) String() string { return [...]string{"verify", "eval", "fold", "lower", "emit"}[o] }

// A Runner carries out one request after another, and keeps nothing of them.
type Runner struct {
	// Quotas are the operator's.
	Quotas assay.Limits
	// Milliseconds is the most time that a request may take.
	Milliseconds uint64
	// MaxOutput bounds, in bytes, what a request may print.
	MaxOutput uint64
	// Bugs is told of each internal error, without the text that caused it.
	Bugs io.Writer

	reader assay.InputReader
}

// A Job is a request that is well formed.
type Job struct {
	runner    *Runner
	start     time.Time
	operation Operation
	request   *Request
	options   assay.Options
	modules   []loader

	output, errorOutput, header strings.Builder
	// printed counts the bytes of those and of the results.
	printed uint64

	mu     sync.Mutex // compile-time regions add their fuel from several goroutines
	answer Answer
}

// Accept reads a request. Its error names what is malformed.
func (r *Runner) Accept(operation Operation, body []byte) (*Job, error) {
	start := time.Now()
	request, err := r.decode(body)
	if err != nil {
		return nil, err
	}
	j := &Job{runner: r, start: start, operation: operation, request: request, answer: Answer{Report: *report.New()}}
	most := r.Quotas.Over(assay.DefaultLimits())
	j.options = assay.Options{
		AllowUnregistered: request.AllowUnregistered, Strict: request.Strict, Allow: request.Allow, Limits: request.Limits.quotas(),
		NoFaultSearch: operation == Eval && !request.Strict, Progress: j.count, Defaults: r.Quotas,
		Ceiling: assay.Limits{Steps: &most.Steps, Branches: &most.Branches, Iterations: &most.Iterations, Depth: &most.Depth, Memory: &most.Memory},
	}
	if request.Profile {
		j.options.Profile = new(assay.Profile)
	}
	if request.Target != "" {
		target, err := ir.ParseTarget(request.Target)
		if err != nil {
			return nil, err
		}
		j.options.Target = &target
	}
	if request.Stage != "" && !slices.Contains(StageNames(), request.Stage) {
		return nil, fmt.Errorf("no stage is named %q; choose from %s", request.Stage, strings.Join(StageNames(), ", "))
	}
	j.modules, err = j.loaders()
	return j, err
}

// StageNames lists the stages of lowering in order.
func StageNames() (names []string) {
	for _, stage := range assay.Stages() {
		names = append(names, stage.Name)
	}
	return names
}

// Milliseconds returns the time that the request allows itself, up to the runner's.
func (j *Job) Milliseconds() uint64 {
	most := j.runner.Milliseconds
	return min(most, uint64(*cmp.Or(j.request.Limits.Milliseconds, (*Quota)(&most))))
}

func (j *Job) count(progress assay.Progress) {
	if progress.Done {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.answer.Fuel.add(progress.Spent)
	}
}

// Run does the work. A fault in the files is a 200 whose answer is not OK.
func (j *Job) Run(ctx context.Context) Reply {
	ctx, cancel := context.WithDeadline(ctx, j.start.Add(time.Duration(j.Milliseconds())*time.Millisecond))
	defer cancel()
	for _, load := range j.modules {
		m, err := load(ctx)
		if err == nil {
			err = m.Verify(ctx)
		}
		if err == nil {
			j.answer.Add(m.Sources(), m.Warnings())
			err = j.operate(ctx, m)
		}
		if j.printed > j.runner.MaxOutput {
			j.answer.overrun(tooMuchOutput, j.runner.MaxOutput)
			return j.answer.reply()
		}
		if errors.Is(err, context.DeadlineExceeded) || err == nil && ctx.Err() != nil {
			j.answer.overrun(TooMuchTime, j.Milliseconds())
			break
		}
		if found, ok := errors.AsType[*assay.Error](err); ok {
			j.answer.Add(found.Sources, found.Diagnostics)
		} else if bug, ok := errors.AsType[*assay.InternalError](err); ok {
			fmt.Fprintf(j.runner.Bugs, "internal error during %s\n%s", bug.Phase, bug.Stack)
			return Refuse(http.StatusInternalServerError, bug.Error())
		} else if err != nil {
			return Refuse(http.StatusBadRequest, err.Error())
		}
	}
	if j.answer.OK || j.operation == Eval {
		j.answer.Output, j.answer.ErrorOutput, j.answer.Header = j.output.String(), j.errorOutput.String(), j.header.String()
	}
	if j.options.Profile != nil {
		j.answer.Profile = stacksOf(j.options.Profile)
	}
	return j.answer.reply()
}

func (j *Job) operate(ctx context.Context, m *assay.Module) (err error) {
	switch j.operation {
	case Verify:
		return nil
	case Eval:
		return j.evaluate(ctx, m)
	case Emit:
		return j.emit(ctx, m)
	case Fold:
		err = m.Fold(ctx)
	case Lower:
		err = m.LowerWithGas(ctx, j.request.Stage, j.request.gas())
	}
	if err != nil {
		return err
	}
	return m.Format(ctx, bounded{j, &j.output}, assay.FormatOptions{Generic: j.request.Generic})
}

func (j *Job) emit(ctx context.Context, m *assay.Module) error {
	options := assay.EmitOptions{Entry: j.request.Entry, NoFold: j.request.NoFold, Lines: j.request.LineTables, Gas: j.request.gas()}
	if j.request.Header {
		options.Header = bounded{j, &j.header}
	}
	return m.Emit(ctx, bounded{j, &j.output}, options)
}

func (j *Job) evaluate(ctx context.Context, m *assay.Module) error {
	entry, texts := cmp.Or(j.request.Entry, "main"), make([]string, len(j.request.Arguments))
	for i, argument := range j.request.Arguments {
		texts[i] = string(argument)
	}
	args, err := m.ParseArgs(ctx, entry, texts...)
	if err != nil {
		return err
	}
	result, err := m.Eval(ctx, entry, assay.EvalOptions{Args: args, Output: bounded{j, &j.output}, ErrorOutput: bounded{j, &j.errorOutput}})
	for _, value := range result.Values {
		text := value.String()
		j.answer.Results, j.printed = append(j.answer.Results, text), j.printed+uint64(len(text))
	}
	return err
}

// bounded fails once a job has printed more than it may.
type bounded struct {
	job  *Job
	text *strings.Builder
}

func (b bounded) Write(p []byte) (int, error) {
	if b.job.printed += uint64(len(p)); b.job.printed > b.job.runner.MaxOutput {
		return 0, io.ErrShortWrite
	}
	return b.text.Write(p)
}
