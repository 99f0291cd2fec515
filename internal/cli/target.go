package cli

import (
	"github.com/spf13/pflag"

	"github.com/assay/assay/ir"
)

// TargetFlag adds --target, which leaves target nil unless it is given.
func TargetFlag(flags *pflag.FlagSet, target **ir.Target) {
	flags.Var(targetValue{target}, "target", "compute and emit for the machine of this LLVM `TRIPLE` (default: the host)")
}

type targetValue struct{ target **ir.Target }

func (v targetValue) Type() string { return "string" }

func (v targetValue) String() string {
	if *v.target == nil {
		return ""
	}
	return (*v.target).Triple
}

func (v targetValue) Set(triple string) error {
	parsed, err := ir.ParseTarget(triple)
	*v.target = &parsed
	return err
}
