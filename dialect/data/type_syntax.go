package data

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

func parseStruct(p *syntax.Parser) []ir.Attr {
	var (
		names   []string
		fields  []ir.Type
		options Options
	)
	name := p.Quoted()
	for p.Accept(",") {
		pos, word, before := p.Pos(), p.Name(), options
		switch {
		case p.Accept(":"):
			names, fields = append(names, word), append(fields, p.Type())
			continue
		case word == noCopyOption:
			options.NoCopy = true
		case word == noDropOption:
			options.NoDrop = true
		case word == destructorOption && options.Destructor == "":
			options.Destructor = p.SymbolName()
		case word == failingOption && options.FailingDestructor == "":
			p.Expect(destructorOption)
			options.FailingDestructor = p.SymbolName()
		case word != destructorOption && word != failingOption:
			p.Want("':' and the type of the field")
		}
		if options == before {
			p.Fail(pos, "the struct already has the option '%s'", word)
		}
		if options.NoDrop && options.Destructor != "" {
			p.Fail(pos, "a struct with a destructor is dropped by it, so it cannot be 'nodrop'")
		}
	}
	return structParams(p.Context(), name, names, fields, options)
}

func writeStruct(w ir.TypeWriter, params []ir.Attr) {
	w.Attr(params[nameParam])
	for i, name := range elems(params[namesParam]) {
		w.Text(", ").Name(text(name)).Text(": ").Attr(elems(params[membersParam])[i])
	}
	options := optionsIn(params)
	if options.NoCopy {
		w.Text(", " + noCopyOption)
	}
	if options.NoDrop {
		w.Text(", " + noDropOption)
	}
	if options.Destructor != "" {
		w.Text(", destructor @").Name(options.Destructor)
	}
	if options.FailingDestructor != "" {
		w.Text(", failing destructor @").Name(options.FailingDestructor)
	}
}

func parseEnum(p *syntax.Parser) []ir.Attr {
	var arms []Arm
	name := p.Quoted()
	if !p.At(",") {
		p.Want("',' and the first arm")
	}
	for p.Accept(",") {
		arm := Arm{Name: p.Name()}
		if p.At("(") {
			p.List("()", func() { arm.Payload = append(arm.Payload, p.Type()) })
		}
		arms = append(arms, arm)
	}
	return enumParams(p.Context(), name, arms)
}

func writeEnum(w ir.TypeWriter, params []ir.Attr) {
	w.Attr(params[nameParam])
	for i, name := range elems(params[namesParam]) {
		w.Text(", ").Name(text(name))
		if payload := elems(elems(params[membersParam])[i]); len(payload) > 0 {
			writeList(w.Text("("), payload)
			w.Text(")")
		}
	}
}

func writeList(w ir.TypeWriter, params []ir.Attr) {
	for i, param := range params {
		w.Comma(i).Attr(param)
	}
}
