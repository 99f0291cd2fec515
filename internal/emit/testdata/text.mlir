// The LLVM IR of each part has the text of each "has" mark, and none of a "lacks" mark.

// has: define { ptr, ptr, i64, [2 x i64], [2 x i64] } @ranked(ptr %0, ptr %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6)
func.func @ranked(%m: memref<?x4xf32>) -> memref<?x4xf32> { return %m : memref<?x4xf32> }
// has: define internal { { ptr addrspace(3), ptr addrspace(3), i64 }, i8 } @several(ptr addrspace(3) %0, ptr addrspace(3) %1, i64 %2, i8 %3)
func.func private @several(%m: memref<f32, 3>, %x: i8) -> (memref<f32, 3>, i8) { return %m, %x : memref<f32, 3>, i8 }
// has: declare signext i8 @narrow(i64, ptr, i1 zeroext)
func.func private @narrow(memref<*xf32>, i1 {llvm.zeroext}) -> (i8 {llvm.signext})
// has: define void @main()
func.func @main() { return }
// has: @outside = external constant [2 x i32]
memref.global "private" constant @outside : memref<2xi32>
// has: @zeros = internal global [1000000000 x i32] zeroinitializer, align 4
memref.global "private" @zeros : memref<1000000000xi32> = dense<0>
// has: <{ <1 x i32> splat (i32 1), <1073741824 x i32> splat (i32 1) }>
memref.global @ones : memref<1073741825xi32> = dense<1>

// -----

func.func @flags(%a: i32, %x: f64) {
  %0 = arith.addi %a, %a overflow<nsw, nuw> : i32 // has: add nuw nsw i32
  %1 = arith.divsi %a, %a exact : i32 // has: sdiv exact i32
  %2 = arith.trunci %a overflow<nuw> : i32 to i8 // has: trunc nuw i32
  %3 = arith.mulf %x, %x fastmath<contract, nnan> : f64 // has: fmul nnan contract double
  %4 = arith.cmpf olt, %x, %x fastmath<ninf> : f64 // has: fcmp ninf olt double
  %5 = arith.truncf %x fastmath<afn> : f64 to f32 // has: fptrunc afn double
  %6 = arith.maxnumf %x, %x fastmath<nsz> : f64 // has: call nsz double @llvm.maximumnum.f64
  %c7 = arith.constant 7 : i32
  %7 = arith.remsi %a, %c7 : i32 // lacks: select
  return
}

// -----

// What a type fixes costs no instruction, and a descriptor is never packed inside a function.
// lacks: insertvalue
// lacks: phi i64
// has: mul nsw i64 %8, 4
// has: atomicrmw add ptr
func.func @static(%m: memref<2x4xi32>, %c: i1, %i: index) -> i32 {
  %n = memref.alloca() : memref<2x4xi32>
  cf.cond_br %c, ^join(%m : memref<2x4xi32>), ^join(%n : memref<2x4xi32>)
^join(%either: memref<2x4xi32>):
  %x = memref.load %either[%i, %i] : memref<2x4xi32>
  %r = memref.atomic_rmw addi %x, %m[%i, %i] : (i32, memref<2x4xi32>) -> i32
  return %r : i32
}
