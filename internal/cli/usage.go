package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// release is set by the linker, for the archives.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(release, info.Main.Version, "(devel)")
	}
	return "(unknown)"
}

func noCommand(root *cobra.Command, args []string, example string) error {
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, root.UsageString())
		return fmt.Errorf("name a command, as in: %s %s", root.Name(), example)
	}
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return misuse(root, fmt.Errorf("unknown command %q", args[0]))
}

func misuse(command *cobra.Command, err error) error {
	// LLVM's tools take a long flag after one dash too.
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if name, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "="); command.Flags().Lookup(name) != nil {
			return fmt.Errorf("the flag -%s needs two dashes: --%[1]s", name)
		}
	}
	return fmt.Errorf("%w; see '%s --help'", err, command.CommandPath())
}

// Takes makes a wrong number of arguments show the command's synopsis.
func Takes(count cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if err := count(command, args); err != nil {
			return fmt.Errorf("%w; usage: %s", err, command.UseLine())
		}
		return nil
	}
}

// A choice is a flag that takes one of a few words.
type choice struct {
	value *string
	words []string
}

func (c choice) String() string { return *c.value }

func (c choice) Type() string { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose from %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}

// OneOf returns a flag that starts as initial.
func OneOf(value *string, initial string, words ...string) pflag.Value {
	*value = initial
	return choice{value, words}
}
