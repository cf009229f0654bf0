package goal

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/jink/jink/internal/words"
)

// Marks tell controls apart by something other than a label: looks, place, or a part of their text.
type Marks struct {
	// Name is the words that are no mark.
	Name string
	// Sort is button, link, checkbox, radio, text, textarea, slider, spinner, list, option or box, or empty for any.
	Sort string
	// Colour is a CSS colour's name. Shape is circle, rectangle, triangle, letter or digit.
	Colour, Shape string
	// Size is by area, and Number by the number that a control shows.
	Size, Number Rank
	// Side is left, right, top, bottom or middle: where it is among its like, or from the control named Anchor.
	// From an Anchor it may also be before or after, in reading order.
	Side, Anchor string
	// Starts, Ends and Holds are parts of its text.
	Starts, Ends, Holds string
	// Places, Row and Column count from 1, or from -1 for the last.
	Places      []int
	Row, Column int
	// Empty is said of a field, and Bare of a thing with no words, such as a swatch.
	Empty, Bare bool
	// Bounds limit the number that it shows.
	Bounds []Bound
	// All means each that fits, Any that one of them will do, and Others all that no earlier marks picked.
	All, Any, Others bool
}

// HasLooks reports whether m says how its control is drawn.
func (m *Marks) HasLooks() bool { return m.Colour+m.Shape != "" || m.Size != 0 }

// HasPattern reports whether m gives a part of a text.
func (m *Marks) HasPattern() bool { return m.Starts+m.Ends+m.Holds != "" }

// Describes reports whether m has more to go by than a name.
func (m *Marks) Describes() bool {
	if m.HasLooks() || m.HasPattern() || m.Number != 0 || m.Bounds != nil || m.Side != "" || m.Row != 0 || m.Empty || m.Others {
		return true
	}
	isNameless := m.Name == "" && (m.Bare || listed("button radio checkbox text textarea slider spinner list option box", m.Sort))
	return len(m.Places) > 1 || len(m.Places) == 1 && isNameless
}

// In these tables a row's first word stands for the rest.
var (
	controlSorts = []string{
		"radio radios", "checkbox checkboxes tickbox tickboxes", "textarea textareas", "slider sliders", "spinner spinners spinbox stepper",
		"list lists listbox dropdown dropdowns drop-down", "option options suggestion suggestions",
		"text textbox textboxes field fields input inputs", "button buttons", "link links", "box boxes",
	}
	shapes = []string{
		"circle circles dot dots round circular", "rectangle rectangles square squares rectangular", "triangle triangles triangular",
		"letter letters", "digit digits",
	}
	sides = []string{
		"left leftmost left-hand", "right rightmost right-hand", "top topmost upper above", "bottom bottommost lower below beneath",
		"middle centre center", "after following", "before preceding",
	}
)

// idleWords say nothing about which control is meant.
const idleWords = articles + " of on at in with which is are has and whose what what's one ones item items thing things " +
	"shape shapes element elements swatch swatches colour colours color colors coloured colored shade shades tile tiles cell cells " +
	"grid icon icons area name names value number numbers two three four five side hand there word words entry " +
	"scroll scrolling scrollable provided given showing shows"

