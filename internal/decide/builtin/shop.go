package builtin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

func addsToCart(c *control) bool {
	if notAddingWords.in(c.name) || !c.isButton() && !addingWords.starts(c.name) {
		return false
	}
	return c.says(cartWords) && (c.says(addingWords) || c.Submits && c.Posts && !c.isChrome()) || slices.Equal(c.name, terms{"add"}) ||
		len(c.name) > 1 && slices.Equal(c.name[:2], termsOf("add order")) && c.isButton()
}

func (t *turn) addToCart() moves {
	a := t.aimAt(t.item.Target)
	if v := t.namedValue(a.Name); v != nil && v.Kind == decide.Plain && !a.Quoted {
		a = t.aimAt(goal.Target{Name: v.Text, Quoted: true})
	}
	isAny := len(a.name.without(placeNouns)) == 0 && !a.IsCounted()
	if isAny || t.isAtProduct(a) {
		return t.addFromHere(func(c *control) bool {
			return c.Row == "" || !t.hasTwin(c) || a.name.shareIn(c.contextTerms()) > probable && !isAny
		})
	}
	matches := a.find(func(c *control) bool {
		return c.isPressable() && !c.says(shortcutWords) && !addsToCart(c) && !t.tried(page.Click, c)
	})
	if link := t.productLink(a, matches); link != nil {
		return append(t.click(link, likely), t.offerEach(page.Click, matches, false).atMost(doubtful)...)
	}
	if next := t.offerEach(page.Click, t.intoRow(a.name), false); next.isSure() && !a.IsCounted() && !t.control(next[0].Move.Target).says(cartWords) {
		return next
	}
	// A list with no product pages sells from its rows.
	rows := t.rank(addsToCart, func(c *control) float64 {
		if a.IsCounted() {
			return when(len(matches) > 0 && matches[0].Row == c.Row, likely)
		}
		return when(a.name.shareIn(c.nameAndContext()) == 1, likely*rowFit(c, a.name))
	})
	if len(rows) > 0 && rows[0].probability >= sure {
		row := rows[0]
		return t.addFromHere(func(c *control) bool { return c.Row == row.Row && c.Section == row.Section })
	}
	if a.IsCounted() {
		if next := t.offerEach(page.Click, a.find(addsToCart), true); next != nil {
			return next
		}
		if len(matches) > 0 && matches[0].isButton() && orderWords.in(matches[0].name) {
			return t.offerEach(page.Click, matches, true)
		}
	}
	return append(t.offerEach(page.Click, matches, false), t.findWay(a, nil)...)
}

// productLink returns the link to the product. Where each variant is listed by
// itself, that is the one that the goal's details name; failing that any, since
// the variant is checked on its page.
func (t *turn) productLink(a *aim, matches []match) *control {
	if len(matches) == 0 || matches[0].score < sure {
		return nil
	}
	var details terms
	for _, w := range t.withValues(t.wantsOf(t.item.Facts)) {
		if !w.spare || variantWords.is(w.readings[0].label.terms) {
			details = append(details, w.phrase.without(variantWords)...)
		}
	}
	best := matches[0]
	for _, m := range matches[1:] {
		if m.score >= sure && details.shareIn(m.name) > details.shareIn(best.name) {
			best = m
		}
	}
	isVariant := len(details) > 0 && words.Index(best.name, a.name) == 0 && (details.shareIn(best.name) > 0 || strings.Contains(best.Name, " - "))
	if best.Role != "link" || best.probability < sure && !isVariant {
		return nil
	}
	return best.control
}

// isAtProduct reports whether the page, or its dialog, is about the product that a names.
func (t *turn) isAtProduct(a *aim) bool {
	if a.IsCounted() {
		return t.anyStep(func(past decide.Past) bool { return past.Control.Row != "" && past.Effect.Kind == page.Navigated }) &&
			t.anyControl(func(c *control) bool { return addsToCart(c) && !t.hasTwin(c) })
	}
	sells := t.anyControl(func(c *control) bool {
		return (addsToCart(c) || orderWords.in(c.name) || c.Submits && c.Posts) && !c.isChrome()
	})
	if !sells {
		return false
	}
	at := t.isAt(a)
	if at >= sameTerms || at >= sure && (t.ownLastStep() != nil || !t.towards(a.name).isSure()) {
		return true
	}
	return t.modal != nil && a.name.shareIn(termsOf(t.modal.Text)) == 1
}

// addFromHere chooses the variant and presses the add button, among the controls that are the product's.
func (t *turn) addFromHere(isProducts func(*control) bool) moves {
	button := t.addButton(isProducts)
	if button == nil {
		return t.lost()
	}
	fields := except(t.pageFields(), func(f *field) bool {
		isInOtherForm := f.Form != 0 && button.Form != 0 && f.Form != button.Form
		return f.isChrome() || !isProducts(f.control) || isInOtherForm || f.kind == searchKind || f.kind.isContact()
	})
	p := t.assign(t.withValues(t.wantsOf(t.item.Facts)), fields)
	if next := t.fillMoves(p); next != nil {
		return next
	}
	if next := t.swatchMoves(p, func(c *control) bool { return !c.isChrome() && isProducts(c) && !c.says(shortcutWords) }); next != nil {
		return next
	}
	presses := 1
	for _, w := range slices.Concat(p.unplaced, p.idle) {
		r := w.readings[0]
		n, err := strconv.Atoi(r.text)
		switch {
		case r.label.kind == quantityKind && err == nil:
			presses = n
		case w.spare && !variantWords.is(r.label.terms), t.isGrounded(w), termsOf(w.Value).without(variantWords).shareIn(t.identityTerms()) == 1:
		default:
			return append(t.revealFields([]*want{w}), t.stop(doubtful, page.Unsure, "the product offers no choice of %q", w)...)
		}
	}
	for _, f := range fields {
		if f.isEmpty() && (f.isRequired() || f.isChoice()) && p.claimOn(f) == nil {
			if len(f.radios) == 1 {
				return t.offer(page.Move{Operation: page.Check, Target: f.ID}, likely)
			}
			return t.askFor(f.asked(), "needs a choice")
		}
	}
	if button.Disabled {
		return t.stop(probable, page.NoWay, "%q is disabled; the product may be sold out, or need a choice", button.Name)
	}
	for _, past := range t.steps() {
		presses -= int(when(past.Move.Operation == page.Click && past.Effect.Worked() && past.Control.Name == button.Name, 1))
	}
	next := t.click(button, sameTerms)
	next[0].Progress.Completes = presses <= 1
	return next
}

// addButton prefers the cart to a shortcut, which may not keep the variant chosen.
func (t *turn) addButton(isProducts func(*control) bool) *control {
	own := filter(t.controls, func(c *control) bool { return !c.isChrome() && !c.Sponsored && isProducts(c) })
	if c := first(own, addsToCart); c != nil {
		return c
	}
	return first(own, func(c *control) bool {
		if !c.isButton() || retreatWords.in(c.name) || mailingWords.in(c.name) || notAddingWords.in(c.name) {
			return false
		}
		f := t.formOf(c.Control)
		return orderWords.in(c.name) && (f != nil || !shortcutWords.in(c.name) || len(t.item.Facts) == 0) ||
			c.Submits && f != nil && slices.ContainsFunc(f.fields, func(f *field) bool { return f.isChoice() || f.kind == quantityKind })
	})
}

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
