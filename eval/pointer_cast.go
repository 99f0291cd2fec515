package eval

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// This file makes pointers of globals, functions, memrefs and arrays, and those of pointers.

// convert runs an op that gives poison for poison, and otherwise what give makes of its first operand.
func convert(give func(m *machine, s *step, source value) (value, error)) func(*machine, *step) error {
	return func(m *machine, s *step) (err error) {
		result := m.get(s.in[0])
		if result.taint() == nil {
			result, err = give(m, s, result)
		}
		for _, out := range s.out {
			m.set(out, result)
		}
		return err
	}
}

func (m *machine) castPointer(s *step, source value) (value, error) {
	switch from, to := s.in[0].typ, s.out[0].typ; {
	case ir.IsIndex(from):
		return value{bits: m.fromBits(source.bits)}, nil
	case ir.IsIndex(to):
		bits, err := m.toBits(s.op, source.bits)
		return value{bits: bits}, err
	case mem.IsPtr(to):
		pointer, err := m.addressOfSymbol(s.op, source.object.(*routine).op)
		return value{bits: pointer}, err
	}
	if r := m.heap.functions[source.bits]; r != nil && ir.Type(function.Type(r.op)) == s.out[0].typ {
		return value{object: r}, nil
	}
	return value{object: &taint{source: s.op}}, nil
}

func (m *machine) fromView(s *step, source value) (value, error) {
	v := source.object.(*view)
	if h := v.handle; h != nil && h.ended != nil {
		return source, h.fault(s.op, s.in[0].typ)
	}
	pointer, err := m.pointerTo(s.op, v.buffer)
	return value{bits: pointer + v.shift}, err
}

// viewAt returns nil if a pointer is to nothing that could hold the elements.
func (m *machine) viewAt(op *ir.Op, pointer uint64, of ir.Type, sizes []int64) *view {
	elem, ok := elementOf(m.program.c.Target(), of)
	v := &view{elem: elem, shift: offsetOf(pointer), sizes: sizes, strides: rowMajor(sizes)}
	switch b := m.heap.find(pointer); {
	case !ok:
		return nil
	case b != nil:
		v.buffer, b.private = b.buffer, false
	case m.heap.isStale(pointer):
		v.buffer = &buffer{undefined: -1, allocated: op, freed: op}
	default:
		return nil
	}
	if b := v.buffer; elem.objects && b.data != nil || len(b.objects) > 0 && (!elem.objects || b.size != uint64(len(b.objects))*elem.size) {
		return nil
	}
	return v.prepare()
}

func (m *machine) toMemRef(s *step) error {
	result := m.get(s.in[1])
	if result.taint() == nil {
		if v := m.viewAt(s.op, result.bits, ir.ElementType(s.out[0].typ), nil); v != nil {
			result = value{object: v}
		} else {
			result = value{object: &taint{source: s.op}}
		}
	}
	m.set(s.out[0], result)
	return nil
}

// toArray checks all that the instructions take for granted in a handle. The handle starts a chain
// of its own: only the ownership checker knows what else borrows the array through the data around it.
func (m *machine) toArray(s *step) error {
	length, err := m.byteCount(s)
	if err != nil {
		return err
	}
	pointer, err := m.decisive(s, s.in[0], "is used as an array")
	if err != nil {
		return err
	}
	t := s.out[0].typ
	v := m.viewAt(s.op, pointer.bits, own.Element(t), []int64{int64(length)})
	if v == nil {
		m.set(s.out[0], value{object: &taint{source: s.op}})
		return nil
	}
	if _, _, err := m.reach(s.op, pointer.bits, 0, v.bytes(), own.KindOf(t) != own.Ref); err != nil {
		return err
	}
	if v.shift%v.elem.size != 0 {
		return v.buffer.fault(s.op, diag.OutOfBounds, "an array starts at byte %d, which is not a multiple of its elements' size", v.shift)
	}
	m.giveHandle(s, m.newHandle(v, s.op, 0))
	return nil
}

func (m *machine) takeAddress(s *step) error {
	pointer, err := m.addressOfSymbol(s.op, s.place.symbol)
	m.set(s.out[0], value{bits: pointer})
	return err
}

// addressOfSymbol returns the pointer to a function, or to this evaluation's copy of a
// mem.global. The first op to ask for one pays for all the globals that it leads to.
func (m *machine) addressOfSymbol(user, symbol *ir.Op) (uint64, error) {
	var unfilled []*ir.Op
	place := func(symbol *ir.Op) (pointer uint64, err error) {
		pointer, placed := m.heap.named[symbol]
		if !placed {
			if pointer, err = m.placeSymbol(user, symbol); err == nil && symbol.Def() == mem.Global {
				unfilled = append(unfilled, symbol)
			}
		}
		return pointer, err
	}
	pointer, err := place(symbol)
	for err == nil && len(unfilled) > 0 {
		global := unfilled[len(unfilled)-1]
		unfilled = unfilled[:len(unfilled)-1]
		err = m.fillGlobal(user, global, place)
	}
	return pointer, err
}

func (m *machine) placeSymbol(user, symbol *ir.Op) (uint64, error) {
	h, size, where := &m.heap, int64(0), inConstant
	if symbol.Def() == mem.Global {
		// A synthetic global with no position is the runtime's scratch memory, and no part of the running program's state.
		switch info := mem.GlobalOf(symbol); {
		case info.External:
			where = atRunTime
		case info.Constant:
			size = info.Size(m.program.c)
		case m.compileTime && (symbol.Pos() != diag.NoPos || !symbol.Synthetic()):
			where = atRunTime
		default:
			size, where = info.Size(m.program.c), inGlobal
		}
	}
	b, err := m.newBlock(user, uint64(size), where)
	if err != nil {
		return 0, err
	}
	if h.named == nil {
		h.named, h.functions = map[*ir.Op]uint64{}, map[uint64]*routine{}
	}
	b.buffer.allocated, b.buffer.undefined, b.writable = symbol, 0, where == inGlobal
	b.buffer.defined = nil
	if h.named[symbol] = b.pointer(); symbol.Def() == function.Func {
		h.functions[b.pointer()] = m.program.routine(symbol)
	}
	return b.pointer(), nil
}

func (m *machine) fillGlobal(user, global *ir.Op, place func(symbol *ir.Op) (uint64, error)) error {
	b := m.heap.find(m.heap.named[global]).buffer
	if b.storage == atRunTime {
		return nil
	}
	rest := b.data
	for _, piece := range mem.GlobalOf(global).Contents {
		size, _ := mem.PieceSize(m.program.c, piece)
		mem.PutPiece(rest[:size], piece)
		if name, offset := mem.Relocation(piece); name != nil {
			pointer, err := place(m.program.symbols.Resolve(global, name))
			if err == nil {
				pointer, err = m.toBits(user, pointer+uint64(offset))
			}
			if err != nil {
				return err
			}
			storeWord(rest, 0, uint8(size), pointer)
		}
		rest = rest[size:]
	}
	return nil
}
