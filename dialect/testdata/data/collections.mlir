module {
  func.func @strings(%n: i32, %i: index, %other: !own.ref<!data.string>) -> i32 {
    %s = data.string "text"
    %digits = data.string_from_int unsigned %n : i32
    %length = data.string_length %s : !data.string
    %byte = data.string_byte %other[%i] : !own.ref<!data.string>
    %part = data.string_slice %s[%i to %length] : !data.string
    %both = data.string_concat %part, %other : !data.string, !own.ref<!data.string>
    %m = own.borrow_mut %both : !data.string
    data.string_append %m, %digits : !own.mut<!data.string>, !data.string
    data.string_push %m, %byte : !own.mut<!data.string>
    data.string_print %both : !data.string
    %order = data.string_compare %both, %other : !data.string, !own.ref<!data.string>
    return %order : i32
  }
  func.func @lists(%n: i32, %i: index) -> index {
    %list = data.list(%n, %n) : !data.list<i32>
    %element = data.list_at %list[%i] : !data.list<i32>
    %copy = data.list_get %list[%i] : !data.list<i32>
    %m = own.borrow_mut %list : !data.list<i32>
    %old = data.list_set %m[%i], %copy : !own.mut<!data.list<i32>>
    data.list_push %m, %old : !own.mut<!data.list<i32>>
    %last = data.list_pop %m : !own.mut<!data.list<i32>>
    data.list_insert %m[%i], %n : !own.mut<!data.list<i32>>
    %gone = data.list_remove %m[%i] : !own.mut<!data.list<i32>>
    %length = data.list_length %list : !data.list<i32>
    return %length : index
  }
  func.func @maps(%key: i8, %n: i32, %i: index) -> index {
    %map = data.map : !data.map<i8, i32>
    %m = own.borrow_mut %map : !data.map<i8, i32>
    %old = data.map_insert %m[%key], %n : !own.mut<!data.map<i8, i32>>
    %place = data.map_entry %m[%key] or %n : !own.mut<!data.map<i8, i32>>
    %gone = data.map_remove %m[%key] : !own.mut<!data.map<i8, i32>>, i8
    %found = data.map_lookup %map[%key] : !data.map<i8, i32>, i8
    %k, %v = data.map_at %map[%i] : !data.map<i8, i32>
    %length = data.map_length %map : !data.map<i8, i32>
    return %length : index
  }
  func.func @cells(%n: i32) -> i1 {
    %cell = data.cell %n : !data.cell<i32>
    %old = data.cell_set %cell, %n : !data.cell<i32>
    %frozen = data.publish %cell : !data.cell<i32>
    %new = data.cell_get %frozen : !own.ref<!data.cell<i32>>
    %equal = data.equal %old, %new : i32, i32
    return %equal : i1
  }
}
