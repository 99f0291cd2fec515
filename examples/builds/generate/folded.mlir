module {
  memref.global "private" constant @__table0 : memref<16xi32> = dense<[0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225]>
  func.func @square(%i: index) -> i32 {
    %table = memref.get_global @__table0 : memref<16xi32>
    %entry = memref.load %table[%i] : memref<16xi32>
    return %entry : i32
  }
}
