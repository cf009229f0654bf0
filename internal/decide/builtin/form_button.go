package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// submitFeatures say how a button answers to "send this form".
type submitFeatures struct {
	// verb: it says what the item does. noun: it names what the item is about.
	verb, noun bool
	// commits, advances and retreats class its wording.
	commits, advances, retreats bool
	// submits: the markup says that it sends the form; isDefault, that Enter presses it.
	submits, isDefault bool
	// aside: it serves one field, as a coupon's "Apply" does, or opens a menu.
	aside bool
	// doesMore: it sends the form and does something besides: "Save and add another".
	doesMore bool
}

func (f submitFeatures) score() float64 {
	var score float64
	switch {
	case f.retreats && !f.verb || f.aside:
		return when(f.submits, floor)
	case f.verb:
		score = sameTerms
	case f.commits || f.advances:
		score = probable + when(f.submits, freshBonus)
	case f.submits:
		score = probable
	default:
		return 0
	}
	return score + when(f.isDefault, freshBonus) + when(f.noun, rivalMargin) - when(f.doesMore, localBonus)
}

// submitButtons ranks the buttons that may send f, disabled ones included.
func (t *turn) submitButtons(f *form) []match {
	verb, noun := termsOf(t.item.Verb), termsOf(t.item.Target.Noun)
	byDefault := first(f.buttons, func(c *control) bool { return c.Submits && !usesAnotherSite(c) })
	said := slices.Concat(termsOf(t.item.Text), t.identityTerms())
	score := func(c *control) float64 {
		isForeign := func(term string) float64 { return 1 - said.holds(term) }
		// A form that a script sends has no submit button, but its markup may name one.
		isScripted := byDefault == nil && c.Form != 0 && len(c.name) > 0 && (c.markupTerms().has("submit") || registerWords.starts(c.name))
		if !c.Submits && !isScripted && (len(c.name) == 0 || c.Selected || c.name[1:].without(sendingWords).share(isForeign) > remote) {
			return 0 // "Add bold text" is a tool, not the way to add a comment
		}
		if !c.Submits && c.Overlay == 0 && t.item.Kind == goal.Change && t.item.Verb != "add" && (createTerms.shareIn(c.name) > 0 || searchWords.is(c.name)) {
			return 0 // a toolbar's "Create" and "Search" save no change
		}
		isShortSender := (c.Submits || commitWords.starts(c.name)) && len(c.name) <= 2
		isOwnVerb := len(c.name) > 0 && (verb.holds(c.name[0]) == 1 || isShortSender && verb.shareIn(c.name) > probable)
		// "Save draft" retreats only where there is another way to send the form.
		isAskedFor := saveWords.starts(c.name) && (c.name.shareIn(termsOf(t.item.Text)) == 1 ||
			!slices.ContainsFunc(f.buttons, func(o *control) bool { return o != c && o.mightSend() }))
		saysDeed := t.item.Kind != goal.Change && (isOwnVerb || c.Submits && slices.Equal(c.name, noun))
		features := submitFeatures{
			verb:     saysDeed && (!retreatWords.in(c.name) || retreatWords.in(verb) || isAskedFor),
			noun:     noun.shareIn(c.name) > 0,
			commits:  isScripted || c.commits(),
			advances: advanceWords.starts(c.name) && (c.Submits || !c.Disabled && !c.isChrome()),
			retreats: retreatWords.in(c.name) && !isAskedFor || c.isIcon() && !c.Submits,
			submits:  c.Submits, isDefault: c == byDefault, aside: c.Collapsed || t.servesOneField(c, f) || usesAnotherSite(c),
			doesMore: strings.Contains(c.Name, " and ") || strings.Contains(c.Name, " & "),
		}
		if t.item.Kind == goal.Checkout {
			features.verb = orderWords.in(c.name) && !shortcutWords.in(c.name) || orderWords.in(c.name) && c.Submits
		}
		return features.score()
	}
	matches := t.rank(func(c *control) bool { return slices.Contains(f.buttons, c) }, score)
	if len(matches) == 0 || matches[0].score < sure {
		// A dialog's footer or a page's toolbar may hold the button.
		lead := f.fields[0]
		return t.rank(func(c *control) bool {
			isFree := c.Form == 0 || (!c.Submits || submitAnyWords.is(c.name)) && t.formOf(c.Control) == nil || slices.Contains(f.buttons, c)
			return c.isButton() && isFree && c.Overlay == lead.Overlay && (!c.isChrome() || submitAnyWords.is(c.name))
		}, score)
	}
	return matches
}

