package goal

// Word lists that the grammar shares.
const (
	articles     = "the a an my your our its their his her this that some"
	pronouns     = "it them this that these those me there everything"
	prepositions = "in on at for from to into onto inside within under of by via as about near beside"
	connectors   = "to is are be as of with should must reads equals equal"
	// openers come before a clause's verb and add nothing to it.
	openers = "please first firstly next now finally lastly also then and but just afterwards kindly simply so hi hello hey pls plz"
)

const (
	// controlNouns say what sort of control or place a name belongs to.
	controlNouns = "button link tab icon checkbox box field textbox input textarea dropdown drop-down menu list option item " +
		"radio switch toggle slider section sections page screen panel row card entry result area view heading element selector picker"
	naming   = "named called titled entitled labelled labeled saying says reads reading captioned containing"
	placing  = "in on for from of under beneath underneath inside within beside near next by whose where with that which containing belonging at about"
	ordinals = "first second third fourth fifth sixth seventh eighth ninth tenth"
)

const (
	// fieldNouns follow a label without being part of it.
	fieldNouns = "field fields box boxes textbox textarea input inputs dropdown drop-down menu list selector picker " +
		"checkbox checkboxes option options radio button buttons switch toggle slider editor area bar value setting"
	cues = "with using for from to on at in into by via as under about of inside without"
	// negations open a phrase, and offStates and onStates close one.
	negations = "no not without never don't dont skip except excluding"
	offStates = "unticked unchecked unselected deselected off disabled"
	onStates  = "ticked checked selected on enabled"
)

// attributes are what things have, as opposed to things.
const attributes = "password name title email address username value price status date number phone text description"

// auxiliaries and the like mark a sentence that tells something, where a command has none.
const auxiliaries = "is are was were has have had isn't aren't wasn't hasn't haven't doesn't don't didn't won't can't shouldn't " +
	"will should needs keeps wants says seems looks works goes costs lives belongs it's that's we're we've i've i'll they're he's she's"

// prompting are the words of a condition that only the site's asking meets: "if a dialog appears".
const prompting = "appears shows asks asked prompted prompts needed necessary present pops"

// asides may close a sentence and add nothing to it.
const asides = "now please anymore any more longer instead"

// How many words a control's name may have, where nothing else says that they are one. Longer runs are likelier a sentence.
const (
	// maxLabelWords is for words that stand alone as a step.
	maxLabelWords = 3
	// maxTitleWords is for words that follow a verb or are a stop of a path.
	maxTitleWords = 4
)

// Limits on the numbers that a goal counts with. A greater one is likelier a year or part of a name.
const (
	// maxCount is for a quantity, a place in a list or a number of things.
	maxCount = 1000
	// maxTimes is for "click it 5 times".
	maxTimes = 100
	// maxRun is for "the first 5 boxes".
	maxRun = 20
)

// either returns yes or no, as holds says.
func either[T any](holds bool, yes, no T) T {
	if holds {
		return yes
	}
	return no
}
