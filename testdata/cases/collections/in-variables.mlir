// Collections in variables survive failures, with all that was pushed before each.
// expect: 3 6 true

!log = !data.list<!data.string>
!seen = !data.map<!data.optional<!data.string>, index>
!key = !data.optional<!data.string>

func.func private @check(%log: !own.mut<!log>, %i: index) attributes {assay.fails = #fail.panic<!data.string>} {
  %text = data.string_from_int %i : index
  data.list_push %log, %text : !own.mut<!log>
  %odd = arith.index_cast %i : index to i1
  scf.if %odd {
    fail.panic %text : !data.string
  }
  return
}

func.func @main() -> (index, index, i1) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %six = arith.constant 6 : index
  %log = data.var : !data.var<!log>
  %seen = data.var : !data.var<!seen>
  %last = data.var : !data.var<!data.string>
  %list = data.list() : !log
  %map = data.map : !seen
  %blank = data.string ""
  data.set %list, %log : !data.var<!log>
  data.set %map, %seen : !data.var<!seen>
  data.set %blank, %last : !data.var<!data.string>
  scf.for %i = %zero to %six step %one {
    fail.try {
      %m = own.borrow_mut %log : !data.var<!log>
      func.call @check(%m, %i) : (!own.mut<!log>, index) -> ()
    } catch (%why: !data.string) {
      %m = own.borrow_mut %seen : !data.var<!seen>
      %key = data.variant Some(%why) : !key
      %old = data.map_insert %m[%key], %i : !own.mut<!seen>
      data.set %why, %last : !data.var<!data.string>
    }
  }
  %s = own.borrow %seen : !data.var<!seen>
  %l = data.take %log : !data.var<!log>
  %failures = data.map_length %s : !own.ref<!seen>
  %entries = data.list_length %l : !log
  %why = data.get %last : !data.var<!data.string>
  %five = data.string "5"
  %right = data.equal %why, %five : !data.string, !data.string
  return %failures, %entries, %right : index, index, i1
}
