package function

import (
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// mostCandidates limits the functions that an invalid-entry error lists.
const mostCandidates = 8

// Entry returns the function of that name, with or without its @, directly in
// module. If there is none with a body, the error offers those that there are.
func Entry(module *ir.Op, name string) (*ir.Op, error) {
	var symbols ir.Symbols
	fn := symbols.In(module, name)
	if fn == nil {
		name = strings.TrimPrefix(name, "@")
		fn = symbols.In(module, name)
	}
	switch {
	case fn == nil:
		return nil, diag.Errorf(module.Pos(), diag.InvalidEntry, "there is no function @%s to run; %s", name, candidates(module))
	case fn.Def() != Func:
		return nil, fn.Errorf(diag.InvalidEntry, "@%s is a %s, not a function to run; %s", name, fn.Name(), candidates(module))
	case fn.Region(0).Empty():
		return nil, fn.Errorf(diag.InvalidEntry, "@%s has no body to run; %s", name, candidates(module))
	}
	return fn, nil
}

func candidates(module *ir.Op) string {
	var names []string
	for op := range module.Region(0).Entry().Ops() {
		if op.Def() != Func || op.Region(0).Empty() {
			continue
		}
		if len(names) == mostCandidates {
			names = append(names, "...")
			break
		}
		names = append(names, op.Describe())
	}
	if len(names) == 0 {
		return "the module defines no function"
	}
	return "choose one with --entry: " + strings.Join(names, ", ")
}
