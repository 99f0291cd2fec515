package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// A stock is what a program has defined for its data.
type stock struct {
	types []ir.Type
	// helpers names the function that digests a type of data, and one that has a function type.
	helpers map[ir.Type]string
	nodes   map[ir.Type]string
	statics values
	// freezes is set if cells may be published, and so are never set.
	freezes bool
	lattice *lattice
}

func isData(t ir.Type) bool { return data.FormOf(t) != data.NotData || dyn.IsAny(t) }

func hasForm(forms ...data.Form) func(ir.Type) bool {
	return func(t ir.Type) bool { return slices.Contains(forms, data.FormOf(t)) }
}

func isCopyable(t ir.Type) bool  { return own.CapabilitiesOf(t).Copy != own.NoCopy }
func isDroppable(t ir.Type) bool { return !own.CapabilitiesOf(t).IsLinear() }
func isFunction(t ir.Type) bool  { _, ok := t.(*ir.FunctionType); return ok }

// isQuiet is true if no destructor, which would print, comes with the type.
func isQuiet(t ir.Type) bool { return own.CapabilitiesOf(t).FailingEnd < own.Destructed }

// reached returns the types that a value of type t can lead to, t first.
func reached(t ir.Type) []ir.Type {
	all := []ir.Type{t}
	for i := 0; i < len(all); i++ {
		for _, part := range data.Parts(all[i]) {
			if !slices.Contains(all, part) {
				all = append(all, part)
			}
		}
	}
	return all
}

func reaches(t ir.Type, sought func(ir.Type) bool) bool {
	return slices.ContainsFunc(reached(t), sought)
}

func isRecursive(t ir.Type) bool {
	return dyn.IsAny(t) || slices.ContainsFunc(data.Parts(t), func(part ir.Type) bool { return slices.Contains(reached(part), t) })
}

func (p *program) canFreeze(t ir.Type) bool { return p.freezes || !reaches(t, hasForm(data.CellForm)) }

// isUnfit is true of an invalid type, of a cell that cannot be read or could close a cycle, and of a linear type that has no end.
func isUnfit(t ir.Type) bool {
	if data.FormOf(t) == data.NotData {
		return false
	}
	instance, isCell := t.(*ir.DialectType), data.FormOf(t) == data.CellForm
	return instance.Def().Check(instance.Params()) != nil || isCell && !isCopyable(data.Pointee(t)) || (isCell || !isDroppable(t)) && isRecursive(t)
}

// dataType returns a type of data that fits and may be used here, mostly one that is in use already. It is nil if none is found.
func (p *program) dataType(fits func(ir.Type) bool) ir.Type {
	suits := func(t ir.Type) bool { return isData(t) && (p.scope.mode == anyEffect || isQuiet(t)) && fits(t) }
	if known := slices.DeleteFunc(slices.Clone(p.types[max(len(p.types)-window, 0):]), func(t ir.Type) bool { return !suits(t) }); len(known) > 0 && !p.oneIn(4) {
		return oneOf(p, known...)
	}
	for range 400 {
		if t := p.drawType(oneOf(p, 1, 2, 2, 3), nil); suits(t) && !reaches(t, isUnfit) {
			p.stockUp(t)
			return t
		}
	}
	return nil
}

// stockUp notes the types that t leads to, and defines their destructors.
func (p *program) stockUp(t ir.Type) {
	for _, part := range reached(t) {
		if !isData(part) || slices.Contains(p.types, part) {
			continue
		}
		p.types = append(p.types, part)
		for _, name := range []string{data.OptionsOf(part).Destructor, data.OptionsOf(part).FailingDestructor} {
			if name != "" {
				p.defineHelper("@"+name, data.Fields(part), nil, func(fields values) {
					p.emit(`vector.print str "%s "`, name)
					p.receive(fields)
					p.emit("vector.print %v : i64", p.close())
					p.emit("func.return")
				})
			}
		}
	}
}

