// Package header writes the C declarations that match a module's emitted code.
// No text of the module's reaches them except as an identifier or in a string.
package header

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

const (
	opening = `/* Written by Assay. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
#define ASSAY_CHECK(holds) static_assert(holds, "this header is for another target")
extern "C" {
#else
#define ASSAY_CHECK(holds) _Static_assert(holds, "this header is for another target")
#endif

ASSAY_CHECK(sizeof(void *) == %d);
`
	closing = `
#ifdef __cplusplus
}
#endif
#undef ASSAY_CHECK
`
)

type text []byte

func (t *text) printf(format string, args ...any) { *t = fmt.Appendf(*t, format, args...) }

// under returns the text as a paragraph with a heading, unless it is empty.
func (t text) under(heading string) text {
	if len(t) == 0 {
		return nil
	}
	return append(text("\n"+heading), t...)
}

type header struct {
	c     *ir.Context
	types cabi.Types
	names scope

	spellings map[ir.Type]string
	// pending lists the structs that have a name, and undefined has those that have no more.
	pending   []ir.Type
	undefined map[ir.Type]bool

	typedefs, structs, exports, imports text
}

// Write writes the header of a module whose failures have been lowered. linkName gives each symbol's name in the object file.
func Write(c *ir.Context, w io.Writer, module *ir.Op, linkName func(symbol *ir.Op) string) error {
	if c.Target().Arch == ir.OtherArch {
		return diag.Errorf(module.Pos(), diag.UnsupportedOp, "cannot write a header: the C ABI of this machine is not known; name a target")
	}
	h := &header{c: c, names: scope{}, spellings: map[ir.Type]string{}, undefined: map[ir.Type]bool{}}
	symbols := slices.DeleteFunc(slices.Collect(module.Children()), func(op *ir.Op) bool { return !isExported(op) && !isImported(op) })
	// Symbols that C can name as they are come first, so that they keep their names.
	names := map[*ir.Op]string{}
	for _, exact := range []bool{true, false} {
		for _, op := range symbols {
			name, _ := op.SymbolName()
			if identifier(name) == name && linkName(op) != name {
				name += "_" // to C, the name still means the C library's
			}
			if isExported(op) && exact == (identifier(name) == linkName(op)) {
				names[op] = h.names.fresh(name)
			}
		}
	}
	for _, op := range symbols {
		switch name := names[op]; {
		case isImported(op):
			name, _ = op.SymbolName()
			h.function(op, name, h.names.fresh(name+"_fn"), "typedef %s(%s);\n", &h.imports)
		case op.Def() == function.Func:
			h.function(op, name, name, "%s(%s)"+strings.ReplaceAll(label(name, linkName(op)), "%", "%%")+";\n", &h.exports)
		default:
			h.global(op, name, label(name, linkName(op)))
		}
	}
	for ; len(h.pending) > 0; h.pending = h.pending[1:] {
		h.define(h.pending[0])
	}
	_, err := w.Write(slices.Concat(fmt.Appendf(nil, opening, c.Target().PointerSize()), h.typedefs.under(""), h.structs,
		h.exports.under("/* What the module defines. */\n"), h.imports.under("/* The types of the functions that it expects to find. */\n"), text(closing)))
	return err
}

func isImported(op *ir.Op) bool { return op.Def() == function.Func && op.Region(0).Empty() }

func isExported(op *ir.Op) bool {
	switch op.Def() {
	case function.Func:
		return op.Visibility() != ir.Private && !op.Region(0).Empty()
	case mem.Global:
		return op.Visibility() != ir.Private && !mem.GlobalOf(op).External
	case memref.Global:
		return op.Visibility() != ir.Private && memref.GlobalOf(op).Initial != nil
	}
	return false
}

// function writes a declarator and its parameters in a format.
func (h *header) function(fn *ir.Op, hint, name, format string, to *text) {
	t := cabi.Recorded(fn)
	if t == nil {
		t = cabi.Extended(h.c, fn)
	}
	declared, stated := cabi.Declared(fn)
	switch {
	case cabi.Signature(h.c, t) == nil:
		to.printf("/* %s is left out: C has no form for one of its types. */\n", name)
	case !stated && cabi.Recorded(fn) == nil && !h.types.FollowsC(t) && !h.suitsC(fn):
		to.printf("/* %s is left out: it has MLIR's convention. The attribute %s would give it C's. */\n", name, cabi.Attribute)
	case declared.Variadic:
		result, parameters := h.signature(t, declared.Fixed, hint)
		to.printf(format, declarator(result, name), strings.TrimPrefix(parameters+", ...", "void, "))
	default:
		result, parameters := h.signature(t, len(t.Inputs()), hint)
		to.printf(format, declarator(result, name), parameters)
	}
}

// suitsC reports whether MLIR's convention is C's for a function, given the integers that it says how to extend.
func (h *header) suitsC(fn *ir.Op) bool {
	t, extended := function.Type(fn), cabi.Extended(h.c, fn)
	widen := func(types, extended []ir.Type) []ir.Type {
		types = slices.Clone(types)
		for i, t := range types {
			if integer, ok := t.(*ir.IntegerType); ok && t != extended[i] && slices.Contains([]int{1, 8, 16}, integer.Width()) {
				types[i] = ir.I32
			}
		}
		return types
	}
	return cabi.IsPlain(cabi.Signature(h.c, h.c.FunctionType(widen(t.Inputs(), extended.Inputs()), widen(t.Results(), extended.Results()))))
}

// signature spells the result of t, and its first few parameters.
func (h *header) signature(t *ir.FunctionType, count int, hint string) (result, parameters string) {
	var list []string
	for i, input := range t.Inputs()[:count] {
		hint := hint + "_arg" + strconv.Itoa(i)
		if buffer, ok := cabi.Whole(h.c, input).(*ir.MemRefType); ok {
			list = append(list, h.elements(buffer, hint), h.elements(buffer, hint))
			list = append(list, slices.Repeat([]string{"intptr_t"}, 1+2*buffer.Rank())...)
		} else if layout.Of(h.c, input).Size > 0 {
			list = append(list, h.spell(input, hint))
		}
	}
	if parameters = strings.Join(list, ", "); list == nil {
		parameters = "void"
	}
	results := make([]ir.Type, len(t.Results()))
	for i, result := range t.Results() {
		results[i] = cabi.Whole(h.c, result)
	}
	switch {
	case layout.Record(h.c, results).Size == 0:
		return "void", parameters
	case len(results) == 1:
		return h.spell(results[0], hint+"_result"), parameters
	default:
		return h.spell(data.TupleOf(h.c, results...), hint+"_result"), parameters
	}
}

func (h *header) global(op *ir.Op, name, label string) {
	var qualifiers, element string
	var length int64
	if op.Def() == mem.Global {
		info := mem.GlobalOf(op)
		if element, length = "unsigned char", info.Size(h.c); info.ThreadLocal {
			qualifiers = "__thread "
		}
	} else {
		t := memref.GlobalOf(op).Type
		if layout.Of(h.c, t.Elem()) == nil {
			h.exports.printf("/* %s is left out: C has no form for its elements. */\n", name)
			return
		}
		element = h.spell(t.Elem(), name+"_element")
		length, _ = t.NumElements()
	}
	if op.Attr("constant") != nil {
		qualifiers = "const "
	}
	h.exports.printf("extern %s%s[%d]%s;\n", qualifiers, declarator(element, name), max(length, 1), label)
}
