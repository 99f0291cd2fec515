// Adds a frame to a traceback. It stays out of line, to keep the code of each failure short.
func.func private @assay.traceback.add(%frames: !Traceback, %frame: !own.ref<!Frame>) -> !Traceback attributes {no_inline} {
  %copy = own.copy %frame : !own.ref<!Frame>
  %list = own.borrow_mut %frames : !Traceback
  data.list_push %list, %copy : !own.mut<!Traceback>
  return %frames : !Traceback
}