// withAliases gives the structs and enums of a finished module names, so that it can be read.
func (p *program) withAliases(module string) string {
	var head string
	var pairs []string
	for i, t := range p.types {
		if text := inFull(t); strings.HasPrefix(text, "!data.struct") || strings.HasPrefix(text, "!data.enum") {
			alias := fmt.Sprintf("!t%d", i)
			head, pairs = head+alias+" = "+text+"\n", append(pairs, text, alias)
		}
	}
	if pairs == nil {
		return module
	}
	return head + strings.NewReplacer(pairs...).Replace(module)
}

// drawType draws a type that may not be valid. It may lead back to the selves, but never from its first arm.
func (p *program) drawType(depth int, selves []ir.Type) ir.Type {
	c := p.c
	part := func() ir.Type { return p.drawType(p.below(depth), selves) }
	parts := func(most int) []ir.Type {
		return mapped(make([]int, p.below(most+1)), func(int) ir.Type { return part() })
	}
	pointer := func(t ir.Type) ir.Type { return oneOf(p, data.BoxOf, data.RcOf)(c, t) }
	switch kind := p.below(16); {
	case p.hasBoxes() && p.oneIn(3):
		return dyn.Any(c)
	case depth == 0 && kind < 4 && selves != nil:
		self := oneOf(p, selves...)
		return oneOf(p, data.OptionalOf(c, pointer(self)), data.OptionalOf(c, pointer(self)), data.ListOf(c, self), data.MapOf(c, p.integerType(), self))
	case depth == 0 && kind < 7 && len(p.types) > 0 && p.oneIn(2):
		return oneOf(p, p.types[:min(len(p.types), window)]...)
	case depth == 0 && kind < 7, kind == 0:
		return oneOf(p, data.String, data.String, data.Integer)(c)
	case depth == 0 && kind == 7:
		return oneOf[ir.Type](p, data.TupleOf(c), own.Array(c, p.someType(isNumber)), c.FunctionType(typeList{ir.I64}, typeList{ir.I64}))
	case depth == 0:
		return p.someType(func(t ir.Type) bool { return isNumber(t) || ir.Fields(t) != nil })
	case kind < 4:
		name := p.name("S")
		selves = append(slices.Clip(selves), data.Self(c, name))
		fields := parts(3)
		if p.oneIn(6) {
			fields = append(fields, c.FunctionType(typeList{own.RefOf(c, data.Self(c, name)), ir.I64}, typeList{ir.I64}))
		}
		return data.StructOf(c, name, mapped(fields, func(ir.Type) string { return p.name("f") }), fields, p.structOptions(name))
	case kind < 6:
		name, arms := p.name("E"), make([]data.Arm, oneOf(p, 1, 2, 2, 3, 3, 4))
		for i := range arms {
			arms[i] = data.Arm{Name: p.name("A"), Payload: parts(oneOf(p, 1, 2))}
			for i > 0 && p.oneIn(4) {
				arms[i].Payload = append(arms[i].Payload, pointer(data.Self(c, name)))
			}
		}
		return data.EnumOf(c, name, arms...)
	case kind == 6:
		return data.TupleOf(c, parts(3)...)
	case kind == 7:
		return data.ResultOf(c, part(), part())
	case kind < 10:
		return data.MapOf(c, oneOf(p, p.integerType(), data.String(c), p.drawType(depth-1, nil)), part())
	default:
		return oneOf(p, data.OptionalOf, data.OptionalOf, data.BoxOf, data.BoxOf, data.RcOf, data.RcOf, data.ListOf, data.ListOf, data.CellOf)(c, part())
	}
}

func (p *program) structOptions(name string) data.Options {
	ends, fails := "end"+name, "fail"+name
	return oneOf(p, data.Options{}, data.Options{}, data.Options{}, data.Options{}, data.Options{NoCopy: true}, data.Options{NoDrop: true},
		data.Options{Destructor: ends}, data.Options{Destructor: ends}, data.Options{Destructor: ends, FailingDestructor: fails},
		data.Options{NoDrop: p.oneIn(2), FailingDestructor: fails})
}

