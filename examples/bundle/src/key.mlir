memref.global constant @key : memref<4xi32> = dense<[2, 3, 5, 7]>
