!point = !data.struct<"Point", x: i32, y: i32>
!expr = !data.enum<"Expr", Num(i64), Add(!data.box<!data.self<"Expr">>, !data.box<!data.self<"Expr">>), Nil>
!shape = !data.struct<"Shape", side: i32, area: (!own.ref<!data.self<"Shape">>, i32) -> i32>
!file = !data.struct<"File", descriptor: i32, destructor @close, failing destructor @discard>
module {
  func.func private @close(%descriptor: i32) {
    return
  }
  func.func private @discard(%descriptor: i32) {
    return
  }
  func.func @records(%x: i32, %shape: !own.ref<!shape>, %file: !file) -> i32 {
    %p = data.pack(%x, %x) : !point
    %y = data.field %p[y] : !point
    %q = data.with %p[x], %y : !point
    %a, %b = data.unpack %q : !point
    %unit = data.pack() : !data.tuple<>
    %pair = data.pack(%a, %unit) : !data.tuple<i32, !data.tuple<>>
    %first = data.field %pair[0] : !data.tuple<i32, !data.tuple<>>
    %area = data.invoke %shape[area](%first) : !own.ref<!shape>
    own.drop failing %file : !file
    return %area : i32
  }
  func.func @enums(%n: i64) -> i64 {
    %nil = data.variant Nil : !expr
    %leaf = data.variant Num(%n) : !expr
    %tag = data.tag %leaf : !expr
    %same = data.payload %leaf[Num] : !expr
    %r = data.match %nil : !expr -> i64
    case Num(%value) {
      data.yield %value : i64
    }
    default(%other) {
      data.yield %same : i64
    }
    data.match %tag : i32
    case -3 to 3, 7 {
    }
    default {
    }
    return %r : i64
  }
  func.func @heap(%x: i32) -> i1 {
    %box = data.box %x : !data.box<i32>
    %inside = data.deref %box : !data.box<i32>
    %seen = own.copy %inside : !own.ref<i32>
    %back = data.unbox %box : !data.box<i32>
    %shared = data.share %seen : !data.rc<i32>
    %other = own.copy %shared : !data.rc<i32>
    %m = own.borrow_mut %shared : !data.rc<i32>
    %place = data.unshare %m : !own.mut<!data.rc<i32>>
    %old = own.replace %back, %place : !own.mut<i32>
    own.assign %old, %place : !own.mut<i32>
    %address = data.cast %place : !own.mut<i32> to !mem.ptr
    %same = data.same %shared, %other : !data.rc<i32>, !data.rc<i32>
    own.keep_alive %other : !data.rc<i32>
    return %same : i1
  }
  func.func @variables(%x: i32) -> i32 {
    %v = data.var : !data.var<i32>
    data.set %x, %v : !data.var<i32>
    %copy = data.get %v : !data.var<i32>
    %last = data.take %v : !data.var<i32>
    return %last : i32
  }
  data.node "private" @one([["Num", 1]]) : !data.box<!expr>
  func.func @constants() -> i32 {
    %sum = data.constant(["Add", @one, [["Nil"]]]) : !own.ref<!expr>
    %tag = data.tag %sum : !own.ref<!expr>
    return %tag : i32
  }
}
