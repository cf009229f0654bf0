package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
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

// send returns the moves that send f once it is complete. It is nil if the goal
// stops short of that.
func (t *turn) send(f *form) moves {
	buttons := t.submitButtons(f)
	if len(buttons) == 0 || buttons[0].score < doubtful {
		return t.sendWithEnter(f)
	}
	button := buttons[0]
	isStage := t.isStage(button.control)
	unread := t.unread(f.plan)
	switch {
	case !isStage && len(unread) == 0 && (t.isAvoided(button.control) || t.isSentLater(f) && !t.isNamedNow(button.control)):
		return nil
	case isStage && len(unread) == 0 && t.isPressedLater(f):
		return nil
	case button.Disabled:
		if i := slices.IndexFunc(f.fields, func(f *field) bool { return f.isEmpty() && !optionalWords.in(f.label) }); i >= 0 {
			return t.askFor(f.fields[i].asked(), "is empty, and "+quoted(button.Name)+" is disabled").atMost(probable)
		}
		return t.stop(doubtful, page.NoWay, "%q is disabled", button.Name)
	}
	next := t.offerEach(page.Click, buttons, !isStage && len(unread) == 0)
	// A Change may go on in another form.
	isLeftOut := slices.ContainsFunc(unread, func(w *want) bool { return !isPlaceCue(w.Cue) }) && t.reachFields(unread).best().Probability < doubtful
	if isStage || t.item.Kind == goal.Change && t.hasChanged() && !isLeftOut {
		return next
	}
	if i := slices.IndexFunc(f.fields, func(o *field) bool { return o.isProse() && o.isEmpty() }); i >= 0 && t.asksToCompose(unread) {
		return t.askToFill(f.fields[i], needsValue)
	}
	if len(unread) > 0 {
		return append(next.atMost(possible), t.stop(doubtful, page.Unsure, "no field on this page takes %q", unread[0])...)
	}
	return next
}

// asksToCompose reports whether the item is to write something, and all that is unread only says what about.
func (t *turn) asksToCompose(unread []*want) bool {
	givesValue := func(w *want) bool { return !w.describesText() }
	return len(unread) > 0 && t.item.Kind == goal.Task && writingWords.in(termsOf(t.item.Text)) && !slices.ContainsFunc(unread, givesValue)
}

// isNamedNow reports whether c is the "Save" of "save, then click Publish".
func (t *turn) isNamedNow(c *control) bool {
	return t.item.Kind == goal.Submit && termsOf(t.item.Verb).shareIn(c.name) == 1 &&
		!t.laterOnThisPage(func(it *goal.Item) bool { return it.Kind == goal.Click && t.aimAt(it.Target).score(c) >= sure })
}

// isStage reports whether c leads to a further part of its form.
func (t *turn) isStage(c *control) bool {
	if t.item.Kind == goal.Checkout {
		return !orderWords.in(c.name) && !submitAnyWords.is(c.name)
	}
	savesAndGoesOn := len(c.name) > 1 && advanceWords.has(c.name[len(c.name)-1]) && saveWords.starts(c.name)
	return (advanceWords.starts(c.name) || savesAndGoesOn && t.item.Kind != goal.Change) && !advanceWords.starts(termsOf(t.item.Verb))
}

// sendWithEnter sends a form that has no button, from the field last typed in.
func (t *turn) sendWithEnter(f *form) moves {
	last := t.lastStep()
	switch {
	case t.isSentLater(f):
		return nil
	case t.item.Kind == goal.Task && t.hasChangedAnyField() && !f.hasText() && len(t.unread(f.plan)) == 0 && t.preview(f) == nil:
		return nil // a choice with nothing to send it takes effect by itself
	case t.preview(f) == nil && t.wasJustFilled(f) && typedOneLine(last):
		next := t.offer(page.Move{Operation: page.Press, Target: last.Move.Target, Text: "Enter"}, probable).completing()
		if len(t.unread(f.plan)) > 0 {
			return next.atMost(possible)
		}
		return next
	}
	return append(t.preview(f), t.stop(possible, page.NoWay, "found no button that sends the form")...)
}

// typedOneLine reports whether past typed where Enter sends the form.
func typedOneLine(past *decide.Past) bool {
	return past.Move.Operation == page.TypeText && !newControl(&past.Control).isProse() && past.Control.Role != "slider"
}

// isSentLater reports whether a later item of the goal sends f.
func (t *turn) isSentLater(f *form) bool {
	return t.laterOnThisPage(func(it *goal.Item) bool {
		return it.Kind == goal.Submit && it.Verb != "confirm" && t.item.Kind != goal.Submit || it.Kind == goal.Press && it.Argument == "Enter"
	}) || t.isPressedLater(f)
}

// isPressedLater reports whether a later item of the goal names a button of f.
func (t *turn) isPressedLater(f *form) bool {
	return t.laterOnThisPage(func(it *goal.Item) bool {
		a := t.aimAt(it.Target)
		return it.Kind == goal.Click && len(a.name) > 0 && t.anyControl(func(c *control) bool {
			return c.isButton() && (c.Form == f.key.form || c.Form == 0 && commitWords.starts(c.name)) && c.mightSend() && a.score(c) >= sure
		})
	})
}

func (t *turn) laterOnThisPage(is func(*goal.Item) bool) bool {
	if t.item.Kind == goal.LogIn && t.item != &t.ledger.Items[t.at] {
		return false // a login on the way is not the item's form
	}
	for i := t.at + 1; i < len(t.ledger.Items); i++ {
		it := &t.ledger.Items[i]
		if is(it) {
			return true
		}
		isLocal := isOneOf(it.Kind, goal.Fill, goal.Change, goal.Upload, goal.Drag, goal.Scroll, goal.Hover)
		if t.item.Kind == goal.LogIn || t.item.Kind == goal.Search || !isLocal && (it.Kind != goal.Click || t.item.Kind != goal.Change) {
			break
		}
	}
	return false
}

// isAvoided reports whether the goal forbids pressing c.
func (t *turn) isAvoided(c *control) bool {
	return slices.ContainsFunc(t.ledger.Avoid, func(phrase string) bool {
		avoid := termsOf(phrase)
		isFinal := t.isLastItem() && t.item.Kind != goal.Click
		sends := isFinal && c.isButton() && (c.Submits || commitWords.starts(c.name)) && !advanceWords.starts(c.name)
		isNamed := avoid.shareIn(c.name) > probable || c.isButton() && c.name.shareIn(avoid) == 1
		orders := (orderWords.in(avoid) || checkoutWords.in(avoid)) && c.isButton() && orderWords.in(c.name)
		return isNamed || orders || sends && submitAnyWords.starts(avoid) && t.item.Kind != goal.AddToCart
	})
}
