// An index wraps at the target's width: in literals, in arithmetic, in tables and in switches.
// flags: --target i686-linux-gnu
// expect: 32 1 0 -2147483648 5 1
memref.global "private" constant @table : memref<2xindex> = dense<"0x01000000FF0000000500000001000000">

func.func @main() -> (i64, i64, i64, i64, i64, i64) {
  %one = arith.constant 1 : index
  %width = index.sizeof
  %literal = arith.constant 4294967297 : index
  %half = arith.constant 65536 : index
  %square = arith.muli %half, %half : index
  %most = arith.constant 2147483647 : index
  %least = arith.addi %most, %one : index
  %table = memref.get_global @table : memref<2xindex>
  %entry = memref.load %table[%one] : memref<2xindex>
  %chosen = scf.index_switch %least -> i64
  case -2147483648 {
    %yes = arith.constant 1 : i64
    scf.yield %yes : i64
  }
  default {
    %no = arith.constant 0 : i64
    scf.yield %no : i64
  }
  %a = arith.index_cast %width : index to i64
  %b = arith.index_cast %literal : index to i64
  %c = arith.index_cast %square : index to i64
  %d = arith.index_cast %least : index to i64
  %e = arith.index_cast %entry : index to i64
  return %a, %b, %c, %d, %e, %chosen : i64, i64, i64, i64, i64, i64
}
