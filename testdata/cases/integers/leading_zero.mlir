func.func @main() {
  %n = data.integer "007" // error: type-mismatch
  return
}
