package explain

import "github.com/assay/assay/diag"

var limits = []Explanation{
	{
		Code:    diag.StepQuota,
		Summary: "an evaluation executed too many ops",
		Detail: `A step is one op as written, plus one for each 64 bytes that it allocates,
copies or fills. Wide arithmetic costs in proportion to its work. Raise the
quota with --max-steps; eval --stats shows what a run spends.`,
		Command: "eval --max-steps 2",
		Example: `func.func @main() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  return %two : i32
}`,
	},
	{
		Code:    diag.BranchQuota,
		Summary: "an evaluation made too many choices",
		Detail: `Each scf.if, scf.condition, switch and conditional branch is one choice. If
the program does end, raise the quota with --max-branches.`,
		Command: "eval --max-branches 100",
		Example: `func.func @main() {
  %again = arith.constant true
  scf.while : () -> () {
    scf.condition(%again)
  } do {
    scf.yield
  }
  return
}`,
	},
	{
		Code:    diag.IterationQuota,
		Summary: "an evaluation went round loops too many times",
		Detail: `Each entry to the body of a loop is one iteration, and so is each jump back to
an earlier block. If the loop does end, raise the quota with --max-iterations.`,
		Command: "eval --max-iterations 100",
		Example: `func.func @main() {
  cf.br ^forever
^forever:
  cf.br ^forever
}`,
	},
	{
		Code:    diag.DepthQuota,
		Summary: "an evaluation has too many calls in progress",
		Detail: `This usually means a recursion that misses its base case. If it is merely
deep, raise the quota with --max-depth.`,
		Command: "eval",
		Example: `func.func @main() {
  func.call @main() : () -> ()
  return
}`,
	},
	{
		Code:    diag.MemoryQuota,
		Summary: "an evaluation has too much memory in use",
		Detail: `Live allocations count, and each call frame counts 8 bytes for each value of
its function. Memory is charged before it is allocated. Free what is no longer
needed, or raise the quota with --max-memory.`,
		Command: "eval",
		Example: `func.func @main() {
  %m = memref.alloc() : memref<1000000000xi64>
  return
}`,
	},
	{
		Code:    diag.NeedsRuntimeValue,
		Summary: "the evaluation needs a value that only the running program has",
		Detail: `The value comes from outside the module, as the contents of a global that is
declared but not defined do. Define it here, or compile the program instead.

Compile-time code may further use an outer value only if that is computed from
constants and other regions' results, by ops that use no outside state. An
argument is not, nor is anything read from a mutable global.`,
		Command: "eval",
		Example: `memref.global "private" @elsewhere : memref<i32>
func.func @main() -> i32 {
  %m = memref.get_global @elsewhere : memref<i32>
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}`,
	},
	{
		Code:    diag.UnknownEffect,
		Summary: "a function with no body and no declared effects was called",
		Detail: `Assay cannot know what an external function does. To evaluate it, define it in
the module. To call it from a function that declares its effects, give the
declaration an assay.effects of its own.`,
		Command: "eval",
		Example: `func.func private @elsewhere()
func.func @main() {
  func.call @elsewhere() : () -> ()
  return
}`,
	},
}
