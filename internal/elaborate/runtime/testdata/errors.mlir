!handle = !data.struct<"Handle", descriptor: i32, destructor @close>
!server = !data.struct<"Server", name: !data.string, open: !data.map<i32, !data.optional<!data.rc<!handle>>>>
func.func private @close(i32)
func.func @f(%server: !server) {
  %frozen = data.publish %server : !server // error: not-publishable its part .open[].Some.0.*
  return
}

// -----

func.func @f(%pair: !data.tuple<i32, !data.box<!mem.ptr>>) {
  %frozen = data.publish %pair : !data.tuple<i32, !data.box<!mem.ptr>> // error: not-publishable its part .1.*
  return
}

// -----

func.func private @f(!data.map<f32, i32>) // error: invalid-type has no hash

// -----

func.func private @f(!data.map<!data.list<!data.cell<i8>>, i32>) // error: invalid-type may change

// -----

func.func private @f(!data.enum<"Set", Of(!data.map<!data.self<"Set">, i1>)>) // error: invalid-type cannot be part of the key

// -----

func.func @f(%a: !data.list<() -> ()>) {
  %equal = data.equal %a, %a : !data.list<() -> ()>, !data.list<() -> ()> // error: type-mismatch is a function
  return
}

// -----

func.func @f(%a: i32, %b: i64) {
  %equal = data.equal %a, %b : i32, i64 // error: type-mismatch values of one type
  return
}

// -----

func.func @f(%map: !data.map<i8, i8>, %key: i16) {
  %found = data.map_lookup %map[%key] : !data.map<i8, i8>, i16 // error: type-mismatch must be i8
  return
}

// -----

!unique = !data.struct<"Unique", n: i8, nocopy>
func.func @f(%list: !data.list<!unique>, %i: index) {
  %element = data.list_get %list[%i] : !data.list<!unique> // error: not-copyable
  return
}

// -----

!handle = !data.struct<"Handle", descriptor: i32, destructor @close>
func.func private @close(i32)
func.func @f(%map: !own.mut<!data.map<i8, !handle>>, %key: i8, %handle: !handle) {
  %place = data.map_entry %map[%key] or %handle : !own.mut<!data.map<i8, !handle>> // error: type-mismatch runs a destructor
  return
}
