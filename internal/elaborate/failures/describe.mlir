// Gives the message of a failure that nothing has caught, with a line for each of the innermost frames.
func.func private @assay.traceback.describe(%error: !data.string, %frames: !Traceback) -> !data.string attributes {no_inline} {
  %text = data.string "uncaught failure: "
  %end = own.borrow_mut %text : !data.string
  data.string_append %end, %error : !own.mut<!data.string>, !data.string
  %in = data.string "\0A  in @"
  %at = data.string " at "
  %colon = data.string ":"
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %most = arith.constant 32 : index
  %count = data.list_length %frames : !Traceback
  %shown = arith.minui %count, %most : index
  scf.for %i = %first to %shown step %step {
    %frame = data.list_at %frames[%i] : !Traceback
    %function, %file, %place = data.unpack %frame : !own.ref<!Frame>
    data.string_append %end, %in : !own.mut<!data.string>, !data.string
    data.string_append %end, %function : !own.mut<!data.string>, !own.ref<!data.string>
    data.string_append %end, %at : !own.mut<!data.string>, !data.string
    data.string_append %end, %file : !own.mut<!data.string>, !own.ref<!data.string>
    data.string_append %end, %colon : !own.mut<!data.string>, !data.string
    %line = own.copy %place : !own.ref<i32>
    %digits = data.string_from_int unsigned %line : i32
    data.string_append %end, %digits : !own.mut<!data.string>, !data.string
  }
  %cut = arith.cmpi ne, %shown, %count : index
  scf.if %cut {
    %and = data.string "\0A  and in "
    %hidden = arith.subi %count, %shown : index
    %digits = data.string_from_int unsigned %hidden : index
    %more = data.string " more"
    data.string_append %end, %and : !own.mut<!data.string>, !data.string
    data.string_append %end, %digits : !own.mut<!data.string>, !data.string
    data.string_append %end, %more : !own.mut<!data.string>, !data.string
  }
  return %text : !data.string
}
