package numeric

// Text is the prelude with its families spelled out.
var Text = text

// Load parses the prelude.
var Load = load
