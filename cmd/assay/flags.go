package main

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
)

func quotaFlags(flags *pflag.FlagSet, limits *assay.Limits) {
	usual := assay.DefaultLimits()
	flags.Var(quota{&limits.Steps, usual.Steps}, "max-steps", "most ops that an evaluation may execute")
	flags.Var(quota{&limits.Branches, usual.Branches}, "max-branches", "most choices that an evaluation may make")
	flags.Var(quota{&limits.Iterations, usual.Iterations}, "max-iterations", "most loop bodies that an evaluation may enter")
	flags.Var(quota{&limits.Depth, usual.Depth}, "max-depth", "most call frames that an evaluation may have at once")
	flags.Var(quota{&limits.Memory, usual.Memory}, "max-memory", "most bytes that an evaluation may have at once")
}

// A quota is a flag that stays nil unless it is given, since only then does it win over a region's own.
type quota struct {
	limit **uint64
	usual uint64
}

func (q quota) String() string { return strconv.FormatUint(*cmp.Or(*q.limit, &q.usual), 10) }

func (q quota) Type() string { return "uint" }

func (q quota) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return errors.New("give a whole number below 2^64")
	}
	*q.limit = &n
	return nil
}

func (a *app) allowCode(code string) error {
	a.allow = append(a.allow, diag.Code(code))
	return nil
}

// gasFlags adds the flags of gas, and returns a way to read them, which gives nil if neither is given.
func gasFlags(command *cobra.Command) func() *assay.Gas {
	flags, gas := command.Flags(), new(assay.Gas)
	flags.Uint64Var(&gas.Initial, "gas", 0, "stop compiled code after `N` trips of loops and cycles of calls, or on an interrupt")
	flags.StringVar(&gas.Handler, "gas-handler", "", "ask the function `NAME` for more gas before stopping")
	return func() *assay.Gas {
		if flags.Changed("gas") || flags.Changed("gas-handler") {
			return gas
		}
		return nil
	}
}
