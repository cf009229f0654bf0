package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// position returns the index of the first item that the history has not
// completed. A move for one item implies that those before it were satisfied.
func (t *turn) position() int {
	at, completions := 0, 0
	for i := range t.History {
		past := &t.History[i]
		item := past.Progress.Item - 1
		completes := past.Progress.Completes
		if item < 0 && at < len(t.ledger.Items) && t.fulfils(past, at) {
			item, completes = at, true
		}
		if item < at || item >= len(t.ledger.Items) {
			continue
		}
		if item > at {
			at, completions = item, 0
		}
		if !completes || !t.counts(past, &t.ledger.Items[item]) {
			continue
		}
		if completions++; completions > t.ledger.Items[item].Repeats {
			at, completions = at+1, 0
		}
	}
	return at
}

// counts reports whether past did what item asked. A key, a hover or a scroll
// that the goal spells out is done once sent; so is a click that is only a step
// on the way, since what follows will show whether it mattered.
func (t *turn) counts(past *decide.Past, item *goal.Item) bool {
	if past.Effect.Kind != page.Nothing {
		return past.Effect.Worked()
	}
	switch item.Kind {
	case goal.Hover, goal.Scroll, goal.Wait, goal.Open:
		return item.Kind != goal.Open || past.Control.Selected || past.Control.Href != ""
	case goal.Click, goal.Press:
		return past.Control.IsField() && item.Kind == goal.Click || item != &t.ledger.Items[len(t.ledger.Items)-1] && !past.Control.Submits
	default:
		return false
	}
}

// fulfils reports whether another decider's move did what item i spells out.
func (t *turn) fulfils(past *decide.Past, i int) bool {
	item := &t.ledger.Items[i]
	if op, points := pointerOperation(item.Kind); !points || op != past.Move.Operation || item.Target.Name == "" {
		return false
	}
	return t.aimAt(item.Target).score(newControl(&past.Control)) >= sure
}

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

// failure returns the step in which move did not work, unless a move that did
// work has changed the page since.
func (t *turn) failure(move page.Move) *decide.Past {
	steps, isRetry := t.steps(), false
	for i, past := range slices.Backward(steps) {
		if past.Effect.Worked() && past.Move.Operation != page.Wait {
			break
		}
		// Input that was refused did nothing, so it may be tried once more.
		if past.Move == move && past.Effect.Kind == page.Refused && !isRetry {
			isRetry = true
			continue
		}
		if past.Move == move && !past.Effect.Worked() && (past.Effect.Kind == page.Rejected || past.Before == t.Page.Fingerprint()) {
			return &steps[i]
		}
	}
	return nil
}

// wasRejected reports whether f refused the last value that it was given, whatever it shows.
func (t *turn) wasRejected(f *field) bool {
	for _, past := range slices.Backward(t.History) {
		if past.Move.Target == f.ID && past.Move.Operation.SetsValue() {
			return past.Effect.Kind == page.Rejected
		}
	}
	return false
}

// withoutFailures drops the moves that have just failed. If the best is among
// them, its runners-up are no surer for that.
func (t *turn) withoutFailures(next moves) moves {
	best := next.best()
	failed := t.failure(best.Move)
	next = slices.DeleteFunc(next, func(c decide.Candidate) bool { return t.failure(c.Move) != nil })
	switch last := t.lastStep(); {
	case failed == nil && t.wasJustRefused(best.Move) && t.modal == nil:
		// It may wait for the pointer to be on its row, or a menu that was left open may cover it.
		clearing := page.Move{Operation: page.Press, Text: "Escape"}
		if row := first(t.controls, func(c *control) bool { return c.Row != "" && c.Row == last.Control.Row && c.Offers(page.Hover) }); row != nil {
			clearing = page.Move{Operation: page.Hover, Target: row.ID}
		}
		return append(moves{{Move: clearing, Probability: max(best.Probability, sure)}}, next...)
	case failed == nil:
		return next
	case best.Probability < sure:
		return append(next, t.lost()...)
	case failed.Effect.Kind == page.Rejected && best.Move.Operation.SetsValue():
		return t.askFor(&failed.Control, "did not take the value: "+failed.Effect.Detail)
	case failed.Effect.Kind == page.Rejected && t.invalidField() != nil:
		return t.complain(failed.Effect.Detail)
	}
	if failed.Effect.Kind == page.Rejected && sent(failed) {
		return t.stop(probable, page.NoWay, "%q was refused: %s", failed.Control.Name, failed.Effect.Detail)
	}
	stop := t.stop(doubtful, page.NoProgress, "%s %q had no effect %s", best.Move.Operation, failed.Control.Name, failed.Effect.Detail)
	return append(next.atMost(possible), stop...)
}

// wasJustRefused reports whether move was the very last, and the browser would not make it.
func (t *turn) wasJustRefused(move page.Move) bool {
	last := t.lastStep()
	return last != nil && last == &t.History[len(t.History)-1] && last.Effect.Kind == page.Refused && last.Move == move
}

// othersHaveMoved reports whether another decider has pressed something, other
// than to close an overlay, since the ledger last advanced.
func (t *turn) othersHaveMoved() bool {
	for _, past := range slices.Backward(t.History) {
		if past.Progress.Item > 0 {
			break
		}
		pressed := past.Move.Operation == page.Click || past.Move.Operation == page.Press && past.Move.Text != "Escape"
		if pressed && past.Control.Overlay == 0 && past.Effect.Worked() {
			return true
		}
	}
	return false
}

// allowForOthers accounts for moves that the ledger knows nothing of: they may
// have done the item in focus, and more.
func (t *turn) allowForOthers(next moves) moves {
	if !t.othersHaveMoved() {
		return next
	}
	if best := next.best(); next.acts() {
		if c := t.control(best.Move.Target); c != nil && best.Progress.Completes && c.isButton() && t.item.Kind != goal.Click {
			return next.atMost(doubtful)
		}
		return next
	}
	stuck := t.at
	for i := stuck + 1; i < len(t.ledger.Items); i++ {
		t.focus(i)
		if later := t.pursue(); later.acts() {
			next = append(next, later.atMost(doubtful)...)
		}
	}
	t.focus(stuck)
	return next.atMost(doubtful)
}

func (t *turn) control(id int) *control {
	return first(t.all, func(c *control) bool { return c.ID == id })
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

// isUnderLastLink reports whether c closely follows, in the site's menu, the link
// that was last taken, as that link's own entries do.
func (t *turn) isUnderLastLink(c *control) bool {
	last := t.lastStep()
	if last == nil || !c.isChrome() || last.Control.Href == "" || last.Control.Landmark != c.Landmark {
		return false
	}
	at := slices.Index(t.controls, c)
	return at > 0 && slices.ContainsFunc(t.controls[max(at-maxSubmenu, 0):at], func(o *control) bool { return o.Href == last.Control.Href })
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

func (t *turn) submits(c decide.Candidate) bool {
	target := t.control(c.Move.Target)
	return target != nil && target.Submits && target.Posts
}
