module {
  func.func @parts(%x: f32, %bits: ui32) attributes {my.number = #complex.number<:f32 1.500000e+00, 0x7FF0000000000000>} {
    %one = complex.constant [1.000000e+00, -0.000000e+00] : complex<f64>
    %whole = complex.constant [1 : i16, -2 : i16] : complex<i16>
    %z = complex.create %x, %x {my.note} : complex<f32>
    %re = complex.re %z : complex<f32>
    %im = complex.im %z fastmath<nnan> : complex<f32>
    %pair = complex.bitcast %bits : ui32 to complex<bf16>
    %packed = complex.bitcast %whole : complex<i16> to f32
    %same = complex.bitcast %x : f32 to f32
    %equal = complex.eq %z, %z : complex<f32>
    %unequal = complex.neq %z, %z : complex<f32>
    return
  }
  func.func @functions(%z: complex<f16>, %n: i8) {
    %add = complex.add %z, %z fastmath<fast> : complex<f16>
    %sub = complex.sub %z, %z : complex<f16>
    %mul = complex.mul %z, %z fastmath<nnan, contract> : complex<f16>
    %div = complex.div %z, %z : complex<f16>
    %pow = complex.pow %z, %z : complex<f16>
    %atan2 = complex.atan2 %z, %z : complex<f16>
    %powi = complex.powi %z, %n : complex<f16>, i8
    %flagged = complex.powi %z, %n fastmath<none> : complex<f16>, i8
    %abs = complex.abs %z : complex<f16>
    %angle = complex.angle %z fastmath<afn> : complex<f16>
    %neg = complex.neg %z : complex<f16>
    %conj = complex.conj %z : complex<f16>
    %sign = complex.sign %z : complex<f16>
    %sqrt = complex.sqrt %z : complex<f16>
    %rsqrt = complex.rsqrt %z : complex<f16>
    %exp = complex.exp %z : complex<f16>
    %expm1 = complex.expm1 %z : complex<f16>
    %log = complex.log %z : complex<f16>
    %log1p = complex.log1p %z : complex<f16>
    %sin = complex.sin %z : complex<f16>
    %cos = complex.cos %z : complex<f16>
    %tan = complex.tan %z : complex<f16>
    %tanh = complex.tanh %z : complex<f16>
    return
  }
}
