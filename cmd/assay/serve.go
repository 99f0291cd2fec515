package main

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/service"
)

const (
	tokenVariable = "ASSAY_TOKEN"
	workerCommand = "serve-worker"
)

func (a *app) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Offer these commands over HTTP, with a playground",
		Long: `Offer verify, eval, fold, lower and emit over HTTP, with a playground at /.
A request can lower the quotas, but not raise them. Listening beyond loopback
needs a bearer token, from --token-file or ` + tokenVariable + `.`,
		Example: `  assay serve &
  curl localhost:8417/v1/verify -d '{"files": {"a.mlir": "module {}"}}'`,
		Args: cli.Takes(cobra.NoArgs),
	}
	config, flags := service.Defaults(), command.Flags()
	address := flags.String("listen", "127.0.0.1:8417", "the `HOST:PORT` to listen on; port 0 picks a free one")
	tokenFile := flags.String("token-file", "", "ask for the bearer token that is in `FILE`")
	certificate := flags.String("tls-cert", "", "speak HTTPS, with the PEM certificates in `FILE`")
	key := flags.String("tls-key", "", "the PEM `FILE` that has the key of --tls-cert")
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	quotaFlags(flags, &config.Quotas)
	flags.DurationVar(&config.Timeout, "timeout", config.Timeout, "most time that a request may run")
	flags.IntVar(&config.Workers, "workers", config.Workers, "most requests that run at once")
	flags.IntVar(&config.Waiting, "max-waiting", config.Waiting, "most requests that may wait their turn")
	flags.Uint64Var(&config.RequestBytes, "max-request-bytes", config.RequestBytes, "largest body of a request")
	flags.Uint64Var(&config.OutputBytes, "max-output-bytes", config.OutputBytes, "most that a request may print")
	flags.Uint64Var(&config.WorkerBytes, "max-worker-bytes", 0, "most memory of a running request (default: twice --max-memory, plus 512 MiB)")
	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		if !flags.Changed("log-level") {
			_ = flags.Set("log-level", "info") // one of its choices
		}
		config.Logger = a.Logger()
		if config.Worker, err = ownWorker(); err != nil {
			return err
		}
		if config.Token, err = readToken(*tokenFile); err != nil {
			return err
		}
		if flags.Changed("tls-cert") {
			pair, err := tls.LoadX509KeyPair(*certificate, *key)
			if err != nil {
				return fmt.Errorf("reading --tls-cert and --tls-key: %w", err)
			}
			config.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
		}
		server, err := service.New(config)
		if err != nil {
			return err
		}
		defer server.Close()
		listener, err := server.Listen(*address)
		if errors.Is(err, service.ErrNeedsToken) {
			return fmt.Errorf("%w; give --token-file, or set %s", err, tokenVariable)
		} else if err != nil {
			return err
		}
		return server.Serve(command.Context(), listener)
	}
	return command
}

// readToken takes no token from a flag, since other users can read a command line.
func readToken(file string) (string, error) {
	token := os.Getenv(tokenVariable)
	if file != "" {
		in, err := assay.LoadInput(file)
		if err != nil {
			return "", err
		}
		token = in.Text
	} else if token == "" {
		return "", nil
	}
	if words := strings.Fields(token); len(words) == 1 {
		return words[0], nil
	}
	return "", fmt.Errorf("%s must hold a token of one word", cmp.Or(file, tokenVariable))
}

// ownWorker runs this program again, without the environment and so without its secrets.
func ownWorker() (func() *exec.Cmd, error) {
	program, err := os.Executable()
	if runtime.GOOS == "linux" {
		program = "/proc/self/exe" // still this version, after an upgrade has replaced the file
	}
	return func() *exec.Cmd {
		return &exec.Cmd{Path: program, Args: []string{"assay", workerCommand}, Env: []string{}, Stderr: os.Stderr}
	}, err
}

func serveWorkerCommand() *cobra.Command {
	return &cobra.Command{Use: workerCommand, Hidden: true, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error { return service.Work() }}
}
