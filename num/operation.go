package num

// A Type is the shape of a scalar: an integer's width, or a float's format.
type Type struct {
	Width  int
	Format *Format // nil for integers
}

// A Kind names what an [Operation] computes.
type Kind uint8

// The kinds of operation. A final S or U says whether integers are read as
// signed or unsigned.
const (
	Add Kind = iota
	Sub
	Mul
	DivS
	DivU
	RemS // the least value by -1 is defined, and gives 0
	RemU
	And
	Or
	Xor
	Shl
	ShrS
	ShrU
	MinS
	MinU
	MaxS
	MaxU
	AddCarry // the i1 carry out of an unsigned addition
	MulHighS // the high half of the double-width product
	MulHighU
	CmpI

	AddF
	SubF
	MulF
	DivF
	RemF
	NegF
	MaximumF // NaN if either operand is
	MinimumF
	MaxNumF // NaN only if both operands are
	MinNumF
	CmpF

	ExtS // resizes to any width, narrower ones included
	ExtU
	Trunc
	ExtF
	TruncF
	SIToF
	UIToF
	FToSI
	FToUI
	Bitcast
)

var kindNames = [...]string{
	Add: "add", Sub: "sub", Mul: "mul", DivS: "divs", DivU: "divu", RemS: "rems", RemU: "remu",
	And: "and", Or: "or", Xor: "xor", Shl: "shl", ShrS: "shrs", ShrU: "shru",
	MinS: "mins", MinU: "minu", MaxS: "maxs", MaxU: "maxu",
	AddCarry: "addcarry", MulHighS: "mulhighs", MulHighU: "mulhighu", CmpI: "cmpi",
	AddF: "addf", SubF: "subf", MulF: "mulf", DivF: "divf", RemF: "remf", NegF: "negf",
	MaximumF: "maximumf", MinimumF: "minimumf", MaxNumF: "maxnumf", MinNumF: "minnumf", CmpF: "cmpf",
	ExtS: "exts", ExtU: "extu", Trunc: "trunc", ExtF: "extf", TruncF: "truncf",
	SIToF: "sitof", UIToF: "uitof", FToSI: "ftosi", FToUI: "ftoui", Bitcast: "bitcast",
}

func (k Kind) String() string { return kindNames[k] }

// Arity returns the number of operands.
func (k Kind) Arity() int {
	if k == NegF || k >= ExtS {
		return 1
	}
	return 2
}

// IsDivision reports whether k is an integer division or remainder. No other
// kind can fault.
func (k Kind) IsDivision() bool { return DivS <= k && k <= RemU }

// Flags are promises about an operation. Breaking NSW, NUW, Exact, NoNaN or
// NoInf gives poison; the others change no result here.
type Flags uint16

// The overflow, exactness and fastmath flags.
const (
	NSW Flags = 1 << iota
	NUW
	Exact
	Reassoc
	NoNaN
	NoInf
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunc
)

// An IntPredicate selects an integer comparison.
type IntPredicate uint8

// The integer predicates, numbered as in MLIR.
const (
	EQ IntPredicate = iota
	NE
	SLT
	SLE
	SGT
	SGE
	ULT
	ULE
	UGT
	UGE
)

// IsSigned reports whether p orders its operands as signed numbers.
func (p IntPredicate) IsSigned() bool { return SLT <= p && p <= SGE }

// holds applies p to the sign of a three-way comparison.
func (p IntPredicate) holds(order int) bool {
	switch p {
	case EQ:
		return order == 0
	case NE:
		return order != 0
	case SLT, ULT:
		return order < 0
	case SLE, ULE:
		return order <= 0
	case SGT, UGT:
		return order > 0
	default:
		return order >= 0
	}
}

// A FloatPredicate selects a float comparison. An ordered one is false if
// either operand is NaN, and an unordered one is true.
type FloatPredicate uint8

// The float predicates, numbered as in MLIR.
const (
	FFalse FloatPredicate = iota
	FOEQ
	FOGT
	FOGE
	FOLT
	FOLE
	FONE
	FORD
	FUEQ
	FUGT
	FUGE
	FULT
	FULE
	FUNE
	FUNO
	FTrue
)

