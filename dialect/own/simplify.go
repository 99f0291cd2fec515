package own

import "github.com/assay/assay/ir"

// mostUses is how many uses of an owner a rewrite looks at.
const mostUses = 64

// allUsers reports whether an owner has few users, all of which pass a test.
func allUsers(owner *ir.Value, test func(user *ir.Op) bool) bool {
	count := 0
	for use := range owner.Uses() {
		if count++; count > mostUses || !test(use.User()) {
			return false
		}
	}
	return true
}

// simplifyAlloc erases an array that is only dropped, if its size is certain to be allowed.
func simplifyAlloc(r *ir.Rewriter, op *ir.Op) bool {
	if _, small := smallConstant(op.Operand(0)); !small || !allUsers(op.Result(0), IsDrop) {
		return false
	}
	for use := range op.Result(0).Uses() {
		r.Erase(use.User())
	}
	r.Erase(op)
	return true
}

// simplifyDropIfOwned needs no flag for an owner that nothing else consumes. An
// op in another block may be in a loop, and then consumes for its own next run.
func simplifyDropIfOwned(r *ir.Rewriter, op *ir.Op) bool {
	owner := op.Operand(0)
	lends := func(user *ir.Op) bool { return user == op || user.Def() == Borrow || user.Def() == BorrowMut }
	if owner.Block() != op.Block() || !allUsers(owner, lends) {
		return false
	}
	BuildDrop(&r.Builder, Drop, owner, IsFailing(op))
	r.Erase(op)
	return true
}
