func.func private @a(i32) attributes {assay.c = 1} // error: invalid-attribute alone or with options
func.func private @b(i32) attributes {assay.c = {fixed = 1}} // error: invalid-attribute no option "fixed"
func.func private @c(i32) attributes {assay.c = {variadic = 2}} // error: invalid-attribute from 1 to 1
func.func private @d(i32) attributes {assay.c = {variadic = 0}} // error: invalid-attribute from 1 to 1
func.func private @e(i32) attributes {assay.c = {name = "llvm.trap"}} // error: invalid-attribute letters, digits
func.func private @f(i32) attributes {assay.c = {name = @e}} // error: invalid-attribute letters, digits
func.func private @g(vector<4xf32>) attributes {assay.c} // error: invalid-type no form for vector<4xf32>
func.func @h(%n: i32) attributes {assay.c = {variadic = 1}} { // error: invalid-attribute only for an external function
  return {assay.c} // error: invalid-attribute goes on a function
}
// -----
func.func private @fits(i8, f32) attributes {assay.c_signature = (!data.tuple<i8, f32>) -> ()}
func.func private @short(i8) attributes {assay.c_signature = (!data.tuple<i8, f32>) -> ()} // error: type-mismatch does not have the parts
func.func private @formless(i8) attributes {assay.c_signature = (tensor<2xi8>) -> ()} // error: type-mismatch does not have the parts
func.func private @untyped(i8) attributes {assay.c_signature = i8} // error: invalid-attribute must be a function type
// -----
func.func private @narrow(i8) attributes {assay.c}
func.func private @plain(i32) attributes {assay.c}
func.func private @typed(!mem.ptr, i8) attributes {assay.c}
func.func private @open(!mem.ptr, f32) attributes {assay.c = {variadic = 1}}

func.func @values() {
  %pointer = mem.address_of @narrow
  %narrow = constant @narrow : (i8) -> () // error: invalid-symbol only be called by name
  %plain = constant @plain : (i32) -> ()
  %typed = constant @typed : (!mem.ptr, i8) -> ()
  %open = data.constant([@open]) : !own.ref<!data.tuple<(!mem.ptr, f32) -> ()>> // error: invalid-symbol only be called by name
  return
}
