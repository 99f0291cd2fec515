package syntax

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
)

// op writes op, from the names of its results to its location.
func (w *Printer) op(op *ir.Op) {
	types, names := len(w.types), w.names
	w.resultNames(op)
	if w.generic || !w.customOp(op) {
		w.genericOp(op)
	}
	w.location(op.Loc())
	w.types = w.types[:types]
	if w.names != names {
		w.spare, w.names = w.names, names
	}
}

func (w *Printer) resultNames(op *ir.Op) {
	for i := 0; i < op.NumResults(); {
		name := w.names.of(op.Result(i))
		w.comma(i).Text(name.text)
		size := packSize(op, i)
		if i += size; size > 1 {
			w.Text(":").Int(int64(size))
		}
	}
	if op.NumResults() > 0 {
		w.Text(" = ")
	}
}

// customOp writes op in its custom form, and reports whether it has one that can spell it.
func (w *Printer) customOp(op *ir.Op) bool {
	def := op.Def()
	if !def.Registered() {
		return false
	}
	f := formIn(w.ctx, def)
	if f.err != nil || f.hooks.print == nil && f.elements == nil || !countsFit(op) {
		return false
	}
	start, outer, outerDeclined := len(w.buf), w.defaultDialect, w.declined
	w.Text(w.shortName(def))
	w.defaultDialect = def.DefaultDialect
	w.enterUnit(op)
	enclosing := w.printing
	w.declined, w.printing = false, def.Name
	if f.hooks.print != nil {
		f.hooks.print(w, op)
	} else {
		fw := formatWriter{Printer: w, op: op}
		fw.write(f.elements)
	}
	readable := !w.declined
	w.defaultDialect, w.declined, w.printing = outer, outerDeclined, enclosing
	if !readable {
		if len(op.Regions()) > 0 && w.sketcher == nil {
			w.gaveUp.Store(true)
			panic(errNeedGeneric) // printing them again at each level would take exponential time
		}
		w.buf = w.buf[:start]
	}
	return readable
}

// shortName returns the name of def, without its dialect if that is the default.
func (w *Printer) shortName(def *ir.OpDef) string {
	name, outer := def.Name, w.defaultDialect
	if len(name) > len(outer) && name[len(outer)] == '.' && strings.HasPrefix(name, outer) && strings.Count(name, ".") == 1 {
		return name[len(outer)+1:]
	}
	return name
}

// Decline has the op that is being printed written in generic form instead,
// because its custom form cannot spell it.
func (w *Printer) Decline() { w.declined = true }

// countsFit reports whether op has as many parts of each kind as its custom form has room for.
func countsFit(op *ir.Op) bool {
	def := op.Def()
	lastRegions, lastSuccessors := ir.One, ir.One
	if n := len(def.Regions); n > 0 {
		lastRegions = def.Regions[n-1].Count
	}
	if n := len(def.Successors); n > 0 {
		lastSuccessors = def.Successors[n-1].Count
	}
	return slotsFit(def.Operands, op.NumOperands(), op.OperandSegments()) &&
		slotsFit(def.Results, op.NumResults(), op.ResultSegments()) &&
		lastRegions.Allows(len(op.Regions())-len(def.Regions)+1) &&
		lastSuccessors.Allows(len(op.Successors())-len(def.Successors)+1)
}

func slotsFit(slots []ir.Slot, total int, segments []int32) bool {
	var least, most int64
	for i := range slots {
		count := slots[i].Count
		if i < len(segments) {
			if !count.Allows(int(segments[i])) {
				return false
			}
			count = ir.Between(int(segments[i]), int(segments[i]))
		}
		least, most = least+int64(count.Min()), most+int64(count.Max())
	}
	return least <= int64(total) && int64(total) <= most
}

// enterUnit names the values inside op, if they are a unit of their own. w.op leaves it again.
func (w *Printer) enterUnit(op *ir.Op) {
	if len(op.Regions()) == 0 || !op.Has(ir.IsolatedFromAbove) || w.names.asWritten {
		return
	}
	inner := w.spare
	if w.spare = nil; inner == nil {
		inner = newNamer(w.ctx)
	}
	inner.nameInside(op, w.names)
	w.names = inner
}

func (w *Printer) genericOp(op *ir.Op) {
	operands := ir.Span{End: op.NumOperands()}
	w.Quoted(op.Name()).Text("(").Operands(op, operands).Text(")")
	if len(op.Successors()) > 0 {
		w.Text("[")
		for i, block := range op.Successors() {
			w.comma(i).Successor(block)
		}
		w.Text("]")
	}
	plain := op.Has(ir.PlainAttributes)
	if !plain {
		w.properties(op)
	}
	if len(op.Regions()) > 0 {
		w.enterUnit(op)
		w.Text(" (")
		for i, region := range op.Regions() {
			entry := region.Entry()
			w.comma(i).region(region, entry != nil && (len(entry.Args()) > 0 || entry.First() == nil || isTarget(entry)), nil)
		}
		w.Text(")")
	}
	attrs := op.Attrs().Entries()
	if plain {
		w.collectInherent(op)
		w.entries = append(w.entries, attrs...)
		attrs = w.sortedEntries()
	}
	w.dictionary(" ", attrs)
	w.Text(" : ").FunctionType(w.operandTypes(op, operands), w.resultTypes(op, ir.Span{End: op.NumResults()}))
}

