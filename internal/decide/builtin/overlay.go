package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// What consent banners say, in the languages in which they are commonest.
var (
	refuseWords = &vocabulary{list: "reject, decline, deny, refuse, disagree, necessary, essential, required only, only required, without accepting, " +
		"without agreeing, not accept, not agree, not consent, no thanks, opt out, ablehnen, notwendige, essenzielle, erforderliche, refuser, " +
		"sans accepter, necessaires, rechazar, rechazarlas, denegar, necesarias, no acepto, weigeren, afwijzen, noodzakelijke, odrzuc, odmowa, " +
		"nie zgadzam, niezbedne, rifiuta, necessari, rejeitar, recusar, avvisa, afvis, отклонить"}
	acceptWords = &vocabulary{list: "accept, agree, allow, consent, akzeptieren, zustimmen, accepter, jaccepte, aceptar, acepto, accepteren, " +
		"akkoord, toestaan, akceptuje, akceptuj, zgoda, accetta, aceitar, принять"}
	customiseWords = &vocabulary{list: "settings, preferences, manage, customize, options, choices, choose, einstellungen, personnaliser, configurar"}
	keepWords      = &vocabulary{list: "save, confirm, selection, selected, speichern, enregistrer, guardar"}
)

// scope narrows the controls to those that the goal may be about.
func (t *turn) scope() {
	var nuisances []int
	for i := range t.Page.Overlays {
		switch o := &t.Page.Overlays[i]; {
		case t.isNuisance(o):
			nuisances = append(nuisances, o.ID)
		case o.Modal || o.Native != "":
			t.modal = o
		}
	}
	if t.controls = t.all; len(t.Page.Overlays) > 0 {
		t.controls = filter(t.all, func(c *control) bool {
			return !slices.Contains(nuisances, c.Overlay) && (t.modal == nil || c.Overlay != 0 && c.CoveredBy != t.modal.ID)
		})
	}
}

func isConsent(o *page.Overlay) bool { return o.Native == "" && consentWords.in(termsOf(o.Text)) }

// isNuisance reports whether o asks for consent or advertises, and the goal is not about it.
func (t *turn) isNuisance(o *page.Overlay) bool {
	text, asked := termsOf(o.Text), termsOf(t.Goal)
	inside := t.within(o)
	isNamed := slices.ContainsFunc(t.ledger.Items, func(it goal.Item) bool {
		a := t.aimAt(it.Target)
		return it.Kind == goal.Click && len(a.name) > 0 && slices.ContainsFunc(inside, func(c *control) bool { return slices.Equal(a.name, c.name) }) &&
			!slices.ContainsFunc(t.all, func(c *control) bool { return c.Overlay != o.ID && slices.Equal(a.name, c.name) })
	})
	switch {
	case o.Native != "" || isNamed || len(filter(inside, offering(page.TypeText))) > 2:
		return false
	case consentWords.in(text) && slices.ContainsFunc(inside, func(c *control) bool {
		return acceptWords.in(c.name) || refuseWords.in(c.name) || acknowledgeWords.is(c.name)
	}):
		return text.has("cookie") || !consentWords.in(asked)
	case slices.ContainsFunc(inside, func(c *control) bool { return checkoutWords.in(c.name) && !shortcutWords.in(c.name) || addsToCart(c) }):
		return false
	}
	pitch := slices.DeleteFunc(text, func(term string) bool { return !promoWords.has(term) })
	return len(pitch) > 0 && !slices.ContainsFunc(pitch, func(term string) bool { return slices.Contains(asked, term) }) && !t.asksToConfirm(o)
}

func (t *turn) within(o *page.Overlay) []*control {
	return filter(t.all, func(c *control) bool { return c.Overlay == o.ID })
}

// clearWay returns the moves that close the overlay in the way of next, or nil.
func (t *turn) clearWay(next moves) moves {
	best := next.best()
	target := t.control(best.Move.Target)
	for i := range slices.Backward(t.Page.Overlays) {
		o := &t.Page.Overlays[i]
		isInside := target != nil && target.Overlay == o.ID
		switch {
		case isInside && (next.isSure() || t.isItemsOwn(o)), o == t.modal && next.isSure() && target == nil && (best.Stop == nil || t.isOurs(o)):
			return nil
		case target != nil && target.CoveredBy == o.ID, o.Modal || o.Native != "":
			closing := t.close(o)
			isInUse := t.isItemsOwn(o) || t.isOurs(o) && (t.hasChangedAnyField() || t.item.Kind == goal.Fill)
			if o == t.modal && isInUse && slices.ContainsFunc(t.within(o), func(c *control) bool { return c.IsField() }) {
				// The dialog that this item opened is more likely misread than in the way.
				closing.atMost(remote)
			}
			return append(closing, next.atMost(possible)...)
		case next.best().Probability < doubtful && !isInside && t.hasChangedAnyField() && t.lastStep().Control.Overlay != o.ID:
			// It came up by itself, and may be what has disabled the page.
			if closing := t.close(o); closing.best().Move.Target != 0 {
				return closing
			}
		}
	}
	return nil
}

