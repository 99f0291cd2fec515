// Each way to fail, on a function and on one op. @attempt gives -100 for a failure.
memref.global "private" @error_flag : memref<i1> = dense<false>

func.func private @occurred() -> i1 {
  %flag = memref.get_global @error_flag : memref<i1>
  %set = memref.load %flag[] : memref<i1>
  return %set : i1
}
func.func private @safe(%n: i32) -> i32 attributes {assay.fails = #fail.never} { return %n : i32 }
func.func private @stop() attributes {assay.fails = #fail.always} { return }
func.func private @is_small(%n: i32) -> (i32, i1) attributes {assay.fails = #fail.false} {
  %ten = arith.constant 10 : i32
  %small = arith.cmpi slt, %n, %ten : i32
  return %n, %small : i32, i1
}
func.func private @reserved(%n: i32) -> i32 attributes {assay.fails = #fail.value<-1 : i32>} { return %n : i32 }
func.func private @ambiguous(%n: i32, %fails: i1) -> i32 attributes {assay.fails = #fail.ambiguous<-1 : i32, @occurred>} {
  %flag = memref.get_global @error_flag : memref<i1>
  memref.store %fails, %flag[] : memref<i1>
  return %n : i32
}
func.func private @float(%n: i32) -> f32 attributes {assay.fails = #fail.value<0x7FC00000 : f32>} {
  %x = arith.bitcast %n : i32 to f32
  return %x : f32
}
// A failure leaves in the way that this function declares, whatever way it came.
func.func private @passes_on(%n: i32) -> i32 attributes {assay.fails = #fail.value<7 : i32>} {
  %same, %ok = call @is_small(%n) : (i32) -> (i32, i1)
  return %same : i32
}

func.func private @attempt(%way: index, %n: i32) {
  %true = arith.constant true
  %false = arith.constant false
  %got = fail.try -> (i32) {
    %r = scf.index_switch %way -> i32
    case 0 {
      %r = func.call @safe(%n) : (i32) -> i32
      scf.yield %r : i32
    }
    case 1 {
      func.call @stop() : () -> ()
      scf.yield %n : i32
    }
    case 2 {
      %r, %ok = func.call @is_small(%n) : (i32) -> (i32, i1)
      scf.yield %r : i32
    }
    case 3 {
      %r = func.call @reserved(%n) : (i32) -> i32
      scf.yield %r : i32
    }
    case 4 {
      %r = func.call @ambiguous(%n, %false) : (i32, i1) -> i32
      scf.yield %r : i32
    }
    case 5 {
      %r = func.call @ambiguous(%n, %true) : (i32, i1) -> i32
      scf.yield %r : i32
    }
    case 6 {
      %x = func.call @float(%n) : (i32) -> f32
      scf.yield %n : i32
    }
    case 7 {
      %r = func.call @passes_on(%n) : (i32) -> i32
      scf.yield %r : i32
    }
    default {
      %unused = arith.addi %n, %n {assay.fails = #fail.value<-2 : i32>} : i32
      scf.yield %n : i32
    }
    fail.yield %r : i32
  } catch {
    %failed = arith.constant -100 : i32
    fail.yield %failed : i32
  }
  vector.print %got : i32
  return
}

// expect: -1 3 2143289344 -100 -100 -100 -1 3 -100 -100 3 2143289344 -1 3 2143289344 -100 3 2143289344 -1 3 -100 -1 3 -100 -100 3 2143289344
func.func @main() {
  %minus_one = arith.constant -1 : i32
  %three = arith.constant 3 : i32
  %nan = arith.constant 0x7FC00000 : i32
  affine.for %way = 0 to 9 {
    func.call @attempt(%way, %minus_one) : (index, i32) -> ()
    func.call @attempt(%way, %three) : (index, i32) -> ()
    func.call @attempt(%way, %nan) : (index, i32) -> ()
  }
  return
}
