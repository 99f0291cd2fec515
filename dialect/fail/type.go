package fail

import (
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

const frameName = "Frame"

var frameFields = []string{"function", "file", "line"}

// Frame returns the type of one entry of a traceback.
func Frame(c *ir.Context) ir.Type {
	return data.StructOf(c, frameName, frameFields, []ir.Type{data.String(c), data.String(c), ir.I32}, data.Options{})
}

// Traceback returns the type of a traceback: a list of frames, from where the failure began outwards.
func Traceback(c *ir.Context) ir.Type { return data.ListOf(c, Frame(c)) }

// isTraceback reports whether t is what [Traceback] gives.
func isTraceback(t ir.Type) bool {
	if data.FormOf(t) != data.ListForm {
		return false
	}
	frame := data.Pointee(t)
	fields := data.Fields(frame)
	return data.FormOf(frame) == data.StructForm && data.Name(frame) == frameName && slices.Equal(data.Names(frame), frameFields) &&
		isString(fields[0]) && isString(fields[1]) && fields[2] == ir.I32 && data.OptionsOf(frame) == data.Options{}
}

func isString(t ir.Type) bool { return data.FormOf(t) == data.StringForm }

// isError leaves out what is linear, since a handler or a function may let an error go.
func isError(t ir.Type) bool {
	return own.IsValue(t) && own.CapabilitiesOf(t).FailingEnd != own.Linear && !isTraceback(t)
}

func isInstance(t ir.Type, def *ir.TypeDef) bool {
	instance, ok := t.(*ir.DialectType)
	return ok && instance.Def() == def
}

func isUnwrappable(t ir.Type) bool {
	return isInstance(t, data.ResultType) || isInstance(t, data.OptionalType)
}

// ErrorOf returns what the Err of a !data.result holds, and nil for any other type.
func ErrorOf(t ir.Type) ir.Type {
	if !isInstance(t, data.ResultType) {
		return nil
	}
	return data.Arms(t)[data.Err].Payload[0]
}

func successOf(_ *ir.Context, t ir.Type) ir.Type {
	switch {
	case isInstance(t, data.ResultType):
		return data.Arms(t)[data.Ok].Payload[0]
	case isInstance(t, data.OptionalType):
		return data.Arms(t)[data.Some].Payload[0]
	}
	return nil
}

// Success returns what an Ok holds for the given results: the only one, or else a tuple of them.
func Success(c *ir.Context, results []ir.Type) ir.Type {
	if len(results) == 1 {
		return results[0]
	}
	return data.TupleOf(c, results...)
}

// Message returns what a fail.unwrap of an optional fails with.
func Message(unwrap *ir.Op) string {
	if message, ok := unwrap.Property(0).(*ir.StringAttr); ok {
		return message.Text()
	}
	return "the optional is None"
}