// isItemsOwn reports whether the item in focus opened o. What adding to a cart opens is only a receipt.
func (t *turn) isItemsOwn(o *page.Overlay) bool {
	return t.isOurs(o) && t.lastStep().Progress.Item == t.at+1 && t.item.Kind != goal.AddToCart
}

// isOurs reports whether o opened in answer to the last move.
func (t *turn) isOurs(o *page.Overlay) bool {
	last := t.lastStep()
	if last == nil {
		return false
	}
	return last.Control.Overlay == o.ID || o.Native != "" || last.Effect.Kind == page.DialogOpened ||
		slices.ContainsFunc(t.within(o), func(c *control) bool { return c.cameWith(last) })
}

// close returns the ways to be rid of o that agree to the least.
func (t *turn) close(o *page.Overlay) moves {
	var next moves
	consent := isConsent(o)
	inside := t.within(o)
	for _, c := range inside {
		switch {
		case consent && c.Checked && c.Offers(page.Uncheck) && slices.ContainsFunc(inside, func(c *control) bool { return keepWords.in(c.name) }):
			next = append(next, decide.Candidate{Move: page.Move{Operation: page.Uncheck, Target: c.ID}, Probability: likely + rivalMargin})
		case c.isPressable():
			next = append(next, decide.Candidate{Move: page.Move{Operation: page.Click, Target: c.ID}, Probability: closing(c, consent)})
		}
	}
	next = append(next, decide.Candidate{Move: page.Move{Operation: page.Press, Text: "Escape"}, Probability: sure})
	next = slices.DeleteFunc(next, func(c decide.Candidate) bool {
		return c.Probability == 0 || slices.ContainsFunc(t.History[max(len(t.History)-maxCandidates, 0):], func(past decide.Past) bool {
			return past.Move == c.Move && (c.Move.Target != 0 || !past.Effect.Worked())
		})
	})
	return append(next, t.stop(remote, page.NoWay, "a dialog is in the way and has no button that closes it")...)
}

// dismiss does what the goal says of an overlay: closes, accepts or refuses it.
func (t *turn) dismiss() moves {
	asked := termsOf(t.item.Text)
	overlays := t.Page.Overlays
	i := len(overlays) - 1
	if consentWords.in(asked) {
		i = slices.IndexFunc(overlays, func(o page.Overlay) bool { return isConsent(&o) })
	}
	inside := t.controls
	if i >= 0 {
		inside = t.within(&overlays[i])
	}
	agrees := (t.item.Verb == "accept" || t.item.Verb == "allow") && !refuseWords.in(asked)
	var next moves
	for _, c := range filter(inside, (*control).isPressable) {
		p := closing(c, consentWords.in(asked) || refuseWords.in(asked))
		switch {
		case agrees:
			p = when((acceptWords.in(c.name) || affirmWords.starts(c.name)) && !refuseWords.in(c.name), likely+freshBonus*c.name.shareIn(asked))
		case acceptWords.in(c.name) && !refuseWords.in(c.name) && refuseWords.in(asked):
			p = 0
		case p > 0:
			p += rivalMargin * c.name.shareIn(asked)
		}
		if p > 0 && (i >= 0 || p >= likely && !c.isLink() && c.name.holds("cancel") == 0) {
			move := t.click(c, p)
			move[0].Progress.Completes = !customiseWords.in(c.name) || keepWords.in(c.name)
			next = append(next, move...)
		}
	}
	switch {
	case i >= 0 && !agrees:
		return append(next, t.offer(page.Move{Operation: page.Press, Text: "Escape"}, doubtful).completing()...)
	case next == nil && (i >= 0 || len(t.ledger.Items) == 1 && !t.item.Optional):
		return t.lost()
	}
	return next
}