// holds applies p to the sign of a three-way comparison of two numbers.
func (p FloatPredicate) holds(order int) bool {
	switch p {
	case FOEQ, FUEQ:
		return order == 0
	case FOGT, FUGT:
		return order > 0
	case FOGE, FUGE:
		return order >= 0
	case FOLT, FULT:
		return order < 0
	case FOLE, FULE:
		return order <= 0
	case FONE, FUNE:
		return order != 0
	default:
		return p == FORD || p == FTrue
	}
}

func (p FloatPredicate) holdsForNaN() bool { return p >= FUEQ }

// A Rounding says which neighbour stands for a number that a format lacks.
type Rounding uint8

// The rounding modes, numbered as in MLIR.
const (
	NearestEven Rounding = iota
	Downward
	Upward
	TowardZero
	NearestAway
)

// An Outcome says whether an operation gave a value, poison or a fault.
type Outcome uint8

// The outcomes: a value, then the causes of poison, then the faults.
const (
	Defined Outcome = iota
	SignedWrap
	UnsignedWrap
	OversizedShift
	Inexact
	OutOfRange
	UnexpectedNaN
	UnexpectedInf
	DivisionByZero
	DivisionOverflow
)

var outcomePhrases = [...]string{
	Defined:          "a defined result",
	SignedWrap:       "signed overflow under nsw",
	UnsignedWrap:     "unsigned overflow under nuw",
	OversizedShift:   "a shift by the operand's width or more",
	Inexact:          "a non-zero remainder under exact",
	OutOfRange:       "a value that the result type cannot hold",
	UnexpectedNaN:    "a NaN under nnan",
	UnexpectedInf:    "an infinity under ninf",
	DivisionByZero:   "division by zero",
	DivisionOverflow: "signed division of the least value by -1",
}

// String returns a noun phrase for diagnostics.
func (o Outcome) String() string { return outcomePhrases[o] }

// IsPoison reports whether the result is poison, which may still be passed on.
func (o Outcome) IsPoison() bool { return o != Defined && !o.IsFault() }

// IsFault reports whether the operation itself is undefined behaviour.
func (o Outcome) IsFault() bool { return o >= DivisionByZero }

// An Operation is one scalar computation, with everything that decides its
// result but the operands.
type Operation struct {
	Kind           Kind
	Flags          Flags
	IntPredicate   IntPredicate   // for CmpI
	FloatPredicate FloatPredicate // for CmpF
	Rounding       Rounding
	In, Out        Type
}

// Apply computes the operation; a unary one ignores b. The operands must have no
// bits beyond the width of In. The value means something only if the outcome is
// [Defined].
//
// Apply does not allocate for integers up to 64 bits, nor for f16, bf16, f32 and
// f64 when rounding to nearest even.
func (o *Operation) Apply(a, b Value) (Value, Outcome) {
	switch {
	case o.Kind <= CmpI && o.In.Width <= wordWidth:
		result, outcome := o.applyWord(a.low, b.low)
		return Word(result), outcome
	case o.Kind <= CmpI:
		return o.applyWide(a, b)
	case o.Kind == Bitcast:
		return a, Defined
	case o.Kind == ExtS, o.Kind == ExtU, o.Kind == Trunc:
		return o.resize(a)
	default:
		return o.applyFloat(a, b)
	}
}

// Fuel for floats wider than a word, which take the math/big path. Aligning two
// f128 operands for a remainder can make an integer of 512 words.
const (
	wideFloatSteps     = 32
	wideRemainderSteps = 512
)

// Steps returns the fuel that the operation costs beyond its op's own step. It
// depends on the types alone, and is 0 when both fit in 64 bits.
func (o *Operation) Steps() uint64 {
	width := max(o.In.Width, o.Out.Width)
	if width <= wordWidth {
		return 0
	}
	words := uint64(width+wordWidth-1) / wordWidth
	switch k := o.Kind; {
	case k == Mul, k == MulHighS, k == MulHighU, k.IsDivision():
		return words * words
	case k == RemF:
		return wideRemainderSteps
	case k != Bitcast && (o.In.Format != nil || o.Out.Format != nil):
		return words + wideFloatSteps
	default:
		return words
	}
}
