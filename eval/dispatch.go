package eval

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/assay/assay/num"
)

// dispatchLoop runs instructions until one cannot do its work. That one changes
// nothing; the loop returns its step and the fuel that is left.
//
// All that it calls is inlined but for one call, at apply. With calls in
// several cases the compiler would save the loop's state on every dispatch.
func (m *machine) dispatchLoop(in *instr, fuel tank) (*step, tank) {
	w := frameAt(m.words, m.wordBase)
	var (
		v       *view
		at      uint64
		to      *exit
		callee  *code
		applied bool
	)
	for {
		switch in.op {
		case opStep:
			goto stop
		case opApply, opApplyPair, opFMAF64, opAlloc, opFree, opSlot, opAlloca, opUnwind, opAddress:
			goto apply

		case opConst:
			*w.at(in.a) = in.k
		case opConstPair:
			*w.at(in.a), *w.at(in.a + 1) = in.k, in.limit
		case opMove:
			*w.at(in.a) = *w.at(in.b) & in.mask
		case opMoveTwo:
			*w.at(in.a) = *w.at(in.b)
			*w.at(in.c) = *w.at(in.d)
		case opMoveObject:
			*m.object(in.a) = *m.object(in.b)
		case opLiteral:
			*m.object(in.a) = in.step.literal
		case opGlobal:
			v := m.copyOf(in.k)
			if v == nil {
				goto stop
			}
			*m.object(in.a) = v
		case opSelect:
			chosen := -*w.at(in.b)
			*w.at(in.a) = *w.at(in.c)&chosen | *w.at(in.d)&^chosen
		case opSelectObject:
			if *w.at(in.b) != 0 {
				*m.object(in.a) = *m.object(in.c)
			} else {
				*m.object(in.a) = *m.object(in.d)
			}
		case opRequire:
			if *w.at(in.b) == 0 {
				goto stop
			}
		case opRequireLess:
			if bit(*w.at(in.b)^in.k < *w.at(in.c)^in.k) == in.limit {
				goto stop
			}

		case opAdd:
			*w.at(in.a) = (*w.at(in.b) + *w.at(in.c)) & in.mask
		case opSub:
			*w.at(in.a) = (*w.at(in.b) - *w.at(in.c)) & in.mask
		case opMul:
			*w.at(in.a) = *w.at(in.b) * *w.at(in.c) & in.mask
		case opAnd:
			*w.at(in.a) = *w.at(in.b) & *w.at(in.c) & in.mask
		case opOr:
			*w.at(in.a) = (*w.at(in.b) | *w.at(in.c)) & in.mask
		case opXor:
			*w.at(in.a) = (*w.at(in.b) ^ *w.at(in.c)) & in.mask
		case opShl:
			by := *w.at(in.c)
			if by >= uint64(in.size) {
				goto stop
			}
			*w.at(in.a) = *w.at(in.b) << (by % 64) & in.mask
		case opShrU:
			by := *w.at(in.c)
			if by >= uint64(in.size) {
				goto stop
			}
			*w.at(in.a) = *w.at(in.b) >> (by % 64) & in.mask
		case opShrS:
			by := *w.at(in.c)
			if by >= uint64(in.size) {
				goto stop
			}
			*w.at(in.a) = uint64(signed(*w.at(in.b), in.k)>>(by%64)) & in.mask
		case opDivU:
			divisor := *w.at(in.c)
			if divisor == 0 {
				goto stop
			}
			*w.at(in.a) = *w.at(in.b) / divisor & in.mask
		case opRemU:
			divisor := *w.at(in.c)
			if divisor == 0 {
				goto stop
			}
			*w.at(in.a) = *w.at(in.b) % divisor & in.mask
		case opDivS:
			divisor := signed(*w.at(in.c), in.k)
			if divisor == 0 || divisor == -1 {
				goto stop
			}
			*w.at(in.a) = uint64(signed(*w.at(in.b), in.k)/divisor) & in.mask
		case opRemS:
			divisor := signed(*w.at(in.c), in.k)
			if divisor == 0 || divisor == -1 {
				goto stop
			}
			*w.at(in.a) = uint64(signed(*w.at(in.b), in.k)%divisor) & in.mask
		case opLeast:
			*w.at(in.a) = (min(*w.at(in.b)^in.k, *w.at(in.c)^in.k) ^ in.k) & in.mask
		case opExtendS:
			*w.at(in.a) = uint64(signed(*w.at(in.b), in.k)) & in.mask
		case opAddExact:
			x, y := *w.at(in.b), *w.at(in.c)
			sum := x + y
			if (x^sum)&(y^sum)&in.k|(x&y|(x|y)&^sum)&in.limit != 0 {
				goto stop
			}
			*w.at(in.a) = sum & in.mask
		case opSubExact:
			x, y := *w.at(in.b), *w.at(in.c)
			difference := x - y
			if (x^y)&(x^difference)&in.k|(y&^x|difference&^(x^y))&in.limit != 0 {
				goto stop
			}
			*w.at(in.a) = difference & in.mask
		case opMulExactS:
			x, y := signed(*w.at(in.b), in.k), signed(*w.at(in.c), in.k)
			high, low := bits.Mul64(uint64(x), uint64(y))
			if int64(high)-x>>63&y-y>>63&x != int64(low)>>63 || low+in.k > 2*in.k-1 {
				goto stop
			}
			*w.at(in.a) = low & in.mask
		case opMulExactU:
			high, low := bits.Mul64(*w.at(in.b), *w.at(in.c))
			if high != 0 || low > in.limit {
				goto stop
			}
			*w.at(in.a) = low & in.mask
		case opMulHigh:
			high, _ := bits.Mul64(*w.at(in.b)<<(-in.size%64), *w.at(in.c))
			*w.at(in.a) = high & in.mask

		case opAddK:
			*w.at(in.a) = (*w.at(in.b) + in.k) & in.mask
		case opShlK:
			*w.at(in.a) = *w.at(in.b) << (in.size % 64) & in.mask
		case opShrK:
			*w.at(in.a) = *w.at(in.b) >> (in.size % 64) & in.mask
		case opShrSK:
			*w.at(in.a) = uint64(signed(*w.at(in.b), in.k)>>(in.size%64)) & in.mask
		case opMulK:
			*w.at(in.a) = (*w.at(in.b)*in.k + in.limit) & in.mask
		case opIndex:
			*w.at(in.a) = (*w.at(in.c)*in.k + in.limit + *w.at(in.b)) & in.mask
		case opMulAdd:
			*w.at(in.a) = (*w.at(in.b)**w.at(in.c) + *w.at(in.d)) & in.mask
		case opAddAdd:
			*w.at(in.a) = (*w.at(in.b) + *w.at(in.c) + *w.at(in.d)) & in.mask
		case opXorXor:
			*w.at(in.a) = (*w.at(in.b) ^ *w.at(in.c) ^ *w.at(in.d)) & in.mask
		case opAndXor:
			*w.at(in.a) = (*w.at(in.b)&*w.at(in.c) ^ *w.at(in.d)) & in.mask
		case opShlXor:
			*w.at(in.a) = (*w.at(in.b)<<(in.size%64) ^ *w.at(in.d)) & in.mask
		case opShlOr:
			*w.at(in.a) = (*w.at(in.b)<<(in.size%64) | *w.at(in.d)) & in.mask
		case opShrXor:
			*w.at(in.a) = (*w.at(in.b)>>(in.size%64) ^ *w.at(in.d)) & in.mask
		case opShrOr:
			*w.at(in.a) = (*w.at(in.b)>>(in.size%64) | *w.at(in.d)) & in.mask

		case opAddPair:
			setPair(w, in.a, pairAt(w, in.b).Add(pairAt(w, in.c)), in.mask)
		case opSubPair:
			setPair(w, in.a, pairAt(w, in.b).Sub(pairAt(w, in.c)), in.mask)
		case opMulPair:
			setPair(w, in.a, pairAt(w, in.b).Mul(pairAt(w, in.c)), in.mask)
		case opShlPair:
			by := pairAt(w, in.c)
			if by.High != 0 || by.Low >= uint64(in.size) {
				goto stop
			}
			setPair(w, in.a, pairAt(w, in.b).Shl(by.Low), in.mask)
		case opShrPair:
			by := pairAt(w, in.c)
			if by.High != 0 || by.Low >= uint64(in.size) {
				goto stop
			}
			setPair(w, in.a, pairAt(w, in.b).Shr(by.Low), in.mask)
		case opExtendPair:
			x := signed(*w.at(in.b), in.k)
			setPair(w, in.a, num.Double{Low: uint64(x), High: uint64(x >> 63)}, in.mask)

		case opInRange:
			*w.at(in.a) = bit(*w.at(in.b)&in.mask-in.k <= in.limit)
		case opEqual:
			*w.at(in.a) = bit(*w.at(in.b) == *w.at(in.c)) ^ in.k
		case opLess:
			*w.at(in.a) = bit(*w.at(in.b)^in.k < *w.at(in.c)^in.k) ^ in.limit

		case opAddF64:
			if !setF64(w.at(in.a), f64(w.at(in.b))+f64(w.at(in.c))) {
				goto apply
			}
		case opSubF64:
			if !setF64(w.at(in.a), f64(w.at(in.b))-f64(w.at(in.c))) {
				goto apply
			}
		case opMulF64:
			if !setF64(w.at(in.a), f64(w.at(in.b))*f64(w.at(in.c))) {
				goto apply
			}
		case opDivF64:
			if !setF64(w.at(in.a), f64(w.at(in.b))/f64(w.at(in.c))) {
				goto apply
			}
		case opMulAddF64:
			// The conversion forbids a fused multiply-add.
			if !setF64(w.at(in.a), float64(f64(w.at(in.b))*f64(w.at(in.c)))+f64(w.at(in.d))) {
				goto stop
			}
		case opCmpF64:
			*w.at(in.a) = in.k >> relation(f64(w.at(in.b)), f64(w.at(in.c))) & 1
		case opAddF32:
			if !setF32(w.at(in.a), f32(w.at(in.b))+f32(w.at(in.c))) {
				goto apply
			}
		case opSubF32:
			if !setF32(w.at(in.a), f32(w.at(in.b))-f32(w.at(in.c))) {
				goto apply
			}
		case opMulF32:
			if !setF32(w.at(in.a), f32(w.at(in.b))*f32(w.at(in.c))) {
				goto apply
			}
		case opDivF32:
			if !setF32(w.at(in.a), f32(w.at(in.b))/f32(w.at(in.c))) {
				goto apply
			}
		case opMulAddF32:
			if !setF32(w.at(in.a), float32(f32(w.at(in.b))*f32(w.at(in.c)))+f32(w.at(in.d))) {
				goto stop
			}
		case opCmpF32:
			*w.at(in.a) = in.k >> relation(float64(f32(w.at(in.b))), float64(f32(w.at(in.c)))) & 1

		case opSqrtF64:
			if !setF64(w.at(in.a), math.Sqrt(f64(w.at(in.b)))) {
				goto apply
			}
		case opSqrtF32:
			if !setF32(w.at(in.a), float32(math.Sqrt(float64(f32(w.at(in.b)))))) {
				goto apply
			}
		case opFMAF32:
			// The product is exact, so it makes no difference if the compiler fuses it.
			sum := float64(f32(w.at(in.b)))*float64(f32(w.at(in.c))) + float64(f32(w.at(in.d)))
			if !roundsPlainly(sum) {
				goto apply
			}
			*w.at(in.a) = uint64(math.Float32bits(float32(sum)))
		case opWholeF64:
			x := f64(w.at(in.b))
			if !mayHaveFraction(x) {
				goto apply
			}
			*w.at(in.a) = math.Float64bits(math.Copysign(in.wholeMagnitude(x), x))
		case opWholeF32:
			x := float64(f32(w.at(in.b)))
			if !mayHaveFraction(x) {
				goto apply
			}
			*w.at(in.a) = uint64(math.Float32bits(float32(math.Copysign(in.wholeMagnitude(x), x))))
		case opWiden:
			if !setF64(w.at(in.a), float64(f32(w.at(in.b)))) {
				goto apply
			}
		case opNarrow:
			// Go leaves a conversion that overflows to the host.
			if x := f64(w.at(in.b)); math.Abs(x) > math.MaxFloat32 || !setF32(w.at(in.a), float32(x)) {
				goto apply
			}
		case opFromIntegerF64:
			x := signed(*w.at(in.b), in.k)
			if !isExactF64(x) {
				goto apply
			}
			*w.at(in.a) = math.Float64bits(float64(x))
		case opFromIntegerF32:
			x := signed(*w.at(in.b), in.k)
			if !isExactF64(x) {
				goto apply
			}
			*w.at(in.a) = uint64(math.Float32bits(float32(float64(x))))
		case opToIntegerF64:
			if !in.setInteger(w, f64(w.at(in.b))) {
				goto apply
			}
		case opToIntegerF32:
			if !in.setInteger(w, float64(f32(w.at(in.b)))) {
				goto apply
			}
		case opSetSign:
			*w.at(in.a) = (*w.at(in.b)&in.mask | *w.at(in.c)&in.k) ^ in.limit

		case opDim:
			index := *w.at(in.c)
			if v, _ = (*m.object(in.b)).(*view); v == nil || index >= uint64(len(v.sizes)) {
				goto stop
			}
			*w.at(in.a) = uint64(v.sizes[index])
		case opLoad1:
			i := *w.at(in.c)
			if v, _ = (*m.object(in.b)).(*view); v == nil || i >= v.size0 {
				goto stop
			}
			at = v.origin + i*v.stride0
			goto load
		case opLoad2:
			i, j := *w.at(in.c), *w.at(in.d)
			if v, _ = (*m.object(in.b)).(*view); v == nil || i >= v.size0 || j >= v.size1 {
				goto stop
			}
			at = v.origin + i*v.stride0 + j*v.stride1
			goto load
		case opLoadN:
			if v, _ = (*m.object(in.b)).(*view); v == nil {
				goto stop
			}
			at = v.quickLocate(w, in.step.in[1:])
			goto load
		case opStore1:
			i := *w.at(in.c)
			if v, _ = (*m.object(in.b)).(*view); v == nil || i >= v.size0 {
				goto stop
			}
			at = v.origin + i*v.stride0
			goto store
		case opStore2:
			i, j := *w.at(in.c), *w.at(in.d)
			if v, _ = (*m.object(in.b)).(*view); v == nil || i >= v.size0 || j >= v.size1 {
				goto stop
			}
			at = v.origin + i*v.stride0 + j*v.stride1
			goto store
		case opStoreN:
			if v, _ = (*m.object(in.b)).(*view); v == nil {
				goto stop
			}
			at = v.quickLocate(w, in.step.in[2:])
			goto store

		case opPeek:
			at = *w.at(in.b) + in.limit
			goto peek
		case opPeekIndexed:
			at = *w.at(in.b) + in.limit + *w.at(in.c)*uint64(in.d)
			goto peek
		case opPoke:
			at = *w.at(in.b) + in.limit
			goto poke
		case opPokeIndexed:
			at = *w.at(in.b) + in.limit + *w.at(in.c)*uint64(in.d)
			goto poke
		case opMovePrivate:
			if v, _ = (*m.object(in.b)).(*view); v == nil || !v.isPrivate() {
				goto stop
			}
			*m.object(in.a) = v
		case opRetain:
			v, _ = (*m.object(in.b)).(*view)
			v.retain()
		case opRelease:
			if v, _ = (*m.object(in.b)).(*view); v != nil && v.buffer.storage == inValue {
				if v.buffer.owners == 1 {
					goto stop
				}
				v.buffer.owners--
			}

		case opLend:
			if v, _ = (*m.object(in.b)).(*view); v == nil || v.handle.ready[in.size] == nil {
				goto stop
			}
			*m.object(in.a) = v.handle.ready[in.size]
		case opLength:
			if v, _ = (*m.object(in.b)).(*view); v == nil || v.handle.ended != nil {
				goto stop
			}
			*w.at(in.a) = v.size0

		case opCall:
			if callee = in.step.call.callee.code.Load(); !m.hasRoom(in, callee, fuel) {
				goto stop
			}
			frame := reg(in.k)
			*w.at(frame), *w.at(frame + 1), *w.at(frame + 2) = *w.at(in.b), *w.at(in.c), *w.at(in.d)
			goto call
		case opCallMany:
			target := in.step.call.callee
			if target == nil {
				if target, _ = (*m.object(in.b)).(*routine); target == nil {
					goto stop
				}
			}
			if callee = target.code.Load(); !m.hasRoom(in, callee, fuel) {
				goto stop
			}
			for i, arg := range in.step.passed.words {
				*w.at(reg(in.k) + reg(i)) = arg.read(w)
			}
			for i, arg := range in.step.passed.objects {
				*m.object(reg(in.limit) + reg(i)) = *m.object(arg)
			}
			goto call
		case opInlined:
			if m.depth >= len(m.callers) || in.mask > m.headroom {
				goto stop
			}
		case opReturn:
			if m.depth == m.floor {
				goto stop
			}
			call, result := m.callers[m.depth-1], *w.at(in.b)
			if (fuel-call.no.cost)&dry != 0 {
				goto stop
			}
			fuel -= call.no.cost
			w = m.quickPop(call, in.k)
			*w.at(call.a) = result
			in = call
		case opReturnMany:
			if m.depth == m.floor {
				goto stop
			}
			call := m.callers[m.depth-1]
			if (fuel-call.no.cost)&dry != 0 {
				goto stop
			}
			fuel -= call.no.cost
			caller := m.quickPop(call, in.k)
			from, results := in.step.passed, &call.step.call.results
			for i, result := range results.words {
				*caller.at(result.reg) = from.words[i].read(w)
			}
			for i, result := range results.objects {
				*m.object(result) = *m.object(reg(call.limit) + from.objects[i])
			}
			w, in = caller, call

		case opJump:
			to = &in.yes
			goto jump
		case opMoveJump:
			if (fuel-in.yes.cost)&dry != 0 {
				goto stop
			}
			*w.at(in.a) = *w.at(in.b)
			fuel, in = fuel-in.yes.cost, in.yes.to
			continue
		case opSwitch:
			to = &in.no
			if table, i := in.step.cases.dense, *w.at(in.b)-in.k; i < uint64(len(table)) {
				to = &table[i]
			}
			goto jump
		case opBranchInRange:
			if *w.at(in.b)&in.mask-in.k <= in.limit {
				goto yes
			}
			goto no
		case opBranchEqual:
			if *w.at(in.b) == *w.at(in.c) {
				goto yes
			}
			goto no
		case opBranchLess:
			if *w.at(in.b)^in.k < *w.at(in.c)^in.k {
				goto yes
			}
			goto no
		case opLoopAfter:
			at = (*w.at(in.b) + *w.at(in.d)) & in.mask
			if at^in.k < *w.at(in.c)^in.k {
				goto again
			}
			goto done
		case opLoopBefore:
			at = (*w.at(in.b) + *w.at(in.d)) & in.mask
			if *w.at(in.b)^in.k < *w.at(in.c)^in.k {
				goto again
			}
			goto done
		}
		in = in.following()
		continue

	apply:
		m.parked = parked{in, fuel}
		applied = m.apply(in, w)
		if in, fuel, w = m.parked.in, m.parked.fuel, frameAt(m.words, m.wordBase); applied {
			in = in.following()
			continue
		}
		goto stop

	again:
		if (fuel-in.yes.cost)&dry != 0 {
			goto stop
		}
		*w.at(in.a) = at
		fuel, in = fuel-in.yes.cost, in.yes.to
		continue
	done:
		if (fuel-in.no.cost)&dry != 0 {
			goto stop
		}
		*w.at(in.a) = at
		fuel, in = fuel-in.no.cost, in.no.to
		continue
	yes:
		if (fuel-in.yes.cost)&dry != 0 {
			goto stop
		}
		fuel, in = fuel-in.yes.cost, in.yes.to
		continue
	no:
		if (fuel-in.no.cost)&dry != 0 {
			goto stop
		}
		fuel, in = fuel-in.no.cost, in.no.to
		continue
	jump:
		if (fuel-to.cost)&dry != 0 {
			goto stop
		}
		fuel, in = fuel-to.cost, to.to
		continue

	call:
		w = m.quickPush(in, callee)
		for i, constant := range callee.constants {
			*w.at(reg(callee.constantsAt + i)) = constant
		}
		fuel, in = fuel-callee.entryCost, callee.first
		continue

	peek:
		if n := blockOf(at); int(n) < len(m.heap.blocks) {
			b, offset := &m.heap.blocks[n], offsetOf(at)
			if b.holds(at, in.size) && (b.buffer.undefined == 0 || b.buffer.quickDefined(offset, in.k)) {
				*w.at(in.a) = loadWord(b.data, offset, in.size) & in.mask
				in = in.following()
				continue
			}
		}
		goto stop
	poke:
		if n := blockOf(at); int(n) < len(m.heap.blocks) {
			b, offset := &m.heap.blocks[n], offsetOf(at)
			if b.holds(at, in.size) && b.writable && (b.buffer.undefined == 0 || offset%8+uint64(in.size) <= 8 && b.buffer.quickDefine(offset, in.k, in.size)) {
				storeWord(b.data, offset, in.size, *w.at(in.a))
				in = in.following()
				continue
			}
		}
		goto stop

	load:
		if b := v.buffer; at < v.loadLimit && (b.undefined == 0 || b.quickDefined(at+in.limit, in.k)) {
			*w.at(in.a) = loadWord(b.data, at+in.limit, in.size) & in.mask
			in = in.following()
			continue
		}
		goto stop
	store:
		if b := v.buffer; at < v.storeLimit && (b.undefined == 0 || b.quickDefine(at+in.limit, in.k, in.size)) {
			storeWord(b.data, at+in.limit, in.size, *w.at(in.a))
			in = in.following()
			continue
		}
		goto stop
	}
stop:
	return in.step, fuel
}

