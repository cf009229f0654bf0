package builtin

import (
	"slices"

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
