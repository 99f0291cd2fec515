package ir

// A Tracer says which memory v may refer to, where v is a result of an op or an
// argument of one of its regions. It calls from for each value whose memory v
// may share, and returns what else v may be.
type Tracer func(v *Value, symbols *Symbols, from func(*Value)) Origin

// Origin is the memory that an op itself brings into a value.
type Origin uint8

// The origins.
const (
	// AnyMemory is whatever the program can reach.
	AnyMemory Origin = iota
	// PassedMemory is none but that of the values which the Tracer names.
	PassedMemory
	// FreshMemory is allocated by the op.
	FreshMemory
	// ConstantMemory never changes.
	ConstantMemory
	// StoredMemory is what an element of the operand that the op reads refers to.
	StoredMemory
)

// Gives is the Tracer of an op whose results all have one origin.
func Gives(origin Origin) Tracer {
	return func(*Value, *Symbols, func(*Value)) Origin { return origin }
}

// ViewOf is the Tracer of an op whose results refer to the memory of one of the given operands.
func ViewOf(operands ...int) Tracer {
	return func(v *Value, _ *Symbols, from func(*Value)) Origin {
		for _, i := range operands {
			from(v.op.Operand(i))
		}
		return PassedMemory
	}
}

// Yielded is the Tracer of an op whose results are the operands of a terminator
// that leaves one of its regions, which take no references.
func Yielded(v *Value, _ *Symbols, from func(*Value)) Origin {
	if v.op == nil {
		return AnyMemory
	}
	for _, region := range v.op.Regions() {
		for block := range region.Blocks() {
			if len(block.Successors()) > 0 {
				continue
			}
			if block.last == nil || !block.last.Has(Terminator) || block.last.NumOperands() != v.op.NumResults() {
				return AnyMemory
			}
			from(block.last.Operand(v.Index()))
		}
	}
	return PassedMemory
}

// LocatesEffects reports whether the definition's slots say where its reads, writes and frees fall.
func (d *OpDef) LocatesEffects() bool { return d.locatesEffects }
