module {
  func.func @jumps(%c: i1, %a: i32, %wide: i128) {
    cf.assert %c, "must \22hold\22"
    cf.cond_br %c weights([3, 1]), ^one(%a : i32), ^two
  ^one(%x: i32):
    cf.switch %x : i32, [
      default: ^two,
      -1: ^one(%a : i32),
      7: ^two,
      7: ^one(%x : i32)
    ] {my.flag}
  ^two:
    cf.switch %c : i1, [
      default: ^three
    ]
  ^three:
    cf.switch %wide : i128, [
      default: ^four,
      -9223372036854775808: ^two
    ]
  ^four:
    "cf.switch"(%wide)[^five, ^two] <{case_operand_segments = array<i32: 0>, case_values = dense<18446744073709551616> : vector<1xi128>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i128) -> ()
  ^five:
    "cf.switch"(%a)[^six, ^two] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : tensor<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
  ^six:
    cf.br ^one(%a : i32)
  }
}