// parked holds the loop's state during its one call, for the same reason that there is only one.
type parked struct {
	in   *instr
	fuel tank
}

func (v *variable) word(w frame[uint64]) uint64 {
	if v.constant {
		return v.bits
	}
	return *w.at(v.reg)
}

// hasRoom reports whether a call sets no record of depth or memory, and finds its code, stack and fuel ready.
func (m *machine) hasRoom(call *instr, callee *code, fuel tank) bool {
	return callee != nil && m.depth < len(m.callers) && callee.frameBytes <= m.headroom && (fuel-callee.entryCost)&dry == 0 &&
		m.wordBase+int(call.k)+callee.numWords+spareRegisters <= len(m.words) &&
		m.objectBase+int(call.limit)+callee.numObjects <= len(m.objects)
}

func (m *machine) quickPush(call *instr, callee *code) frame[uint64] {
	m.callers[m.depth] = call
	m.depth++
	m.headroom -= callee.frameBytes
	m.objectBase += int(call.limit)
	m.wordBase += int(call.k)
	return frameAt(m.words, m.wordBase)
}

func (m *machine) quickPop(call *instr, frameBytes uint64) frame[uint64] {
	m.depth--
	m.headroom += frameBytes
	m.objectBase -= int(call.limit)
	m.wordBase -= int(call.k)
	return frameAt(m.words, m.wordBase)
}

