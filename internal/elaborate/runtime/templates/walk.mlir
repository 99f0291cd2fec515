// A walk over a recursive type puts off what lies too deep for the stack. Its queue is a pointer to
// the first task, and then a pointer to the link that the next one goes in. A task is a link, the
// function that resumes it, and that function's arguments.

func.func private @walk.start(%queue: !ptr) attributes {inline} {
  %null = mem.sentinel 0
  mem.store %null, %queue : !ptr
  mem.store %queue, %queue[#word] : !ptr
  return
}

func.func private @walk.idle(%queue: !ptr) -> i1 attributes {inline} {
  %null = mem.sentinel 0
  %first = mem.load %queue : !ptr
  %idle = mem.equal %first, %null
  return %idle : i1
}

func.func private @walk.add(%queue: !ptr, %size: index, %resume: (!ptr, !ptr) -> i1) -> !ptr {
  %task = mem.alloc %size
  mem.store %resume, %task[#word] : (!ptr, !ptr) -> i1
  %link = mem.load %queue[#word] : !ptr
  mem.store %task, %link : !ptr
  mem.store %task, %queue[#word] : !ptr
  return %task : !ptr
}

// Runs every task, and tells whether all gave true. What a task puts off goes
// ahead of the older tasks, so they run in the order that recursion would give.
func.func private @walk.finish(%queue: !ptr) -> i1 {
  %null = mem.sentinel 0
  %true = arith.constant true
  cf.br ^next(%null, %true : !ptr, i1)
^next(%older: !ptr, %all: i1):
  %link = mem.load %queue[#word] : !ptr
  mem.store %older, %link : !ptr
  %task = mem.load %queue : !ptr
  %done = mem.equal %task, %null
  cf.cond_br %done, ^done, ^run
^run:
  func.call @walk.start(%queue) : (!ptr) -> ()
  %resume = mem.load %task[#word] : (!ptr, !ptr) -> i1
  %holds = func.call_indirect %resume(%task, %queue) : (!ptr, !ptr) -> i1
  %rest = mem.load %task : !ptr
  mem.free %task
  %still = arith.andi %all, %holds : i1
  cf.br ^next(%rest, %still : !ptr, i1)
^done:
  return %all : i1
}
