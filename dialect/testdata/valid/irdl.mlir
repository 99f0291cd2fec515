module {
  irdl.dialect @shapes attributes {note = 1 : i64} {
    irdl.type @"!unit"
    irdl.type @box {
      %any = irdl.any {note}
      irdl.parameters(elem: %any)
    }
    irdl.attribute @"#tag" {
      %text = irdl.base "#builtin.string"
      irdl.parameters(text: %text) {note}
    }
    irdl.operation @nothing {
      irdl.operands()
      irdl.attributes
    }
    irdl.operation @each_2 {
      %i = irdl.is i32
      %one = irdl.is 1 : i8
      %box = irdl.base @shapes::@box
      %full = irdl.parametric @shapes::@box<%i>
      %either = irdl.any_of(%i, %full)
      %both = irdl.all_of(%box, %full)
      %other = irdl.c_pred "true"
      %free = irdl.region
      %bare = irdl.region()
      %body = irdl.region(%i, %both) with size 2
      irdl.operands(a: %either, b: optional %i, c: variadic %other)
      irdl.results(r: %both)
      irdl.attributes {"one" = %one, "Two words" = %i}
      irdl.regions(free: %free, bare: %bare, body: %body)
    }
    irdl.operation @unspellable {
      %any = irdl.any
      %r = "irdl.region"(%any) : (!irdl.attribute) -> !irdl.region
      "irdl.results"(%any) <{names = ["1st"], variadicity = #irdl<variadicity_array[optional]>}> : (!irdl.attribute) -> ()
      "irdl.attributes"() <{attributeValueNames = []}> {note} : () -> ()
    }
  }
}
