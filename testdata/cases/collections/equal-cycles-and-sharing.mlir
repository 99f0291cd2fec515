// Neither a cycle nor sharing keeps a comparison from ending.
// expect: true false true false
!fork = !data.struct<"Fork", weight: f32, left: !data.optional<!data.rc<!data.self<"Fork">>>, right: !data.optional<!data.rc<!data.self<"Fork">>>>
!link = !data.rc<!fork>
data.node "private" @one([[1.0 : f32, ["Some", @one], ["Some", @one]]]) : !link
data.node "private" @tick([[1.0 : f32, ["Some", @tock], ["Some", @one]]]) : !link
data.node "private" @tock([[1.0 : f32, ["Some", @tick], ["Some", @tock]]]) : !link
data.node "private" @odd([[1.0 : f32, ["Some", @odd], ["Some", @heavy]]]) : !link
data.node "private" @heavy([[2.0 : f32, ["Some", @odd], ["Some", @odd]]]) : !link

// A tree of 2^100 leaves, of which only the last has the weight.
func.func private @tower(%weight: f32) -> !link {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %height = arith.constant 100 : index
  %zero = arith.constant 0.0 : f32
  %none = data.variant None : !data.optional<!link>
  %light = data.pack(%zero, %none, %none) : !fork
  %last = data.pack(%weight, %none, %none) : !fork
  %a = data.share %light : !link
  %b = data.share %last : !link
  %top:2 = scf.for %i = %c0 to %height step %c1 iter_args(%plain = %a, %edge = %b) -> (!link, !link) {
    %left = data.variant Some(%plain) : !data.optional<!link>
    %right = data.variant Some(%edge) : !data.optional<!link>
    %even = data.pack(%zero, %left, %left) : !fork
    %uneven = data.pack(%zero, %left, %right) : !fork
    %x = data.share %even : !link
    %y = data.share %uneven : !link
    scf.yield %x, %y : !link, !link
  }
  return %top#1 : !link
}

func.func @main() -> (i1, i1, i1, i1) {
  %one = data.constant(@one) : !own.ref<!link>
  %tick = data.constant(@tick) : !own.ref<!link>
  %odd = data.constant(@odd) : !own.ref<!link>
  %alike = data.equal %one, %tick : !own.ref<!link>, !own.ref<!link>
  %unlike = data.equal %one, %odd : !own.ref<!link>, !own.ref<!link>
  %two = arith.constant 2.0 : f32
  %three = arith.constant 3.0 : f32
  %a = call @tower(%two) : (f32) -> !link
  %b = call @tower(%two) : (f32) -> !link
  %c = call @tower(%three) : (f32) -> !link
  %same = data.equal %a, %b : !link, !link
  %other = data.equal %a, %c : !link, !link
  return %alike, %unlike, %same, %other : i1, i1, i1, i1
}
