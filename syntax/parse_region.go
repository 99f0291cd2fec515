package syntax

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// A regionScope holds the names of one region's blocks.
type regionScope struct {
	region *ir.Region
	blocks map[string]namedBlock
	// symbols is set for the body of a file or symbol table.
	symbols bool
}

type namedBlock struct {
	block    *ir.Block
	firstUse int
}

// An Argument is a block's argument that is declared ahead of its region.
type Argument struct {
	Type ir.Type

	name nameSpan // empty if the entry block declares the argument itself
	loc  trailingLocation
}

// Argument reads the name of an argument. The caller sets its Type.
func (p *Parser) Argument() Argument {
	name := p.valueName()
	return Argument{name: name, loc: p.trailingLocation()}
}

// TypedArgument reads "%x: type", and a location if there is one.
func (p *Parser) TypedArgument() Argument {
	arg := p.nameAndType()
	arg.loc = p.trailingLocation()
	return arg
}

func (p *Parser) nameAndType() Argument {
	name := p.valueName()
	if !p.eat(':') {
		p.Want("':' and the type of " + name.in(p.src))
	}
	return Argument{name: name, Type: p.Type()}
}

// Arguments reads (%i, %j). The caller sets their types.
func (p *Parser) Arguments() (args []Argument) {
	p.List("()", func() { args = append(args, p.Argument()) })
	return args
}

// Assignments reads (%a = %x, %b = %y). The caller sets the arguments' types.
func (p *Parser) Assignments() (args []Argument, operands []Operand) {
	mark := len(p.operands)
	p.List("()", func() {
		args = append(args, p.Argument())
		p.expect('=')
		p.operands = append(p.operands, p.Operand())
	})
	return args, from(p.operands, mark)
}

// A Signature is the arguments and results of a function.
type Signature struct {
	// Args can be passed to [Parser.Region] whether or not they are Named.
	Args  []Argument
	Named bool
	Type  *ir.FunctionType
	// ArgAttrs and ResultAttrs are arrays with a dictionary for each, or nil if all are empty.
	ArgAttrs, ResultAttrs ir.Attr
}

// Signature reads (%a: i32 {attrs}) -> (i32 {attrs}), or the same without the names.
func (p *Parser) Signature() (s Signature) {
	var inputs, results []ir.Type
	var argAttrs, resultAttrs []ir.Attr
	p.List("()", func() {
		var arg Argument
		if len(s.Args) == 0 {
			s.Named = p.AtOperand()
		} else if s.Named != p.AtOperand() {
			p.fail(diag.Syntax, p.pos, "either all of a function's arguments have names, or none does")
		}
		if s.Named {
			arg = p.nameAndType()
		} else {
			arg.Type = p.Type()
		}
		argAttrs = p.attrsAt(argAttrs, len(inputs))
		arg.loc = p.trailingLocation()
		s.Args, inputs = append(s.Args, arg), append(inputs, arg.Type)
	})
	if p.Accept("->") {
		if p.ch != '(' {
			results = append(results, p.Type())
		} else {
			p.List("()", func() {
				results = append(results, p.Type())
				resultAttrs = p.attrsAt(resultAttrs, len(results)-1)
			})
		}
	}
	s.Type = p.ctx.FunctionType(inputs, results)
	s.ArgAttrs, s.ResultAttrs = p.attrsArray(argAttrs, len(inputs)), p.attrsArray(resultAttrs, len(results))
	return s
}

// attrsAt reads a dictionary, if one is next, as element i of list.
func (p *Parser) attrsAt(list []ir.Attr, i int) []ir.Attr {
	if p.ch == '{' {
		if attrs := p.Dictionary(); attrs.Len() > 0 {
			return append(p.padAttrs(list, i), attrs)
		}
	}
	return list
}

func (p *Parser) padAttrs(list []ir.Attr, n int) []ir.Attr {
	return append(list, slices.Repeat([]ir.Attr{p.ctx.DictionaryAttr(nil)}, n-len(list))...)
}

func (p *Parser) attrsArray(list []ir.Attr, n int) ir.Attr {
	if list == nil {
		return nil
	}
	return p.ctx.ArrayAttr(p.padAttrs(list, n))
}

// Region reads the next region of op, whose entry block gets args. It adds
// the terminator, or the one block, that the definition lets the text leave out.
func (p *Parser) Region(op *Draft, args ...Argument) *ir.Region {
	op.AddEmptyRegion()
	return p.RegionAt(op, len(op.regions)-1, args...)
}

// RegionAt is like Region, but reads into the empty region i that op already has.
func (p *Parser) RegionAt(op *Draft, i int, args ...Argument) *ir.Region {
	region := op.regions[i]
	p.fillRegion(op, region, args)
	if len(op.def.Regions) == 0 {
		return region
	}
	slot := &op.def.Regions[min(i, len(op.def.Regions)-1)]
	if region.Empty() && (slot.ImplicitTerminator || slot.Body == ir.OneBlock) {
		p.builder.NewBlock(region)
	}
	if slot.ImplicitTerminator {
		if last := region.Last().Last(); last == nil || !last.Has(ir.Terminator) {
			p.addTerminator(op, region.Last(), slot.Terminator)
		}
	}
	return region
}

func (p *Parser) addTerminator(op *Draft, block *ir.Block, name string) {
	def := p.formNamed(name, "").definition()
	if def == nil {
		p.fail(diag.UnknownOp, op.start, "%s ends in %s, which is not registered", op.def.Name, name)
	}
	outside := p.builder.Point()
	p.builder.AtEnd(block)
	var spec ir.Spec
	for _, slot := range def.Regions {
		for range slot.Count.Min() {
			region := p.builder.NewRegion(def)
			p.builder.NewBlock(region)
			spec.Regions = append(spec.Regions, region)
		}
	}
	p.stamp(op, nil)
	p.builder.Build(def, &spec)
	p.builder.At(outside)
}

