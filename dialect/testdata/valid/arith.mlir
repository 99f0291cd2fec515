module {
  func.func @integers(%a: i32, %v: vector<4xindex>, %m: memref<4xi32>) {
    %one = arith.constant 1 : i32
    %list = arith.constant dense<[1, 2]> : tensor<2xui8>
    %sum = arith.addi %a, %one overflow<nsw, nuw> : i32
    %quotient = arith.divsi %a, %one exact : i32
    %floor = arith.floordivsi %v, %v : vector<4xindex>
    %low, %high = arith.mulsi_extended %a, %a : i32
    %total, %carry = arith.addui_extended %v, %v : vector<4xindex>, vector<4xi1>
    %less = arith.cmpi ult, %a, %one : i32
    %whole = arith.select %less, %v, %floor : vector<4xindex>
    %each = arith.select %carry, %v, %floor {my.note} : vector<4xi1>, vector<4xindex>
    %short = arith.trunci %a overflow<nuw> : i32 to i8
    %indices = arith.index_cast %m : memref<4xi32> to memref<4xindex>
    return
  }
  func.func @floats(%x: f32, %h: f16, %scale: f8E8M0FNU) {
    %negated = arith.negf %x fastmath<fast> : f32
    %sum = arith.addf %x, %x fastmath<nnan, ninf> : f32
    %unordered = arith.cmpf uno, %x, %x fastmath<ninf> : f32
    %wide = arith.extf %h fastmath<contract> : f16 to f32
    %narrow = arith.truncf %x upward : f32 to f16
    %up = arith.scaling_extf %h, %scale : f16, f8E8M0FNU to f32
    %down = arith.scaling_truncf %x, %scale toward_zero fastmath<afn> : f32, f8E8M0FNU to f16
    %bits = arith.bitcast %x : f32 to i32
    return
  }
}
