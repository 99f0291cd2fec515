module {
  func.func @choices(%c: i1, %n: index) {
    scf.if %c {
    }
    scf.if %c {
      scf.yield {my.flag}
    } else {
    } {my.flag}
    %a = scf.if %c -> (index) {
      scf.yield %n : index
    } else {
      scf.yield %n : index
    }
    scf.index_switch %n {my.flag}
    case -2 {
      scf.yield
    }
    default {
    }
    %b:2 = scf.index_switch %n -> index, i1
    case 5 {
      scf.yield %a, %c : index, i1
    }
    default {
      scf.yield %n, %c : index, i1
    }
    %d = scf.execute_region -> i1 no_inline {
      cf.br ^next
    ^next:
      scf.yield %c : i1
    } {my.flag}
    return
  }
  func.func @loops(%c: i1, %n: index, %k: i8) {
    scf.for %i = %n to %n step %n {
    } {my.flag}
    %a = scf.for unsigned %j = %k to %k step %k iter_args(%x = %c) -> (i1) : i8 {
      scf.yield %x : i1
    }
    scf.while : () -> () {
      scf.condition(%c)
    } do {
      scf.yield
    } attributes {my.flag}
    %b = scf.while (%y = %c) : (i1) -> index {
      scf.condition(%y) %n : index
    } do {
    ^body(%z: index):
      scf.yield %c : i1
    }
    return
  }
  func.func @grids(%n: index, %f: f32, %t: tensor<4xf32>) {
    scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
    } {my.flag}
    %a:2 = scf.parallel (%k) = (%n) to (%n) step (%n) init (%f, %n) -> (f32, index) {
      scf.reduce(%f, %k : f32, index) {
      ^first(%x: f32, %y: f32):
        scf.reduce.return %x : f32
      }, {
      ^second(%v: index, %w: index):
        scf.reduce.return %w : index
      }
    }
    scf.forall (%l, %m) in (%n, 4) {
      scf.forall.in_parallel {
      }
    } {mapping = []}
    scf.forall (%masked) in (4) {
      scf.forall.in_parallel {
      }
    } {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<3>]}
    scf.parallel (%noted) = (%n) to (%n) step (%n) {
      "scf.reduce"() {note.kept} : () -> ()
    }
    %b = scf.forall (%p) = (1) to (%n) step (2) shared_outs(%out = %t) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    return
  }
}
