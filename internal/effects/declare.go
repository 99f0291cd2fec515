package effects

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/runner"
	"github.com/assay/assay/ir"
)

// Attribute is the name under which a function lists the effects that it may have.
const Attribute = "assay.effects"

// Declared returns the effects that a function lists, and false if it has no well-formed list.
func Declared(fn *ir.Op) (Set, bool) {
	if fn.Attrs().Get(Attribute) == nil {
		return 0, false
	}
	declared, mistakes := readDeclaration(fn)
	return when(mistakes == nil, declared), mistakes == nil
}

// External is Declared for a function without a body, and also knows the runner's print functions.
func External(fn *ir.Op) (Set, bool) {
	if declared, ok := Declared(fn); ok || runner.Find(fn) == nil {
		return declared, ok
	}
	return IO, true
}

func readDeclaration(op *ir.Op) (declared Set, mistakes diag.List) {
	refuse := func(format string, args ...any) {
		mistakes = append(mistakes, op.Errorf(diag.InvalidAttribute, format, args...))
	}
	attr := op.Attrs().Get(Attribute)
	list, ok := attr.(*ir.ArrayAttr)
	if op.Def() != function.Func {
		refuse("%s is on %s, but belongs on a %s", Attribute, op.Name(), function.Func.Name)
	} else if !ok {
		refuse(`%s is %v, but must be an array of strings, such as ["read", "io"]`, Attribute, attr)
	}
	for _, elem := range list.Elems() {
		if name, ok := elem.(*ir.StringAttr); !ok {
			refuse(`%s lists %v, but an effect is a string, such as "read"`, Attribute, elem)
		} else if effect := named(name.Text()); effect == 0 {
			refuse("%s lists %v, which is no effect; %s", Attribute, elem, advice(name.Text()))
		} else {
			declared |= effect
		}
	}
	return declared, mistakes
}

// spellings visits each way to name effects in a declaration.
func spellings(yield func(string, Set) bool) {
	for _, kind := range kinds {
		if kind.set.Has(declarable) && !yield(kind.name, kind.set) {
			return
		}
	}
	for bit := range usage(onMemory).bits() {
		if !yield(bit.effects().String(), bit.effects()) {
			return
		}
	}
}

func named(name string) Set {
	for spelling, effect := range spellings {
		if spelling == name {
			return effect
		}
	}
	return 0
}

func advice(name string) string {
	const longest = 32
	name = strings.ToLower(name[:min(len(name), longest)])
	nearest, best := "", min(len(name)/2, 2)+1
	for spelling := range spellings {
		if distance := levenshtein.ComputeDistance(name, spelling); distance < best {
			nearest, best = spelling, distance
		}
	}
	switch {
	case name == "none" || name == "pure":
		return "a function without effects lists none: []"
	case nearest != "":
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return fmt.Sprintf("the effects are %v, and the first four may end in :%s", declarable, strings.Join(locationNames[:], ", :"))
}
