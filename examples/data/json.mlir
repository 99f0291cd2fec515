// A JSON-like tree: it is built, edited through a path of borrows, and written out as text.
// expect: true false

!json = !data.enum<"Json", Null, Bool(i1), Number(i64), Text(!data.string),
                   Array(!data.list<!data.self<"Json">>), Object(!data.map<!data.string, !data.self<"Json">>)>
!array = !data.list<!json>
!object = !data.map<!data.string, !json>
!out = !own.mut<!data.string>

func.func private @put(%out: !out, %text: !data.string) {
  data.string_append %out, %text : !out, !data.string
  return
}

// Writes a comma ahead of every item but the first.
func.func private @separate(%out: !out, %i: index) {
  %zero = arith.constant 0 : index
  %later = arith.cmpi ne, %i, %zero : index
  scf.if %later {
    %comma = arith.constant 0x2C : i8
    data.string_push %out, %comma : !out
  }
  return
}

func.func private @quote(%out: !out, %text: !own.ref<!data.string>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %mark = arith.constant 0x22 : i8
  %backslash = arith.constant 0x5C : i8
  %length = data.string_length %text : !own.ref<!data.string>
  data.string_push %out, %mark : !out
  scf.for %i = %zero to %length step %one {
    %byte = data.string_byte %text[%i] : !own.ref<!data.string>
    data.match %byte : i8
    case 0x22, 0x5C {
      data.string_push %out, %backslash : !out
    }
    default {
    }
    data.string_push %out, %byte : !out
  }
  data.string_push %out, %mark : !out
  return
}

func.func private @write(%out: !out, %json: !own.ref<!json>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  data.match %json : !own.ref<!json>
  case Null {
    %null = data.string "null"
    func.call @put(%out, %null) : (!out, !data.string) -> ()
  }
  case Bool(%held) {
    %truth = own.copy %held : !own.ref<i1>
    %word = scf.if %truth -> !data.string {
      %true = data.string "true"
      scf.yield %true : !data.string
    } else {
      %false = data.string "false"
      scf.yield %false : !data.string
    }
    func.call @put(%out, %word) : (!out, !data.string) -> ()
  }
  case Number(%held) {
    %number = own.copy %held : !own.ref<i64>
    %digits = data.string_from_int %number : i64
    func.call @put(%out, %digits) : (!out, !data.string) -> ()
  }
  case Text(%text) {
    func.call @quote(%out, %text) : (!out, !own.ref<!data.string>) -> ()
  }
  case Array(%items) {
    %open = arith.constant 0x5B : i8
    %close = arith.constant 0x5D : i8
    %length = data.list_length %items : !own.ref<!array>
    data.string_push %out, %open : !out
    scf.for %i = %zero to %length step %one {
      %item = data.list_at %items[%i] : !own.ref<!array>
      func.call @separate(%out, %i) : (!out, index) -> ()
      func.call @write(%out, %item) : (!out, !own.ref<!json>) -> ()
    }
    data.string_push %out, %close : !out
  }
  case Object(%members) {
    %open = arith.constant 0x7B : i8
    %colon = arith.constant 0x3A : i8
    %close = arith.constant 0x7D : i8
    %length = data.map_length %members : !own.ref<!object>
    data.string_push %out, %open : !out
    scf.for %i = %zero to %length step %one {
      %name, %value = data.map_at %members[%i] : !own.ref<!object>
      func.call @separate(%out, %i) : (!out, index) -> ()
      func.call @quote(%out, %name) : (!out, !own.ref<!data.string>) -> ()
      data.string_push %out, %colon : !out
      func.call @write(%out, %value) : (!out, !own.ref<!json>) -> ()
    }
    data.string_push %out, %close : !out
  }
  return
}

// Appends an item to the array that an object has under a name, and makes that array if need be.
func.func private @append(%json: !own.mut<!json>, %name: !data.string, %item: !json) {
  data.match %json : !own.mut<!json>
  case Object(%members) {
    %nothing = data.list() : !array
    %empty = data.variant Array(%nothing) : !json
    %member = data.map_entry %members[%name] or %empty : !own.mut<!object>
    data.match %member : !own.mut<!json>
    case Array(%items) {
      data.list_push %items, %item : !own.mut<!array>
    }
    default(%other) {
    }
  }
  default(%other) {
  }
  return
}

func.func @main() -> (i1, i1) {
  %defaults = data.constant(["Object", [
    ["name", ["Text", "a \22quoted\22 word"]],
    ["sizes", ["Array", [["Number", 1], ["Null"]]]]
  ]]) : !own.ref<!json>
  %document = own.copy %defaults : !own.ref<!json>
  %edit = own.borrow_mut %document : !json

  %sizes = data.string "sizes"
  %n = arith.constant -20 : i64
  %number = data.variant Number(%n) : !json
  func.call @append(%edit, %sizes, %number) : (!own.mut<!json>, !data.string, !json) -> ()
  %flags = data.string "flags"
  %true = arith.constant true
  %flag = data.variant Bool(%true) : !json
  func.call @append(%edit, %flags, %flag) : (!own.mut<!json>, !data.string, !json) -> ()

  %text = data.string ""
  %out = own.borrow_mut %text : !data.string
  %view = own.borrow %document : !json
  func.call @write(%out, %view) : (!out, !own.ref<!json>) -> ()

  %wanted = data.string "{\22name\22:\22a \\\22quoted\\\22 word\22,\22sizes\22:[1,null,-20],\22flags\22:[true]}"
  %right = data.equal %text, %wanted : !data.string, !data.string
  %unchanged = data.equal %document, %defaults : !json, !own.ref<!json>
  return %right, %unchanged : i1, i1
}
