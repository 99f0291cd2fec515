module {
  func.func @f(%x: f32, %v: vector<2xf64>, %t: tensor<?xf16>, %n: tensor<4xi8>, %i: index) {
    %0 = math.sin %x : f32
    %1 = math.atan2 %v, %v fastmath<nnan, afn> : vector<2xf64>
    %2 = math.fma %t, %t, %t {a} : tensor<?xf16>
    %3 = math.clampf %x to [%0, %x] fastmath<fast> : f32
    %4:2 = math.sincos %v fastmath<ninf> : vector<2xf64>
    %5 = math.fpowi %t, %n : tensor<?xf16>, tensor<4xi8>
    %6 = math.isnan %t : tensor<?xf16>
    %7 = math.isinf %x {fastmath = #arith.fastmath<nnan>} : f32
    %8 = math.ctlz %i : index
    %9 = math.ipowi %n, %n : tensor<4xi8>
    return
  }
}
