package function

import "github.com/assay/assay/ir"

// New builds a public function at the builder's point, and moves the builder into
// its entry block. It returns the function and its arguments.
func New(b *ir.Builder, name string, inputs, results []ir.Type) (*ir.Op, []*ir.Value) {
	c, body := b.Context(), b.NewRegion(Func)
	fn := b.Build(Func, &ir.Spec{
		Properties: []ir.Attr{funcName: c.StringAttr(name), funcType: c.TypeAttr(c.FunctionType(inputs, results))},
		Regions:    []*ir.Region{body},
	})
	entry := b.NewBlock(body, inputs...)
	b.AtEnd(entry)
	return fn, entry.Args()
}

// SetType changes the signature of a func.func, and nothing else.
func SetType(c *ir.Context, fn *ir.Op, t *ir.FunctionType) { fn.SetProperty(funcType, c.TypeAttr(t)) }
