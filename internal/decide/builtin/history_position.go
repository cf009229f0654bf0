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
