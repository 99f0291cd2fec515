// !Self is any type.

// The chain from @roots is never read. It shows leak checkers that the value is kept on purpose.
func.func private @value.publish(%self: !Self) -> !Ref {
  %size = arith.constant #size
  %roots = func.call @roots() : () -> !ptr
  %older = mem.load %roots : !ptr
  %root = mem.alloc %size
  mem.store %root, %roots : !ptr
  mem.store %older, %root : !ptr
  mem.store %self, %root[#value] : !Self
  %published = mem.load %root[#value] : !Ref
  func.call @freeze(%published) : (!Ref) -> ()
  return %published : !Ref
}

func.func private @value.drop(%self: !Self) attributes {guarded} {
  own.drop %self : !Self
  return
}
