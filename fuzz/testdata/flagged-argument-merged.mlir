// Once ^last is merged into ^leave, %text must not become the owner that own.drop_if_owned asks about.
memref.global @input : memref<i1> = dense<false>
func.func @main() {
  %cell = memref.get_global @input : memref<i1>
  %first = data.string "a"
  cf.br ^loop(%first : !data.string)
^loop(%old: !data.string):
  %text = data.string "b"
  %again = memref.load %cell[] : memref<i1>
  cf.cond_br %again, ^repeat, ^leave
^repeat:
  own.drop %old : !data.string
  cf.br ^loop(%text : !data.string)
^leave:
  own.drop %old : !data.string
  cf.br ^last(%text : !data.string)
^last(%kept: !data.string):
  %early = memref.load %cell[] : memref<i1>
  cf.cond_br %early, ^drop, ^end
^drop:
  own.drop %kept : !data.string
  cf.br ^end
^end:
  own.drop_if_owned %kept : !data.string
  return
}
