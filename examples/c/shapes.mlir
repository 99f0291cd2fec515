// A library for C, which calls back into the C library. demo.c uses it.
// fold-keeps: func.call
!point = !data.struct<"Point", x: f64, y: f64>
!shape = !data.enum<"Shape", Dot, Circle(f64), Rectangle(f64, f64)>
!placed = !data.struct<"Placed", at: !point, shape: !shape, layer: i8>

func.func private @qsort(!mem.ptr, index, index, (!mem.ptr, !mem.ptr) -> i32)
func.func private @print_area(!mem.ptr, i8, f64) -> i32 attributes {assay.c = {name = "printf", variadic = 1}}
mem.global "private" constant @format = ["layer %d: area %g\0A\00"]

func.func @area(%shape: !shape) -> f64 {
  %area = data.match %shape : !shape -> f64
  case Dot {
    %zero = arith.constant 0.0 : f64
    data.yield %zero : f64
  }
  case Circle(%radius) {
    %pi = arith.constant 3.141592653589793 : f64
    %square = arith.mulf %radius, %radius : f64
    %disc = arith.mulf %pi, %square : f64
    data.yield %disc : f64
  }
  case Rectangle(%width, %height) {
    %product = arith.mulf %width, %height : f64
    data.yield %product : f64
  }
  return %area : f64
}

// Multiplying by a complex number turns a point about the origin.
func.func @turn(%point: !point, %by: complex<f64>) -> !point {
  %x, %y = data.unpack %point : !point
  %z = complex.create %x, %y : complex<f64>
  %turned = complex.mul %z, %by : complex<f64>
  %re = complex.re %turned : complex<f64>
  %im = complex.im %turned : complex<f64>
  %result = data.pack(%re, %im) : !point
  return %result : !point
}

func.func private @layer(%placed: !mem.ptr) -> i32 {
  %field = data.field_address %placed[layer] : !placed
  %layer = mem.load %field : i8
  %wide = arith.extsi %layer : i8 to i32
  return %wide : i32
}

func.func private @by_layer(%a: !mem.ptr, %b: !mem.ptr) -> i32 {
  %first = call @layer(%a) : (!mem.ptr) -> i32
  %second = call @layer(%b) : (!mem.ptr) -> i32
  %order = arith.subi %first, %second : i32
  return %order : i32
}

func.func @sort(%all: !mem.ptr, %count: index) {
  %size = mem.size_of !placed
  %compare = constant @by_layer : (!mem.ptr, !mem.ptr) -> i32
  call @qsort(%all, %count, %size, %compare) : (!mem.ptr, index, index, (!mem.ptr, !mem.ptr) -> i32) -> ()
  return
}

func.func @describe(%placed: !placed) {
  %at, %shape, %layer = data.unpack %placed : !placed
  %area = call @area(%shape) : (!shape) -> f64
  %format = mem.address_of @format
  %written = call @print_area(%format, %layer, %area) : (!mem.ptr, i8, f64) -> i32
  return
}
