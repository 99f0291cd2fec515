//go:build unix

package main

import (
	"fmt"
	"os"
	"strconv"
)

// fuzzing measures how many programs of about 100 ops assay-fuzz generates and checks in a second.
func (s *session) fuzzing() error {
	binary := s.path("assay-fuzz")
	if err := build(binary, "./cmd/assay-fuzz"); err != nil {
		return err
	}
	heading("assay-fuzz", "Properties", "Programs", "Time", "Programs a second", "Target", "Memory")
	for _, work := range []struct {
		name     string
		flags    []string
		programs int
		goal     float64
	}{
		{"in process", nil, 5000, 500},
		{"with `--native`", []string{"--native"}, 320, 0},
	} {
		words := []string{binary, "run", "--findings=", "--seed", fmt.Sprint(s.seed), "--count", strconv.Itoa(work.programs)}
		costs, err := race(s.runs, command(os.DevNull, append(words, work.flags...)...))
		if err != nil {
			return err
		}
		rate, goal := float64(work.programs)/costs[0].time.Seconds(), ""
		if work.goal > 0 {
			goal = target(fmt.Sprint(work.goal), rate >= work.goal)
		}
		row(work.name, strconv.Itoa(work.programs), milliseconds(costs[0].time), fmt.Sprintf("%.0f", rate), goal, mebibytes(costs[0].bytes))
	}
	return nil
}
