// flags: --max-memory 100000
func.func @main() {
  comptime.eval {
    %list = data.list() : !data.list<i64>
    %growing = own.borrow_mut %list : !data.list<i64>
    %one = arith.constant 1 : i64
    cf.br ^again
  ^again:
    data.list_push %growing, %one : !own.mut<!data.list<i64>> // error: memory-quota
    cf.br ^again
  }
  return
}
