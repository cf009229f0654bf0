package goal

import "strings"

// Ledger is a goal split into what to do, in order, and what to keep to.
type Ledger struct {
	Items []Item
	// Avoid names what must not be pressed: "do not submit", "stop before paying".
	Avoid []string
	// Until is text whose showing ends the goal: "until you see 'Saved'".
	Until string
	// Remarks are the sentences that ask for nothing, as far as could be read.
	Remarks []Remark
}

// Remark is a sentence that asks for nothing.
type Remark struct {
	// Values are its quoted texts, addresses and dates, which the steps may have been meant to use.
	Values []string
}

// Kind says what an item asks for.
type Kind int

// The kinds of item.
const (
	// Unread is a clause that could not be read, such as a question.
	Unread Kind = iota
	Click
	DoubleClick
	RightClick
	Hover
	// Open reaches a page, tab or section. Being there already satisfies it.
	Open
	// Fill sets fields and leaves their form open.
	Fill
	// Change sets fields, wherever they are, and saves them.
	Change
	Submit
	Search
	LogIn
	// Task does something to a thing or through a form: create, delete, book.
	Task
	AddToCart
	Checkout
	Dismiss
	Press
	Scroll
	Drag
	Upload
	Back
	Wait
	// Pick selects a thing in a list: by its row's box, or else by pressing it.
	Pick
)

// Item is one step of a goal.
type Item struct {
	Kind Kind
	// Text is the clause, for messages.
	Text string
	// Wording is all that the goal says about it, reasons and remarks too, where Text is only the gist.
	Wording string
	// Verb is the clause's verb in lower case, such as "delete" or "sign up".
	Verb   string
	Target Target
	// Onto is where a Drag ends.
	Onto Target
	// Shift is how many places a Drag moves its target down its list, or if negative up.
	Shift int
	Facts []Fact
	// Argument is a Press's key, a Scroll's direction or a Search's query.
	Argument string
	// Repeats is how many more times it is done after the first.
	Repeats int
	// Optional items are skipped when the page has no place for them.
	Optional bool
	// Otherwise are other readings of the clause, for a page that has no move for this one.
	Otherwise []Item
	// Direct, if set, is tried before any other reading.
	Direct *Direct

	// source is where the grammar read it.
	source span
}

// Target describes a control, or the thing that a task is about.
type Target struct {
	// Name is what it is called. It may be empty: "the second link".
	Name   string
	Quoted bool
	// Exact says that Name holds no word for its sort or its place.
	Exact bool
	// Noun is what sort of thing it is, where the goal says: "button", "issue".
	Noun string
	// Whole is the description in one piece, for labels such as "Back to top"
	// that look like a name and a place.
	Whole string
	// Within are the phrases that place it: its row, its section, its page.
	Within []string
	// Ordinal counts from 1, or from -1 for the last. It is 0 for none.
	Ordinal int
	// Rank picks the Lowest or Highest of several by Measure, among those within Bounds.
	Rank    Rank
	Measure string
	Bounds  []Bound
	// Here says that it is what the page on show is about: "this issue".
	Here bool
	// All says that every match is meant.
	All bool
}

// Rank is an end of an ordering.
type Rank int

// The ranks.
const (
	Lowest Rank = iota + 1
	Highest
)

// The measures that are read by their looks. Any other is a word that goes with a number, such as "stars".
const (
	Price    = "price"
	Moment   = "date"
	Clock    = "time"
	Duration = "duration"
)

// Bound is a limit on a measure: "under $50", "after 5 pm".
type Bound struct {
	Measure string
	// Limit is as written.
	Limit            string
	Above, Inclusive bool
}

// IsCounted reports whether t picks among several by place or by number.
func (t Target) IsCounted() bool {
	return t.Ordinal != 0 || t.Rank != 0 || len(t.Bounds) > 0
}

// Fact is a detail that a field, or the page itself, should come to agree with.
type Fact struct {
	// Label is the field, where the wording sets it apart.
	Label string
	// Value is as written. With no Label, and unless Exact, it may hold a label
	// too ("size M"), or be one ("gift wrap").
	Value string
	// Exact says that Value's ends are certain, as for quoted text or a date.
	Exact bool
	// Old is the value that it replaces, where the goal says.
	Old string
	// Secret names the secret that stands in for Value.
	Secret string
	// Cue is the word that led to it: "from", "for", "with".
	Cue string
	// Joint is the text between the fact before and this one, such as " and ".
	Joint string
	// Toggle says that it is about a checkbox or switch. Off negates it.
	Toggle, Off bool
	// State says that Value is a verb, and stands for the state that it leads to.
	State bool
	// Except says that it is left out of the All before it.
	Except bool
	// Appends says that Value is added to what the field holds.
	Appends bool
	// Ordinal picks among like fields, as in Target. All means each of them.
	Ordinal int
	All     bool
}

// IsLoose reports whether only a page can say how f divides into label and value.
func (f Fact) IsLoose() bool { return f.Label == "" && !f.Exact }

// Creates reports whether the item's verb brings its Target into being.
func (it *Item) Creates() bool {
	const creating = "create add make start new compose file post send write submit leave register book reserve request schedule invite report set"
	return it.Kind == Task && !it.Target.Here && !it.Target.IsCounted() && listed(creating, firstWord(it.Verb))
}

// TakesDetails reports whether the item is done through a form, which later
// sentences may say more about.
func (it *Item) TakesDetails() bool {
	const throughForm = "edit sign subscribe reply forward log comment complete apply join contact fill update change modify"
	logsOut := strings.HasSuffix(it.Verb, " out") || strings.HasSuffix(it.Verb, " off")
	return it.Creates() || it.Kind == Checkout || it.Kind == AddToCart || it.Kind == Task && !logsOut && listed(throughForm, firstWord(it.Verb))
}

// isOutcome reports whether the item says what is to come about, and not which control to use.
func (it Item) isOutcome() bool { return it.Kind == Task || it.Kind == Change }

// mayPoint reports whether the item may be a press, as "choose Settings" is where that is a menu's entry.
func (it *Item) mayPoint() bool {
	return it.Kind == Fill && len(it.Otherwise) > 0 && it.Otherwise[0].Kind == Pick
}
