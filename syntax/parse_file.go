package syntax

import (
	"context"
	"encoding/binary"
	"errors"
	"math/bits"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/scratch"
	"github.com/assay/assay/ir"
)

// ParseOptions adjusts what Parse accepts.
type ParseOptions struct {
	// AllowUnregistered lets the ops (in generic form), types and attributes of unknown dialects through.
	AllowUnregistered bool
	// Layout, if not nil, is filled with what formatting the file needs.
	Layout *Layout
	// Scratch, if not nil, is reused.
	Scratch *Scratch
}

const moduleName = "builtin.module"

// fileState is what the whole of a file shares.
type fileState struct {
	aliases  table[alias]
	distinct map[uint64]ir.Attr
	extras   ir.FileExtras
	// bindings is set for a template, and has its aliases.
	bindings Bindings
	// library is set for a template that [ParseLibrary] reads.
	library bool
}

type alias struct {
	typ  ir.Type
	attr ir.Attr
	// size and depth are those of its text with the aliases in it spelled out.
	size  int
	depth int32
	// operators counts those of an affine map or set.
	operators int32
}

func operatorsOf(a ir.Attr) (n int32) {
	switch a := a.(type) {
	case *ir.AffineMapAttr:
		for _, e := range a.Results() {
			n += int32(e.Size())
		}
	case *ir.IntegerSetAttr:
		for _, constraint := range a.Constraints() {
			n += int32(constraint.Expr.Size())
		}
	}
	return n
}

// A deferredLocation is that of an op, or else of an argument, and names an alias yet to come.
type deferredLocation struct {
	alias nameSpan
	op    *ir.Op
	arg   *ir.Value
}

func newParser(ctx context.Context, c *ir.Context, source *diag.Source, options ParseOptions, file *fileState) *Parser {
	p := &Parser{ctx: c, cancel: ctx, source: source, options: options, builder: ir.NewBuilder(c), file: file}
	p.src, p.defaultDialect = source.Text, "builtin"
	return p
}

