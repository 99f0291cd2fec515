#a = 256 : i8 // error: invalid-attribute does not fit in i8
// -----
#a = -129 : i8 // error: invalid-attribute does not fit in i8
// -----
#a = 128 : si8 // error: invalid-attribute does not fit in si8
// -----
#a = 9223372036854775808 : index // error: invalid-attribute does not fit in index
// -----
#a = 0x20000000000000000 : i65 // error: invalid-attribute does not fit in i65
// -----
#a = -1 : ui8 // error: invalid-attribute is unsigned
// -----
#a = -0 // error: invalid-attribute write 0
// -----
#a = 1 : f32 // error: invalid-attribute write 1.0
// -----
#a = 1.0 : i32 // error: invalid-attribute not an integer
// -----
#a = 0x10000 : f16 // error: invalid-attribute more than the 16 bits
// -----
#a = -0x1 : f16 // error: invalid-attribute set the sign bit
// -----
#a = 1 : none // error: invalid-attribute cannot have type none
// -----
#a = "\q" // error: syntax unknown escape
// -----
#a = "open // error: syntax no closing
// -----
#a = @1st // error: syntax starts with a letter
// -----
#a = {a, b, a} // error: invalid-attribute already has an entry 'a'
// -----
#a = {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, r} // error: invalid-attribute already has an entry 'r'
// -----
#a = [1 2] // error: syntax expected ',' or ']'
// -----
#a = dense<[1, 2]> : tensor<3xi8> // error: invalid-attribute have shape [2]
// -----
#a = dense<[[1], 2]> : tensor<2xi8> // error: invalid-attribute nested equally deep
// -----
#a = dense<[[], 2]> : tensor<2xi8> // error: invalid-attribute nested equally deep
// -----
#a = dense<[[1], [2, 3]]> : tensor<2x1xi8> // error: invalid-attribute this list has 2 elements
// -----
#a = dense<1> : tensor<?xi8> // error: invalid-attribute static shape
// -----
#a = dense<1> : i8 // error: invalid-attribute not i8
// -----
#a = dense<> : tensor<i8> // error: invalid-attribute found 0 values
// -----
#a = dense<1> : tensor<complex<i8>> // error: invalid-attribute needs 2
// -----
#a = dense<true> : tensor<i8> // error: invalid-attribute has type i1
// -----
#a = dense<"0x010203"> : tensor<2xi8> // error: invalid-attribute found 3 bytes
// -----
#a = dense<"01"> : tensor<i8> // error: invalid-attribute hexadecimal digits
// -----
#a = sparse<[[2]], [1]> : tensor<2xi8> // error: invalid-attribute outside dimension 0
// -----
#a = sparse<[[0]], [1, 2]> : tensor<2xi8> // error: invalid-attribute flat list of 1
// -----
#a = sparse<[0], [1]> : tensor<2x2xi8> // error: invalid-attribute needs 2 coordinates
// -----
#a = array<i3: 1> // error: invalid-attribute whole bytes
// -----
#a = array<i1: 1> // error: invalid-attribute 'true' and 'false'
// -----
#a = [distinct[0]<1>, distinct[0]<2>] // error: invalid-attribute another number
// -----
#a = affine_map<(i, i) -> ()> // error: invalid-attribute named 'i'
// -----
#a = affine_map<(i) -> (j)> // error: invalid-attribute 'j' is not declared
// -----
#a = affine_map<(i) -> (i * i)> // error: invalid-attribute product of dimensions
// -----
#a = affine_map<(i) -> (2 mod i)> // error: invalid-attribute dividing by a dimension
// -----
#a = affine_set<(i) : (i > 0)> // error: syntax expected '>='
// -----
#a = #toy.flags<d> // error: syntax one of none, a, b, c, all
// -----
#a = #toy.other // error: invalid-attribute no attribute #toy.other
// -----
#a = loc(callsite("a" "b")) // error: syntax expected 'at'
// -----
#a = 1
#a = 2 // error: redefinition alias #a
// -----
#a.b = 1 // error: syntax belong to dialects
// -----
#a = 1
module {} loc(#a) // error: invalid-attribute expected a location
// -----
module {} loc(#gone) // error: undefined-name never defined
module {} loc(#gone)
// -----
{-# dialect_resources: {builtin: {a: "0x03000000"}} #-} // error: invalid-attribute power of two
// -----
{-# other: {} #-} // error: syntax 'dialect_resources'
// -----
// Two maps that begin alike are not taken for one another.
"a.b"() {first = affine_map<(i) // )>
  -> (i)>} : () -> ()
"a.b"() {second = affine_map<(i) // )>
  -> (j)>} : () -> () // error: invalid-attribute 'j' is not declared
