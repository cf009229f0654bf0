package goal

// The reader's probabilities that decide something.
const (
	// plausible is enough for a step's least sure mark to displace a rough reading of the grammar's.
	plausible = 0.4
	// likelierThanNot is enough to start a step.
	likelierThanNot = 0.5
	// likely is enough to displace a clean one, and for the deed of a goal that has no other steps to check it by.
	likely = 0.6
	// verySure is enough to drop a rough reading of the grammar's, which could only lead astray.
	verySure = 0.8
	// beyondDoubt is enough to believe that a word with no mark asks for nothing.
	beyondDoubt = 0.9
)
