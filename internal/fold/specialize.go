package fold

import (
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/fold/inline"
	"github.com/assay/assay/internal/fold/partial"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// A function is specialised for some constant arguments if the copy folds to at most half
// of its weight, and all of its copies together weigh no more than it does.
const (
	heaviestCopied = 4096
	// mostCopies bounds the trials. A function that is given more sets of constants gets no copy.
	mostCopies = 16
)

// variant is a function with some constants for arguments.
type variant struct {
	// constants has ir.Present for each argument that remains.
	constants *ir.ArrayAttr
	calls     []*ir.Op
	*unit
}

func (m *moduleFolder) specialize() error {
	var originals []*unit
	var all []*variant
	variants := map[*unit][]*variant{}
	for _, u := range m.live {
		if found := m.variantsOf(u); len(found) > 0 {
			originals, variants[u], all = append(originals, u), found, append(all, found...)
		}
	}
	if len(all) == 0 {
		return nil
	}
	m.program = eval.NewProgramWith(m.c, m.module, m.symbols, m.holdsStill)
	for _, u := range originals {
		for _, v := range variants[u] {
			v.unit = m.copy(u, v.constants)
		}
	}
	err := parallel.Each(m.ctx, all, func() func(int, *variant) error {
		f, oracle := newFolder(m), m.order.Oracle()
		return func(_ int, v *variant) error {
			_, err := f.function(v.unit, oracle)
			v.callee = inline.Measure(v.op, m.recurs)
			return err
		}
	})
	for _, u := range originals {
		m.choose(u, variants[u], err == nil)
	}
	return err
}

// variantsOf lists those that are worth a trial.
func (m *moduleFolder) variantsOf(u *unit) (variants []*variant) {
	if m.judge(u); u.dirty || u.inlines || len(m.sites[u.op]) == 0 || u.callee.Unique != "" || u.callee.Weight > heaviestCopied {
		return nil
	}
	byConstants, promising := map[*ir.ArrayAttr]*variant{}, map[string]bool{}
	var tried []ir.Attr
	for _, call := range m.sites[u.op] {
		constants, fixed := m.constantsOf(call, u.op)
		if constants == nil {
			continue
		}
		if _, asked := promising[fixed]; !asked && len(promising) < mostCopies {
			promising[fixed] = 2*dependents(u.op, constants) >= u.callee.Weight
		}
		if !promising[fixed] {
			continue
		}
		key := m.c.ArrayAttr(constants)
		if byConstants[key] == nil {
			if byConstants[key] = (&variant{constants: key}); len(variants) == mostCopies {
				return nil
			}
			variants, tried = append(variants, byConstants[key]), append(tried, key)
		}
		byConstants[key].calls = append(byConstants[key].calls, call)
	}
	if len(variants) == 0 || u.refused == m.c.ArrayAttr(tried) {
		return nil
	}
	u.refused = m.c.ArrayAttr(tried)
	return variants
}

// constantsOf returns what a call gives to the arguments that its callee uses, and a key to which of them are constants.
func (m *moduleFolder) constantsOf(call, callee *ir.Op) (constants []ir.Attr, fixed string) {
	if m.callerOf(call) == nil || call.Attr("no_inline") != nil || call.Attr("arg_attrs") != nil {
		return nil, ""
	}
	var places []int
	for i, arg := range callee.Region(0).Entry().Args() {
		constant := call.Operand(i).Constant()
		_, isNumber := ir.NumberOf(constant)
		if source := call.Operand(i).Op(); !arg.Used() || constant == nil || !isNumber && source.Def() != function.Constant {
			continue
		}
		if call.Operand(i).Op().Def() != arith.Constant && partial.Constant(ir.NewBuilder(m.c), constant, arg.Type()) == nil {
			continue // only its own dialect can build it
		}
		if constants == nil {
			constants = slices.Repeat([]ir.Attr{ir.Present}, call.NumOperands())
		}
		constants[i], places = constant, append(places, i)
	}
	if constants == nil {
		return nil, ""
	}
	return constants, fmt.Sprint(places)
}

// dependents guesses generously how many ops of a function the constants could fold away.
func dependents(fn *ir.Op, constants []ir.Attr) int {
	known := make([]bool, fn.Region(0).Unit().NumValues())
	for i, arg := range fn.Region(0).Entry().Args() {
		known[arg.ID()] = constants[i] != ir.Present
	}
	var count func(parent *ir.Op, doomed bool) int
	count = func(parent *ir.Op, doomed bool) (n int) {
		for op := range parent.Children() {
			some, all := false, true
			for i := range op.NumOperands() {
				v := op.Operand(i)
				some, all = some || known[v.ID()], all && (known[v.ID()] || v.Constant() != nil)
			}
			for i := range op.NumResults() {
				known[op.Result(i).ID()] = some && all
			}
			switch {
			case op.Has(ir.ConstantLike):
			case some && (len(op.Successors()) > 0 || op.Def() == function.CallIndirect):
				n += heaviestCopied
			case len(op.Regions()) > 0:
				n += 1 + count(op, doomed || some)
			case doomed || some:
				n++
			}
		}
		return n
	}
	return count(fn, false)
}

// copy adds a private copy of a function, after it, with the constants in place.
func (m *moduleFolder) copy(u *unit, constants *ir.ArrayAttr) *unit {
	b, table := ir.NewBuilder(m.c), u.op.Parent()
	original, _ := u.op.SymbolName()
	var name string
	for ; name == "" || m.symbols.In(table, name) != nil || m.exposed[name]; u.copies++ {
		name = fmt.Sprintf("%s_specialized%d", original, u.copies)
	}
	b.At(ir.Point{Block: u.op.Block(), Before: u.op.Next()})
	args := slices.Clone(constants.Elems())
	for i := range args {
		if args[i] == ir.Present {
			args[i] = nil
		}
	}
	fn := Specialize(b, u.op, name, args)
	fn.SetPropertyNamed(ir.SymbolVisibilityAttr, m.c.StringAttr(ir.Private))
	m.symbols.Add(table, fn)
	return &unit{op: fn, level: math.MaxInt, log: m.newLog()} // no other function changes meanwhile
}

// choose keeps the variants that pay, and erases the rest.
func (m *moduleFolder) choose(u *unit, variants []*variant, complete bool) {
	pays := func(v *variant) bool { return complete && 2*v.callee.Weight <= u.callee.Weight }
	total := 0
	for _, v := range variants {
		if pays(v) {
			total += v.callee.Weight
		}
	}
	for _, v := range variants {
		if !pays(v) || total > u.callee.Weight {
			v.op.Erase()
			continue
		}
		u.refused = nil // folding may yet bring out more calls with the same constants
		v.placeTables()
		v.edit()
		m.units[v.op], m.live, m.logs = v.unit, append(m.live, v.unit), append(m.logs, v.log)
		for _, call := range v.calls {
			m.redirect(call, v, u.callee.Weight)
		}
	}
}

func (m *moduleFolder) redirect(call *ir.Op, v *variant, weight int) {
	caller, r := m.callerOf(call), ir.NewRewriter(m.c, nil)
	if caller.log != nil {
		caller.log.Addf(remark.Specialized, call, "goes to a copy for its constants, with %d ops in place of %d", v.callee.Weight, weight)
	}
	var operands []*ir.Value
	for i, constant := range v.constants.Elems() {
		if constant == ir.Present {
			operands = append(operands, call.Operand(i))
		}
	}
	name, _ := v.op.SymbolName()
	r.Before(call)
	direct := rebuild(&r.Builder, call, operands, nil)
	direct.SetProperty(0, m.c.SymbolRefAttr(name))
	for i, result := range call.Results() {
		direct.Result(i).SetPos(result.Pos())
	}
	r.Replace(call, direct.Results()...)
	caller.edit()
}

// Specialize builds a public copy of a function, without the arguments for which args has a constant.
func Specialize(b *ir.Builder, original *ir.Op, name string, args []ir.Attr) *ir.Op {
	c, fn := b.Context(), b.Clone(original)
	body := fn.Region(0).Entry()
	fn.SetPropertyNamed(ir.SymbolNameAttr, c.StringAttr(name))
	fn.SetPropertyNamed(ir.SymbolVisibilityAttr, nil)
	fn.RemoveAttr(c, cabi.SignatureAttribute)
	argAttrs, _ := fn.Attr("arg_attrs").(*ir.ArrayAttr)
	var keptAttrs []ir.Attr
	fixed := map[*ir.Value]bool{}
	b.AtStart(body)
	for i, arg := range body.Args() {
		if args[i] != nil {
			b.Pos = arg.Pos()
			arg.ReplaceUses(partial.Constant(b, args[i], arg.Type()))
			fixed[arg] = true
		} else if argAttrs != nil {
			keptAttrs = append(keptAttrs, argAttrs.Elems()[i])
		}
	}
	body.EraseArgs(func(arg *ir.Value) bool { return fixed[arg] })
	fn.SetPropertyNamed("function_type", c.TypeAttr(c.FunctionType(ir.TypesOf(body.Args()), function.Type(fn).Results())))
	if argAttrs != nil {
		fn.SetPropertyNamed("arg_attrs", c.ArrayAttr(keptAttrs))
	}
	return fn
}
