package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// conclude answers once every item is satisfied.
func (t *turn) conclude() moves {
	if t.modal != nil && t.modal.Native != "" && t.errorShown() == "" {
		if fields := t.pageFields(); len(fields) > 0 && t.hasChangedAnyField() {
			return t.submit()
		} else if len(fields) > 0 {
			return t.askFor(fields[0].asked(), "needs an answer")
		}
		return t.close(t.modal)
	}
	if problem := t.errorShown(); problem != "" {
		return t.complain(problem)
	}
	if last := t.lastStep(); last != nil && last.Move.Operation == page.Upload && t.item.Kind == goal.Upload && last.Effect.Kind != page.Navigated {
		if next := t.sendUnsent(); next.acts() {
			return t.withoutFailures(next)
		}
	}
	if next := t.saveUnsaid(); next.acts() {
		return t.withoutFailures(next)
	}
	if t.ledger.Until != "" && !t.shows(t.ledger.Until) {
		if t.item.Kind == goal.Click || t.item.Kind == goal.Scroll {
			return orElse(t.pursueAsUser(), t.lost)
		}
		return done(possible)
	}
	if t.NotDone != "" {
		if next := t.remainingMoves(); next != nil {
			return append(next, done(remote)...)
		}
	}
	if doubt := t.doubt(); doubt != "" {
		return append(t.stop(doubtful, page.Unsure, "every step was made, but %s", doubt), done(possible)...)
	}
	return done(t.doneProbability())
}

// remainingMoves returns what a goal may have left unsaid, now that the caller's
// checks show that its steps were not enough. It is nil if there is nothing.
func (t *turn) remainingMoves() moves {
	for _, way := range []func() moves{t.sendUnsent, t.carryOn, t.openResult} {
		next := slices.DeleteFunc(way(), func(c decide.Candidate) bool {
			target := t.control(c.Move.Target)
			return target == nil || c.Move.Operation == page.Click && (!target.Offers(page.Click) || t.isAvoided(target) || t.tried(page.Click, target)) ||
				t.failure(c.Move) != nil
		})
		if next.best().Probability >= doubtful {
			return next.completing()
		}
	}
	return nil
}

// sendUnsent returns the moves that send the form whose field was set last.
func (t *turn) sendUnsent() moves {
	if !t.hasChangedAnyField() {
		return nil
	}
	f := t.formOf(&t.lastStep().Control)
	if f == nil {
		return nil
	}
	f.plan = t.assign(t.withValues(nil), f.fields)
	t.keepWhatIsSet(f.plan)
	return orElse(t.complete(f), func() moves { return t.send(f) })
}

// saveUnsaid returns the press of Save for a goal that goes to another page, sets a field
// there and says no more. Nobody goes so far for a change that is lost on leaving.
func (t *turn) saveUnsaid() moves {
	if t.item.Kind != goal.Fill || len(t.ledger.Avoid) > 0 || !t.hasChangedAnyField() || t.lastStep().Effect.Kind != page.ValueSet ||
		!slices.ContainsFunc(t.History, func(past decide.Past) bool { return past.Effect.Kind == page.Navigated }) || t.selectsRow(newControl(&t.lastStep().Control)) {
		return nil
	}
	next := t.sendUnsent()
	if c := t.control(next.best().Move.Target); c == nil || !c.isButton() || !c.name.has("save") && !c.name.has("update") && c.name.literalShareIn(termsOf(t.item.Text)) < 1 {
		return nil
	}
	return next
}

// carryOn returns the press for a review page, or a dialog, that the last press led to.
func (t *turn) carryOn() moves {
	last := t.lastStep()
	if last == nil || !last.Effect.Worked() || last.Move.Operation != page.Click {
		return nil
	}
	if t.pageAsksToConfirm(last) {
		return t.affirm(last, t.buttonsBroughtBy(last))
	}
	return nil
}

// openResult returns the link, among a search's results, that is named like its query.
func (t *turn) openResult() moves {
	if last := t.lastStep(); last == nil || t.item.Kind != goal.Search || last.Control.Role == "link" {
		return nil
	}
	return t.towards(t.lastQuery())
}
