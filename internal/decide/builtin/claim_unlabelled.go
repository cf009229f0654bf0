package builtin

import (
	"slices"

	"github.com/jink/jink/internal/goal"
)

// fieldCues pair what people say of a value with the labels that it goes under.
var fieldCues = [][2]*vocabulary{
	{{list: "moved, relocated, lives, based, located"}, {list: "city, town, location, address, street"}},
	{{list: "costs, price, came, charge, paid, pay, spent, cheaper, dearer, sell, worth, $, €, £"}, {list: "price, cost, amount, total, fee, how much"}},
	{{list: "money, funds, granted"}, {list: "budget, amount"}},
	{{list: "left, sold out, delivery, units"}, {list: "stock, quantity"}},
	{{list: "minutes, hours, spent"}, {list: "worked, spent, hours, duration"}},
	{{list: "by, until, deadline, pushed, postponed, extend"}, {list: "due, deadline, end, expiry, expires"}},
	{{list: "works, employed, joined"}, {list: "company, employer, organisation"}},
	{{list: "goes, forwarded, reach, redirect, points"}, {list: "to, destination, target, forward"}},
	{{list: "call, ring, reached"}, {list: "phone, mobile"}},
}

// hintsFor scores the text field f for a value with no label, by what else the goal says and what f holds now. Rivals
// that score alike make each other unsure, and a filled field is not overwritten without a reason.
func (t *turn) hintsFor(w *want, r reading, f *field) float64 {
	isNumber, held := r.shape == goal.Number, goal.ShapeOf(f.Value)
	wantsNumber := f.Type == "number" || held == goal.Number || amountWords.in(f.labelAndMarkup())
	if w.Old != "" && sameValue(w.Old, f.Value) || t.hasSet(f, setting(f.control, r.text)) {
		return certain
	}
	isMisfit := isNumber != wantsNumber && (wantsNumber || f.Value != "")
	if w.Cue == "in" || f.Sensitive || isMisfit || isOneOf(f.kind, searchKind, dateKind, emailKind, urlKind) {
		return 0
	}
	said := slices.DeleteFunc(termsOf(t.item.Wording), termsOf(t.item.Target.Name+" "+t.item.Target.Noun+" "+w.Value).has)
	if isNumber && r.text != "" && !isNumeral(r.text) {
		said = append(said, "pric")
	}
	isCued := slices.ContainsFunc(fieldCues, func(cue [2]*vocabulary) bool { return cue[0].in(said) && cue[1].in(f.label) })
	named := f.label.without(lightWords).shareIn(said)
	agreesOnStreet := isCued && isStreet(r.text) == (f.kind == streetKind)
	agreesInShape := r.shape != goal.Text && (held == r.shape || isNumber && wantsNumber)
	isNeeded := t.item.Creates() && f.isRequired() && (f.isEmpty() || f.shows(r.text))
	hints := when(named >= minLikeness, localBonus*named) + when(isCued, freshBonus) +
		when(agreesOnStreet, rivalMargin) + when(agreesInShape, rivalMargin) + when(isNeeded, rivalMargin)
	return when(hints > 0, sure+hints)
}

var amountWords = &vocabulary{list: "amount, price, cost, total, quantity, how much, how many, budget, stock, hours, minutes"}

// sameValue takes "38" for "38.00".
func sameValue(a, b string) bool {
	x, isNumber := numberOf(a)
	y, isNumberToo := numberOf(b)
	return isNumber && isNumberToo && x == y || slices.Equal(termsOf(a), termsOf(b))
}
