package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// complete returns the moves that f needs before it may be sent, or nil.
func (t *turn) complete(f *form) moves {
	if next := t.fillMoves(f.plan); next != nil {
		return next
	}
	if next := t.uncoverFields(f); next != nil {
		return next
	}
	lead := f.fields[0]
	if next := t.swatchMoves(f.plan, func(c *control) bool {
		return !c.isChrome() && !c.isLink() && !c.Submits && (c.Form == lead.Form || c.Form == 0) && !commitWords.starts(c.name)
	}); next != nil {
		return next
	}
	if last := t.ownLastStep(); last != nil && sent(last) && t.item.Kind != goal.LogIn && t.errorShown() != "" {
		return t.complain(t.errorShown())
	}
	marksRequired := slices.ContainsFunc(f.fields, (*field).isRequired)
	for _, field := range f.fields {
		if c := f.plan.claimOn(field); c != nil && c.holds || !field.isEmpty() || field.Disabled {
			continue
		}
		// A checkout that marks nothing as required still needs to know who buys.
		isVital := !marksRequired && field.kind.isContact() && field.kind != phoneKind && !optionalWords.in(field.label)
		isExpected := t.item.Kind == goal.Checkout && (field.radios != nil || isVital)
		switch {
		case !field.isRequired() && !isExpected, t.item.Kind == goal.Change && !field.Sensitive:
			// What was empty when a thing was last saved may well stay so.
		case len(field.radios) == 1:
			return t.offer(page.Move{Operation: page.Check, Target: field.ID}, likely)
		case field.isCheckbox():
			return t.askFor(field.asked(), "must be ticked, which the goal does not allow")
		default:
			return t.askToFill(field, needsValue)
		}
	}
	return nil
}

// completeAndSend returns what f still needs, or else the moves that send it.
func (t *turn) completeAndSend(f *form) moves {
	return orElse(t.complete(f), func() moves { return t.send(f) })
}

// uncoverFields turns the box, such as "Same as shipping", that hides the field for a value.
func (t *turn) uncoverFields(f *form) moves {
	for _, box := range f.fields {
		if !box.isCheckbox() || box.Reveals == "" || f.plan.claimOn(box) != nil || t.hasSet(box, page.Move{}) {
			continue
		}
		for _, w := range slices.Concat(f.plan.unplaced, f.plan.idle) {
			l := w.readings[0].label
			isItsField := func(c *control) float64 { return when(slices.Equal(c.name, l.terms), 1) }
			if !w.used && len(l.terms) > 0 && w.readings[0].named != nil && bestHidden(box.control, isItsField) == 1 {
				return t.clickField(match{box.control, likely, likely}).along()
			}
		}
	}
	return nil
}

// unread returns what the goal or the caller said that sending the form now
// would leave out.
func (t *turn) unread(p *plan) []*want {
	unread := except(p.unplaced, func(w *want) bool {
		isWritten := func(f *field) bool { return f.isProse() && p.claimOn(f) == nil && t.hasSet(f, page.Move{}) }
		if w.describesText() && slices.ContainsFunc(p.fields, isWritten) {
			return true // a text model has written it
		}
		// "A reply" only introduces the field that "by phone" answers, and "under Alerts" places one.
		return t.isGrounded(w) || isPlaceCue(w.Cue) && (w.IsLoose() || w.Cue == "in" || w.Cue == "under") && !w.Toggle && p.isPlacedBy(t.placeOf(w)) ||
			w.IsLoose() && !w.Toggle && slices.ContainsFunc(p.claims, func(c claim) bool { return w.phrase.shareIn(c.field.label) == 1 })
	})
	// A named value may be meant for no field, but not while one of its kind stays
	// empty, or the form would go with nothing in it.
	isBlank := len(p.claims) == 0 && !t.anyPast(func(past decide.Past) bool { return past.Move.Operation.SetsValue() })
	for _, w := range p.idle {
		r := w.readings[0]
		mayFit := func(f *field) bool {
			takesAnything := !f.plain && !f.isChrome() && f.kind != searchKind
			suits := f.kind == r.label.kind || isBlank || r.label.kind == unknownKind && takesAnything
			return suits && f.isText() && f.isEmpty() && p.claimOn(f) == nil
		}
		if !w.used && r.named != nil && r.named.Kind == decide.Plain && t.isLastItem() && slices.ContainsFunc(p.fields, mayFit) {
			unread = append(unread, w)
		}
	}
	return unread
}

var transferWords = &vocabulary{list: "add, choose, select, assign, include, move right, right, >, >>, →, ›"}

// transfer returns the press that carries what was just selected in a list of what is
// available over to the list beside it, which is the one that counts.
func (t *turn) transfer() moves {
	last := t.lastStep()
	if last == nil || last.Move.Operation != page.Select || !last.Control.Multiple || last.Control.Type != "select" || !last.Effect.Worked() {
		return nil
	}
	from := slices.IndexFunc(t.controls, func(c *control) bool { return c.ID == last.Control.ID })
	between := t.controls[from+1 : min(from+8, len(t.controls))]
	to := slices.IndexFunc(between, func(c *control) bool { return c.Multiple && c.Type == "select" })
	if from < 0 || to < 0 || slices.Contains(between[to].Options, last.Move.Text) {
		return nil
	}
	button := first(between[:to], func(c *control) bool {
		return c.isPressable() && !c.isLink() && !c.Submits && !c.name.has("all") && (transferWords.starts(c.name) || c.isIcon() && c.says(transferWords))
	})
	if button == nil {
		return nil
	}
	return t.click(button, likely)
}
