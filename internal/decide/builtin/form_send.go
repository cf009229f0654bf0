package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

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

func isPreview(c *control) bool { return c.Submits && len(c.name) > 0 && c.name[0] == "preview" }

// preview returns the press for a form that offers no way to send it until it has been previewed, or nil.
func (t *turn) preview(f *form) moves {
	button := first(f.buttons, func(c *control) bool {
		return isPreview(c) && c.isPressable() && !t.isAvoided(c) && !t.hasPressed(c.Name)
	})
	if button == nil || len(t.unread(f.plan)) > 0 {
		return nil
	}
	return t.click(button, probable)
}
