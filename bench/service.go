//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	loadTime = 5 * time.Second
	// variety is the number of different programs in one load.
	variety = 64
)

// service measures assay serve over loopback, with its default settings and its log on. The clients share its cores.
func (s *session) service() (err error) {
	server := exec.Command(s.assay, "serve", "--listen", "127.0.0.1:0")
	pipe, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Process.Signal(syscall.SIGTERM), server.Wait()) }()
	log := bufio.NewReader(pipe)
	first, _ := log.ReadString('\n')
	url := regexp.MustCompile(`http://[\d.:]+`).FindString(first)
	if url == "" {
		return fmt.Errorf("assay serve said %q", first)
	}
	go io.Copy(io.Discard, log) //nolint:errcheck // it ends with the server

	heading("assay serve", "Request", "Ops", "Clients", "Requests a second", "Median", "p99", "Target")
	for i, load := range []struct {
		operation    string
		ops, clients int
	}{
		{"verify", 30, 16}, {"verify", 30, 1}, {"fold", 30, 16}, {"emit", 30, 16}, {"verify", 1000, 4}, {"emit", 1000, 4}, {"verify", 200_000, 1},
	} {
		bodies, err := s.requests(load.ops)
		if err != nil {
			return err
		}
		start := time.Now()
		latencies, err := press(url+"/v1/"+load.operation, bodies, load.clients)
		if err != nil {
			return err
		}
		rate, p99, goal := float64(len(latencies))/time.Since(start).Seconds(), latencies[len(latencies)*99/100], ""
		if i == 0 {
			goal = target("3,000, p99 under 20 ms", rate >= 3000 && p99 < 20*time.Millisecond)
		}
		row("`"+load.operation+"`", strconv.Itoa(load.ops), strconv.Itoa(load.clients), fmt.Sprintf("%.0f", rate), milliseconds(latencies[len(latencies)/2]), milliseconds(p99), goal)
	}
	return nil
}

func (s *session) requests(ops int) ([][]byte, error) {
	bodies := make([][]byte, min(variety, 1+100_000/ops))
	for i := range bodies {
		var text strings.Builder
		err := generate(&text, shape{ops: ops, opsPerFunction: 200}, s.seed+uint64(i))
		if err == nil {
			bodies[i], err = json.Marshal(map[string]map[string]string{"files": {"main.mlir": text.String()}})
		}
		if err != nil {
			return nil, err
		}
	}
	return bodies, nil
}

// press has each client send one request after another, checks every answer, and returns the latencies in order.
func press(url string, bodies [][]byte, clients int) ([]time.Duration, error) {
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	defer client.CloseIdleConnections()
	latencies, end := make([][]time.Duration, clients), time.Now().Add(loadTime)
	var group errgroup.Group
	for c := range clients {
		group.Go(func() error {
			var answer bytes.Buffer
			for n, start := c, time.Now(); start.Before(end); n, start = n+1, time.Now() {
				response, err := client.Post(url, "application/json", bytes.NewReader(bodies[n%len(bodies)]))
				if err != nil {
					return err
				}
				answer.Reset()
				_, err = answer.ReadFrom(response.Body)
				if err = errors.Join(err, response.Body.Close()); err != nil || !bytes.Contains(answer.Bytes(), []byte(`"ok":true`)) {
					return errors.Join(err, fmt.Errorf("%s gave %.300s", url, &answer))
				}
				latencies[c] = append(latencies[c], time.Since(start))
			}
			return nil
		})
	}
	err := group.Wait()
	return slices.Sorted(slices.Values(slices.Concat(latencies...))), err
}
