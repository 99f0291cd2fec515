package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/cli"
)

// The arguments, as Bazel spells them, that stand in the place of the rest of a command line.
const (
	persistentFlag = "--persistent_worker"
	flagfilePrefix = "--flagfile="
)

// expandFlagfile replaces a last argument that names a file by that file's lines.
func expandFlagfile(args []string) ([]string, error) {
	last := len(args) - 1
	if last < 0 || !strings.HasPrefix(args[last], flagfilePrefix) {
		return args, nil
	}
	in, err := assay.LoadInput(strings.TrimPrefix(args[last], flagfilePrefix))
	lines := slices.Clone(args[:last])
	for line := range strings.Lines(in.Text) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines, err
}

// The messages of Bazel's worker protocol, in its JSON form.
type (
	workRequest struct {
		Arguments []string `json:"arguments"`
		RequestID int32    `json:"requestId"`
	}
	workResponse struct {
		ExitCode  int    `json:"exitCode"`
		Output    string `json:"output"`
		RequestID int32  `json:"requestId"`
	}
)

// workPersistently runs one command line for each request on standard input, until that ends.
// Each starts with the arguments that the worker was started with.
func workPersistently(startup []string) (status int, err error) {
	requests, responses := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var request workRequest
		if err := requests.Decode(&request); errors.Is(err, io.EOF) {
			return cli.StatusOK, nil
		} else if err != nil {
			return 0, fmt.Errorf(`a work request must be JSON, so the action needs "requires-worker-protocol": "json": %w`, err)
		}
		response := workResponse{RequestID: request.RequestID}
		if response.Output, err = captured(func() { response.ExitCode = run(slices.Concat(startup, request.Arguments)) }); err == nil {
			err = responses.Encode(response)
		}
		// After a bug nothing in the process can be trusted, and Bazel starts another.
		if err != nil || response.ExitCode >= cli.StatusBug {
			return response.ExitCode, err
		}
	}
}

// captured keeps a command away from the streams that carry the protocol, and returns what it printed.
// It replaces the process's own streams, so that clang is covered too.
func captured(command func()) (string, error) {
	nothing, err := os.Open(os.DevNull)
	if err != nil {
		return "", err
	}
	defer nothing.Close()
	r, w, err := os.Pipe()
	if err != nil {
		return "", err
	}
	defer r.Close()
	printed := make(chan []byte)
	go func() {
		text, _ := io.ReadAll(r) // a pipe of our own only ends
		printed <- text
	}()
	stdin, stdout, stderr := os.Stdin, os.Stdout, os.Stderr
	os.Stdin, os.Stdout, os.Stderr = nothing, w, w
	command()
	os.Stdin, os.Stdout, os.Stderr = stdin, stdout, stderr
	err = w.Close()
	return string(<-printed), err
}