// isTarget reports whether some op jumps to entry, as none may in valid IR.
func isTarget(entry *ir.Block) bool {
	for block := range entry.Region().Blocks() {
		for op := range block.Ops() {
			if slices.Contains(op.Successors(), entry) {
				return true
			}
		}
	}
	return false
}

func (w *Printer) properties(op *ir.Op) {
	if !op.Def().Registered() {
		if all := op.Property(0); all != nil {
			w.Text(" <").Attr(all).Text(">")
		}
		return
	}
	if w.collectInherent(op); len(w.entries) > 0 {
		w.dictionary(" <", w.sortedEntries()).Text(">")
	}
}

func (w *Printer) collectInherent(op *ir.Op) {
	w.collectProperties(op, nil)
	w.collectSegments(operandSegmentsName, op.OperandSegments())
	w.collectSegments(resultSegmentsName, op.ResultSegments())
}

func (w *Printer) collectSegments(name string, segments []int32) {
	if len(segments) == 0 {
		return
	}
	sizes := make([]int64, len(segments))
	for i, size := range segments {
		sizes[i] = int64(size)
	}
	w.entries = append(w.entries, ir.NamedAttr{Name: name, Value: w.ctx.DenseI32Array(sizes...)})
}

// Region writes r in braces. The entry block has a label if it has arguments.
// A terminator that the definition makes implicit is left out.
func (w *Printer) Region(r *ir.Region) *Printer {
	entry, implicit := r.Entry(), implicitTerminator(r)
	labelled := entry != nil && (len(entry.Args()) > 0 || entry.First() == nil && regionSlot(r).Body != ir.OneBlock)
	return w.region(r, labelled, implicit)
}

// Body is like Region, for a region whose entry arguments have been written already.
func (w *Printer) Body(r *ir.Region) *Printer { return w.region(r, false, implicitTerminator(r)) }

// Wrapper is like Region, for a region whose parser adds a plain terminator that passes on the
// results of its only other op. Where that loses nothing, it writes just { op }, with no names for them.
func (w *Printer) Wrapper(r *ir.Region) *Printer {
	terminator := r.Entry().Last()
	only := terminator.Prev()
	if w.sketcher != nil || only == nil || terminator.Loc() != nil || terminator.Attrs().Len() > 0 {
		return w.Region(r)
	}
	if !w.Text("{ ").customOp(only) {
		w.genericOp(only)
	}
	return w.location(only.Loc()).Text(" }")
}

func regionSlot(r *ir.Region) *ir.RegionSlot {
	slots, regions := r.Owner().Def().Regions, r.Owner().Regions()
	i := 0
	for i < len(slots)-1 && regions[i] != r {
		i++
	}
	return &slots[i]
}

// implicitTerminator returns the last op of r if the parser would add just that op by itself.
func implicitTerminator(r *ir.Region) *ir.Op {
	slot := regionSlot(r)
	if !slot.ImplicitTerminator || r.Empty() {
		return nil
	}
	last := r.Last().Last()
	if last == nil || last.Name() != slot.Terminator || len(last.Def().Properties) > 0 || last.Loc() != nil ||
		last.NumOperands()+last.NumResults()+len(last.Regions())+len(last.Successors())+last.Attrs().Len() > 0 {
		return nil
	}
	return last
}

func (w *Printer) region(r *ir.Region, labelEntry bool, omit *ir.Op) *Printer {
	if w.sketcher != nil {
		w.sketcher.leaveOut(r, labelEntry, omit)
		return w
	}
	w.Text("{")
	if stretches := stretchesOf(r); len(stretches) > 1 {
		if labelEntry {
			w.Newline().label(r.Entry())
		}
		w.stretches(stretches, omit)
		return w.Newline().Text("}")
	}
	for block := range r.Blocks() {
		if labelEntry || block != r.Entry() {
			w.Newline().label(block)
		}
		w.indent++
		w.ops(block, omit)
		w.indent--
	}
	return w.Newline().Text("}")
}

func (w *Printer) label(block *ir.Block) {
	if w.Successor(block); len(block.Args()) > 0 {
		w.Text("(")
		for i, arg := range block.Args() {
			w.comma(i).Argument(arg)
		}
		w.Text(")")
	}
	w.Text(":")
}
