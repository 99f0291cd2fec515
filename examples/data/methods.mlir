// Objects that carry their own methods: a till applies a list of discounts that it knows nothing about.
// Each discount has a method that reads it, and one that changes it.
// expect: 1300 1600 1800

!discount = !data.struct<"Discount",
  name: !data.string,
  amount: i64,
  apply: (!own.ref<!data.self<"Discount">>, i64) -> i64,
  spend: (!own.mut<!data.self<"Discount">>) -> ()>
!discounts = !data.list<!discount>
!apply = (!own.ref<!discount>, i64) -> i64
!spend = (!own.mut<!discount>) -> ()

func.func private @amount(%self: !own.ref<!discount>) -> i64 {
  %field = data.field %self[amount] : !own.ref<!discount>
  %amount = own.copy %field : !own.ref<i64>
  return %amount : i64
}

// A sale takes off a percentage, and never runs out.
func.func private @sale.apply(%self: !own.ref<!discount>, %price: i64) -> i64 {
  %hundred = arith.constant 100 : i64
  %percent = func.call @amount(%self) : (!own.ref<!discount>) -> i64
  %share = arith.subi %hundred, %percent : i64
  %scaled = arith.muli %price, %share : i64
  %less = arith.divsi %scaled, %hundred : i64
  return %less : i64
}

func.func private @sale.spend(%self: !own.mut<!discount>) {
  return
}

// A voucher takes off a sum, and is worth 300 less after each use.
func.func private @voucher.apply(%self: !own.ref<!discount>, %price: i64) -> i64 {
  %worth = func.call @amount(%self) : (!own.ref<!discount>) -> i64
  %off = arith.minsi %worth, %price : i64
  %less = arith.subi %price, %off : i64
  return %less : i64
}

func.func private @voucher.spend(%self: !own.mut<!discount>) {
  %zero = arith.constant 0 : i64
  %wear = arith.constant 300 : i64
  %place = data.field %self[amount] : !own.mut<!discount>
  %worth = own.copy %place : !own.mut<i64>
  %less = arith.subi %worth, %wear : i64
  %left = arith.maxsi %less, %zero : i64
  own.assign %left, %place : !own.mut<i64>
  return
}

func.func private @charge(%discounts: !own.mut<!discounts>, %price: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = data.list_length %discounts : !own.mut<!discounts>
  %due = scf.for %i = %c0 to %count step %c1 iter_args(%so_far = %price) -> i64 {
    %discount = data.list_at %discounts[%i] : !own.mut<!discounts>
    %seen = own.borrow %discount : !own.mut<!discount>
    %less = data.invoke %seen[apply](%so_far) : !own.ref<!discount>
    data.invoke %discount[spend]() : !own.mut<!discount>
    scf.yield %less : i64
  }
  return %due : i64
}

func.func @main() -> (i64, i64, i64) {
  %percent = arith.constant 10 : i64
  %sale_name = data.string "spring sale"
  %sale_apply = func.constant @sale.apply : !apply
  %sale_spend = func.constant @sale.spend : !spend
  %sale = data.pack(%sale_name, %percent, %sale_apply, %sale_spend) : !discount

  %worth = arith.constant 500 : i64
  %voucher_name = data.string "gift voucher"
  %voucher_apply = func.constant @voucher.apply : !apply
  %voucher_spend = func.constant @voucher.spend : !spend
  %voucher = data.pack(%voucher_name, %worth, %voucher_apply, %voucher_spend) : !discount

  %discounts = data.list(%sale, %voucher) : !discounts
  %till = own.borrow_mut %discounts : !discounts
  %price = arith.constant 2000 : i64
  %first = func.call @charge(%till, %price) : (!own.mut<!discounts>, i64) -> i64
  %second = func.call @charge(%till, %price) : (!own.mut<!discounts>, i64) -> i64
  %third = func.call @charge(%till, %price) : (!own.mut<!discounts>, i64) -> i64
  return %first, %second, %third : i64, i64, i64
}
