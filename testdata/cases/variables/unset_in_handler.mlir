func.func private @read() -> i32 attributes {assay.fails = #fail.value<-1 : i32>}

func.func @f() -> i32 {
  %v = data.var : !data.var<i32>
  fail.try {
    %n = func.call @read() : () -> i32
    data.set %n, %v : !data.var<i32>
  } catch {
  }
  %got = data.get %v : !data.var<i32> // error: unset-variable
  return %got : i32
}
