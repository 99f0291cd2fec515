package numeric

// Load parses the prelude.
var Load = load
