package builtin

// The scale on which the rules and the trained model meet. These numbers are set
// by judgement; the fitted ones are in internal/model.

// Probabilities of moves, by how well founded they are.
const (
	certain  = 0.97 // the goal says so, in the page's own words
	likely   = 0.88 // what any page of this kind expects
	probable = 0.8  // the only reading that fits
	sure     = 0.75 // the least at which a move is made unasked
	doubtful = 0.6  // worth a try if it is cheap to undo
	possible = 0.45
	remote   = 0.3
	floor    = 0.15 // weaker candidates are not listed
)

// What a word of the goal counts for, by where it is found.
const (
	asSynonym = 0.92
	inContext = 0.85 // the control's row, group or section
	inMarkup  = 0.88 // its id, title, icon or link path
)

// The most that a name can score, by how closely it is the one asked for.
const (
	sameText   = 1.0
	sameFolded = 0.95
	sameTerms  = 0.93
	otherWords = 0.9
)

// As log odds: sure, and the point past which one match is no better than another.
const sureLogit, ampleLogit = 1.0986, 6

// minLikeness is how alike in meaning two phrases with no word in common must be for the model to be asked.
const minLikeness = 0.5

// What the rules that weigh options and actions multiply by.
const (
	partBase        = 0.72 // an option that only holds the wanted words
	buriedFactor    = 0.84
	otherVerbFactor = 0.6
	roleFactor      = 0.9
	numberFactor    = 0.95
	unplacedFactor  = 0.4 // not in the row or section that the goal names
)

// How rivals share a probability: one that trails by temperature gets 1/e as much.
const (
	temperature = 0.02
	// The bonuses below count only among controls within tieMargin of the best.
	tieMargin   = 0.125
	freshBonus  = 0.06 // it appeared after the last move, or is in the form in use
	localBonus  = 0.12 // it links within the section that the page is in
	chromeMalus = 0.05 // it is in the header, footer or sidebar
)

// How a value's match with a field is scored.
const (
	sameKind    = 0.88 // "zip" for "Postal code"
	kindredKind = 0.78 // an email for "Username"
	byShape     = 0.86
	byOption    = 0.9
	namedFactor = 0.98 // the goal's own words outrank a named value
	minClaim    = 0.5
	rivalMargin = 0.03
)

// maxSubmenu is how many entries a menu's section is taken to have.
const maxSubmenu = 10

// Limits on looking for something that is not on the page.
const (
	maxDetours    = 10
	maxCandidates = 6
)

func when(holds bool, value float64) float64 {
	if holds {
		return value
	}
	return 0
}
