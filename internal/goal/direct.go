package goal

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jink/jink/internal/words"
)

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
	case Copy:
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
func (r *reader) readDirect(c clause, before int) {
	it := r.previous()
	switch n := len(r.ledger.Items); {
	case n == before+2 && it.Kind == Checkout:
		it = &r.ledger.Items[before]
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
		readFormat, readArrange, readReposition, readCarry, readJourney, readQuery, readCopy, readNudge, readSpread, readEnter, readPoint, readSeveral, readLimit,
	} {
		if d := read(v, p[v.length:]); d != nil {
			it.Direct = d
			return
		}
	}
}

// splitList cuts p at commas and at "and".
func splitList(p phrase) (parts []phrase) {
	for _, s := range splitSegments(p, detailed) {
		if part := s.words.trim("then"); len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

func readPoint(v verb, p phrase) *Direct {
	m := readMarks(p)
	if v.kind != Click && v.kind != DoubleClick && v.kind != RightClick && v.kind != Hover && v.style != choosing && v.style != ticking && v.style != unticking &&
		(v.style != typing || !m.HasPattern()) {
		return nil
	}
	parts, d := splitList(p), &Direct{Deed: Point}
	for _, part := range parts {
		if each := readMarks(part); each.HasLooks() && (each.Shape != "" || part.at(0).is("the")) || v.kind == Click && part[0].isProper() && isName(part) {
			d.Parts = append(d.Parts, Part{Control: each})
		}
	}
	switch {
	case len(parts) > 1 && len(d.Parts) == len(parts):
		return d
	case m.Describes():
		return &Direct{Deed: Point, Parts: []Part{{Control: m}}}
	}
	return nil
}

func readSeveral(v verb, p phrase) *Direct {
	if at := p.findLast("in from"); at > 0 && p.at(at+1).is("the") {
		p = p[:at]
	}
	d := &Direct{Deed: Several}
	for _, name := range splitList(p) {
		d.Parts = append(d.Parts, Part{Value: name.String()})
	}
	if v.style != choosing || len(d.Parts) < 2 {
		return nil
	}
	return d
}

func readCarry(v verb, p phrase) *Direct {
	if v.kind != Drag && !listed("move put drop place", v.text) {
		return nil
	}
	d := &Direct{Deed: Carry}
	for _, part := range splitList(p) {
		at := part.find("into onto inside within in to")
		if at <= 0 || part.last().shape == Number {
			return nil
		}
		what, _ := cutAt(part[:at], part[:at].find("so until"))
		d.Parts = append(d.Parts, Part{Control: readMarks(what), Onto: readMarks(part[at+1:])})
	}
	if slices.ContainsFunc(d.Parts, func(part Part) bool {
		return part.Control.Describes() || part.Onto.HasLooks() || part.Onto.Side != "" && part.Onto.Sort+part.Onto.Name != ""
	}) {
		return d
	}
	return nil
}

func readReposition(v verb, p phrase) *Direct {
	at := slices.IndexFunc(p, func(t token) bool { return t.in("to into so up down above below before after") && !t.isCapital() })
	if at < 0 && p.last().in("first last") {
		at, p = len(p)-1, slices.Concat(p[:len(p)-1], lex(" to"), p[len(p)-1:])
	}
	if at <= 0 || v.kind != Drag && !listed("move put place", v.text) {
		return nil
	}
	what := readTarget(p[:at])
	part, where := Part{Control: Marks{Name: what.Name, Places: []int{what.Ordinal}}}, p[at+1:].trim("by the very that it is of in list position place places spot slot number")
	n, isNumber := words.Number(where.at(0).fold)
	switch {
	case p[at].in("up down") && (len(where) == 0 || isNumber):
		part.Value = map[string]string{"up": "-"}[p[at].fold] + strconv.Itoa(int(min(max(n, 1), 1000)))
	case p[at].in("above below before after"):
		part.Onto = Marks{Side: p[at].fold, Anchor: readTarget(p[at+1:]).Name}
	case len(where) != 1 || where[0].isCapital():
		return nil
	case ordinalOf(where[0]) != 0:
		part.Onto.Places = []int{ordinalOf(where[0])}
	case where[0].in("bottom end"):
		part.Onto.Places = []int{-1}
	case isNumber && n >= 1 && p.find("position place spot slot") > at:
		part.Onto.Places = []int{int(min(n, 1000))}
	default:
		return nil
	}
	return &Direct{Deed: Reposition, Parts: []Part{part}}
}

func readArrange(v verb, p phrase) *Direct {
	if !listed("sort arrange rearrange reorder order rank reverse", v.text) && (!listed("put drag move", v.text) || p.find("order") < 0) {
		return nil
	}
	d := &Direct{Deed: Arrange}
	if at := max(p.findKind(colon), p.find("as")); at >= 0 {
		for _, name := range splitList(p[at+1:]) {
			d.Parts = append(d.Parts, Part{Value: name.String()})
		}
	}
	return d
}

var textStyles = []string{
	"bold embolden boldface bolded", "italic italics italicise italicize italicised italicized", "underline underlined",
	"strike strikethrough strike-through struck",
}

func readFormat(v verb, p phrase) *Direct {
	d := &Direct{Deed: Format, Style: headOf(textStyles, token{fold: v.text})}
	if i := slices.IndexFunc(p, func(t token) bool { return headOf(textStyles, t) != "" }); i >= 0 && listed("make give format style set turn put apply change", v.text) {
		d.Style, p = headOf(textStyles, p[i]), slices.Concat(p[:i], p[i+1:])
	}
	text := p.trim(articles + " all everything whole entire it text word words phrase style formatting font in to as of with editor through out")
	if q := p.findKind(quote); q >= 0 {
		text = p[q : q+1]
	}
	if len(text) > 0 {
		d.Parts = []Part{{Value: text.String()}}
	}
	if d.Style == "" {
		return nil
	}
	return d
}

func readJourney(v verb, p phrase) *Direct {
	from := p.find("from")
	if from <= 0 || !listed("book reserve buy purchase", v.text) && v.text != "get me" {
		return nil
	}
	target := readTarget(p[:from])
	origin, rest := cutAt(p[from+1:], p[from+1:].find("to"))
	d := &Direct{Deed: Journey, Target: target}
	if rest.last().shape == Date {
		d.Parts, rest = []Part{{Control: Marks{Name: "date"}, Value: rest.last().text}}, rest[:len(rest)-1].trimRight("on for leaving departing")
	}
	if target.Rank == 0 || len(rest) == 0 || rest.find(cues) >= 0 {
		return nil
	}
	d.Parts = append(d.Parts, Part{Control: Marks{Name: "from"}, Value: origin.trim("").String()}, Part{Control: Marks{Name: "to"}, Value: rest.trim("").String()})
	return d
}

// readQuery reads "mystery books written by Sayers in 1931".
func readQuery(v verb, p phrase) *Direct {
	if v.kind != Search && v.text != "find" || slices.ContainsFunc(p, token.isLiteral) {
		return nil
	}
	p = p.trimLeft("for me all " + articles)
	d, start, lead := &Direct{Deed: Query}, 0, ""
	for i := 1; i <= len(p); i++ {
		if i < len(p) && (!p[i].in("by in from near about") || p[i].isCapital()) {
			continue
		}
		value, next := p[min(start, i):i].trim("and"), p.at(i).fold
		if last := value.last(); i < len(p) && len(value) > 1 && !last.isCapital() && (strings.HasSuffix(last.fold, "ed") || last.in("written made sung built sold sent")) {
			value, next = value[:len(value)-1].trimRight("and that were was"), last.fold+" "+next
		}
		if last := value.last(); start == 0 && len(value) > 1 && !last.isCapital() && singular(last.fold) != last.fold {
			value = value[:len(value)-1] // the form is for things of that sort
		}
		if value = value.trimLeft("the year"); isYear(value.at(0)) {
			lead = "year"
		}
		d.Parts = append(d.Parts, Part{Control: Marks{Name: lead}, Value: value.String()})
		start, lead = i+1, next
	}
	if len(d.Parts) < 2 {
		return nil
	}
	return d
}

// readLimit reads "three posts by Ann", and "the Like button on all posts by Ann".
func readLimit(v verb, p phrase) *Direct {
	d := &Direct{Deed: Limit}
	if at := p.find("on for"); v.kind == Click && at > 0 {
		d.Parts, p = []Part{{Control: Marks{Name: readTarget(p[:at]).Name}}}, p[at+1:]
	} else if v.kind != Task && v.kind != Unread {
		return nil
	}
	n, ok := words.Number(p.at(0).fold)
	if d.Parts != nil && p.at(0).in("all every each") {
		n, ok = maxLimit, true
	}
	if !ok || n < 1 || n > maxLimit || p[1:].findSort() < 0 {
		return nil
	}
	d.Count, d.Target = int(n), readTarget(slices.Concat(lex("all"), p[1:]))
	d.Target.All = n == maxLimit || d.Parts == nil
	return d
}

const maxLimit = 1000

// withArrows cuts a path that has no spaces, "File>Export", as one that has.
func withArrows(p phrase) (cut phrase) {
	for _, t := range p {
		stops := strings.Split(t.text, ">")
		if t.kind != word || t.shape != Text || len(stops) == 1 || slices.ContainsFunc(stops, func(stop string) bool { return !(token{text: stop}).isCapital() }) {
			cut = append(cut, t)
			continue
		}
		path := lex(strings.Join(stops, " > "))
		path[0].gap = t.gap
		cut = append(cut, path...)
	}
	return cut
}
