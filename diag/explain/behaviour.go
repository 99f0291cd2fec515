package explain

import "github.com/assay/assay/diag"

var undefinedBehaviour = []Explanation{
	{
		Code:    diag.DivisionByZero,
		Summary: "an integer was divided by zero",
		Detail: `Integer division and remainder by zero are undefined behaviour, even if the
result is not used. Test the divisor with a branch; arith.select does not keep
the division from running.`,
		Command: "eval",
		Example: `func.func @main() -> i32 {
  %six = arith.constant 6 : i32
  %zero = arith.constant 0 : i32
  %q = arith.divui %six, %zero : i32
  return %q : i32
}`,
	},
	{
		Code:    diag.Overflow,
		Summary: "a signed division has no result in its type",
		Detail: `Dividing the least signed integer by -1 is undefined behaviour. Other
arithmetic wraps, or gives poison under the nsw and nuw flags.`,
		Command: "eval",
		Example: `func.func @main() -> i8 {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %q = arith.divsi %least, %minus_one : i8
  return %q : i8
}`,
	},
	{
		Code:    diag.Poison,
		Summary: "a poison value decided something",
		Detail: `Poison comes from ub.poison, a broken promise (nsw, nuw, exact, nnan, ninf), a
shift by the operand's width or more, or a float that does not fit the integer
that it is converted to. It may be computed with, copied and stored. It faults
where it decides a branch, an address, a divisor or a size, is printed, or is
a result of the evaluation. A note shows where it came from.`,
		Command: "eval",
		Example: `func.func @main() -> i8 {
  %most = arith.constant 127 : i8
  %sum = arith.addi %most, %most overflow<nsw> : i8
  return %sum : i8
}`,
	},
	{
		Code:    diag.Uninitialized,
		Summary: "a value from memory that was never written decided something",
		Detail: `memref.alloc and memref.alloca do not clear memory. What is loaded from it may
be copied, but faults wherever poison would. Store to the element first.`,
		Command: "eval",
		Example: `func.func @main() -> i32 {
  %m = memref.alloca() : memref<i32>
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}`,
	},
	{
		Code:    diag.OutOfBounds,
		Summary: "an access lies outside its memref",
		Detail: `Each index must be at least 0 and less than its own dimension of the view,
even where the buffer behind the view is larger. A view must lie inside its
buffer.`,
		Command: "eval",
		Example: `func.func @main() {
  %four = arith.constant 4 : index
  %m = memref.alloca() : memref<4xindex>
  memref.store %four, %m[%four] : memref<4xindex>
  return
}`,
	},
	{
		Code:    diag.UseAfterFree,
		Summary: "memory was used after its life ended",
		Detail: `Heap memory lives until memref.dealloc or memref.realloc, and stack memory
until its function or memref.alloca_scope ends. Notes show where it was
allocated and freed.`,
		Command: "eval",
		Example: `func.func @main() {
  %x = arith.constant 1 : i32
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return
}`,
	},
	{
		Code:    diag.DoubleFree,
		Summary: "memory was freed twice",
		Detail: `Views and casts share one allocation, which is freed once. A note shows the
first time.`,
		Command: "eval",
		Example: `func.func @main() {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  memref.dealloc %m : memref<i32>
  return
}`,
	},
	{
		Code:    diag.InvalidFree,
		Summary: "memory that is not on the heap was freed",
		Detail: `Only what memref.alloc or memref.realloc gave may be freed. Stack memory ends
by itself, and a global never does.`,
		Command: "eval",
		Example: `func.func @main() {
  %m = memref.alloca() : memref<i32>
  memref.dealloc %m : memref<i32>
  return
}`,
	},
	{
		Code:    diag.NegativeSize,
		Summary: "a dimension was given a negative size",
		Detail: `A dynamic size must be 0 or more. A negative one often comes from subtracting
the bounds of a range in the wrong order.`,
		Command: "eval",
		Example: `func.func @main() {
  %n = arith.constant -1 : index
  %m = memref.alloc(%n) : memref<?xi32>
  return
}`,
	},
	{
		Code:    diag.NegativeDivisor,
		Summary: "an affine op divides by a negative number",
		Detail: `The right side of floordiv, ceildiv and mod in an affine map must be positive,
and so must the basis of affine.delinearize_index. To divide by any number, use
arith.floordivsi or arith.ceildivsi.`,
		Command: "eval",
		Example: `func.func @main() -> index {
  %x = arith.constant 7 : index
  %n = arith.constant -2 : index
  %q = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%x)[%n]
  return %q : index
}`,
	},
	{
		Code:    diag.InvalidStep,
		Summary: "a loop's step is not positive",
		Detail: `scf.for and the parallel loops count upward, so their steps must be greater
than 0. To count down, count up and subtract.`,
		Command: "eval",
		Example: `func.func @main() {
  %zero = arith.constant 0 : index
  %ten = arith.constant 10 : index
  %step = arith.subi %ten, %ten : index
  scf.for %i = %zero to %ten step %step {
  }
  return
}`,
	},
	{
		Code:    diag.ShapeMismatch,
		Summary: "a memref does not have the shape or layout that an op promised",
		Detail: `A cast to a more exact type, a copy or a reshape relies on sizes and strides
that are known only at run time. They turned out to differ.`,
		Command: "eval",
		Example: `func.func @main() {
  %three = arith.constant 3 : index
  %m = memref.alloca(%three) : memref<?xi32>
  %four = memref.cast %m : memref<?xi32> to memref<4xi32>
  return
}`,
	},
	{
		Code:    diag.ConstantWrite,
		Summary: "a constant global was written to",
		Detail: `A memref.global that is marked constant may be placed in read-only memory.
Remove the mark, or write to a copy.`,
		Command: "eval",
		Example: `memref.global "private" constant @one : memref<i32> = dense<1>
func.func @main() {
  %two = arith.constant 2 : i32
  %m = memref.get_global @one : memref<i32>
  memref.store %two, %m[] : memref<i32>
  return
}`,
	},
	{
		Code:    diag.Precondition,
		Summary: "an op was given operands on which its semantics are not defined",
		Detail: `The condition of a require in the op's assay.semantics was false, and the message
is that dialect's own. Compiled code does not check it.`,
		Command: "eval",
		Example: `irdl.dialect @bits {
  irdl.operation @log2 attributes {assay.semantics = {r = "require(x > 0, 'x must be positive', 31 - clz(x))"}} {
    %i32 = irdl.is i32
    irdl.operands(x: %i32)
    irdl.results(r: %i32)
  }
}
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %r = "bits.log2"(%zero) : (i32) -> i32
  return %r : i32
}`,
	},
	{
		Code:    diag.Unreachable,
		Summary: "control reached ub.unreachable",
		Detail: `The op promises that control never gets there, and compiled code relies on
that. To stop the program in a defined way, use cf.assert.`,
		Command: "eval",
		Example: `func.func @main() -> i32 {
  ub.unreachable
}`,
	},
	{
		Code:    diag.AssertionFailed,
		Summary: "the condition of a cf.assert was false",
		Detail: `The message is the program's own, and the notes show the calls that led there.
This is not undefined behaviour: compiled code aborts at the same place.`,
		Command: "eval",
		Example: `func.func @main() {
  %ok = arith.constant false
  cf.assert %ok, "the table is not sorted"
  return
}`,
	},
}
