#map = affine_map<(d0, d1)[s0] -> (d0 * s0 + d1 - 1)>
!buffer = memref<4x?xf32, #map, 1>
#here = loc("file.c":3:4 to :9)
#inlined = loc(callsite("inner"(#here) at unknown))
module @outer attributes {a.opaque = #other.thing<#map, "]">} {
  "a.graph"(%later#1) <{p = !buffer}> : (f32) -> () loc(#inlined)
  %later:2 = "a.source"() : () -> (i1, f32)
  func.func private @declared(!buffer {a.b}, tuple<>) -> (i32 {a.c = 1 : i64})
  func.func @blocks(%flag: i1 loc(#here)) -> ((i1) -> i1) {
    cf.br ^second
  ^first:
    return %f : (i1) -> i1
  ^second:
    %f = "a.nest"() ({
    ^inner(%g: i8 loc("name")):
      "a.jump"(%g)[^first] : (i8) -> ()
    ^first:
    }, {
    ^bb0:
    }) : () -> ((i1) -> i1) loc(fused<"why">[#here, "g":1:1 to 2:2])
    cf.br ^first
  }
  "a.constants"() {a = distinct[7]<>, b = dense_resource<blob> : tensor<2xi8>, c = dense<["x", "y"]> : tensor<2x!a.text>} : () -> ()
  "a.constants"() {d = sparse<[[0, 1], [1, 1]], [(1,2), (3,4)]> : tensor<2x2xcomplex<i8>>, e = affine_set<(d0) : (d0 - 1 >= 0)>} : () -> ()
  "a.constants"() {f = array<si1: true, false>, g = dense<1> : tensor<0xi8>, h = dense<> : tensor<0xi8>, i = #vector.kind<add>} : () -> ()
}

{-#
  dialect_resources: {builtin: {blob: "0x010000000102"}},
  external_resources: {tool: {flag: true, text: "any"}}
#-}
