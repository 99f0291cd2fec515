package cli

import (
	"context"
	"os"

	"github.com/assay/assay"
)

// StandardStream is the path that stands for standard input or output.
const StandardStream = "-"

// Load parses a file, or standard input.
func Load(ctx context.Context, c *assay.Context, path string) (*assay.Module, error) {
	in, err := Read(ctx, path)
	if err != nil {
		return nil, err
	}
	return c.ParseInput(ctx, in)
}

// Read takes the text of a file, or of standard input.
func Read(ctx context.Context, path string) (assay.Input, error) {
	var (
		in   assay.Input
		err  error
		done = make(chan struct{})
	)
	// Reading a terminal or a pipe can block for ever, and Ctrl-C must still work.
	go func() {
		defer close(done)
		if path == StandardStream {
			in, err = assay.ReadInput("<stdin>", os.Stdin)
		} else {
			in, err = assay.LoadInput(path)
		}
	}()
	select {
	case <-done:
		return in, err
	case <-ctx.Done():
		return assay.Input{}, ctx.Err()
	}
}
