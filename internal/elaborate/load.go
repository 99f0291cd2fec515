package elaborate

import (
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// LoadCopy builds a copy of the value of type t that lies at an address, and stays there.
func LoadCopy(b *ir.Builder, t ir.Type, address *ir.Value) *ir.Value {
	if own.KindOf(t) != own.Owner {
		return mem.NewLoad(b, t, address, 0)
	}
	return b.Value(own.Copy, t, mem.NewLoad(b, own.RefOf(b.Context(), t), address, 0))
}