// commits reports whether c's wording sends a form. Outside a dialog, a longer name needs the markup to agree.
func (c *control) commits() bool {
	return commitWords.starts(c.name) &&
		(c.Submits || c.Overlay != 0 || len(c.name) == 1 || saveWords.starts(c.name) || submitAnyWords.starts(c.name))
}

var (
	sendingWords = &vocabulary{list: "changes, settings, form, now, step, continue, next, close, order, purchase, payment, details, " +
		"account, request, new, review, shipping, delivery, finish, all, me"}
	saveWords      = &vocabulary{list: "save, update, apply, submit"}
	sideTaskWords  = &vocabulary{list: "apply, add, search, find, upload, verify, change"}
	writingWords   = &vocabulary{list: "write, message, note, comment, reply, review, ask"}
	optionalWords  = &vocabulary{list: "optional"}
	submitAnyWords = &vocabulary{list: "submit, save, send, confirm, finish, complete, post, publish"}
)

var identityProviders = &vocabulary{list: "google, facebook, apple, microsoft, github, twitter, linkedin, sso, passkey"}

// usesAnotherSite reports whether c is a "Continue with ...", which leaves its form unsent.
func usesAnotherSite(c *control) bool { return len(c.name) > 1 && identityProviders.in(c.name[1:]) }

// servesOneField reports whether c is a helper within f, which has another
// button for the form as a whole.
func (t *turn) servesOneField(c *control, f *form) bool {
	if !sideTaskWords.starts(c.name) || termsOf(t.item.Verb).shareIn(c.name) == 1 && c.Submits {
		return false
	}
	return slices.ContainsFunc(f.buttons, func(o *control) bool {
		sendsAll := submitAnyWords.starts(o.name) || advanceWords.starts(o.name) || orderWords.in(o.name)
		return o != c && (sendsAll || o.Submits && !c.Submits && commitWords.starts(o.name))
	})
}

// isStage reports whether c leads to a further part of its form.
func (t *turn) isStage(c *control) bool {
	if t.item.Kind == goal.Checkout {
		return !orderWords.in(c.name) && !submitAnyWords.is(c.name)
	}
	savesAndGoesOn := len(c.name) > 1 && advanceWords.has(c.name[len(c.name)-1]) && saveWords.starts(c.name)
	return (advanceWords.starts(c.name) || savesAndGoesOn && t.item.Kind != goal.Change) && !advanceWords.starts(termsOf(t.item.Verb))
}

// stageButtons returns the presses that carry on a form whose present stage has no fields.
func (t *turn) stageButtons() moves {
	matches := t.rank(func(c *control) bool { return c.isPressable() && c.isButton() && !c.isChrome() }, func(c *control) float64 {
		if retreatWords.in(c.name) || t.isAvoided(c) {
			return 0
		}
		finishes := submitAnyWords.starts(c.name) || orderWords.in(c.name) || termsOf(t.item.Verb).shareIn(c.name) > probable
		return max(when(finishes, likely), when(advanceWords.starts(c.name), probable))
	})
	if len(matches) == 0 {
		return nil
	}
	isFinal := !t.isStage(matches[0].control)
	next := t.offerEach(page.Click, matches, isFinal)
	for _, w := range t.wantsOf(t.item.Facts) {
		if isFinal && !w.Off && !t.isSpent(w) && !t.isGrounded(w) && !t.pageMentions(w) {
			return next.atMost(possible)
		}
	}
	return next
}
