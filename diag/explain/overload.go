package explain

import "github.com/assay/assay/diag"

var overloads = []Explanation{
	{
		Code:    diag.NoOverload,
		Summary: "no overload takes the arguments of a call",
		Detail: `An overload takes an argument whose type is its parameter's, or below that in the
lattice. The notes list the candidates. Add an overload, or give the type a
parent with dyn.type.`,
		Command: "verify",
		Example: `func.func private @halve(f64) -> f64
dyn.overload "halve" = @halve
func.func @f(%n: i32) -> f64 {
  %half = dyn.call "halve"(%n) : (i32) -> f64
  return %half : f64
}`,
	},
	{
		Code:    diag.AmbiguousOverload,
		Summary: "several overloads take the arguments, and none is the most specific",
		Detail: `An overload wins only if each of its parameters is at or below that of every
other. Add one that is, or cast an argument so that fewer apply.`,
		Command: "verify",
		Example: `func.func private @left(i32, !dyn.any)
func.func private @right(!dyn.any, i32)
dyn.overload "pair" = @left
dyn.overload "pair" = @right
func.func @f(%n: i32) {
  dyn.call "pair"(%n, %n) : (i32, i32) -> ()
  return
}`,
	},
	{
		Code:    diag.InvalidLattice,
		Summary: "the declared types do not form a tree with casts",
		Detail: `Each type has one parent, and is not its own ancestor. A concrete type needs a
dyn.conversion to its nearest concrete ancestor, and there is at most one
between any two types.`,
		Command: "verify",
		Example: `dyn.type i32 : f64`,
	},
}
