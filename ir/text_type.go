package ir

func (t *IntegerType) String() string  { return typeString(t) }
func (t *IndexType) String() string    { return "index" }
func (t *NoneType) String() string     { return "none" }
func (t *FloatType) String() string    { return t.format.Name }
func (t *ComplexType) String() string  { return typeString(t) }
func (t *TupleType) String() string    { return typeString(t) }
func (t *FunctionType) String() string { return typeString(t) }
func (t *VectorType) String() string   { return typeString(t) }
func (t *TensorType) String() string   { return typeString(t) }
func (t *MemRefType) String() string   { return typeString(t) }
func (t *OpaqueType) String() string   { return typeString(t) }
func (t *DialectType) String() string  { return typeString(t) }

func (t *IntegerType) writeType(w *textWriter) {
	w.text([...]string{Signless: "i", Signed: "si", Unsigned: "ui"}[t.signedness]).int(int64(t.width))
}

func (t *IndexType) writeType(w *textWriter)   { w.text(t.String()) }
func (t *NoneType) writeType(w *textWriter)    { w.text(t.String()) }
func (t *FloatType) writeType(w *textWriter)   { w.text(t.String()) }
func (t *ComplexType) writeType(w *textWriter) { w.text("complex<").typ(t.elem).text(">") }
func (t *TupleType) writeType(w *textWriter)   { w.text("tuple<").types(t.elems).text(">") }
func (t *OpaqueType) writeType(w *textWriter)  { w.text("!").opaque(t.dialect, t.data) }

func (t *DialectType) writeType(w *textWriter) {
	if w.text("!").text(t.def.Name); t.def.Write == nil {
		w.params(t.def.Params, t.params)
		return
	}
	if w.text("<"); t.def.Named && w.brief && w.inNamed {
		w.attr(t.params[0]).text(", ...>")
		return
	}
	outer := w.inNamed
	w.inNamed = outer || t.def.Named
	// The hook gets a copy, so that no other writer has to live on the heap.
	inner := *w
	t.def.Write(TypeWriter{&inner}, t.params)
	w.buf, w.inNamed = inner.buf, outer
	w.text(">")
}

// A TypeWriter spells the parameters of a type. Its methods return it, so that calls chain.
type TypeWriter struct{ w *textWriter }

// Text writes s as it is.
func (w TypeWriter) Text(s string) TypeWriter { return TypeWriter{w.w.text(s)} }

// Name writes a name, in quotes if it needs them.
func (w TypeWriter) Name(name string) TypeWriter { return TypeWriter{w.w.name(name)} }

// Attr writes an attribute, or the type that a *TypeAttr holds.
func (w TypeWriter) Attr(a Attr) TypeWriter { return TypeWriter{w.w.attr(a)} }

// Comma writes what goes before item i of a list.
func (w TypeWriter) Comma(i int) TypeWriter { return TypeWriter{w.w.comma(i)} }

func (t *FunctionType) writeType(w *textWriter) {
	w.text("(").types(t.inputs).text(") -> ")
	if len(t.results) == 1 {
		if _, nested := t.results[0].(*FunctionType); !nested {
			w.typ(t.results[0])
			return
		}
	}
	w.text("(").types(t.results).text(")")
}

func (t *VectorType) writeType(w *textWriter) {
	w.text("vector<").shape(&t.shaped, t.scalable).text(">")
}

func (t *TensorType) writeType(w *textWriter) {
	w.text("tensor<").shape(&t.shaped, nil)
	if t.encoding != nil {
		w.text(", ").attr(t.encoding)
	}
	w.text(">")
}

func (t *MemRefType) writeType(w *textWriter) {
	w.text("memref<").shape(&t.shaped, nil)
	if t.layout != nil {
		w.text(", ").attr(t.layout)
	}
	if t.space != nil {
		w.text(", ").briefAttr(t.space)
	}
	w.text(">")
}

func (w *textWriter) types(types []Type) *textWriter {
	for i, t := range types {
		w.comma(i).typ(t)
	}
	return w
}

func (w *textWriter) shape(s *shaped, scalable []bool) *textWriter {
	if !s.ranked {
		w.text("*x")
	}
	for i, size := range s.shape {
		if i < len(scalable) && scalable[i] {
			w.text("[").size(size).text("]x")
		} else {
			w.size(size).text("x")
		}
	}
	return w.typ(s.elem)
}
