// The runner's print functions are known to do I/O.
func.func private @printNewline()

func.func @main() {
  comptime.eval {
    func.call @printNewline() : () -> () // error: effect-violation
    comptime.yield
  }
  return
}
