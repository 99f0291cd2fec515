package eval

// UseStepsOnly keeps a program from running its instructions.
func (p *Program) UseStepsOnly() { p.stepsOnly = true }
