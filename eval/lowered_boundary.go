package eval

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/overloads"
	"github.com/assay/assay/internal/elaborate/readout"
	"github.com/assay/assay/internal/elaborate/stages"
	"github.com/assay/assay/internal/elaborate/substitute"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// This file takes data into an evaluation as constants, and out of it through memory.

// wrap returns fn, or a caller of it that has no data in its signature. Without its arguments, fn is only to be compiled.
func (l *lowerer) wrap(fn, home *ir.Op, args []ir.Attr) (*entry, error) {
	c, b, signature := l.program.c, &l.b.Builder, function.Type(fn)
	inputs, results := signature.Inputs(), signature.Results()
	if !slices.ContainsFunc(slices.Concat(inputs, results), stages.IsData) || len(args) != len(inputs) {
		return &entry{fn: fn}, nil
	}
	plain := func(types []ir.Type) []ir.Type { return slices.DeleteFunc(slices.Clone(types), stages.IsData) }
	b.AtEnd(fn.Block())
	b.Pos, b.Loc, b.Synthetic = fn.Pos(), nil, true
	wrapper, params := function.New(b, l.freshName("assay.entry"), plain(inputs), plain(results))
	if l.nodeStem == "" {
		l.nodeStem = unusedStem(l.module, "node")
	}
	e, operands := &entry{fn: wrapper, fixed: make([]bool, len(inputs)), nodePrefix: l.nodeStem}, make([]*ir.Value, len(inputs))
	for i, t := range inputs {
		var err error
		if e.fixed[i] = stages.IsData(t); !e.fixed[i] {
			operands[i], params = params[0], params[1:]
		} else if operands[i], err = l.constantArgument(home, i, args[i], t); err != nil {
			return nil, err
		}
	}
	name, _ := fn.SymbolName()
	var given []*ir.Value
	for i, v := range b.Build(function.Call, &ir.Spec{Operands: operands, Results: results, Properties: []ir.Attr{c.SymbolRefAttr(name)}}).Results() {
		switch t := v.Type(); {
		case !stages.IsData(t):
			given = append(given, v)
		case own.KindOf(t) == own.Mut || own.IsVariable(t):
			return nil, home.Errorf(diag.UnsupportedOp, "cannot give a result of type %v as an attribute", t)
		default:
			e.stored = append(e.stored, storedResult{i, own.OwnerOf(t), l.keep(v)})
		}
	}
	b.Op(function.Return, given...)
	return e, nil
}

func (l *lowerer) constantArgument(home *ir.Op, index int, arg ir.Attr, t ir.Type) (*ir.Value, error) {
	if arg == nil || own.KindOf(t) == own.Mut || own.IsVariable(t) || own.CapabilitiesOf(t).Copy == own.NoCopy {
		return nil, home.Errorf(diag.InvalidEntry, "argument %d of %s is %v, and so cannot be a constant", index+1, home.Describe(), t)
	}
	c, b := l.program.c, ir.NewBuilder(l.program.c)
	b.AtEnd(l.module.Region(0).Entry())
	value, nodes := l.withoutBoxes(readout.Split(arg))
	value = readout.Rename(c, value, nodes, func(name string) string { return l.unusedName(fmt.Sprint("assay.argument", index, ".", name)) })
	v, constant := substitute.Data(&l.b.Builder, value, t)
	spelt, symbols := []*ir.Op{constant}, new(ir.Symbols)
	for _, node := range nodes {
		spelt = append(spelt, data.BuildNode(b, node.Name, node.Type, node.Contents))
	}
	for _, op := range spelt {
		if d, wrong := errors.AsType[*diag.Diagnostic](op.Def().VerifySymbols(c, op, symbols)); wrong {
			return nil, home.Errorf(diag.InvalidEntry, "argument %d of %s%s", index+1, home.Describe(), strings.TrimPrefix(d.Message, op.Name()))
		}
	}
	return v, nil
}

// checkBoxes returns the types that the boxes in the arguments hold. A dispatch knows only those that the module boxes itself.
func (l *lowerer) checkBoxes(roots []root) (held []ir.Type, err error) {
	if !dyn.InUse(l.program.c) {
		return nil, nil
	}
	for op := range l.module.Walk() {
		if overloads.Unresolved(op) {
			return nil, op.Errorf(diag.UnsupportedOp, "%s can be evaluated only after the stage \"overloads\"", op.Name())
		}
	}
	for _, r := range roots {
		for i, t := range function.Type(r.fn).Inputs() {
			if i >= len(r.args) || !dyn.Holds(t, dyn.AnyForm) {
				continue
			}
			value, nodes := readout.Split(r.args[i])
			held = append(held, dyn.Spelt(value)...)
			for _, node := range nodes {
				held = append(held, dyn.Spelt(node.Contents)...)
			}
			boxed := dyn.Boxed(l.table)
			if j := slices.IndexFunc(held, func(t ir.Type) bool { return !slices.Contains(boxed, t) }); j >= 0 {
				return nil, r.home.Errorf(diag.InvalidEntry, "argument %d of %s has a box of %v, but the module never boxes that type", i+1, r.home.Describe(), held[j])
			}
		}
	}
	return held, nil
}

// withoutBoxes takes an argument through the stage "boxes".
func (l *lowerer) withoutBoxes(value ir.Attr, nodes []readout.Node) (ir.Attr, []readout.Node) {
	if l.boxes == nil {
		return value, nodes
	}
	written := map[string]ir.Type{}
	for _, node := range nodes {
		written[node.Name] = node.Type
	}
	types, constants := l.boxes.Lowering(), l.boxes.Constants(func(name string) ir.Type { return written[name] })
	for i, node := range nodes {
		nodes[i].Type, nodes[i].Contents = types.Type(node.Type), constants.Attr(node.Contents)
	}
	return constants.Attr(value), nodes
}