// readMarks reads a description such as "the second red button left of Save".
func readMarks(p phrase) Marks {
	var m Marks
	p = m.takeCell(m.takeAnchor(m.takePattern(p.trim("").trimLeft("on at"))))
	m.Any = p.at(0).in("a an any") && !p.at(0).isCapital()
	m.Bare = p.has("swatch swatches shape shapes shade shades")
	var name phrase
	var bounded Target
	for i := 0; i < len(p); i++ {
		t := p[i]
		_, isColour := colornames.Map[t.fold]
		switch count, isCount := words.Number(p.at(i + 1).fold); {
		case t.kind == comma:
		case t.isCapital() || t.kind == quote:
			name = append(name, t)
		case t.in("number value") && i+1 < len(p) && bounded.takeBound(nil, p[i+1:].trimLeft("that is")) > 0:
			m.Bounds, i = bounded.Bounds, len(p)
		case t.in("top bottom upper lower") && p.at(i+1).in("left right") && p.has("cell seat square tile"):
			m.Row, m.Column = either(t.in("top upper"), 1, -1), either(p[i+1].is("left"), 1, -1)
			i++
		case t.is("from") && len(m.Places) == 1 && p.at(i+1).is("the") && p.at(i+2).in("left top right bottom end") && i+3 == len(p):
			if i += 2; p[i].in("right bottom end") {
				m.Places[0] *= -1
			}
		case t.in("first last") && isCount && count >= 2 && count <= maxRun:
			for n := range int(count) {
				m.Places = append(m.Places, n+1)
				if t.is("last") {
					m.Places[len(m.Places)-1] = n - int(count)
				}
			}
			i++
		case t.in("highest greatest largest biggest maximum lowest least smallest minimum") && p.at(i+1).in("number value") && m.Colour == "":
			m.Number = either(t.in("lowest least smallest minimum"), Lowest, Highest)
		case t.in("large larger largest big bigger biggest small smaller smallest little tiny"):
			m.Size = either(t.in("small smaller smallest little tiny"), Lowest, Highest)
		case isColour:
			m.Colour = t.fold
		case headOf(shapes, t) != "":
			m.Shape = headOf(shapes, t)
			m.All = m.All || strings.HasSuffix(t.fold, "s")
		case t.in("above below before after following"): // with no anchor it only points at the page
		case headOf(sides, t) != "":
			m.Side = headOf(sides, t)
		case ordinalOf(t) != 0 && !t.is("only") && !p.at(i+1).is("name"):
			m.Places = append(m.Places, ordinalOf(t))
		case t.is("text") && p.at(i+1).is("area"):
			m.Sort = "textarea"
		case headOf(controlSorts, t) != "":
			if m.Sort == "" {
				m.Sort = headOf(controlSorts, t)
			}
		case t.in("all every each both everything"):
			m.All = true
		case t.in("else rest others remaining"), t.is("other") && m.All:
			m.All, m.Others = true, true
		case t.in("empty blank"):
			m.Empty = true
		case !t.in(idleWords + " any"):
			name = append(name, t)
		}
	}
	m.Name = name.String()
	return m
}

// takePattern removes `that starts with "A" and ends in "z"` from p.
func (m *Marks) takePattern(p phrase) phrase {
	end := len(p)
	for i, t := range p {
		switch next := p.at(i + 1); {
		case t.isCapital():
			continue
		case t.in("starts begins starting beginning start begin") && next.is("with"):
			m.Starts = p[i+2:].trimLeft("the letter letters").at(0).text
		case t.in("ends ending end") && next.is("with", "in"):
			m.Ends = p[i+2:].trimLeft("the letter letters").at(0).text
		case t.in("contains containing includes") && next.kind == quote && !p[:i].hasSort():
			m.Holds = next.text
		default:
			continue
		}
		end = min(end, i)
	}
	return p[:end]
}

// takeAnchor removes "to the left of Save" or "after Cut" from p.
func (m *Marks) takeAnchor(p phrase) phrase {
	for i := 1; i < len(p)-1; i++ {
		isLateral := p[i].in("left right") && p[i+1].is("of")
		isSide := isLateral || p[i].in("above below beneath after before following preceding")
		if anchor := p[i+1:].trimLeft("of the"); isSide && anchor.at(0).isProper() && !p[i].isCapital() {
			m.Side, m.Anchor = headOf(sides, p[i]), readTarget(anchor).Name
			return p[:i].trimRight("to on the just right directly immediately that is comes")
		}
	}
	return p
}

// takeCell removes "in row 2, column 3" or "third cell of the last row" from p.
func (m *Marks) takeCell(p phrase) phrase {
	rest := slices.Clone(p)
	take := func(nouns string) int {
		for i, t := range rest {
			if n, err := strconv.Atoi(rest.at(i + 1).fold); t.in(nouns) && err == nil {
				rest = slices.Delete(rest, i, i+2)
				return n
			}
			if n := ordinalOf(rest.at(i - 1)); t.in(nouns) && n != 0 {
				rest = slices.Delete(rest, i-1, i+1)
				return n
			}
		}
		return 0
	}
	row, column := take("row"), take("column cell seat square tile")
	if row == 0 || column == 0 {
		return p
	}
	m.Row, m.Column = row, column
	return rest
}
