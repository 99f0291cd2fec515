package eval

import (
	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/ir"
)

// This file refuses what lies outside an evaluation: external functions and,
// at compile time, the running program's globals and other kinds of memory.

func (m *machine) callExternal(call, callee *ir.Op) error {
	if awaited := m.program.awaitedBy(callee); awaited != nil {
		return &PendingError{awaited}
	}
	var d *diag.Diagnostic
	switch declared, known := effects.External(callee); {
	case !known:
		d = call.Errorf(diag.UnknownEffect, "cannot evaluate a call to %s, which has no body and declares no effects", callee.Describe())
	case m.compileTime && declared.ChangesState():
		d = runtimeOnly(call, diag.EffectViolation, "cannot call %s, whose effects are %v", callee.Describe(), declared)
	default:
		d = call.Errorf(diag.NeedsRuntimeValue, "cannot evaluate a call to %s, whose body is defined elsewhere", callee.Describe())
	}
	return d.Notef(callee.Pos(), "it is declared here")
}

// refuseAccess reports the use of a global whose contents only the running program has.
func (m *machine) refuseAccess(op *ir.Op, b *buffer, writes bool) error {
	var d *diag.Diagnostic
	switch name := b.allocated.Describe(); {
	case !m.compileTime:
		d = op.Errorf(diag.NeedsRuntimeValue, "cannot evaluate a use of %s, whose contents are defined elsewhere", name)
	case writes:
		d = runtimeOnly(op, diag.EffectViolation, "cannot write the global %s; yield the value instead", name)
	default:
		d = runtimeOnly(op, diag.NeedsRuntimeValue, "cannot read %s, which is not a constant global with an initial value", name)
	}
	return d.Notef(b.allocated.Pos(), "it is declared here")
}

func (m *machine) checkLocation(op *ir.Op, t *ir.MemRefType) error {
	if !m.compileTime {
		return nil
	}
	switch effects.LocationOf(t) {
	case effects.Device:
		return runtimeOnly(op, diag.DeviceLocation, "has only host memory, but %v is in device memory", t)
	case effects.Unified:
		return runtimeOnly(op, diag.UnifiedLocation, "has only host memory, but %v is in unified memory", t)
	default:
		return nil
	}
}
