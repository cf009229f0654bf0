package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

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