// quickLocate gives an offset beyond every limit for an index that is out of bounds.
func (v *view) quickLocate(w frame[uint64], indices []*variable) uint64 {
	at := v.origin
	for i, index := range indices {
		n := index.word(w)
		if n >= uint64(v.sizes[i]) {
			return math.MaxUint64
		}
		at += n * uint64(v.strides[i]) * v.elem.size
	}
	return at
}

// quickDefined tests an aligned element, whose bytes are the low bits of bytes.
func (b *buffer) quickDefined(at, bytes uint64) bool {
	return b.undefined > 0 && uint64(b.defined[at/8]>>(at%8))&bytes == bytes
}

// quickDefine marks an aligned element as written, unless just part of it already is.
func (b *buffer) quickDefine(at, bytes uint64, size uint8) bool {
	if b.undefined < 0 {
		return false
	}
	flags := &b.defined[at/8]
	known := uint64(*flags>>(at%8)) & bytes
	if known == 0 {
		*flags |= byte(bytes << (at % 8))
		b.undefined -= int64(size)
	}
	return known == 0 || known == bytes
}

func loadWord(data []byte, at uint64, size uint8) uint64 {
	switch { //nolint:staticcheck // a tagged switch would not test the commonest size first
	case size == 8:
		return binary.LittleEndian.Uint64(bytesAt[[8]byte](data, at)[:])
	case size == 4:
		return uint64(binary.LittleEndian.Uint32(bytesAt[[4]byte](data, at)[:]))
	case size == 2:
		return uint64(binary.LittleEndian.Uint16(bytesAt[[2]byte](data, at)[:]))
	}
	return uint64(*bytesAt[byte](data, at))
}

