package goal

import (
	"slices"
	"strconv"

	"github.com/jink/jink/internal/words"
)

// readCarry reads "drag the small circle into the left box".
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

// readReposition reads "move Milk up by two" and "drag Milk to the top".
func readReposition(v verb, p phrase) *Direct {
	at := slices.IndexFunc(p, func(t token) bool { return t.inLower("to into so up down above below before after") })
	if at < 0 && p.last().in("first last") {
		at, p = len(p)-1, slices.Concat(p[:len(p)-1], lex(" to"), p[len(p)-1:])
	}
	if at <= 0 || v.kind != Drag && !listed("move put place", v.text) {
		return nil
	}
	what := readTarget(p[:at])
	part := Part{Control: Marks{Name: what.Name, Places: []int{what.Ordinal}}}
	where := p[at+1:].trim("by the very that it is of in list position place places spot slot number")
	n, isNumber := words.Number(where.at(0).fold)
	switch {
	case p[at].in("up down") && (len(where) == 0 || isNumber):
		part.Value = either(p[at].is("up"), "-", "") + strconv.Itoa(int(min(max(n, 1), maxCount)))
	case p[at].in("above below before after"):
		part.Onto = Marks{Side: p[at].fold, Anchor: readTarget(p[at+1:]).Name}
	case len(where) != 1 || where[0].isCapital():
		return nil
	case ordinalOf(where[0]) != 0:
		part.Onto.Places = []int{ordinalOf(where[0])}
	case where[0].in("bottom end"):
		part.Onto.Places = []int{-1}
	case isNumber && n >= 1 && p.find("position place spot slot") > at:
		part.Onto.Places = []int{int(min(n, maxCount))}
	default:
		return nil
	}
	return &Direct{Deed: Reposition, Parts: []Part{part}}
}

// readArrange reads "sort the list" and "order them as A, B, C".
func readArrange(v verb, p phrase) *Direct {
	if !listed("sort arrange rearrange reorder order rank reverse", v.text) && (!listed("put drag move", v.text) || !p.has("order")) {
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
