func.func @fine(%t: tensor<2xf32>) -> tensor<2xf32> {
  return %t : tensor<2xf32>
}

func.func @odd() {
  %t = tensor.empty() : tensor<2x!other.thing> // error: unsupported-op
  return
}
// -----
func.func @unknown(%t: tensor<2xf32>) {
  "other.use"(%t) : (tensor<2xf32>) -> () // error: unsupported-op
  return
}