// defineHelper writes a function that does not count towards the size of the program.
func (p *program) defineHelper(name string, params, results typeList, body func(params values)) {
	written, work := p.written, p.work
	f := &function{name: name, params: p.arguments(params...), types: results, bare: true}
	p.defineFunction(f, 1, func() {
		p.scope.mode = compileTime // so that it reads no input, and may be called from anywhere
		body(f.params)
	})
	p.written, p.work = written, work
}

// functionOf names a function of type t, which gives the checksum of its arguments.
func (p *program) functionOf(t *ir.FunctionType) string {
	if p.helpers[t] == "" || p.oneIn(4) {
		p.helpers[t] = p.name("@method")
		p.defineHelper(p.helpers[t], t.Inputs(), t.Results(), func(params values) {
			p.mix(p.force(p.constant(ir.I64, p.literal(ir.I64))))
			p.digest(params...)
			p.emit("func.return %v : i64", p.checksum())
		})
	}
	return p.helpers[t]
}

// shapeUp chooses what a new value of type t is made of: an arm, and the types of its parts. It stops growing once depth is spent.
func (p *program) shapeUp(t ir.Type, depth int) (arm string, parts typeList) {
	switch data.FormOf(t) {
	case data.EnumForm:
		chosen := data.Arms(t)[0]
		if depth > 0 {
			chosen = oneOf(p, data.Arms(t)...)
		}
		return chosen.Name, chosen.Payload
	case data.ListForm, data.MapForm:
		return "", slices.Repeat(data.Parts(t), p.below(max(depth, 0)+1))
	default:
		return "", data.Parts(t)
	}
}

func (p *program) text() string {
	return oneOf(p, `""`, `"a"`, `"a"`, `"b"`, `"ab"`, `"%s\00\FF"`, `"more than sixteen bytes"`)
}

// spell returns a value of type t as data.constant takes it. Equal keys must be equal texts, so they share no nodes.
func (p *program) spell(t ir.Type, depth int, shares bool) string {
	switch form := data.FormOf(t); {
	case dyn.IsAny(t):
		return p.spellBox(depth, shares)
	case isFunction(t):
		return p.functionOf(t.(*ir.FunctionType))
	case own.IsArray(t):
		return fmt.Sprint(p.c.DenseElementsOf(p.c.TensorType([]int64{arrayLength}, own.Element(t), nil), numberOf(p.literal(own.Element(t)))))
	case form == data.NotData:
		return p.literal(t).String()
	case form == data.IntegerForm:
		return p.digits()
	case form.OnHeap() && shares && p.oneIn(3):
		if p.nodes[t] == "" || p.oneIn(3) {
			contents := p.spellParts(t, depth, shares)
			p.nodes[t] = p.name("@node")
			p.declare(`data.node "private" %s(%s) : %v`, p.nodes[t], contents, t)
		}
		return p.nodes[t]
	}
	return p.spellParts(t, depth, shares)
}

func (p *program) spellParts(t ir.Type, depth int, shares bool) string {
	if data.FormOf(t) == data.StringForm {
		return p.text()
	}
	var texts, keys []string
	arm, parts := p.shapeUp(t, depth)
	if arm != "" {
		texts = append(texts, `"`+arm+`"`)
	}
	for ; len(parts) > 0 && data.FormOf(t) == data.MapForm; parts = parts[2:] {
		if key := p.spell(parts[0], depth-1, false); !slices.Contains(keys, key) {
			keys, texts = append(keys, key), append(texts, "["+key+", "+p.spell(parts[1], depth-1, shares)+"]")
		}
	}
	for _, part := range parts {
		texts = append(texts, p.spell(part, depth-1, shares))
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
