package typelist

import (
	"fmt"

	"github.com/assay/assay/ir"
)

// hiddenDifference ends a message about two types that read alike, because what differs is abbreviated.
func hiddenDifference(got, want ir.Type) string {
	if got == want || got == nil || want == nil || got.String() != want.String() {
		return ""
	}
	for got.String() == want.String() {
		g, w, i := partsOf(got), partsOf(want), 0
		for i < min(len(g), len(w)) && g[i] == w[i] {
			i++
		}
		if i == min(len(g), len(w)) {
			return ""
		}
		got, want = g[i], w[i]
	}
	return fmt.Sprintf(": further in, the first has %v where the second has %v", got, want)
}

func partsOf(t ir.Type) []ir.Type {
	switch t := t.(type) {
	case *ir.FunctionType:
		return append(append([]ir.Type(nil), t.Inputs()...), t.Results()...)
	case *ir.DialectType:
		return appendTypesIn(nil, t.Params())
	}
	return nil
}

func appendTypesIn(types []ir.Type, attrs []ir.Attr) []ir.Type {
	for _, attr := range attrs {
		switch attr := attr.(type) {
		case *ir.TypeAttr:
			types = append(types, attr.Value())
		case *ir.ArrayAttr:
			types = appendTypesIn(types, attr.Elems())
		}
	}
	return types
}
