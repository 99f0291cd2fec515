package ir

import "strconv"

func (a *AffineMapAttr) String() string  { return attrString(a) }
func (a *IntegerSetAttr) String() string { return attrString(a) }
func (e *AffineExpr) String() string     { return string(e.AppendWith(nil, appendAffineInput)) }

// AppendBare appends the map without the affine_map<...> around it.
func (a *AffineMapAttr) AppendBare(dst []byte) []byte {
	w := textWriter{buf: dst}
	w.affineInputs(a.dims, a.symbols).text(" -> (")
	for i, e := range a.results {
		w.comma(i).affine(e)
	}
	return w.text(")").buf
}

func (a *AffineMapAttr) writeAttr(w *textWriter) {
	w.buf = append(a.AppendBare(w.text("affine_map<").buf), '>')
}

func (a *IntegerSetAttr) writeAttr(w *textWriter) {
	w.text("affine_set<").affineInputs(a.dims, a.symbols).text(" : (")
	for i, constraint := range a.constraints {
		if w.comma(i).affine(constraint.Expr); constraint.Equality {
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

func (w *textWriter) affine(e *AffineExpr) { w.buf = e.AppendWith(w.buf, appendAffineInput) }

func appendAffineInput(dst []byte, input *AffineExpr) []byte {
	letter := byte('d')
	if input.kind == AffineSymbol {
		letter = 's'
	}
	return strconv.AppendInt(append(dst, letter), input.value, 10)
}

var affineOperators = [...]string{AffineMul: " * ", AffineMod: " mod ", AffineFloorDiv: " floordiv ", AffineCeilDiv: " ceildiv "}

// AppendWith appends the expression's text, in which spell appends each dimension and symbol.
func (e *AffineExpr) AppendWith(dst []byte, spell func(dst []byte, input *AffineExpr) []byte) []byte {
	switch {
	case e.isConstant(Dynamic): // its magnitude is too large for a literal
		return append(strconv.AppendInt(append(dst, '('), e.value+1, 10), " - 1)"...)
	case e.kind == AffineConstant:
		return strconv.AppendInt(dst, e.value, 10)
	case e.kind < AffineAdd:
		return spell(dst, e)
	case e.kind == AffineAdd:
		return e.right.appendAddend(e.left.AppendWith(dst, spell), spell)
	case e.kind == AffineMul && e.right.isConstant(-1):
		return e.left.appendOperand(append(dst, '-'), true, spell)
	}
	dst = append(e.left.appendOperand(dst, true, spell), affineOperators[e.kind]...)
	return e.right.appendOperand(dst, true, spell)
}

// appendOperand appends e, in parentheses if it is a sum, or has any operator and must bind tightly.
func (e *AffineExpr) appendOperand(dst []byte, tight bool, spell func([]byte, *AffineExpr) []byte) []byte {
	if e.kind == AffineAdd || tight && e.kind > AffineAdd {
		return append(e.AppendWith(append(dst, '('), spell), ')')
	}
	return e.AppendWith(dst, spell)
}

// appendAddend appends "+ e", as a subtraction if e is negative.
func (e *AffineExpr) appendAddend(dst []byte, spell func([]byte, *AffineExpr) []byte) []byte {
	switch term, factor := e.scaled(); {
	case e.kind == AffineConstant && e.value < 0 && e.value != Dynamic:
		return strconv.AppendInt(append(dst, " - "...), -e.value, 10)
	case factor == -1:
		return term.appendOperand(append(dst, " - "...), false, spell)
	case factor < 0 && factor != Dynamic:
		dst = term.appendOperand(append(dst, " - "...), true, spell)
		return strconv.AppendInt(append(dst, " * "...), -factor, 10)
	}
	return e.appendOperand(append(dst, " + "...), false, spell)
}
