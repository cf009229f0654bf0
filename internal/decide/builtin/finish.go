package builtin

import (
	"slices"
	"strings"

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
	return done(likely)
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

// doubt says what speaks against the goal being done, or is "".
func (t *turn) doubt() string {
	last := t.lastStep()
	switch {
	case last == nil:
		return ""
	case sent(last) && t.hasSentPasswordLast() && t.loginForm() != nil && loginWords.in(termsOf(last.Control.Name)):
		return "the login form is still there"
	case t.item.Verb == "download" && !slices.ContainsFunc(t.History, func(past decide.Past) bool { return past.Effect.Kind == page.Downloaded }):
		return "nothing was downloaded"
	case t.wasHandedBack(last):
		return "the form is still there as it was sent"
	}
	if v := t.ignoredValue(); v != nil {
		return "no field took the value " + quoted(v.Name)
	}
	return ""
}

// makingWords are on buttons whose form goes or empties once it is accepted.
var makingWords = &vocabulary{list: "create, add, register, send, post, book, reserve, invite, subscribe, place order, pay"}

// wasHandedBack reports whether a form that makes something has come back with
// all that was typed in it, which is how a site refuses one in any language.
func (t *turn) wasHandedBack(last *decide.Past) bool {
	makes := makingWords.starts(termsOf(last.Control.Name)) && !cartWords.in(termsOf(last.Control.Name)) || t.item.Creates()
	if !makes || !last.Control.Posts || last.Effect.Kind != page.Navigated || t.showsSuccess() ||
		!slices.ContainsFunc(t.all, func(c *control) bool { return c.sameAs(&last.Control) }) {
		return false
	}
	typed := 0
	for _, past := range t.History {
		if past.Move.Operation != page.TypeText || past.Control.Form != last.Control.Form || past.Control.Sensitive {
			continue
		}
		if !slices.ContainsFunc(t.all, func(c *control) bool { return c.Name == past.Control.Name && c.Value != "" && !t.shows(c.Value) }) {
			return false
		}
		typed++
	}
	return typed > 0
}

// ignoredValue returns one of the caller's values if the goal has a form to fill
// and none of them, credentials aside, has gone anywhere.
func (t *turn) ignoredValue() (ignored *decide.Value) {
	if !slices.ContainsFunc(t.ledger.Items, func(it goal.Item) bool { return it.Kind == goal.Submit || it.Kind == goal.Task && it.TakesDetails() }) {
		return nil
	}
	for i, v := range t.Values {
		k := newLabel(termsOfIdentifier(v.Name)).kind
		switch {
		case v.Kind != decide.Plain || t.hasCredentials && (k == usernameKind || k == emailKind):
		case strings.Contains(t.Goal, v.Text), t.shows(v.Text), slices.ContainsFunc(t.History, func(past decide.Past) bool {
			return past.Move.Value == v.Name || past.Move.Operation.SetsValue() && (past.Move.Operation != page.TypeText || past.Move.Text != "" && strings.Contains(v.Text, past.Move.Text))
		}):
			return nil
		default:
			ignored = &t.Values[i]
		}
	}
	return ignored
}
