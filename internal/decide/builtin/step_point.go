package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

func pointerOperation(k goal.Kind) (op page.Operation, points bool) {
	switch k {
	case goal.Click, goal.Open:
		return page.Click, true
	case goal.DoubleClick:
		return page.DoubleClick, true
	case goal.RightClick:
		return page.RightClick, true
	case goal.Hover:
		return page.Hover, true
	default:
		return "", false
	}
}

// point does what "click", "double-click", "right-click" and "hover" spell out.
func (t *turn) point() moves {
	op, _ := pointerOperation(t.item.Kind)
	a := t.withoutSort(t.orResult(t.aimAt(t.item.Target)))
	if t.wasPressedForUs(a) {
		return nil
	}
	if op == page.Click && a.Name == "" && a.Noun == "row" && len(a.places) == 1 {
		if next := t.offerEach(op, t.intoRow(a.places[0]), true); next.isSure() {
			return next
		}
	}
	matches := a.find(func(c *control) bool {
		if t.item.Verb == "expand" && a.Name == "" && commitWords.starts(c.name) {
			return false
		}
		if a.Noun == "" && c.IsField() && t.anyPast(func(past decide.Past) bool { return past.Move.Operation == page.TypeText && c.sameAs(&past.Control) }) {
			return false // "press login" does not mean the field that has just been filled
		}
		return (c.Offers(op) || op == page.Click && (c.IsField() || c.Disabled)) && (!a.All || !t.tried(op, c))
	})
	if entry := t.menuEntry(a, op); entry != nil {
		matches = entry
	}
	if len(matches) == 0 || matches[0].score < sure {
		matches = slices.Concat(t.soleNamesake(a, op), t.byLooks(a, op), t.soleEntry(a, op), t.namedInClause(op), t.rowNamed(a, op), t.soleFold(a.Name), matches)
	}
	// A weak match that led nowhere is not worth a second try.
	matches = slices.DeleteFunc(matches, func(m match) bool { return m.probability < sure && t.tried(op, m.control) })
	if len(matches) == 0 || matches[0].score < sure {
		if t.item.Optional || a.All && t.ownLastStep() != nil {
			return nil
		}
		if op == page.Click && (commitWords.starts(a.name) || loginWords.is(a.name)) && len(a.places) == 0 && t.hasChangedAnyField() && t.hasOneSubmit() {
			return t.submit()
		}
		return append(t.offerEach(op, slices.DeleteFunc(matches, func(m match) bool { return !m.Offers(op) }), false), t.findWay(a, a.places)...)
	}
	best := matches[0]
	if best.score < sameTerms && !a.IsCounted() {
		// The very name in a closed menu beats a likeness on the page.
		if next := t.revealingBy(func(c *control) float64 { return when(a.score(c) >= sameTerms, sameTerms) }); next.isSure() {
			return next
		}
	}
	switch {
	case a.All:
		return t.offer(page.Move{Operation: op, Target: best.ID}, best.score)
	case t.item.Verb == "expand" && best.Expanded, t.item.Verb == "collapse" && best.Collapsed:
		return nil
	case op == page.Click && !best.Offers(op) && !best.Disabled:
		return t.clickField(best)
	}
	if next := t.completeBefore(best.control); next != nil {
		return next
	}
	if best.Disabled {
		return append(t.scrollRegions(), t.stop(doubtful, page.NoWay, "%q is disabled", best.Name)...)
	}
	return t.offerEach(op, slices.DeleteFunc(matches, func(m match) bool { return !m.Offers(op) }), true)
}

// hasOneSubmit reports whether the form last filled has one plain way to be sent,
// which is then what "click Submit" means whatever its label.
func (t *turn) hasOneSubmit() bool {
	f := t.formOf(&t.lastStep().Control)
	if f == nil {
		return false
	}
	buttons := t.submitButtons(f)
	return len(buttons) == 1 || len(buttons) > 1 && buttons[1].score < sure
}

// scrollRegions reads to the end of what a page may want read first.
func (t *turn) scrollRegions() (next moves) {
	for _, c := range t.controls {
		if c.MoreBelow && !c.isChrome() {
			next = append(next, t.offer(page.Move{Operation: page.Scroll, Target: c.ID, Text: "bottom"}, doubtful+freshBonus)...)
		}
	}
	return next
}

// clickField does what a click on a field would. Fields need none to be filled.
func (t *turn) clickField(m match) moves {
	switch {
	case m.isToggle() && m.Checked && !m.isRadio():
		return t.offer(page.Move{Operation: page.Uncheck, Target: m.ID}, m.probability).completing()
	case m.isToggle() && !m.Checked:
		return t.offer(page.Move{Operation: page.Check, Target: m.ID}, m.probability).completing()
	case !m.isToggle() && t.isLastItem() && !m.Focused:
		// A key that changes nothing leaves it with the focus.
		return t.offer(page.Move{Operation: page.Press, Target: m.ID, Text: "End"}, m.probability).completing()
	}
	return nil
}

// wasPressedForUs reports whether the item before has already pressed what a
// names, as "add it to the cart" has for "click Add to cart".
func (t *turn) wasPressedForUs(a *aim) bool {
	last := t.lastStep()
	if last == nil || last.Progress.Item != t.at || !last.Effect.Worked() || last.Move.Operation != page.Click || len(a.name) == 0 {
		return false
	}
	switch t.previousItem().Kind {
	case goal.Task, goal.Change, goal.LogIn, goal.Search, goal.AddToCart, goal.Checkout:
		return t.modal == nil && a.score(newControl(&last.Control)) >= sure
	default:
		return false
	}
}

// completeBefore puts the named values into the form that button sends.
func (t *turn) completeBefore(button *control) moves {
	if len(t.Values) == 0 || !button.isButton() || retreatWords.in(button.name) || !button.mightSend() {
		return nil
	}
	f := t.formOf(button.Control)
	if f == nil {
		return nil
	}
	f.plan = t.assign(t.withValues(nil), f.fields)
	t.keepWhatIsSet(f.plan)
	if next := t.fillMoves(f.plan); next.isSure() {
		return next
	}
	return nil
}

// keepWhatIsSet drops the claims that would undo or repeat an earlier step of the goal.
func (t *turn) keepWhatIsSet(p *plan) {
	p.claims = slices.DeleteFunc(p.claims, func(c claim) bool {
		return t.hasSet(c.field, page.Move{}) && !c.field.Invalid || t.anyPast(func(past decide.Past) bool {
			isInThisForm := past.Control.Form == c.field.Form && past.Effect.Worked() && t.control(past.Control.ID) != nil
			return isInThisForm && past.Move.Value != "" && past.Move.Value == c.move.Value && !c.field.repeats() && !c.want.used
		})
	})
}
