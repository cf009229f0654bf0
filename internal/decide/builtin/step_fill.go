package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// fill sets the fields that the item names, wherever on the page they are.
func (t *turn) fill() moves {
	wants := t.wantsOf(t.item.Facts)
	if len(wants) == 0 || t.item.Target.Whole != "" {
		return t.fillForm(wants)
	}
	if tab := t.namedTab(); tab != nil {
		return t.click(tab, likely)
	}
	p := t.assign(append(wants, nameParts(wants)...), t.pageFields())
	isMoreThanRow := func(c claim) bool { return !t.selectsRow(c.field.control) || c.holds }
	if len(t.item.Otherwise) > 0 && len(p.claims) > 0 && !slices.ContainsFunc(p.claims, isMoreThanRow) {
		return t.lost() // it picks a row, which the other reading is for
	}
	next := t.fillMoves(p)
	if next == nil {
		next = t.swatchMoves(p, func(*control) bool { return true })
	}
	unread := t.unread(p)
	switch {
	case len(next) == 1 && len(wants) == 1 && next.acts() && t.control(next[0].Move.Target).isLink():
		return next.completing()
	case next != nil:
		return next
	case t.item.Optional:
		return nil
	case len(unread) == 0 && len(p.claims) == 0 && !t.hasChanged() && !wants[0].Off && !t.isSpent(wants[0]):
		return t.stop(possible, page.Unsure, "no field on this page takes %q", wants[0]) // its words only happen to name the page
	case len(unread) == 0:
		return nil
	}
	return append(t.reachFields(unread), t.stop(possible, page.Unsure, "no field on this page takes %q", unread[0])...)
}

// namedTab returns the tab that the item says its fields are on, if that is not open.
func (t *turn) namedTab() *control {
	if len(t.item.Target.Within) == 0 || len(t.steps()) > 0 {
		return nil
	}
	place := t.item.Target.Within[0]
	saysTab := strings.Contains(spaced(t.item.Wording), spaced(place+" tab"))
	return first(t.controls, func(c *control) bool {
		return (saysTab || c.Role == "tab") && slices.Equal(c.name, termsOf(place)) && t.isWay(c) && !c.Selected
	})
}

// fillForm fills a whole form, from the named values too.
func (t *turn) fillForm(wants []*want) moves {
	name := termsOf(t.item.Target.Name)
	f := t.formInPlay(t.withValues(wants), func(f *form) float64 {
		return remote*name.shareIn(slices.Concat(f.fields[0].contextTerms(), t.identityTerms())) + when(len(t.Values) == 0 && len(wants) == 0, minClaim)
	})
	if f == nil {
		if len(t.steps()) > 0 && t.hasChanged() {
			return nil
		}
		return t.findWay(t.aimAt(t.item.Target), nil)
	}
	if next := t.complete(f); next != nil {
		return next
	}
	unread := t.unread(f.plan)
	if buttons := t.submitButtons(f); len(unread) > 0 && len(buttons) > 0 && t.isStage(buttons[0].control) {
		return t.offerEach(page.Click, buttons, false)
	}
	if len(unread) > 0 {
		return t.stop(doubtful, page.Unsure, "no field on this page takes %q", unread[0])
	}
	return nil
}

// submit sends the form that was last worked on.
func (t *turn) submit() moves {
	last := t.lastStep()
	if confirm := t.confirmation(); confirm != nil {
		return confirm.completing()
	} else if t.item.Verb == "confirm" && t.item.Optional {
		return nil
	}
	wasSent := last != nil && sent(last) && last.Effect.Worked() && (last.Progress.Completes || last.Progress.Item == t.at+1)
	named := t.aimAt(goal.Target{Name: t.item.Verb}).find(func(c *control) bool { return c.isButton() && c.isPressable() })
	if wasSent && t.item.Verb == "publish" && !termsOf(last.Control.Name).has("publish") {
		// Saving is not publishing.
		return slices.Concat(t.offerEach(page.Click, named, true), t.revealing(termsOf("publish")), t.lost())
	}
	if wasSent && last.Progress.Item <= t.at && !slices.Contains([]goal.Kind{goal.Click, goal.Fill}, t.ledger.Items[last.Progress.Item-1].Kind) {
		return nil
	}
	f := t.formInPlay(t.withValues(t.wantsOf(t.item.Facts)), func(f *form) float64 {
		isInUse := last != nil && keyOf(&last.Control) == f.key && t.control(last.Control.ID) != nil
		return minClaim + when(isInUse, float64(len(t.Values)+1)) + when(f.says(commitWords) || f.says(advanceWords), remote)
	})
	if last != nil && last.Move.Operation.SetsValue() && (f == nil || t.control(last.Control.ID) != nil && f.key != keyOf(&last.Control)) {
		if f = t.formOf(&last.Control); f != nil {
			f.plan = t.assign(nil, f.fields)
		}
	}
	if f != nil {
		return t.completeAndSend(f)
	}
	if len(named) == 0 {
		named = t.rank(func(c *control) bool { return c.isButton() && c.isPressable() && !c.isChrome() }, func(c *control) float64 {
			return when(submitAnyWords.starts(c.name) || orderWords.in(c.name), probable)
		})
	}
	if len(named) == 0 && wasSent {
		return nil
	}
	return append(t.offerEach(page.Click, named, true), t.lost()...)
}
