package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// revealFields returns the presses that may show a field for wants on this page.
func (t *turn) revealFields(wants []*want) (next moves) {
	for _, w := range wants {
		for _, r := range w.readings {
			name := r.label.terms
			if len(name) == 0 {
				name = w.phrase
			}
			way := slices.Concat(t.revealing(name), slices.DeleteFunc(t.towards(name), func(c decide.Candidate) bool {
				// A link that is named like the value lists what has it already.
				way := t.control(c.Move.Target)
				return (way.isLink() || way.Role == "treeitem") && (t.hasChanged() || stateSetters.starts(termsOf(t.ledger.Items[t.at].Verb)) && !t.item.Creates())
			}))
			if !t.item.Creates() && !r.guessed {
				way = append(way, t.revealing(termsOf(r.text))...)
			}
			isListsLink := w.Toggle && t.isOutcome() && way.acts() && t.followsLink(way) // "Hot books" lists them, and has no switch for them
			if r.guessed && r.shape == goal.Text && isLower(r.text) || isListsLink {
				way.atMost(doubtful)
			}
			next = append(next, way...)
		}
	}
	for _, c := range t.controls {
		isSection := (c.Collapsed || c.Role == "tab") && !c.isChrome() && !c.IsField() && c.Columns == "" && (c.Row == "" || !t.hasTwin(c))
		if isSection && t.isWay(c) && !t.tried(page.Click, c) && t.detours() < maxDetours && !asideWords.in(c.name) {
			isPromising := t.item.Kind == goal.Fill || t.hasChanged() || t.isOnHub() && c.Role == "tab"
			next = append(next, t.click(c, when(c.Reveals == "", possible+when(isPromising, floor+rivalMargin)))...)
		}
	}
	return next
}

// reachFields also goes by the places that wants name.
func (t *turn) reachFields(wants []*want) moves {
	next := t.revealFields(wants)
	for _, place := range t.item.Target.Within {
		if t.item.Kind == goal.Fill {
			next = append(next, t.towards(termsOf(place))...)
		}
	}
	for _, w := range wants {
		if isPlaceCue(w.Cue) && w.Label == "" && (w.Cue != "to" && w.Cue != "into" || t.item.Verb != "move") {
			next = append(next, t.towards(t.placeOf(w))...)
		}
	}
	for i := range next {
		if c := t.control(next[i].Move.Target); c.Reveals == "" && (c.isLink() || c.Role == "tab") {
			next[i].Probability *= buriedFactor
		}
	}
	if t.item.Kind != goal.Fill && (!t.item.Creates() || len(wants) == 1) {
		// A choice may be a menu's entry or a link, such as a sort order.
		p := &plan{unplaced: except(wants, func(w *want) bool { return isPlaceCue(w.Cue) })}
		next = append(next, t.swatchMoves(p, func(c *control) bool { return t.isFresh(c) || c.Role == "menuitem" || c.Role == "option" })...)
	}
	return next
}
