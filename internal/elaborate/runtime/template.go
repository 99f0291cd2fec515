package runtime

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/elaborate/object"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// A template is one function, with aliases for what depends on its type: see [bindings]. It may copy,
// drop and compare values of any type, and call other templates and the intrinsics of [body.intrinsic].
type template struct {
	text string
	// inline templates are one block, with no region but those of scf.if, which takes the place of each call.
	inline bool
	// guarded templates count as a level of a walk, and may be put off.
	guarded bool
}

//go:embed templates/*.mlir
var sources embed.FS

var templates = sync.OnceValue(func() map[string]template {
	all := map[string]template{}
	files, _ := fs.Glob(sources, "templates/*")
	for _, file := range files {
		text, _ := sources.ReadFile(file)
		for _, rest := range strings.Split(string(text), "\n"+header)[1:] {
			name, _, _ := strings.Cut(rest, "(")
			signature, _, _ := strings.Cut(rest, "\n")
			all[name] = template{header + rest, strings.Contains(signature, "{inline}"), strings.Contains(signature, "{guarded}")}
		}
	}
	return all
})

const header = "func.func private @"

func (l *library) parse(r routine) *ir.Op {
	fn, err := syntax.ParseTemplate(l.c, templates()[r.name].text, bindings{l.c, r}.find)
	if err != nil {
		panic(fmt.Sprintf("the template %s for %v: %v", r.name, r.self, err))
	}
	fn.SetAttrs(nil)
	return fn
}

// isPlaceholder reports whether an op of a template means something else in each instance.
func isPlaceholder(op *ir.Op) bool {
	switch op.Def() {
	case function.Call, own.Drop, own.Copy, data.Equal:
		return true
	}
	return false
}

// fill replaces the placeholders of an instance.
func (b *body) fill(r routine, placeholders []*ir.Op) {
	for _, op := range placeholders {
		b.Before(op)
		b.Replace(op, b.resolve(r, op, op.Operands())...)
	}
}

// resolve builds what a placeholder stands for in the routine r.
func (b *body) resolve(r routine, op *ir.Op, operands []*ir.Value) []*ir.Value {
	switch op.Def() {
	case own.Drop:
		b.drop(operands[0], r.failing)
		return nil
	case own.Copy:
		return one(b.copy(operands[0]))
	case data.Equal:
		return one(b.equal(operands[0], operands[1]))
	}
	callee := routine{name: function.Callee(op).Root(), self: r.self}
	switch {
	case !strings.Contains(callee.name, "."):
		return b.intrinsic(callee.name, op, operands)
	case callee.group() == "bits" || callee.group() == "count" || callee.group() == "walk" || callee.group() == "pairs":
		callee.self = nil
	case callee.group() == "string":
		callee.self = data.String(b.c)
	case callee.group() == "list" && r.group() == "map":
		callee.self = object.Entries(b.c, r.self)
	case callee.verb() == "drop":
		callee.failing = r.failing
	}
	return b.invoke(callee, operands...)
}

// intrinsic builds a call of a template that goes by the types of its operands, or that no template could write.
func (b *body) intrinsic(name string, call *ir.Op, operands []*ir.Value) []*ir.Value {
	switch name {
	case "read":
		t := subject(operands[0])
		return b.call(groupOf(t)+".read", t, operands...)
	case "lend":
		return one(b.lend(operands[0], subject(call.Result(0))))
	case "hash":
		return one(b.hash(operands[0], operands[1], operands[2]))
	case "roots":
		return one(mem.NewAddressOf(&b.Builder, b.rootsGlobal()))
	case "freeze":
		b.freeze(operands[0])
	case "require":
		b.require(call.Attrs(), operands[0], operands[1:])
	default:
		panic("no intrinsic is named " + name)
	}
	return nil
}

// require aborts with a message. The interpreter has a code too, and may show some values in a longer one.
func (b *body) require(says *ir.DictionaryAttr, holds *ir.Value, shown []*ir.Value) {
	message := says.Get("message").(*ir.StringAttr)
	if !b.Checked {
		b.Build(cf.Assert, &ir.Spec{Operands: one(holds), Properties: []ir.Attr{message}})
		return
	}
	if detail, ok := says.Get("detail").(*ir.StringAttr); ok {
		message = detail
	}
	prim.Require(&b.Expansion, holds, diag.Code(says.Get("code").(*ir.StringAttr).Text()), message.Text(), shown...)
}
