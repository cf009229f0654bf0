package goal

// The reader's probabilities that decide something. The better the grammar's reading, the surer the reader must be to displace it.
const (
	// plausible is enough to displace a reading that is known to be poor, where the page will soon tell.
	plausible = 0.4
	// likelierThanNot is enough to start a step, and to be kept as a second reading.
	likelierThanNot = 0.5
	// likely is enough to be tried first, since the grammar's reading is kept behind it.
	likely = 0.6
	// sure is enough to displace a rough reading of a goal that has no other steps to check it by.
	sure = 0.7
	// verySure is enough to overrule what the grammar takes a known verb to mean.
	verySure = 0.8
)
