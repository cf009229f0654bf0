package builtin

import (
	"slices"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

func (t *turn) checkOut() moves {
	last := t.ownLastStep()
	goesOn := func(c *control) bool { return c.isButton() && (orderWords.in(c.name) || advanceWords.is(c.name)) }
	if last != nil && t.hasJustSent() && t.showsSuccess() && !t.anyControl(goesOn) {
		return nil
	}
	if fault := t.basketFault(); fault != "" {
		return t.stop(probable, page.NoWay, "%s", fault)
	}
	wants := t.withValues(t.wantsOf(t.item.Facts))
	f := t.formInPlay(append(wants, t.variantWants()...), func(f *form) float64 {
		if f.says(cartWords) && slices.ContainsFunc(f.buttons, addsToCart) || len(f.fields) == 1 && f.has(couponKind) {
			return -float64(len(wants) + 1)
		}
		orders := f.says(orderWords) && !f.says(shortcutWords)
		asksForBuyer := f.has(postcodeKind) && f.has(streetKind) || f.has(cardKind)
		return when(!f.fields[0].isChrome() && (orders || asksForBuyer || last != nil && f.says(advanceWords)), minClaim)
	})
	if next := t.applyCoupon(wants); next != nil {
		return next
	}
	onward := t.towardsCheckout()
	if f != nil && (!onward.isSure() || f.says(orderWords) || f.plan.evidence() > 1 || t.hasChanged()) {
		f.plan.unplaced = slices.DeleteFunc(f.plan.unplaced, func(w *want) bool {
			return guestWords.in(w.phrase) || w.IsLoose() && last != nil && t.pageMentions(w) && len(w.phrase) > 0 && !t.offersChoice(w)
		})
		return t.completeAndSend(f)
	}
	if last != nil && sent(last) && t.errorShown() != "" {
		return t.complain(t.errorShown())
	}
	if onward.isSure() {
		return onward
	}
	if last != nil {
		if next := t.stageButtons(); next != nil {
			return next
		}
		if t.anyControl(func(c *control) bool { return orderWords.in(c.name) && t.isAvoided(c) }) {
			return nil
		}
	}
	cart := t.rank(func(c *control) bool {
		return c.isPressable() && c.says(cartWords) && !addsToCart(c) && !retreatWords.in(c.name) && !c.leadsHere(t.Page.URL) && !t.tried(page.Click, c)
	},
		func(c *control) float64 { return when(len(c.name) <= 5, likely) })
	if len(cart) > 0 {
		return t.click(cart[0].control, likely)
	}
	return append(t.stageButtons(), t.findWay(t.aimAt(goal.Target{Name: "cart"}), nil)...)
}

// offersChoice reports whether some control is named like w, so that the page's
// mention of it may be an option that is not the chosen one.
func (t *turn) offersChoice(w *want) bool {
	return t.anyControl(func(c *control) bool { return !c.isChrome() && w.phrase.shareIn(c.name) > 0 })
}

// variantWants are the choices made for the one product bought, should the checkout ask again.
func (t *turn) variantWants() []*want {
	if t.at == 0 || t.previousItem().Kind != goal.AddToCart || t.at > 1 && t.ledger.Items[t.at-2].Kind == goal.AddToCart {
		return nil
	}
	wants := t.wantsOf(t.previousItem().Facts)
	for _, w := range wants {
		w.spare, w.Cue = true, "" // "as an eBook" is nobody's name
	}
	return wants
}

// applyCoupon enters a coupon that the goal gives, and presses the button beside it.
func (t *turn) applyCoupon(wants []*want) moves {
	box := first(t.pageFields(), func(f *field) bool { return f.kind == couponKind && f.isText() })
	if box == nil {
		return nil
	}
	if last := t.ownLastStep(); last != nil && last.Move.Target == box.ID && last.Effect.Worked() {
		after := t.controls[slices.Index(t.controls, box.control)+1:]
		if len(after) > 0 && after[0].isPressable() && !orderWords.in(after[0].name) && !advanceWords.starts(after[0].name) {
			return t.click(after[0], likely)
		}
	}
	if next := t.fillMoves(t.assign(except(wants, t.isSpent), []*field{box})); next.acts() {
		return next
	}
	return nil
}

// towardsCheckout returns the ordinary ways to the checkout.
func (t *turn) towardsCheckout() moves {
	isAtCart := cartWords.in(t.identityTerms())
	leadsOn := func(c *control) bool {
		if c.isChrome() || retreatWords.in(c.name) {
			return false
		}
		return advanceWords.starts(c.name) || c.isLink() && (orderWords.in(c.name) || checkoutWords.in(termsOf(c.Href)))
	}
	matches := t.rank(func(c *control) bool {
		return c.isPressable() && len(c.name) <= 6 && (checkoutWords.in(c.name) || guestWords.in(c.name) || isAtCart && leadsOn(c)) &&
			!shortcutWords.in(c.name) && !c.leadsHere(t.Page.URL) && !t.tried(page.Click, c)
	}, func(c *control) float64 {
		return when(!loginWords.in(c.name), likely+when(guestWords.in(c.name), freshBonus)-when(len(c.name) > 3, rivalMargin))
	})
	if len(matches) == 0 {
		return nil
	}
	return t.click(matches[0].control, matches[0].score)
}
