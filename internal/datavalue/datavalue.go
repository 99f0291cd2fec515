// Package datavalue converts between Go's values and the attributes that spell data, as data.constant has them.
package datavalue

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
)

// deepest bounds the recursion, and so stops at a cycle that no constant could spell.
const deepest = 1000

var errTooDeep = fmt.Errorf("the value nests more than %d deep, or leads back to itself", deepest)

func mismatch(t ir.Type, goType reflect.Type) error {
	return fmt.Errorf("a Go %v does not convert to or from %v", goType, t)
}

// isIndirect is false of *big.Int, which is a number.
func isIndirect(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && t != reflect.TypeFor[*big.Int]()
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

// isRecord reports whether t is a struct of n fields, all exported.
func isRecord(t reflect.Type, n int) bool {
	return t.Kind() == reflect.Struct && t.NumField() == n &&
		!slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !f.IsExported() })
}

// isChoice reports whether t has a field for each arm: a bool, or a pointer if the arm has a payload.
func isChoice(t reflect.Type, arms []data.Arm) bool {
	fits := isRecord(t, len(arms))
	for i := 0; fits && i < len(arms); i++ {
		field := t.Field(i).Type
		fits = len(arms[i].Payload) == 0 && field.Kind() == reflect.Bool || len(arms[i].Payload) > 0 && isIndirect(field)
	}
	return fits
}

func isOptional(t ir.Type) bool {
	instance, ok := t.(*ir.DialectType)
	return ok && instance.Def() == data.OptionalType
}

// holdsOne reports whether t is a box, an rc or a cell.
func holdsOne(t ir.Type) bool {
	form := data.FormOf(t)
	return form == data.BoxForm || form == data.RcForm || form == data.CellForm
}
