// Undefined behaviour is an error, with the way that led to it.
memref.global "private" constant @days : memref<4xi32> = dense<[31, 28, 31, 30]>

func.func private @days_in(%month: index) -> i32 {
  %days = memref.get_global @days : memref<4xi32>
  %count = memref.load %days[%month] : memref<4xi32>
  return %count : i32
}

func.func @main() -> i32 {
  %april = arith.constant 4 : index
  %count = func.call @days_in(%april) : (index) -> i32
  return %count : i32
}
