package main

import (
	"context"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/cli"
)

// loadDialects reads the files of --irdl-file, once for all the inputs.
func (a *app) loadDialects(ctx context.Context) error {
	if len(a.dialectFiles) == 0 {
		return nil
	}
	options := a.options()
	for _, path := range a.dialectFiles {
		file, err := assay.LoadInput(path)
		if err != nil {
			return err
		}
		options.Dialects = append(options.Dialects, file)
	}
	c := assay.New(options)
	registry, warnings, err := c.LoadDialects(ctx)
	a.registry = registry
	a.Report(cli.Warnings(warnings, c.IR().Sources()))
	return err
}