// keep moves a value into a global of its own, and returns the name of that.
func (l *lowerer) keep(v *ir.Value) string {
	c, b, name := l.program.c, &l.b.Builder, l.freshName("assay.result")
	point, pos := b.Point(), b.Pos
	b.AtEnd(l.module.Region(0).Entry())
	b.Pos = diag.NoPos
	mem.NewGlobal(b, name, mem.GlobalInfo{Contents: []ir.Attr{mem.ZerosPiece(c, layout.Of(c, v.Type()).Size)}})
	b.At(point)
	b.Pos = pos
	mem.NewStore(b, v, mem.NewAddressOf(b, name), 0)
	return name
}

// evaluateEntry runs an entry that is shown as home.
func (m *machine) evaluateEntry(e *entry, home *ir.Op, args []ir.Attr) ([]ir.Attr, error) {
	var passed []ir.Attr
	for i, arg := range args {
		if e.fixed == nil || !e.fixed[i] {
			passed = append(passed, arg)
		}
	}
	results, err := m.evaluate(home, e.code(), passed)
	if err != nil {
		return nil, err
	}
	return m.withStored(e, results)
}

// withStored completes the results that an entry returned.
func (m *machine) withStored(e *entry, results []ir.Attr) (_ []ir.Attr, err error) {
	if e.stored == nil {
		return results, nil
	}
	roots := make([]readout.Root, len(e.stored))
	for i, result := range e.stored {
		roots[i].Type = result.typ
		if roots[i].Pointer, err = m.addressOfSymbol(m.current.op, m.program.symbols.In(m.program.module, result.global)); err != nil {
			return nil, err
		}
	}
	// The results of a region share their nodes. Each that goes to a caller must stand alone.
	together, stored := 1, e.stored
	if m.compileTime {
		together = len(roots)
	}
	for roots := range slices.Chunk(roots, together) {
		read, err := readout.Read(m.program.c, finalMemory{m}, roots, readout.Options{Prefix: e.nodePrefix, AmongOthers: m.compileTime, Boxes: e.boxes})
		if err != nil {
			return nil, err
		}
		for _, attr := range read {
			results, stored = slices.Insert(results, stored[0].index, attr), stored[1:]
		}
	}
	return results, nil
}

// nodePrefix starts the names of the nodes in the results of op, and no other name.
func (p *Program) nodePrefix(op *ir.Op) string {
	p.numbering.Do(func() {
		p.numbers, p.nodeStem = map[*ir.Op]int{}, unusedStem(p.module, "__data")
		for op := range p.module.Walk() {
			if op.Def() == comptime.Eval {
				p.numbers[op] = len(p.numbers)
			}
		}
	})
	return fmt.Sprint(p.nodeStem, p.numbers[op], ".")
}

// unusedStem lengthens stem until it starts no name in a module.
func unusedStem(module *ir.Op, stem string) string {
	for op := range module.Walk() {
		for name, _ := op.SymbolName(); strings.HasPrefix(name, stem); {
			stem += "_"
		}
	}
	return stem
}

// finalMemory is a machine's once the entry function has returned.
type finalMemory struct{ *machine }

func (m finalMemory) Bytes(pointer, n uint64) ([]byte, error) {
	b, at, err := m.reach(m.current.op, pointer, 0, n, false)
	if err != nil {
		return nil, err
	}
	return byteRun{b, at, n}.definedBytes(m.current.op, asResult)
}

func (m finalMemory) Pointer(at uint64) (uint64, error) {
	size := m.program.c.Target().PointerSize()
	bytes, err := m.Bytes(at, uint64(size))
	if err != nil {
		return 0, err
	}
	return m.fromBits(loadWord(bytes, 0, uint8(size))), nil
}

func (m finalMemory) Function(pointer uint64) (string, bool) {
	if r := m.heap.functions[pointer]; r != nil {
		return r.op.SymbolName()
	}
	return "", false
}

func (m finalMemory) Static(pointer uint64, t ir.Type) (string, bool) {
	b := m.heap.find(pointer)
	if !m.compileTime || b == nil || b.buffer.storage != inConstant {
		return "", false
	}
	name, _ := b.buffer.allocated.SymbolName()
	from := m.program.lowering
	if node := from.source.symbols.In(from.table, name); node != nil && node.Def() == data.Node && data.NodeType(node) == t && offsetOf(pointer) == 0 {
		return name, true
	}
	return "", true
}

// bytesPerAttr is about what an element of a result takes, beyond the memory that it was read from.
const bytesPerAttr = 16

func (m finalMemory) Reserve(attrs uint64) error {
	if err := m.ctx.Err(); err != nil {
		return err
	}
	return m.reserve(m.current.op, product(attrs, bytesPerAttr))
}

func (m finalMemory) Refuse(what string) error {
	return m.current.op.Errorf(diag.UnsupportedOp, "data that leaves an evaluation cannot hold %s", what)
}

// showData stands for an argument in a trace. Its memory may be gone by then, so it only says what it is.
func showData(t ir.Type) string {
	t = own.OwnerOf(t)
	if instance, ok := t.(*ir.DialectType); ok {
		return "<" + cmp.Or(data.Name(t), instance.Def().Name) + ">"
	}
	return "<" + t.String() + ">"
}
