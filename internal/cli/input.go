package cli

import (
	"context"
	"os"

	"github.com/assay/assay"
)

// Load parses a file, or standard input.
func Load(ctx context.Context, c *assay.Context, path string) (*assay.Module, error) {
	var (
		module *assay.Module
		err    error
		done   = make(chan struct{})
	)
	// Reading a terminal or a pipe can block for ever, and Ctrl-C must still work.
	go func() {
		defer close(done)
		if path == StandardStream {
			module, err = c.Read(ctx, "<stdin>", os.Stdin)
		} else {
			module, err = c.Load(ctx, path)
		}
	}()
	select {
	case <-done:
		return module, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
