// Chains far longer than the call depth allows are copied, compared, published and dropped.
// expect: true false true
// flags: --max-depth 400

!chain = !data.enum<"Chain", End, Boxed(index, !data.box<!data.self<"Chain">>), Shared(!data.rc<!data.tuple<!data.string>>, !data.list<!data.self<"Chain">>), Keyed(!data.map<i8, !data.self<"Chain">>)>
!label = !data.rc<!data.tuple<!data.string>>
!map = !data.map<i8, !chain>

func.func private @chain(%innermost: index) -> !chain {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  %key = arith.constant 7 : i8
  %end = data.variant End : !chain
  %text = data.string_from_int %n : index
  %fields = data.pack(%text) : !data.tuple<!data.string>
  %label = data.share %fields : !label
  %chain, %_ = scf.for %i = %c0 to %n step %c1 iter_args(%rest = %end, %mark = %innermost) -> (!chain, index) {
    %box = data.box %rest : !data.box<!chain>
    %boxed = data.variant Boxed(%mark, %box) : !chain
    %list = data.list(%boxed) : !data.list<!chain>
    %shared = data.variant Shared(%label, %list) : !chain
    %map = data.map : !map
    %m = own.borrow_mut %map : !map
    %none = data.map_insert %m[%key], %shared : !own.mut<!map>
    %keyed = data.variant Keyed(%map) : !chain
    scf.yield %keyed, %i : !chain, index
  }
  return %chain : !chain
}

func.func @main() -> (i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = func.call @chain(%c0) : (index) -> !chain
  %b = func.call @chain(%c1) : (index) -> !chain
  %copy = own.copy %a : !chain
  %equal = data.equal %a, %copy : !chain, !chain
  %other = data.equal %a, %b : !chain, !chain
  %frozen = data.publish %copy : !chain
  %still = data.equal %frozen, %a : !own.ref<!chain>, !chain
  return %equal, %other, %still : i1, i1, i1
}
