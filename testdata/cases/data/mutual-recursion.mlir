// Two types that hold each other: the first spells the second out, and the second names the first.
!expr = !data.enum<"Expr", Num(i32), Block(!data.list<!data.enum<"Stmt", Do(!data.self<"Expr">), Skip>>)>
!stmt = !data.enum<"Stmt", Do(!expr), Skip>

// expect: 3
func.func @main() -> i32 {
  %first = arith.constant 0 : index
  %three = arith.constant 3 : i32
  %number = data.variant Num(%three) : !expr
  %do = data.variant Do(%number) : !stmt
  %body = data.list(%do) : !data.list<!stmt>
  %block = data.variant Block(%body) : !expr
  %copy = own.copy %block : !expr
  %statements = data.payload %copy[Block] : !expr
  %statement = data.list_get %statements[%first] : !data.list<!stmt>
  %inner = data.payload %statement[Do] : !stmt
  %n = data.payload %inner[Num] : !expr
  return %n : i32
}
