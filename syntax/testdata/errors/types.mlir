!t = i16777216 // error: input-limit too wide
// -----
!t = float // error: syntax expected a type, found 'float'
// -----
!t = vector<0xi1> // error: invalid-type cannot be 0
// -----
!t = vector<[4xi1> // error: syntax expected ']'
// -----
!t = vector<?xi1> // error: syntax expected a type
// -----
!t = tensor<4f32> // error: syntax expected 'x'
// -----
!t = tensor<99999999999999999999xi1> // error: invalid-type too large
// -----
!t = tensor<tuple<>> // error: invalid-type cannot hold tuple<>
// -----
!t = tensor<*xi1, "e"> // error: invalid-type cannot have an encoding
// -----
!t = tensor<4xi1, strided<[1]>> // error: invalid-type no strided attribute
// -----
#layout = strided<[1]>
!fine = tensor<4xi1, #layout>
!t = tensor<4xi1, array<i8: 1>> // error: invalid-type no array attribute
// -----
!t = complex<index> // error: invalid-type cannot hold index
// -----
!t = memref<!a.b> // error: invalid-type cannot hold !a.b
// -----
!t = memref<!llvm.ptr> // error: invalid-type cannot hold !llvm.ptr
// -----
!t = memref<2xi1, strided<[1, 1]>> // error: invalid-type layout is for rank 2
// -----
!t = memref<*xi1, strided<[]>> // error: invalid-type cannot have a layout
// -----
!t = memref<i1, 1, strided<[]>> // error: invalid-type must come last
// -----
!t = memref<i1, 1.0> // error: invalid-type is not a layout
// -----
!t = (i1) // error: syntax expected '->'
// -----
!t = !u // error: undefined-name alias !u is not defined
// -----
!t = !toy.bag // error: invalid-type no type !toy.bag
// -----
!t = !toy.box<i1> // error: syntax lacks its parameter 'size'
// -----
!t = !toy.box<i1, size = -1> // error: syntax negative size
// -----
!t = !a.b<(> // error: syntax '(' is not closed