// parseWith runs read over all of source, and returns what went wrong.
func parseWith(ctx context.Context, c *ir.Context, source *diag.Source, options ParseOptions, read func(*Parser)) error {
	p := options.Scratch.parser(ctx, c, source, options, &fileState{distinct: map[uint64]ir.Attr{}})
	mistake, _ := p.catch(func() {
		if len(p.src) > MaxFileSize {
			p.exceed(0, "the file has %d bytes; the limit is %d", len(p.src), MaxFileSize)
		}
		p.moveTo(0)
		if read(p); p.pos < len(p.src) {
			p.wantHere("nothing more")
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	if mistake != nil {
		p.errors = append(p.errors, mistake)
	}
	if len(p.errors) == 0 {
		options.Scratch.keep(p)
	}
	p.excuseUndefined()
	return p.errors.Err()
}

// Parse reads a file, which must be among the Sources of c. It returns the file's one
// builtin.module, or a new one around its ops. The module is not verified.
// Mistakes in the text come back as a diag.List.
func Parse(ctx context.Context, c *ir.Context, source *diag.Source, options ParseOptions) (*ir.Op, error) {
	def := c.Registry().Op(moduleName)
	if def == nil {
		return nil, errors.New("cannot parse a file: " + moduleName + " is not registered")
	}
	var module *ir.Op
	if err := parseWith(ctx, c, source, options, func(p *Parser) { module = p.wholeFile(def) }); err != nil {
		return nil, err
	}
	return module, nil
}

// ParseAttr reads a source that holds one attribute. If t is not nil,
// the attribute is read as having that type, and is written without it.
func ParseAttr(c *ir.Context, source *diag.Source, t ir.Type) (a ir.Attr, err error) {
	if err := parseWith(context.Background(), c, source, ParseOptions{}, func(p *Parser) { a = p.AttrOfType(t) }); err != nil {
		return nil, err
	}
	return a, nil
}

func (p *Parser) wholeFile(moduleDef *ir.OpDef) *ir.Op {
	if strings.HasPrefix(p.src, "ML\xefR") {
		p.fail(diag.Syntax, 0, "this is MLIR bytecode, not text; convert it with 'mlir-opt --mlir-print-op-generic FILE -o FILE.mlir'")
	}
	body := p.builder.NewRegion(moduleDef)
	block := p.builder.NewBlock(body)
	p.region = &regionScope{region: body, symbols: true}
	var only *ir.Op // a module that is so far all that the file has
	for p.pos < len(p.src) {
		switch {
		case p.ch == '#' || p.ch == '!':
			p.aliasDefinition()
		case p.At("{-#"):
			p.metadata()
		case only == nil && block.First() == nil && p.peekDef() == moduleDef:
			p.builder.At(ir.Point{})
			only = p.symbolOp()
		default:
			if only != nil {
				only.MoveTo(block, nil)
				only = nil
			}
			p.builder.AtEnd(block)
			p.symbolOp()
		}
	}
	p.finishFile()
	if only != nil {
		return only
	}
	p.builder.At(ir.Point{})
	p.builder.Pos, p.builder.Loc = p.source.Pos(0), nil
	return p.builder.Build(moduleDef, &ir.Spec{Regions: []*ir.Region{body}})
}

func (p *Parser) finishFile() {
	if len(p.errors) > 0 {
		return // what is still undefined may have been in text that was skipped
	}
	p.checkBlocksDefined()
	p.reportUndefined(0)
	missing := map[string]bool{}
	for _, d := range p.deferred {
		name, pos := d.alias.in(p.src), int(d.alias.start)
		if a := p.file.aliases.find(p.src, name); a != nil {
			setLocation(d.op, d.arg, p.asLocation(pos, a.value.attr))
		} else if !missing[name] {
			missing[name] = true
			p.errors = append(p.errors, p.errorf(diag.UndefinedName, pos, "the location alias %s is never defined", name))
		}
	}
	p.file.extras.Aliases = make([]ir.Alias, len(p.file.aliases.entries))
	for i, a := range p.file.aliases.entries {
		p.file.extras.Aliases[i] = ir.Alias{Name: a.in(p.src), Type: a.value.typ, Attr: a.value.attr}
	}
	if p.options.Layout != nil {
		p.fillLayout(p.options.Layout)
	}
	p.file.extras.Distinct = len(p.file.distinct) > 0
	p.ctx.SetExtras(p.source, p.file.extras)
}

// locate gives op, or else arg, its location, now or once the alias is defined.
func (p *Parser) locate(op *ir.Op, arg *ir.Value, l trailingLocation) {
	if l.alias != (nameSpan{}) {
		p.deferred = scratch.Push(p.deferred, deferredLocation{l.alias, op, arg})
	} else if l.location != nil {
		setLocation(op, arg, l.location)
	}
}

func setLocation(op *ir.Op, arg *ir.Value, l ir.Location) {
	if op != nil {
		op.SetLoc(l)
	} else {
		arg.Block().SetArgLoc(arg.Index(), l)
	}
}

func (p *Parser) aliasDefinition() {
	start, index := p.pos, p.begin()
	name := p.sigilName()
	span := nameSpan{int32(start), int32(p.end)}
	if strings.Contains(name, ".") {
		p.fail(diag.Syntax, start, "an alias cannot be named %s: names with a '.' belong to dialects", name)
	}
	p.expect('=')
	var a alias
	p.deepest = 0
	p.enter()
	if name[0] == '!' {
		a.typ = p.Type()
	} else {
		a.attr = p.Attr()
		a.operators = operatorsOf(a.attr)
	}
	p.leave()
	a.size, a.depth = p.end-int(span.end)+p.expanded, int32(p.deepest-1)
	if index >= 0 {
		p.finish(index, part{kind: aliasPart})
	}
	if earlier := p.file.aliases.add(p.src, span, a); earlier != nil {
		p.redefined(start, "the alias "+name, p.source.Pos(int(earlier.start)))
	}
}

func (p *Parser) redefined(offset int, what string, first diag.Pos) {
	panic(failure{p.errorf(diag.Redefinition, offset, "%s is already defined", what).Notef(first, "the first definition is here")})
}

func (p *Parser) useAlias(start int, name string) *alias {
	found := p.file.aliases.find(p.src, name)
	if found == nil {
		if bound := p.file.bindings.find(name); bound != nil {
			return bound
		}
		p.fail(diag.UndefinedName, start, "the alias %s is not defined; define it above, as in '%[1]s = ...'", name)
	}
	a := &found.value
	if a.operators > freeOperators {
		p.spendOnOperators(start, int(a.operators)-freeOperators)
	}
	if p.depth > 0 {
		p.reach(p.depth + int(a.depth) - 1)
		if p.expanded += a.size; p.expanded-aliasAllowance > len(p.src) {
			p.exceed(start, "with its aliases spelled out, this is over %d MiB longer than the whole file", aliasAllowance>>20)
		}
	}
	return a
}

// metadata reads {-# ... #-}. The text is checked, and kept as it is.
func (p *Parser) metadata() {
	start, index := p.pos, p.begin()
	p.Expect("{-#")
	for more := !p.At("#-}"); more; more = p.eat(',') {
		ofDialects := p.Accept("dialect_resources")
		if !ofDialects && !p.Accept("external_resources") {
			p.wantHere("'dialect_resources' or 'external_resources'")
		}
		p.expect(':')
		p.List("{}", func() { p.resources(ofDialects) })
	}
	if p.Expect("#-}"); index >= 0 {
		p.finish(index, part{kind: metadataPart})
	}
	p.file.extras.Metadata = append(p.file.extras.Metadata, strings.ReplaceAll(p.src[start:p.end], "\r\n", "\n"))
}

// resources reads owner: {key: value, ...}.
func (p *Parser) resources(ofDialect bool) {
	start, owner := p.pos, p.word()
	if owner == "" {
		p.wantHere("the name of the resources' owner")
	}
	p.Keyword()
	p.expect(':')
	p.List("{}", func() {
		key := p.pos
		if p.ch != '"' && !is(p.ch, classStart) {
			p.wantHere("the name of a resource")
		}
		name := p.keywordOrQuoted("the name of a resource")
		if ofDialect && owner != "builtin" && isUpstream(owner) {
			p.fail(diag.InvalidAttribute, key, "dialect '%s' has no resources", owner)
		}
		p.expect(':')
		switch {
		case ofDialect && owner == "builtin":
			if p.file.extras.Resources == nil {
				p.file.extras.Resources = make(map[string][]byte)
			}
			p.file.extras.Resources[name] = p.blob()
		case strings.HasPrefix(p.src[p.pos:], `"0x`):
			p.blob()
		case !p.Accept("true") && !p.Accept("false"):
			p.Quoted()
		}
	})
	if ofDialect && !isUpstream(owner) && !p.isRegistered(owner) && !p.options.AllowUnregistered {
		p.fail(diag.UndefinedName, start, "these resources are of the unknown dialect '%s'", owner)
	}
}

// blob reads a resource in hexadecimal, and returns the bytes after its alignment.
func (p *Parser) blob() []byte {
	start := p.pos
	data := p.hexBytes()
	if len(data) < 4 || bits.OnesCount32(binary.LittleEndian.Uint32(data)) > 1 {
		p.fail(diag.InvalidAttribute, start, "a resource starts with its alignment: a power of two, in four little-endian bytes")
	}
	return data[4:]
}
