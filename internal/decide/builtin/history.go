package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// steps returns the history since the item in focus could first be worked on.
// A login on the way is no part of it.
func (t *turn) steps() []decide.Past {
	start := 0
	if t.item.Kind != goal.LogIn && !t.isSpelledOut() && t.hasCredentials {
		start = t.loggedInAt()
	}
	for i, past := range slices.Backward(t.History[start:]) {
		if past.Progress.Item > 0 && past.Progress.Item <= t.at {
			return t.History[start+i+1:]
		}
	}
	return t.History[start:]
}

// anyStep looks among the item's own steps, and anyPast in the whole history.
func (t *turn) anyStep(is func(decide.Past) bool) bool { return slices.ContainsFunc(t.steps(), is) }

func (t *turn) anyPast(is func(decide.Past) bool) bool { return slices.ContainsFunc(t.History, is) }

// isSpelledOut reports whether the item names one control or field, whatever form that is in.
func (t *turn) isSpelledOut() bool {
	return isOneOf(t.item.Kind, goal.Fill, goal.Click, goal.Press, goal.Submit)
}

// lastStep returns the latest move that served an item, or nil.
func (t *turn) lastStep() *decide.Past {
	for i, past := range slices.Backward(t.History) {
		if past.Progress.Item > 0 && past.Move.Operation != page.Wait {
			return &t.History[i]
		}
	}
	return nil
}

// ownLastStep returns lastStep if it served the item in focus.
func (t *turn) ownLastStep() *decide.Past {
	if last := t.lastStep(); last != nil && last.Progress.Item == t.at+1 && (last.Progress.Completes || len(t.steps()) > 0) {
		return last
	}
	return nil
}

func (t *turn) waits() (n int) {
	for n < len(t.History) && t.History[len(t.History)-1-n].Move.Operation == page.Wait {
		n++
	}
	return n
}

// tried reports whether op was already made on c for the item in focus.
func (t *turn) tried(op page.Operation, c *control) bool {
	return isAmong(t.steps(), op, c)
}

// triedHere is tried, since the page was loaded. A menu may be opened again for another of its entries.
func (t *turn) triedHere(op page.Operation, c *control) bool {
	steps := t.steps()
	for i, past := range slices.Backward(steps) {
		if past.Effect.Kind == page.Navigated && !c.sameAs(&past.Control) {
			return isAmong(steps[i:], op, c)
		}
	}
	return isAmong(steps, op, c)
}

func isAmong(steps []decide.Past, op page.Operation, c *control) bool {
	return slices.ContainsFunc(steps, func(past decide.Past) bool {
		return past.Move.Operation == op && past.Effect.Kind != page.Refused && c.sameAs(&past.Control)
	})
}

// isFresh reports whether c appeared after the last move, is in its form, or is
// in the row that it pointed at.
func (t *turn) isFresh(c *control) bool {
	last := t.lastStep()
	if last != nil && last.Move.Operation == page.Hover && last.Control.Row != "" && c.Row != "" {
		return c.Row == last.Control.Row || c.cameWith(last)
	}
	return last != nil && (c.Form != 0 && c.Form == last.Control.Form || c.cameWith(last))
}

// cameWith reports whether past brought c onto the page.
func (c *control) cameWith(past *decide.Past) bool {
	return slices.Contains(past.Effect.NewControls, c.ID)
}

// hasJustSent reports whether the last move sent a form or pressed a button, to some effect.
func (t *turn) hasJustSent() bool {
	last := t.lastStep()
	return last != nil && sent(last) && last.Effect.Worked()
}

// sent reports whether past sent a form or pressed a button.
func sent(past *decide.Past) bool {
	return past.Move.Operation == page.Press && past.Move.Text == "Enter" || past.Move.Operation == page.Click && newControl(&past.Control).isButton()
}

func (t *turn) hasChangedAnyField() bool {
	last := t.lastStep()
	return last != nil && last.Move.Operation.SetsValue()
}

// hasChanged reports whether a field has been set since the item's last sending.
func (t *turn) hasChanged() bool {
	for _, past := range slices.Backward(t.steps()) {
		if past.Effect.Worked() && past.Move.Operation.SetsValue() {
			return true
		}
		if sent(&past) && !isPreview(newControl(&past.Control)) && (past.Control.Submits || saveWords.starts(termsOf(past.Control.Name))) {
			break
		}
	}
	return false
}

func (t *turn) wasJustFilled(f *form) bool {
	last := t.lastStep()
	return last != nil && last.Move.Operation.SetsValue() && keyOf(&last.Control) == f.key && t.control(last.Control.ID) != nil
}

func (t *turn) hasPressed(name string) bool {
	return t.anyStep(func(past decide.Past) bool { return past.Control.Name == name && past.Move.Operation == page.Click })
}

// hasFollowed reports whether a control of that name was pressed, other than to open a menu.
func (t *turn) hasFollowed(name string) bool {
	return t.anyStep(func(past decide.Past) bool { return past.Control.Name == name && past.Control.Reveals == "" })
}

func (t *turn) hasVisited(c *control) bool {
	return t.anyStep(func(past decide.Past) bool {
		return c.leadsHere(past.URL) || c.isLink() && c.Href == past.Control.Href && past.Effect.Kind == page.Navigated
	})
}
