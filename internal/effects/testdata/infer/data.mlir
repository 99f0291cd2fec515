!file = !data.struct<"File", descriptor: i32, destructor @close, failing destructor @abandon>
func.func private @close(%descriptor: i32) { // effects: io
  vector.print %descriptor : i32
  return
}
func.func private @abandon(i32) attributes {assay.effects = ["write:device"]}
func.func private @risky() attributes {assay.effects = [], assay.fails = #fail.panic<i32>}
func.func @left_behind(%n: i32) { // effects: io
  %file = data.pack(%n) : !file
  return
}
func.func @boxed(%files: !data.box<!data.optional<!file>>) { // effects: free:host, io
  return
}
func.func @given_back_on_every_path(%p: i1, %file: !file) -> !file { // effects: none
  cf.cond_br %p, ^one, ^other
^one:
  return %file : !file
^other:
  return %file : !file
}
func.func @taken_apart(%n: i32) -> i32 { // effects: none
  %file = data.pack(%n) : !file
  %descriptor = data.unpack %file : !file
  return %descriptor : i32
}
func.func @only_on_failure(%n: i32) -> !file attributes {assay.fails = #fail.panic<i32>} { // effects: write:device, may-not-return
  %file = data.pack(%n) : !file
  call @risky() : () -> ()
  return %file : !file
}
func.func @assigned(%new: !file, %place: !own.mut<!file>) { // effects: write:host, free:host, io
  own.assign %new, %place : !own.mut<!file>
  return
}
func.func @set_once(%n: i32) -> !file { // effects: none
  %v = data.var : !data.var<!file>
  %file = data.pack(%n) : !file
  data.set %file, %v : !data.var<!file>
  %back = data.take %v : !data.var<!file>
  return %back : !file
}
// -----
!list = !data.list<i64>
func.func @emptied_variable(%list: !list) -> !list { // effects: none
  %v = data.var : !data.var<!list>
  data.set %list, %v : !data.var<!list>
  %back = data.take %v : !data.var<!list>
  own.drop %v : !data.var<!list>
  return %back : !list
}
func.func @full_variable(%list: !list) { // effects: free:host
  %v = data.var : !data.var<!list>
  data.set %list, %v : !data.var<!list>
  own.drop %v : !data.var<!list>
  return
}
func.func @perhaps_emptied(%list: !list, %takes: i1) -> !list { // effects: alloc:host, free:host
  %v = data.var : !data.var<!list>
  data.set %list, %v : !data.var<!list>
  %back = scf.if %takes -> !list {
    %taken = data.take %v : !data.var<!list>
    scf.yield %taken : !list
  } else {
    %empty = data.list() : !list
    scf.yield %empty : !list
  }
  own.drop %v : !data.var<!list>
  return %back : !list
}
// -----
!point = !data.struct<"Point", x: i32, y: i32>
func.func @plain(%p: !point) -> i32 { // effects: none
  %x = data.field %p[x] : !point
  %v = data.var : !data.var<i32>
  data.set %x, %v : !data.var<i32>
  %y = data.get %v : !data.var<i32>
  return %y : i32
}
func.func @local_box(%n: i32) -> i32 { // effects: none
  %box = data.box %n : !data.box<i32>
  %m = own.borrow_mut %box : !data.box<i32>
  %place = data.deref %m : !own.mut<!data.box<i32>>
  %old = own.replace %n, %place : !own.mut<i32>
  return %old : i32
}
func.func @new_box(%n: i32) -> !data.box<i32> { // effects: alloc:host
  %box = data.box %n : !data.box<i32>
  return %box : !data.box<i32>
}
func.func @retains(%s: !data.string) -> (!data.string, !data.string) { // effects: read:host
  return %s, %s : !data.string, !data.string
}
func.func @changes_a_copy(%r: !own.ref<!data.list<i32>>, %n: i32) { // effects: read:host
  %mine = own.copy %r : !own.ref<!data.list<i32>>
  %m = own.borrow_mut %mine : !data.list<i32>
  data.list_push %m, %n : !own.mut<!data.list<i32>>
  return
}
func.func @fills_its_own(%n: i32) { // effects: none
  %text = data.string_from_int %n : i32
  %list = data.list() : !data.list<!data.string>
  %m = own.borrow_mut %list : !data.list<!data.string>
  data.list_push %m, %text : !own.mut<!data.list<!data.string>>
  return
}
func.func @returns_what_has_grown(%byte: i8) -> !data.string { // effects: alloc:host
  %text = data.string ""
  %m = own.borrow_mut %text : !data.string
  data.string_push %m, %byte : !own.mut<!data.string>
  return %text : !data.string
}
func.func @grows(%m: !own.mut<!data.list<i32>>, %n: i32) { // effects: read:host, write:host, alloc:host
  data.list_push %m, %n : !own.mut<!data.list<i32>>
  return
}
// -----
// What comes out of data may be anything that went in, or came with it.
!holder = !data.tuple<memref<i32>, () -> ()>
func.func private @quiet() {
  return
}
func.func @names_quiet() -> (() -> ()) {
  %f = constant @quiet : () -> ()
  return %f : () -> ()
}
func.func @calls_a_field(%h: !holder) { // effects: unknown, may-not-return
  %f = data.field %h[1] : !holder
  call_indirect %f() : () -> ()
  return
}
func.func @writes_a_field(%h: !holder, %n: i32) { // effects: write:host
  %m = data.field %h[0] : !holder
  memref.store %n, %m[] : memref<i32>
  return
}
// -----
!table = !data.map<!data.string, !data.box<i32>>
func.func @sought_key_is_only_read(%key: !own.ref<!data.string>) { // effects: read:host
  %table = data.map : !table
  %lent = own.borrow_mut %table : !table
  %removed = data.map_remove %lent[%key] : !own.mut<!table>, !own.ref<!data.string>
  return
}
