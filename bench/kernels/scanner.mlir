// The words and the values of the numbers in n characters of made-up text.
// Exercises a graph of blocks with switches, and variables in stack slots as a simple front end leaves them.

// The states are 0 between tokens, 1 in a word and 2 in a number.
// The characters are 0 to 9 for digits, 10 to 25 for letters and 26 to 31 for spaces.
func.func @run(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %ten = arith.constant 10 : i64
  %first_space = arith.constant 26 : i64
  %shift = arith.constant 59 : i64
  %multiplier = arith.constant 6364136223846793005 : i64
  %between = arith.constant 0 : i32
  %in_word = arith.constant 1 : i32
  %in_number = arith.constant 2 : i32
  %random = memref.alloca() : memref<i64>
  %total = memref.alloca() : memref<i64>
  %number = memref.alloca() : memref<i64>
  memref.store %one, %random[] : memref<i64>
  memref.store %zero, %total[] : memref<i64>
  cf.br ^test(%zero, %between : i64, i32)
^test(%i: i64, %state: i32):
  %more = arith.cmpi slt, %i, %n : i64
  cf.cond_br %more, ^read, ^end
^read:
  %old = memref.load %random[] : memref<i64>
  %product = arith.muli %old, %multiplier : i64
  %new = arith.addi %product, %one : i64
  memref.store %new, %random[] : memref<i64>
  %c = arith.shrui %new, %shift : i64
  cf.switch %state : i32, [default: ^start, 1: ^word, 2: ^digits]
^start:
  %is_digit = arith.cmpi slt, %c, %ten : i64
  cf.cond_br %is_digit, ^first_digit, ^not_digit
^first_digit:
  memref.store %c, %number[] : memref<i64>
  cf.br ^next(%in_number : i32)
^not_digit:
  %is_letter = arith.cmpi slt, %c, %first_space : i64
  cf.cond_br %is_letter, ^next(%in_word : i32), ^next(%between : i32)
^word:
  %goes_on = arith.cmpi slt, %c, %first_space : i64
  cf.cond_br %goes_on, ^next(%in_word : i32), ^count(%one : i64)
^digits:
  %so_far = memref.load %number[] : memref<i64>
  %another = arith.cmpi slt, %c, %ten : i64
  cf.cond_br %another, ^append, ^count(%so_far : i64)
^append:
  %tens = arith.muli %so_far, %ten : i64
  %longer = arith.addi %tens, %c : i64
  memref.store %longer, %number[] : memref<i64>
  cf.br ^next(%in_number : i32)
^count(%worth: i64):
  %before = memref.load %total[] : memref<i64>
  %after = arith.addi %before, %worth : i64
  memref.store %after, %total[] : memref<i64>
  cf.br ^next(%between : i32)
^next(%next_state: i32):
  %next_i = arith.addi %i, %one overflow<nsw> : i64
  cf.br ^test(%next_i, %next_state : i64, i32)
^end:
  %result = memref.load %total[] : memref<i64>
  return %result : i64
}
