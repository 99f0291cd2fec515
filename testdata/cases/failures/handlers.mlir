// The first handler that takes the error's type runs. A failure in a handler goes to the next fail.try out.
func.func private @raise(%kind: index) attributes {assay.fails = #fail.never} {
  fail.try {
    fail.try {
      %n = arith.constant 7 : i32
      scf.index_switch %kind
      case 0 {
        fail.panic %n : i32
        scf.yield
      }
      case 1 {
        %wide = arith.constant 8 : i64
        fail.panic %wide : i64
        scf.yield
      }
      case 2 {
        %none = data.variant None : !data.optional<i32>
        %some = fail.unwrap %none, "nothing\n" : !data.optional<i32>
        scf.yield
      }
      case 3 {
        %box = data.box %n : !data.box<i32>
        fail.panic %box : !data.box<i32>
        scf.yield
      }
      default {
        vector.print str "fine\n"
      }
    } catch (%n: i32) {
      %wide = arith.extsi %n : i32 to i64
      fail.panic %wide : i64
    } catch (%message: !data.string) {
      data.string_print %message : !data.string
    }
  } catch (%wide: i64) {
    vector.print %wide : i64
  } catch {
    vector.print str "other\n"
  }
  return
}

// expect: 7 8 nothing other fine
func.func @main() {
  affine.for %kind = 0 to 5 {
    func.call @raise(%kind) : (index) -> ()
  }
  return
}