func storeWord(data []byte, at uint64, size uint8, word uint64) {
	switch { //nolint:staticcheck // as in loadWord
	case size == 8:
		binary.LittleEndian.PutUint64(bytesAt[[8]byte](data, at)[:], word)
	case size == 4:
		binary.LittleEndian.PutUint32(bytesAt[[4]byte](data, at)[:], uint32(word))
	case size == 2:
		binary.LittleEndian.PutUint16(bytesAt[[2]byte](data, at)[:], uint16(word))
	default:
		*bytesAt[byte](data, at) = byte(word)
	}
}

func signed(bits, signBit uint64) int64 { return int64(bits ^ signBit - signBit) }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func f64(word *uint64) float64 { return math.Float64frombits(*word) }

func f32(word *uint64) float32 { return math.Float32frombits(uint32(*word)) }

// setF64 and setF32 leave NaNs and infinities to num, which knows their bits and their flags.
func setF64(word *uint64, x float64) bool {
	const exponent = 0x7ff << 52
	bits := math.Float64bits(x)
	if bits&exponent == exponent {
		return false
	}
	*word = bits
	return true
}

func setF32(word *uint64, x float32) bool {
	const exponent = 0xff << 23
	bits := math.Float32bits(x)
	if bits&exponent == exponent {
		return false
	}
	*word = uint64(bits)
	return true
}

// relation is 0 for unordered, 1 for less, 2 for greater and 3 for equal.
func relation(x, y float64) uint64 { return bit(x <= y) | bit(x >= y)<<1 }
