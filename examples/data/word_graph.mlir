// Counts the words of a text, and links each to the word that last followed it. The links form
// cycles, which counts alone would never free. Publishing makes the graph immortal, and safe to share.
// expect: 6 3 true

!word = !data.struct<"Word", text: !data.string, count: i32, next: !data.optional<!data.cell<!data.self<"Word">>>>
!node = !data.cell<!word>
!link = !data.optional<!node>
!graph = !data.map<!data.string, !node>

func.func private @split(%text: !data.string) -> !data.list<!data.string> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %space = arith.constant 0x20 : i8
  %words = data.list() : !data.list<!data.string>
  %m = own.borrow_mut %words : !data.list<!data.string>
  %length = data.string_length %text : !data.string
  %last = scf.for %i = %zero to %length step %one iter_args(%start = %zero) -> index {
    %byte = data.string_byte %text[%i] : !data.string
    %ends = arith.cmpi eq, %byte, %space : i8
    %next = scf.if %ends -> index {
      %word = data.string_slice %text[%start to %i] : !data.string
      data.list_push %m, %word : !own.mut<!data.list<!data.string>>
      %after = arith.addi %i, %one : index
      scf.yield %after : index
    } else {
      scf.yield %start : index
    }
    scf.yield %next : index
  }
  %word = data.string_slice %text[%last to %length] : !data.string
  data.list_push %m, %word : !own.mut<!data.list<!data.string>>
  return %words : !data.list<!data.string>
}

// Gives the node of a word, with one more to its count.
func.func private @meet(%graph: !own.mut<!graph>, %text: !data.string) -> !node {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %none = data.variant None : !link
  %unseen = data.pack(%text, %zero, %none) : !word
  %fresh = data.cell %unseen : !node
  %entry = data.map_entry %graph[%text] or %fresh : !own.mut<!graph>
  %node = own.copy %entry : !own.mut<!node>
  %word = data.cell_get %node : !node
  %count = data.field %word[count] : !word
  %more = arith.addi %count, %one : i32
  %counted = data.with %word[count], %more : !word
  %old = data.cell_set %node, %counted : !node
  return %node : !node
}

func.func private @build(%text: !data.string) -> !graph {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %graph = data.map : !graph
  %m = own.borrow_mut %graph : !graph
  %words = func.call @split(%text) : (!data.string) -> !data.list<!data.string>
  %length = data.list_length %words : !data.list<!data.string>
  %none = data.variant None : !link
  %last = scf.for %i = %zero to %length step %one iter_args(%previous = %none) -> !link {
    %spelling = data.list_get %words[%i] : !data.list<!data.string>
    %node = func.call @meet(%m, %spelling) : (!own.mut<!graph>, !data.string) -> !node
    %link = data.variant Some(%node) : !link
    data.match %previous : !link
    case Some(%before) {
      %word = data.cell_get %before : !node
      %linked = data.with %word[next], %link : !word
      %old = data.cell_set %before, %linked : !node
    }
    case None {
    }
    scf.yield %link : !link
  }
  return %graph : !graph
}

// Follows some links, and gives the words on the way.
func.func private @babble(%start: !link, %steps: index) -> !data.string {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %space = arith.constant 0x20 : i8
  %said = data.string ""
  %out = own.borrow_mut %said : !data.string
  %end = scf.for %i = %zero to %steps step %one iter_args(%link = %start) -> !link {
    %following = data.match %link : !link -> !link
    case Some(%node) {
      %word = data.cell_get %node : !node
      %text, %count, %next = data.unpack %word : !word
      data.string_append %out, %text : !own.mut<!data.string>, !data.string
      data.string_push %out, %space : !own.mut<!data.string>
      data.yield %next : !link
    }
    default(%none) {
      data.yield %none : !link
    }
    scf.yield %following : !link
  }
  return %said : !data.string
}

func.func @main() -> (index, i32, i1) {
  %text = data.string "the cat saw the dog and the dog saw a cat"
  %built = func.call @build(%text) : (!data.string) -> !graph
  %graph = data.publish %built : !graph
  %distinct = data.map_length %graph : !own.ref<!graph>

  %the = data.string "the"
  %found = data.map_lookup %graph[%the] : !own.ref<!graph>, !data.string
  %start = own.copy %found : !own.ref<!link>
  %node = fail.unwrap %start, "the text lacks the word" : !link
  %word = data.cell_get %node : !node
  %count = data.field %word[count] : !word

  %steps = arith.constant 8 : index
  %said = func.call @babble(%start, %steps) : (!link, index) -> !data.string
  %cycle = data.string "the dog saw a cat saw a cat "
  %right = data.equal %said, %cycle : !data.string, !data.string
  return %distinct, %count, %right : index, i32, i1
}
