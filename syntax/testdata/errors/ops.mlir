%x = arith.adi %a, %a : i1 // error: unknown-op did you mean 'arith.addi' or 'arith.andi'?
// -----
return // error: unknown-op did you mean 'func.return'?
// -----
gpu.barrier // error: unknown-op --mlir-print-op-generic
// -----
"arith.frobnicate"() : () -> () // error: unknown-op 'arith' dialect does not have it
// -----
toy.plain // error: syntax has no custom form
// -----
""() : () -> () // error: syntax cannot be empty
// -----
"a.b"() : i32 // error: invalid-type expected a function type
// -----
"a.b"() : (i32) -> () // error: type-mismatch 0 operands, but its type has 1 input
// -----
%x, %y = "a.b"() : () -> i1 // error: invalid-op has 1 result here
// -----
%x:0 = "a.b"() : () -> () // error: syntax at least one result
// -----
"toy.plain"() <{}> : () -> () // error: invalid-op has no properties
// -----
"toy.plain"()[^a] : () -> () // error: terminator not a terminator
// -----
"toy.clauses"() <{operandSegmentSizes = array<i32: 0>}> : () -> () // error: invalid-op of 2 sizes
// -----
toy.clauses fast mode up fast // error: syntax only one 'fast' clause
// -----
toy.all() : () -> () // error: invalid-op cannot have 0 operands
// -----
toy.all(%x) : () -> () // error: type-mismatch 1 operand, but 0 types
// -----
toy.get %x[] : i1 // error: type-mismatch what the box holds, but i1 has none
// -----
"a.b"(%x) : (i1) -> () // error: undefined-name %x is not defined
// -----
"a.b"()[^a] : () -> () // error: undefined-name no block ^a
// -----
func.func @f(%a: i1, i1) // error: syntax either all
// -----
module { ; } // error: syntax unexpected character ";"
// -----
%x = "a.b"() : () -> i1
"a.b"(%x#1) : (i1) -> () // error: undefined-name no %x#1
// -----
%x = "a.b"() : () -> i1
"a.b"(%x) : (i8) -> () // error: type-mismatch has type i1, but is used here as i8
// -----
"a.b"(%x) : (i8) -> ()
%x = "a.b"() : () -> i1 // error: type-mismatch was used earlier as i8
// -----
%x = "a.b"() : () -> i1
func.func @outer_names_reach_in(%x: i1) { // error: redefinition %x is already defined
}
// -----
"a.b"(%x) : (i1) -> () // error: undefined-name %x is not defined
func.func @inner_names_stay_in(%x: i1) {
}
// -----
func.func @label_twice() {
^a:
^a: // error: redefinition block ^a
}
// -----
func.func @entry_is_named(%a: i1) {
^a: // error: syntax takes no label
}
// -----
func.func @missing_text_is_missed_where_it_belongs(%a: i1) {
  %b = arith.addi %a, %a // error: syntax expected ':', found 'return'

  return
}
// -----
%x = arith.constant 1 i32 // error: syntax found the type 'i32'
// -----
%x = arith.constant dense< // error: invalid-attribute not i32
  1> : i32
// -----
%x = arith.constant [1] // error: invalid-attribute must have a type, unlike [1]
// -----
%x = arith.constant 1 : i32
stray // error: unknown-op may be in the text before it
// -----
%x = arith.add %a, %a : i1 // error: unknown-op 'arith.addf' or 'arith.addi'
// -----
x = arith.constant 1 // error: syntax write %x
// -----
%x = arith.constant 1e-3 : f32 // error: syntax write 1.0e-3
// -----
%x = arith.addi %a, 1 : i32 // error: syntax with arith.constant
// -----
%x = memref.load %m[0] : memref<1xi8> // error: syntax with arith.constant
// -----
%x = arith.constant 1
/* one */ // error: syntax a comment starts with
// -----
func.func @f(%m: memref<4xf32>) {
  %x = memref.load %m[%i] : memref<4xf32>
  affine.for %i = 0 to 4 { // error: dominance exists only in the region that follows
  }
  return
}
