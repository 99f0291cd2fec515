// Writing the drops out must keep these promises: one owner holds no memory, and the other is never made.
// expect: 1
!token = !data.struct<"Token", n: i32, nocopy>
func.func @discard(%token: !token) attributes {assay.effects = []} {
  return
}
func.func @main() -> i32 attributes {assay.effects = []} {
  %one = arith.constant 1 : i32
  %token = data.pack(%one) : !token
  call @discard(%token) : (!token) -> ()
  return %one : i32
^never:
  scf.execute_region {
    %text = data.string "a"
    scf.yield
  }
  cf.br ^never
}
