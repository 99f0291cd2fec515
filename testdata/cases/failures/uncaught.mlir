func.func private @parse() attributes {assay.fails = #fail.panic<!data.string>} {
  %message = data.string "no digits"
  fail.panic %message : !data.string
  return
}

func.func @main() {
  call @parse() : () -> () // fault: uncaught-failure
  return
}
