package dyn

import (
	"strings"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
)

// mostShown is about how many types one name spells out.
const mostShown = 12

// Shown returns a short name for a type, as messages and dyn.type_name give it. Two types may have the same.
func Shown(t ir.Type) string {
	n := namer{room: mostShown}
	n.one(t)
	return n.String()
}

// Names returns those of some types, with commas between them.
func Names(types []ir.Type) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = Shown(t)
	}
	return strings.Join(names, ", ")
}

type namer struct {
	strings.Builder
	room int
}

func (n *namer) one(t ir.Type) {
	n.room--
	signature, isFunction := t.(*ir.FunctionType)
	instance, isDialects := t.(*ir.DialectType)
	switch form, parts := FormOf(t), Parts(t); {
	case isFunction:
		n.list("(", signature.Inputs(), ")")
		n.list(" -> (", signature.Results(), ")")
	case form == AbstractForm || form == ParamForm:
		if n.WriteString(Name(t)); len(parts) > 0 {
			n.list(": ", parts, "")
		}
	case form == PackForm:
		n.list("", parts, "...")
	case data.Name(t) != "":
		n.WriteString(data.Name(t))
	case isDialects && len(parts) == len(instance.Params()):
		_, name, _ := strings.Cut(instance.Def().Name, ".")
		if n.WriteString(name); len(parts) > 0 {
			n.list("<", parts, ">")
		}
	default:
		n.WriteString(t.String())
	}
}

func (n *namer) list(before string, types []ir.Type, after string) {
	n.WriteString(before)
	for i, t := range types {
		if i > 0 {
			n.WriteString(", ")
		}
		if n.room <= 0 {
			n.WriteString("...")
			break
		}
		n.one(t)
	}
	n.WriteString(after)
}
