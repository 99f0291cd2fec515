package ir

func (a *AffineMapAttr) String() string  { return attrString(a) }
func (a *IntegerSetAttr) String() string { return attrString(a) }
func (e *AffineExpr) String() string     { return string(new(textWriter).affine(e, false).buf) }

// AppendBare appends the map without the affine_map<...> around it.
func (a *AffineMapAttr) AppendBare(dst []byte) []byte {
	w := textWriter{buf: dst}
	w.affineInputs(a.dims, a.symbols).text(" -> (")
	for i, e := range a.results {
		w.comma(i).affine(e, false)
	}
	return w.text(")").buf
}

func (a *AffineMapAttr) writeAttr(w *textWriter) {
	w.buf = append(a.AppendBare(w.text("affine_map<").buf), '>')
}

func (a *IntegerSetAttr) writeAttr(w *textWriter) {
	w.text("affine_set<").affineInputs(a.dims, a.symbols).text(" : (")
	for i, constraint := range a.constraints {
		if w.comma(i).affine(constraint.Expr, false); constraint.Equality {
			w.text(" == 0")
		} else {
			w.text(" >= 0")
		}
	}
	w.text(")>")
}

func (w *textWriter) affineInputs(dims, symbols int) *textWriter {
	w.text("(")
	for i := range dims {
		w.comma(i).text("d").int(int64(i))
	}
	if w.text(")"); symbols == 0 {
		return w
	}
	w.text("[")
	for i := range symbols {
		w.comma(i).text("s").int(int64(i))
	}
	return w.text("]")
}

// affine writes e, in parentheses if it has an operator and must bind tightly.
func (w *textWriter) affine(e *AffineExpr, tight bool) *textWriter {
	switch {
	case e.kind == AffineConstant && e.value == Dynamic:
		return w.text("(").int(e.value + 1).text(" - 1)") // its magnitude is too large for a literal
	case e.kind == AffineConstant:
		return w.int(e.value)
	case e.kind == AffineDim:
		return w.text("d").int(e.value)
	case e.kind == AffineSymbol:
		return w.text("s").int(e.value)
	case tight:
		return w.text("(").affine(e, false).text(")")
	case e.kind == AffineAdd:
		return w.affine(e.left, false).addend(e.right)
	case e.kind == AffineMul && e.right.isConstant(-1):
		return w.text("-").affine(e.left, true)
	}
	operator := [...]string{AffineMul: " * ", AffineMod: " mod ", AffineFloorDiv: " floordiv ", AffineCeilDiv: " ceildiv "}
	return w.affine(e.left, true).text(operator[e.kind]).affine(e.right, true)
}

// addend writes "+ e", as a subtraction if e is negative.
func (w *textWriter) addend(e *AffineExpr) *textWriter {
	switch term, factor := e.scaled(); {
	case e.kind == AffineConstant && e.value < 0 && e.value != Dynamic:
		return w.text(" - ").int(-e.value)
	case factor == -1:
		return w.text(" - ").affine(term, term.kind == AffineAdd)
	case factor < 0 && factor != Dynamic:
		return w.text(" - ").affine(term, true).text(" * ").int(-factor)
	}
	return w.text(" + ").affine(e, e.kind == AffineAdd)
}