func (p *Parser) fillRegion(op *Draft, region *ir.Region, args []Argument) {
	index := p.begin()
	if p.braces(op, region, args); index >= 0 {
		p.finish(index, part{kind: regionPart, region: region})
	}
}

// braces reads a region, from its '{' to its '}'.
func (p *Parser) braces(op *Draft, region *ir.Region, args []Argument) {
	start := p.pos
	if p.ch != '{' {
		p.Want("'{' and a region")
	}
	if p.regionDepth >= maxRegionNesting {
		p.exceed(start, "regions nest more than %d deep here", maxRegionNesting)
	}
	p.moveTo(start + 1)
	if len(args) > 0 && args[0].name == (nameSpan{}) {
		args = nil
	}
	if len(args) == 0 && p.eat('}') {
		return
	}

	outside, point, names := p.place, p.builder.Point(), p.names.mark()
	isolated := op.def.Has(ir.IsolatedFromAbove)
	op.scope = regionScope{region: region, symbols: op.def.Has(ir.SymbolTable)}
	p.region = &op.scope
	p.regionDepth++
	if !op.generic {
		p.defaultDialect = op.def.DefaultDialect
	}
	if isolated {
		p.isolatedFrom = op.start
	}

	p.blocks(args)

	p.checkBlocksDefined()
	if isolated {
		p.reportUndefined(names.pending)
	}
	p.names.pop(names.entries)
	p.place = outside
	p.builder.At(point)
}

// blocks reads the blocks of a region, and the '}' after them.
func (p *Parser) blocks(entryArgs []Argument) {
	switch {
	case p.ch != '^':
		entry := p.builder.NewBlock(p.region.region)
		p.builder.AtEnd(entry)
		p.checkUnused(entryArgs)
		p.addArguments(entry, entryArgs)
	case len(entryArgs) > 0:
		p.fail(diag.Syntax, p.pos, "the entry block takes no label here, because the op already names its arguments")
	}
	for !p.eat('}') {
		switch {
		case p.ch == '^':
			p.label()
		case p.region.symbols:
			p.symbolOp()
		default:
			p.op()
		}
	}
}

// checkUnused refuses the arguments that an op names if the text ahead of their region has used them.
func (p *Parser) checkUnused(args []Argument) {
	for i := 0; i < len(args) && len(p.names.forward) > 0; i++ {
		name := args[i].name
		if use := p.names.forward[forwardKey{name: name.in(p.src)}]; use != nil && int(use.start) >= p.isolatedFrom {
			panic(failure{p.errorf(diag.Dominance, int(name.start), "%s exists only in the region that follows, but is used ahead of that", name.in(p.src)).
				Notef(use.placeholder.Pos(), "the use is here")})
		}
	}
}

func (p *Parser) addArguments(block *ir.Block, args []Argument) {
	mark := len(p.types)
	for i := range args {
		p.types = append(p.types, args[i].Type)
	}
	p.builder.AddArgs(block, p.types[mark:]...)
	p.types = p.types[:mark]
	for i, v := range block.Args() {
		p.define(args[i].name, v, 1)
		p.locate(nil, v, args[i].loc)
	}
}

// label reads ^name(%a: i32):, and starts that block.
func (p *Parser) label() {
	start, index := p.pos, p.begin()
	block := p.Successor()
	name := p.src[start:p.end]
	if block.Pos() != diag.NoPos {
		p.redefined(start, "the block "+name, block.Pos())
	}
	block.SetPos(p.source.Pos(start))
	block.MoveTo(p.region.region, nil)
	p.builder.AtEnd(block)
	if p.ch == '(' {
		args := make([]Argument, 0, 4)
		p.List("()", func() { args = append(args, p.TypedArgument()) })
		p.addArguments(block, args)
	}
	if !p.eat(':') {
		p.Want("':' after the block's label")
	}
	if index >= 0 {
		p.finish(index, part{kind: labelPart, block: block})
	}
}

// Successor reads ^name, which may be a block that comes later.
func (p *Parser) Successor() *ir.Block {
	if p.ch != '^' {
		p.Want("a block such as ^bb1")
	}
	start, scope := p.pos, p.region
	name := p.sigilName()
	named, ok := scope.blocks[name]
	if !ok {
		if scope.blocks == nil {
			scope.blocks = make(map[string]namedBlock)
		}
		named = namedBlock{p.builder.NewBlock(scope.region), start}
		scope.blocks[name] = named
	}
	return named.block
}

// SuccessorAndOperands reads ^name or ^name(%a, %b : i32, i32).
func (p *Parser) SuccessorAndOperands() (block *ir.Block, operands []Operand, types []ir.Type) {
	if block = p.Successor(); !p.eat('(') {
		return block, nil, nil
	}
	start := p.pos
	if operands = p.Operands(); len(operands) > 0 {
		p.expect(':')
		if types = p.Types(); len(types) != len(operands) {
			p.fail(diag.TypeMismatch, start, "found %d values, but %d types", len(operands), len(types))
		}
	}
	p.expect(')')
	return block, operands, types
}

func (p *Parser) checkBlocksDefined() {
	for name, named := range p.region.blocks {
		if named.block.Pos() == diag.NoPos {
			p.errors = append(p.errors, p.errorf(diag.UndefinedName, named.firstUse, "this region has no block %s", name))
		}
	}
}
