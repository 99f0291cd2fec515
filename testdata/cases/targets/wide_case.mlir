// flags: --target wasm32-unknown-unknown
func.func @choose(%i: index) {
  scf.index_switch %i // error: invalid-op
  case 4294967295 {
    scf.yield
  }
  default {
  }
  return
}
