//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A job is a pipeline of whole processes, whose output goes to a file.
type job struct {
	pipeline [][]string
	env      []string
	output   string
}

func command(output string, words ...string) job {
	return job{pipeline: [][]string{words}, output: output}
}

// A cost is a job's wall time and the peak memory of its largest process.
type cost struct {
	time  time.Duration
	bytes int64
}

func (j job) run() (cost, error) {
	output, err := os.Create(j.output)
	if err != nil {
		return cost{}, err
	}
	defer output.Close()
	processes := make([]*exec.Cmd, len(j.pipeline))
	complaints := make([]bytes.Buffer, len(j.pipeline))
	for i, words := range j.pipeline {
		processes[i] = exec.Command(words[0], words[1:]...)
		processes[i].Env = append(os.Environ(), j.env...)
		processes[i].Stderr = &complaints[i]
		if i > 0 {
			if processes[i].Stdin, err = processes[i-1].StdoutPipe(); err != nil {
				return cost{}, err
			}
		}
	}
	processes[len(processes)-1].Stdout = output

	start := time.Now()
	for _, process := range processes {
		if err := process.Start(); err != nil {
			return cost{}, err
		}
	}
	var spent cost
	for i, process := range processes {
		if failure := process.Wait(); failure != nil {
			err = errors.Join(err, fmt.Errorf("%v: %w\n%.2000s", process, failure, &complaints[i]))
		}
		spent.bytes = max(spent.bytes, peakMemory(process.ProcessState))
	}
	spent.time = time.Since(start)
	return spent, err
}

// On Linux a child's peak is never below its parent's, so this program streams
// its files and stays small.
func peakMemory(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

// text runs the job and returns its short output.
func (j job) text() (string, error) {
	if _, err := j.run(); err != nil {
		return "", err
	}
	return j.lastOutput()
}

func (j job) lastOutput() (string, error) {
	output, err := os.ReadFile(j.output)
	return strings.TrimSpace(string(output)), err
}

// race runs the jobs in turn, so that a noisy spell falls on all alike, and returns
// each one's median cost.
func race(runs int, jobs ...job) ([]cost, error) {
	costs := make([][]cost, len(jobs))
	for range runs {
		for i, j := range jobs {
			spent, err := j.run()
			if err != nil {
				return nil, err
			}
			costs[i] = append(costs[i], spent)
		}
	}
	medians := make([]cost, len(jobs))
	for i, samples := range costs {
		medians[i].time = median(samples, func(c cost) time.Duration { return c.time })
		medians[i].bytes = median(samples, func(c cost) int64 { return c.bytes })
	}
	return medians, nil
}

func median[T ~int64](samples []cost, of func(cost) T) T {
	values := make([]T, len(samples))
	for i, sample := range samples {
		values[i] = of(sample)
	}
	slices.Sort(values)
	return values[len(values)/2]
}
