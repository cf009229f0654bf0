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
