memref.global @counter : memref<4xi32> = dense<0>
memref.global constant @limits : memref<4xi32> = dense<9>
func.func private @pure_external() -> i32 attributes {assay.effects = []}
func.func @wraps() -> i32 {
  %v = call @pure_external() : () -> i32
  return %v : i32
}
func.func @get(%m: memref<4xi32>, %i: index) -> i32 {
  %v = memref.load %m[%i] : memref<4xi32>
  return %v : i32
}
func.func @make() -> memref<4xi32> {
  %m = memref.alloc() : memref<4xi32>
  return %m : memref<4xi32>
}
func.func @f(%i: index, %c: i1, %x: i32) {
  %g = memref.get_global @counter : memref<4xi32> // contained: true
  %k = memref.get_global @limits : memref<4xi32> // contained: true
  %view = memref.cast %k : memref<4xi32> to memref<?xi32> // contained: true
  %t = comptime.eval -> (memref<4xi32>) { // contained: true
    %m = func.call @make() : () -> memref<4xi32> // contained: false
    %v = memref.load %k[%i] : memref<4xi32> // contained: true
    comptime.yield %m : memref<4xi32>
  }
  %own = memref.alloca() : memref<4xi32> // contained: false
  %size = memref.dim %own, %i : memref<4xi32> // contained: true
  %0 = memref.load %g[%i] : memref<4xi32> // contained: false
  %1 = memref.load %view[%i] : memref<?xi32> // contained: true
  %2 = memref.load %own[%i] : memref<4xi32> // contained: false
  %3 = call @get(%t, %i) : (memref<4xi32>, index) -> i32 // contained: true
  %4 = call @get(%g, %i) : (memref<4xi32>, index) -> i32 // contained: false
  %5 = call @pure_external() : () -> i32 // contained: false
  %6 = call @wraps() : () -> i32 // contained: false
  %either = arith.select %c, %k, %t : memref<4xi32> // contained: true
  %7 = memref.load %either[%i] : memref<4xi32> // contained: true
  %mixed = arith.select %c, %k, %g : memref<4xi32>
  %8 = memref.load %mixed[%i] : memref<4xi32> // contained: false
  %9 = scf.execute_region -> i32 { // contained: true
    %m = func.call @make() : () -> memref<4xi32>
    memref.store %x, %m[%i] : memref<4xi32> // contained: false
    %v = func.call @get(%m, %i) : (memref<4xi32>, index) -> i32
    memref.dealloc %m : memref<4xi32>
    cf.assert %c, "may trap" // contained: true
    scf.yield %v : i32
  }
  %10 = scf.if %c -> memref<4xi32> { // contained: false
    %m = memref.alloc() : memref<4xi32>
    scf.yield %m : memref<4xi32>
  } else {
    scf.yield %k : memref<4xi32>
  }
  scf.while : () -> () { // contained: true
    scf.condition(%c)
  } do {
    scf.yield
  }
  vector.print %x : i32 // contained: false
  "other.op"() : () -> () // contained: false
  return
}
