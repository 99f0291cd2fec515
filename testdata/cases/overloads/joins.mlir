// A join is the same whether the types are static or found in boxes, and a conversion on the way to it may fail.
!shape = !dyn.abstract<"shape">
!circle = !data.struct<"Circle", radius: i32>
!ellipse = !data.struct<"Ellipse", width: i32, height: i32>
!square = !data.struct<"Square", side: i32>
!T = !dyn.param<"T">
!U = !dyn.param<"U">
!either = !dyn.join<!T, !U>
dyn.type !circle : !ellipse
dyn.type !ellipse : !shape
dyn.type !square : !shape
dyn.conversion @stretch

func.func private @stretch(%circle: !circle) -> !ellipse attributes {assay.fails = #fail.panic<i32>} {
  %radius = data.field %circle[radius] : !circle
  %zero = arith.constant 0 : i32
  %negative = arith.cmpi slt, %radius, %zero : i32
  scf.if %negative {
    fail.panic %radius : i32
  }
  %ellipse = data.pack(%radius, %radius) : !ellipse
  return %ellipse : !ellipse
}

func.func private @first(%a: !T, %b: !U) -> !either attributes {assay.fails = #fail.panic<i32>} {
  %joined = dyn.cast %a : !T to !either
  return %joined : !either
}

func.func private @show(%shape: !shape) {
  %box = dyn.box %shape : !shape
  %name = dyn.type_name %box
  %line = data.string "\n"
  data.string_print %name : !data.string
  data.string_print %line : !data.string
  return
}

func.func private @both_ways(%a: !T, %b: !U) {
  fail.try {
    %static = dyn.call @first(%a, %b) : (!T, !U) -> !shape
    func.call @show(%static) : (!shape) -> ()
  } catch (%radius: i32) {
    vector.print %radius : i32
  }
  fail.try {
    %x = dyn.cast %a : !T to !shape
    %y = dyn.cast %b : !U to !shape
    %dispatched = dyn.call @first(%x, %y) : (!shape, !shape) -> !shape
    func.call @show(%dispatched) : (!shape) -> ()
  } catch (%radius: i32) {
    vector.print %radius : i32
  }
  return
}

// expect: Ellipse Ellipse -4 -4 Circle Circle Circle Circle
func.func @main() {
  %three = arith.constant 3 : i32
  %negative = arith.constant -4 : i32
  %good = data.pack(%three) : !circle
  %bad = data.pack(%negative) : !circle
  %ellipse = data.pack(%three, %three) : !ellipse
  %square = data.pack(%three) : !square
  dyn.call @both_ways(%good, %ellipse) : (!circle, !ellipse) -> ()
  dyn.call @both_ways(%bad, %ellipse) : (!circle, !ellipse) -> ()
  dyn.call @both_ways(%bad, %square) : (!circle, !square) -> ()
  dyn.call @both_ways(%bad, %good) : (!circle, !circle) -> ()
  return
}
