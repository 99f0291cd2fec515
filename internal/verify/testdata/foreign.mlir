// Attributes that other upstream dialects allow, or have no rule for.
module attributes {gpu.container_module, transform.with_named_sequence, dlti.dl_spec = #dlti.dl_spec<"a" = 1>,
                   llvm.data_layout = "e-m:e-p270:32:32-i64:64-f80:128-n8:16:32:64-S128", gpu.anything, my.own} {
  func.func @f(%m: memref<f32> {llvm.noalias, llvm.align = 8, bufferization.writable = true}, %i: i8 {llvm.signext})
      attributes {gpu.known_block_size = array<i32: 1, 2, 3>} {
    memref.dealloc %m {bufferization.manual_deallocation} : memref<f32>
    return
  }
}
// -----
module attributes {llvm.data_layout = "e-wide"} {} // error: invalid-attribute LLVM's data layouts
module attributes {dlti.dl_spec = 64} {} // error: invalid-attribute must be #dlti.dl_spec
module attributes {dlti.spec} {} // error: invalid-attribute has no attribute "dlti.spec"
module attributes {shape.lib = [@absent]} {} // error: invalid-attribute shape.function_library
func.func private @a() attributes {gpu.known_grid_size = array<i32: 8, 8>} // error: invalid-attribute three i32
func.func private @b() attributes {gpu.container_module} // error: invalid-attribute belongs on a module
func.func private @c() attributes {nvvm.kernel} // error: invalid-attribute llvm.func
func.func private @d(i32 {llvm.noalias}) // error: invalid-attribute belongs on a pointer
func.func private @e(f32 {llvm.zeroext}) // error: invalid-attribute belongs on an integer
func.func private @f(memref<f32> {llvm.align}) // error: invalid-attribute must be an integer
func.func private @g() -> (memref<f32> {llvm.readonly}) // error: invalid-attribute belongs on an argument
func.func private @h(tensor<f32> {bufferization.access = "all"}) // error: invalid-attribute "read-write"
func.func private @i(tensor<f32> {bufferization.writable = true}) // error: invalid-attribute has a body
func.func private @j() -> (i32 {spirv.decoration}) // error: invalid-attribute for a result
%k = arith.constant {bufferization.manual_deallocation} 1 // error: invalid-attribute allocates or frees
