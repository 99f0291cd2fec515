package eval

import "unsafe"

// instr is one instruction. The comment on its opcode says what the fields mean.
type instr struct {
	op opcode
	// size is the bytes of an element, or the bits of a shift.
	size       uint8
	a, b, c, d reg
	// k is a constant, and mask keeps a result within its width.
	k, mask uint64
	// limit bounds a range test, or is where a field lies in its element.
	limit   uint64
	yes, no exit
	// step is where to carry on if the instruction cannot do its work.
	step *step
}

// exit is where a jump leads, and the price of the steps from there to the next choice.
type exit struct {
	to   *instr
	cost tank
}

// reg is the number of a register in its frame.
type reg = int32

// spareRegisters lie above every frame, so that opCall need not count its arguments.
const spareRegisters = 3

// In these comments a, b, c and d stand for words, and A, B, C and D for objects.
// A range test holds if (b & mask) - k <= limit, without sign. A comparison
// flips the bits of k in both operands, which makes it signed for k = the sign bit.
type opcode uint8

const (
	opStep  opcode = iota // leaves the work to the step
	opApply               // a = the step's operation on b, c and d

	opConst      // a = k
	opConstPair  // the pair at a = k, limit
	opMove       // a = b & mask
	opMoveTwo    // a = b, then c = d
	opMoveObject // A = B
	opLiteral    // A = the step's literal
	opGlobal     // A = global k
	opSelect     // a = b ? c : d
	opSelectObject
	opRequire     // b is not zero
	opRequireLess // (b < c) ^ limit holds

	// a = (b OP c) & mask
	opAdd
	opSub
	opMul
	opAnd
	opOr
	opXor
	opShl  // c < size
	opShrU // c < size
	opDivU
	opRemU
	// The same, with k as the sign bit.
	opShrS
	opDivS
	opRemS
	opLeast   // the lesser, comparing by k
	opExtendS // of b alone
	// The same, if no sum carries out of the bits of limit, nor changes the bit k wrongly.
	opAddExact
	opSubExact
	opMulExactS // if the product fits with k as its sign bit
	opMulExactU // if the product is at most limit
	opMulHigh   // the upper half of the product, of size bits each

	// a = (b OP constant) & mask
	opAddK
	opShlK  // by size
	opShrK  // by size
	opShrSK // by size, with k as the sign bit
	opMulK  // by k, plus limit
	opIndex // a = (c*k + limit + b) & mask

	// a = ((b OP c) OP d) & mask
	opMulAdd
	opAddAdd
	opXorXor
	opAndXor
	// a = ((b shifted by size) OP d) & mask
	opShlXor
	opShlOr
	opShrXor
	opShrOr

	// a = b OP c on pairs, with mask for the high word
	opAddPair
	opSubPair
	opMulPair
	opShlPair    // c < size
	opShrPair    // c < size
	opExtendPair // of the word b, with k as its sign bit
	opApplyPair  // the step's operation, which calls out of the loop

	opInRange // a = the range test
	opEqual   // a = (b == c) ^ k
	opLess    // a = (b < c) ^ limit

	// a = b OP c, if that is finite; one that is not fused leaves the rest to opApply
	opAddF64
	opSubF64
	opMulF64
	opDivF64
	opMulAddF64 // a = b*c + d, rounded twice
	opCmpF64    // a = the bit of k that the relation of b to c picks
	opAddF32
	opSubF32
	opMulF32
	opDivF32
	opMulAddF32
	opCmpF32

	// These leave an unusual case to opApply, which reads the same registers.
	opSqrtF64
	opSqrtF32
	opFMAF64 // a = b*c + d, rounded once
	opFMAF32
	opWholeF64 // a = b rounded; its magnitude goes up if the fraction exceeds the float k or, for a negative b, limit
	opWholeF32
	opWiden          // from f32 to f64
	opNarrow         // from f64 to f32
	opFromIntegerF64 // with k as the sign bit
	opFromIntegerF32
	opToIntegerF64 // a = b & mask, if b lies between the floats k and limit
	opToIntegerF32

	opSetSign // a = (b & mask | c & k) ^ limit

	opDim   // a = dimension c of B
	opLoad1 // a = B[c] & mask
	opLoad2 // a = B[c, d] & mask
	opLoadN // a = B[the step's indices] & mask
	opStore1
	opStore2
	opStoreN

	opPeek // a = the bytes at pointer b plus limit, & mask
	opPoke
	opPeekIndexed // the same, at c*d bytes further; d is no register
	opPokeIndexed
	// These call out of the loop, as opApply does.
	opAlloc   // a = a new block of b bytes, if those cost no step
	opFree    // b
	opSlot    // a = the step's slot
	opAlloca  // A = the step's confined buffer, of k bytes
	opUnwind  // comes before a return
	opAddress // a = the pointer to the step's symbol, once it has one

	// These are for a tensor or a vector.
	opMovePrivate // A = B, if that may be changed in place
	opRetain      // B gains an owner
	opRelease     // B loses an owner that is not its last

	opLend   // A = what B has ready for the loan that size names
	opLength // a = the length of B

	// Calls find their callee in the step. The caller's frame has k words and
	// limit objects, and no.cost is the price of resuming it.
	opCall     // a = callee(b, c, d)
	opCallMany // with what the step passes; if it has no callee, B is that
	opInlined  // there is room for a frame of mask bytes, which the shadow steps do without
	// Returns free a frame of k bytes.
	opReturn // gives b
	opReturnMany

	opJump
	opMoveJump // a = b, then jump
	opSwitch   // by b - k, through the step's table, or else to no

	// The rest go to yes or no.
	opBranchInRange
	opBranchEqual // b == c
	opBranchLess  // b < c
	opLoopAfter   // a = (b + d) & mask; a < c
	opLoopBefore  // b < c; a = (b + d) & mask
)

func (op opcode) chooses() bool { return op >= opBranchInRange }

// The interpreter's unsafe code is all below. Bounds checks on registers and
// instructions would double the work of a typical instruction. It is sound
// because a frame is entered only if the banks hold all of its registers, the
// translator names no others, and the last instruction of a function never
// falls through.

// following returns the next instruction of the function.
func (in *instr) following() *instr {
	return (*instr)(unsafe.Add(unsafe.Pointer(in), unsafe.Sizeof(*in)))
}

// frame is the registers of one bank from some slot on.
type frame[T any] struct{ base *T }

func frameAt[T any](bank []T, slot int) frame[T] { return frame[T]{&bank[slot]} }

func (f frame[T]) at(r reg) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(f.base), uintptr(uint32(r))*unsafe.Sizeof(*f.base)))
}

func (m *machine) object(r reg) *object {
	return (*object)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(m.objects)), uintptr(m.objectBase+int(r))*unsafe.Sizeof(object(nil))))
}

// bytesAt returns the start of an element that is known to lie within data.
func bytesAt[Element any](data []byte, at uint64) *Element {
	return (*Element)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(data)), at))
}
