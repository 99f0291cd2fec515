package cli

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/assay/assay"
	"github.com/assay/assay/ir"
)

// DialectFlag adds --irdl-file, which gathers its values in paths.
func DialectFlag(flags *pflag.FlagSet, paths *[]string) {
	flags.StringArrayVar(paths, "irdl-file", nil, "load the dialects that `FILE` defines in IRDL; may be repeated")
}

// LoadDialects reads files of IRDL, once for all the inputs. The registry is nil if there are none.
func LoadDialects(ctx context.Context, options assay.Options, paths []string) (registry *ir.Registry, warnings, err error) {
	if len(paths) == 0 {
		return nil, nil, nil
	}
	for _, path := range paths {
		file, err := assay.LoadInput(path)
		if err != nil {
			return nil, nil, err
		}
		options.Dialects = append(options.Dialects, file)
	}
	c := assay.New(options)
	registry, found, err := c.LoadDialects(ctx)
	return registry, asWarnings(found, c.IR().Sources()), err
}
