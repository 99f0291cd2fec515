package eval

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/runner"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// routine is a function of the program, and also the value that refers to it.
type routine struct {
	op *ir.Op
	// runner is set for a declaration that the interpreter can run all the same.
	runner *runner.Function
	// host is set for a declaration that is bound to a Go function.
	host    *host
	compile sync.Once
	code    atomic.Pointer[code]
}

func (r *routine) show(ir.Type) string { return r.op.Describe() }

// compiled returns the code of a function that has a body.
func (p *Program) compiled(r *routine) *code {
	r.compile.Do(func() { r.code.Store(compile(p, r.op)) })
	if code := r.code.Load(); code != nil {
		return code
	}
	return compile(p, r.op) // a hook panicked the first time, and can say so again
}

// code is a compiled function. Its frame has two banks of registers, words and
// objects. Each starts with the parameters, which are never overwritten.
type code struct {
	first      *instr
	entryCost  tank
	numWords   int
	numObjects int
	frameBytes uint64
	// constants are loaded, on entry, into the words from constantsAt on.
	constants   []uint64
	constantsAt int

	op        *ir.Op
	signature *ir.FunctionType
	// params has a variable for each field of an aggregate.
	params []*variable
	steps  []step
	// holdsWide asks that the frame be cleared on return, so that it keeps no large number alive.
	holdsWide bool
	hasHooks  bool
	// runtime is set for a function that lowering added. It pays a step for each call and each
	// backward jump, so that no work is free, and what happens in it is laid to its caller.
	runtime bool
	// written is the signature that the function had before lowering broke its data down, or nil.
	written *ir.FunctionType
	// unwinds is set if the function may have memory on the stack to free when it returns.
	unwinds bool
	// numSlots counts its mem.slot ops.
	numSlots int
	// holdsShaped is set if any value is a tensor or a vector.
	holdsShaped bool
}

func (c *code) isSupported() bool {
	return !slices.ContainsFunc(c.steps, func(s step) bool { return s.kind == stepUnsupported })
}

// variable is where an SSA value lives.
type variable struct {
	typ  ir.Type
	reg  int32
	bank bank
	// A constant word needs no register until an instruction wants it in one.
	constant bool
	bits     uint64
	// fleeting values are read by one step, in their own block, so fusing may skip their register.
	fleeting bool
	// live covers every position at which the register holds something of use.
	live span
	// lane is set for a tensor or a vector, once an op that works on it is compiled.
	lane *element
}

// bank says what kind of register a variable has.
type bank uint8

const (
	inWord bank = iota
	inPair
	inObject
)

func bankOf(t ir.Type) bank {
	switch scalar, _ := ir.NumType(t); {
	case !boxed(t):
		return inWord
	case scalar.Width > 64 && scalar.Width <= num.DoubleWidth && scalar.Format == nil:
		return inPair
	}
	return inObject
}

// boxed reports whether steps see v as an object.
func (v *variable) boxed() bool { return v.bank != inWord }

// span is the positions from start up to end.
type span struct{ start, end int32 }

// step is one primitive op, or one part of following an edge.
type step struct {
	kind stepKind
	loan loan
	// field is the one of an aggregate element that is loaded or stored.
	field uint8
	// run does the work. A step that jumps sets m.next.
	run  func(m *machine, s *step) error
	op   *ir.Op
	code *code
	// index is the step's place in code.steps.
	index int32
	// at is the op's position for variable.live, or onEdge.
	at      int32
	in, out []*variable
	cost    cost
	// ahead is what the steps cost from here to the next choice, call or backward
	// jump. While instructions run, it is paid in advance.
	ahead cost
	// entry is the instruction that starts with this step, if one does any of its work.
	entry *instr

	operation num.Operation
	// targets has the steps that a jump, branch or switch may lead to.
	targets []int32
	cases   *caseTable
	call    *callSite
	// passed has the operands of an opCallMany or an opReturnMany.
	passed  *passing
	global  *global
	place   *place
	extents []memref.Extent
	// shadows is the call whose inlined copy the step is part of.
	shadows *callSite
	// literal is the object that the step gives, or the routine of an outlined op.
	literal object
}

const onEdge = -1

// stepKind tells the translator what a step does.
type stepKind uint8

const (
	stepOther stepKind = iota
	stepPay            // nothing but its cost
	stepMove
	stepLiteral
	stepCompute
	stepSelect
	stepRequire
	stepLoad
	stepStore
	stepInsert
	stepRetain
	stepRelease
	stepDim
	stepLend
	stepLength
	stepGlobal
	stepPeek
	stepPoke
	stepManage
	stepCall

	// The rest do not go on to the next step.
	stepJump
	stepBranch
	stepSwitch
	stepReturn
	stepFault
	stepUnsupported
)

func (s *step) ends() bool { return s.kind >= stepJump }

func (s *step) jumpsForward() bool { return s.kind == stepJump && s.targets[0] > s.index }

// caseTable says where a switch leads. The default is the step's first target.
type caseTable struct {
	// words and wides give the place in the step's targets for each value.
	words map[uint64]int32
	wides map[string]int32
	// dense has the exit for each value from the instruction's k on, when there are few gaps.
	dense []exit
}

// callSite is what a call needs beyond its operands.
type callSite struct {
	// callee is nil if the first operand gives it.
	callee *routine
	// instr is where the call's frame leads back to, whichever form made the call.
	instr *instr
	// resume is the step that follows the return.
	resume int32
	// inlined is the callee, if the call has shadow steps.
	inlined *code
	// results is for opReturnMany.
	results passing
}
