// A lexer's table of keywords, built by the compiler. The program holds the finished hash map
// as static data, and so neither hashes the keywords nor allocates a table when it starts.
//
// expect: 3 2 4 40
!kind = !data.enum<"Kind", Keyword, Operator(i32), Name>
!table = !data.map<!data.string, !kind>
!text = !own.ref<!data.string>

// Returns the end of the word that starts at %from.
func.func private @word_end(%text: !text, %from: index) -> index {
  %one = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %length = data.string_length %text : !text
  cf.br ^next(%from : index)
^next(%i: index):
  %inside = arith.cmpi ult, %i, %length : index
  cf.cond_br %inside, ^look, ^end
^look:
  %byte = data.string_byte %text[%i] : !text
  %blank = arith.cmpi eq, %byte, %space : i8
  %after = arith.addi %i, %one : index
  cf.cond_br %blank, ^end, ^next(%after : index)
^end:
  return %i : index
}

func.func private @split(%text: !text) -> !data.list<!data.string> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %length = data.string_length %text : !text
  %words = data.list() : !data.list<!data.string>
  scf.while (%from = %zero) : (index) -> index {
    %more = arith.cmpi ult, %from, %length : index
    scf.condition(%more) %from : index
  } do {
  ^word(%from: index):
    %to = func.call @word_end(%text, %from) : (!text, index) -> index
    %word = data.string_slice %text[%from to %to] : !text
    %growing = own.borrow_mut %words : !data.list<!data.string>
    data.list_push %growing, %word : !own.mut<!data.list<!data.string>>
    %next = arith.addi %to, %one : index
    scf.yield %next : index
  }
  return %words : !data.list<!data.string>
}

func.func private @define(%table: !own.mut<!table>, %text: !text, %kind: !kind) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %words = func.call @split(%text) : (!text) -> !data.list<!data.string>
  %count = data.list_length %words : !data.list<!data.string>
  scf.for %i = %zero to %count step %one {
    %word = data.list_get %words[%i] : !data.list<!data.string>
    %old = data.map_insert %table[%word], %kind : !own.mut<!table>
  }
  return
}

func.func @classify(%word: !text) -> !kind {
  %table = comptime.eval -> (!own.ref<!table>) {
    %built = data.map : !table
    %filling = own.borrow_mut %built : !table

    %keywords = data.constant("if then else while do return") : !text
    %keyword = data.variant Keyword : !kind
    func.call @define(%filling, %keywords, %keyword) : (!own.mut<!table>, !text, !kind) -> ()

    %sums = data.constant("+ - or") : !text
    %ten = arith.constant 10 : i32
    %loose = data.variant Operator(%ten) : !kind
    func.call @define(%filling, %sums, %loose) : (!own.mut<!table>, !text, !kind) -> ()

    %products = data.constant("* / and") : !text
    %thirty = arith.constant 30 : i32
    %tight = data.variant Operator(%thirty) : !kind
    func.call @define(%filling, %products, %tight) : (!own.mut<!table>, !text, !kind) -> ()
    comptime.yield %built : !table
  }
  %found = data.map_lookup %table[%word] : !own.ref<!table>, !text
  %kind = data.match %found : !own.ref<!data.optional<!kind>> -> !kind
  case Some(%known) {
    %copy = own.copy %known : !own.ref<!kind>
    data.yield %copy : !kind
  }
  case None {
    %name = data.variant Name : !kind
    data.yield %name : !kind
  }
  return %kind : !kind
}

// Counts the keywords, operators and names of a line, and adds up the operators' precedences.
func.func @main() -> (i32, i32, i32, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %another = arith.constant 1 : i32
  %line = data.constant("if ready and iffy then return total + ") : !text
  %source = own.copy %line : !text
  %last = data.string "doubt"
  %growing = own.borrow_mut %source : !data.string
  data.string_append %growing, %last : !own.mut<!data.string>, !data.string
  %whole = own.borrow %source : !data.string
  %words = func.call @split(%whole) : (!text) -> !data.list<!data.string>
  %count = data.list_length %words : !data.list<!data.string>
  %totals:4 = scf.for %i = %zero to %count step %one
      iter_args(%keywords = %none, %operators = %none, %names = %none, %weight = %none) -> (i32, i32, i32, i32) {
    %word = data.list_at %words[%i] : !data.list<!data.string>
    %kind = func.call @classify(%word) : (!text) -> !kind
    %next:4 = data.match %kind : !kind -> (i32, i32, i32, i32)
    case Keyword {
      %more = arith.addi %keywords, %another : i32
      data.yield %more, %operators, %names, %weight : i32, i32, i32, i32
    }
    case Operator(%precedence) {
      %more = arith.addi %operators, %another : i32
      %heavier = arith.addi %weight, %precedence : i32
      data.yield %keywords, %more, %names, %heavier : i32, i32, i32, i32
    }
    case Name {
      %more = arith.addi %names, %another : i32
      data.yield %keywords, %operators, %more, %weight : i32, i32, i32, i32
    }
    scf.yield %next#0, %next#1, %next#2, %next#3 : i32, i32, i32, i32
  }
  return %totals#0, %totals#1, %totals#2, %totals#3 : i32, i32, i32, i32
}
