package cli

import (
	"github.com/spf13/pflag"

	"github.com/assay/assay/ir"
)

// TargetFlag adds --target, which leaves target nil unless it is given.
func TargetFlag(flags *pflag.FlagSet, target **ir.Target) {
	flags.Func("target", "compute and emit for the machine of this LLVM `TRIPLE` (default: the host)", func(triple string) error {
		parsed, err := ir.ParseTarget(triple)
		*target = &parsed
		return err
	})
}
