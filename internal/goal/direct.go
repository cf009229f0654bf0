package goal

import "slices"

// Direct is a reading of a clause as work on the widgets of the page on show. It holds
// only where the page has what it describes; elsewhere its Item is read as usual.
type Direct struct {
	Deed  Deed
	Parts []Part
	// Style is what a Format applies: bold, italic, underline or strike.
	Style string
	// Count is how many things a Limit allows.
	Count int
	// Target is what a Journey picks, or what a Limit is on.
	Target Target
}

// isParticular reports whether d is more than another way to read plain names and values.
func (d *Direct) isParticular() bool {
	switch d.Deed {
	case Copy, Query:
		return false
	case Several:
		return len(d.Parts) > 2
	case Point, Enter:
		return slices.ContainsFunc(d.Parts, func(part Part) bool {
			return part.Control.Describes() && part.Control.Side == "" || part.Source != nil && part.Source.IsSaid
		})
	default:
		return true
	}
}

// Deed says what a Direct does with its parts.
type Deed int

// The deeds.
const (
	// Point presses or ticks each Control.
	Point Deed = iota + 1
	// Several selects the Values in a list that takes more than one.
	Several
	// Enter gives each Control its Value, or the text of its Source.
	Enter
	// Spread gives the Values in turn to the fields that their Control describes.
	Spread
	// Transcribe fills each field with what the page states for its label.
	Transcribe
	// Copy only notes the Source, for a later paste.
	Copy
	// Nudge adds Value to the number in Control.
	Nudge
	// Carry drags each Control Onto another.
	Carry
	// Reposition drags Control in its list: to the place or beside the anchor of Onto, or else down by Value.
	Reposition
	// Arrange puts a list in the order of the Values, or with none in the order that the clause names.
	Arrange
	// Format styles the Value in an editor, or with no part all of its text.
	Format
	// Query fills a search form. Each Control's Name is the words that led to its Value, such as "written by".
	Query
	// Journey searches by a form, with parts named from, to and date, and picks Target among the offers.
	Journey
	// Limit does the item to the first Count things that fit Target, or presses its one Control in their rows.
	Limit
)

// Part is one control and what is done with it.
type Part struct {
	Control, Onto Marks
	Value         string
	Source        *Source
}

// Source describes text that is on the page: a field's by its Marks, or a stated value by their Name.
type Source struct {
	Marks
	// Owner heads the row or card that states it.
	Owner string
	// IsSaid tells that the goal plainly means text on the page.
	IsSaid bool
	// IsEarlier tells that it is the text which an earlier item found or copied.
	IsEarlier bool
}

// readDirect gives the item that c has just become its Direct reading. before is how many items there were.
func (g *grammar) readDirect(c clause, before int) {
	it := g.previous()
	switch n := len(g.ledger.Items); {
	case n == before+2 && it.Kind == Checkout:
		it = &g.ledger.Items[before]
	case n != before+1 && (n != before || it.Text != c.words.String()):
		return
	}
	p := c.words
	if to := p.find("to"); p[0].is("use") && to > 1 && verbAt(p, to+1).kind == Fill {
		p = slices.Concat(p[to+1:], lex(" with"), p[1:to])
	}
	if at := p.findKind(comma); p[0].in("using in with") && at > 0 && at < len(p)-1 {
		p = p[at+1:]
	}
	v := verbAt(p, 0)
	if v.kind == Unread {
		v = verb{text: p[0].fold, length: 1}
	}
	for _, read := range []func(verb, phrase) *Direct{
		readFormat, readArrange, readReposition, readCarry, readJourney, readQuery,
		readCopy, readNudge, readSpread, readEnter, readPoint, readSeveral, readLimit,
	} {
		if d := read(v, p[v.length:]); d != nil {
			it.Direct = d
			return
		}
	}
}
