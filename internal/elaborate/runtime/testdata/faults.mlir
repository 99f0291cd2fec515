func.func @main() {
  %i = arith.constant 2 : index
  %text = data.string "ab"
  %byte = data.string_byte %text[%i] : !data.string // fault: out-of-bounds index 2 is out of bounds for a string of length 2
  return
}

// -----

func.func @main() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %text = data.string "ab"
  %part = data.string_slice %text[%two to %one] : !data.string // fault: out-of-bounds the slice from 2 to 1
  return
}

// -----

func.func @main() {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %text = data.string "ab"
  %part = data.string_slice %text[%one to %three] : !data.string // fault: out-of-bounds a string of length 2
  return
}

// -----

func.func @main() {
  %i = arith.constant -1 : index
  %list = data.list(%i) : !data.list<index>
  %element = data.list_get %list[%i] : !data.list<index> // fault: out-of-bounds a list of length 1
  return
}

// -----

func.func @main() {
  %i = arith.constant 2 : index
  %list = data.list(%i) : !data.list<index>
  %m = own.borrow_mut %list : !data.list<index>
  data.list_insert %m[%i], %i : !own.mut<!data.list<index>> // fault: out-of-bounds index 2 is past the end of a list of length 1
  return
}

// -----

func.func @main() {
  %i = arith.constant 0 : index
  %list = data.list() : !data.list<index>
  %m = own.borrow_mut %list : !data.list<index>
  %gone = data.list_remove %m[%i] : !own.mut<!data.list<index>> // fault: out-of-bounds a list of length 0
  return
}

// -----

func.func @main() {
  %i = arith.constant 0 : index
  %map = data.map : !data.map<i1, i1>
  %key, %value = data.map_at %map[%i] : !data.map<i1, i1> // fault: out-of-bounds a map of length 0
  return
}

// -----

func.func @main() {
  %one = arith.constant 1 : i32
  %cell = data.constant([0 : i32]) : !own.ref<!data.cell<i32>>
  %old = data.cell_set %cell, %one : !own.ref<!data.cell<i32>> // fault: constant-write a published cell cannot be set
  return
}

// -----

// A string that doubles meets the quota of memory, at the op as written.
func.func @main() {
  %first = data.string "ab"
  cf.br ^again(%first : !data.string)
^again(%text: !data.string):
  %double = data.string_concat %text, %text : !data.string, !data.string // fault: memory-quota
  cf.br ^again(%double : !data.string)
}
