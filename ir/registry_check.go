package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Check finds the ways in which a definition contradicts itself or the registry.
func (r *Registry) Check(def *OpDef) error {
	if !def.defined {
		return errors.New("the definition did not pass through Define")
	}
	return errors.Join(
		checkNames(def),
		checkSlots(def, "operand", def.Operands, OperandSegments),
		checkSlots(def, "result", def.Results, ResultSegments),
		checkControl(def),
		checkTypeRules(def),
		r.checkTraits(def),
		r.checkInterfaces(def, def.Interfaces),
	)
}

func checkNames(def *OpDef) error {
	for part, name := range def.parts {
		if name == "" {
			return errors.New("a slot or property has no name")
		}
		if def.Part(name) != part {
			return fmt.Errorf("two parts are named %q", name)
		}
	}
	return nil
}

func checkSlots(def *OpDef, kind string, slots []Slot, segments *Trait) error {
	varying := 0
	for i := range slots {
		slot := &slots[i]
		if slot.Count.Min() < 0 || slot.Count.Min() > slot.Count.Max() {
			return fmt.Errorf("%s %q allows no count", kind, slot.Name)
		}
		if slot.Groups != "" && def.Part(slot.Groups).Kind != PropertyPart {
			return fmt.Errorf("%s %q is grouped by %q, which is no property", kind, slot.Name, slot.Groups)
		}
		if slot.Effects != Pure && (slot.Effects&^(def.Effects&(Reads|Writes|Frees)) != 0 || slot.Effects != 0 && kind == "result") {
			return fmt.Errorf("%s %q has effects that are not the op's reads, writes or frees of an operand", kind, slot.Name)
		}
		if slot.Count.Varies() {
			varying++
		}
	}
	if varying > 1 && !def.Has(segments) && !def.Has(EqualRuns) {
		return fmt.Errorf("several %s slots vary in size, which needs the trait %s or %s", kind, segments.Name, EqualRuns.Name)
	}
	return nil
}

func checkControl(def *OpDef) error {
	for i, slot := range def.Regions {
		if slot.Count != One && i != len(def.Regions)-1 {
			return fmt.Errorf("region %q is a run, but is not the last", slot.Name)
		}
		if slot.ImplicitTerminator && slot.Terminator == "" {
			return fmt.Errorf("region %q has an implicit terminator, but names none", slot.Name)
		}
		if slot.Terminator != "" && def.Has(NoTerminator) {
			return fmt.Errorf("region %q names a terminator, against the trait %s", slot.Name, NoTerminator.Name)
		}
	}
	for i, slot := range def.Successors {
		if slot.Count != One && i != len(def.Successors)-1 {
			return fmt.Errorf("successor %q is a run, but is not the last", slot.Name)
		}
		if slot.Operands != "" && def.Part(slot.Operands).Kind != OperandPart {
			return fmt.Errorf("successor %q is passed %q, which is no operand", slot.Name, slot.Operands)
		}
	}
	if len(def.Successors) > 0 && !def.Has(Terminator) {
		return fmt.Errorf("successors need the trait %s", Terminator.Name)
	}
	return nil
}

func checkTypeRules(def *OpDef) error {
	for i := range def.TypeRules {
		rule := &def.TypeRules[i]
		if rule.Same == nil && rule.Derive == nil && rule.DeriveAll == nil {
			return fmt.Errorf("type rule %d states nothing", i)
		}
		for j, part := range rule.parts {
			if part.Kind != OperandPart && part.Kind != ResultPart && part.Kind != PropertyPart {
				return fmt.Errorf("a type rule names %q, which is no operand, result or property", rule.names()[j])
			}
		}
	}
	return nil
}

func (r *Registry) checkTraits(def *OpDef) error {
	for i, trait := range def.Traits {
		if slices.Contains(def.Traits[:i], trait) {
			return fmt.Errorf("trait %s is listed twice", trait.Name)
		}
		if known := r.traits[trait.Name]; known != nil && known != trait {
			return fmt.Errorf("trait %s differs from the registered trait of that name", trait.Name)
		}
		if j := slices.IndexFunc(trait.Excludes, def.Has); j >= 0 {
			return fmt.Errorf("traits %s and %s conflict", trait.Name, trait.Excludes[j].Name)
		}
	}
	switch {
	case def.Has(ConstantLike) && (len(def.Properties) == 0 || len(def.Results) != 1 || len(def.Operands) != 0):
		return fmt.Errorf("trait %s needs a property, one result and no operand", ConstantLike.Name)
	case def.Has(SymbolTable) && len(def.Regions) != 1:
		return fmt.Errorf("trait %s needs one region", SymbolTable.Name)
	case def.Effects&Pure != 0 && def.Effects != Pure:
		return errors.New("an op cannot be pure and have effects")
	}
	return nil
}

// checkInterfaces takes a nil def for a type.
func (r *Registry) checkInterfaces(def *OpDef, entries []Implementation) error {
	if slices.Contains(entries, nil) {
		return errors.New("an interface's implementation is nil")
	}
	for i, entry := range entries {
		iface := entry.implements()
		if slices.ContainsFunc(entries[:i], func(other Implementation) bool { return other.implements() == iface }) {
			return fmt.Errorf("interface %s is implemented twice", iface.interfaceName())
		}
		if known := r.interfaces[iface.interfaceName()]; known != nil && known != iface {
			return fmt.Errorf("interface %s differs from the registered interface of that name", iface.interfaceName())
		}
		if def == nil {
			continue
		}
		if err := iface.suits(def); err != nil {
			return fmt.Errorf("interface %s: %w", iface.interfaceName(), err)
		}
	}
	return nil
}
