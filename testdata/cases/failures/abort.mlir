// No handler sees an abort.
func.func @main() {
  fail.try {
    %message = data.string "corrupt"
    fail.abort %message : !data.string // fault: uncaught-failure
  } catch {
  }
  return
}
