package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// doubt says what speaks against the goal being done, or is "".
func (t *turn) doubt() string {
	last := t.lastStep()
	switch {
	case last == nil:
		return ""
	case sent(last) && t.hasSentPasswordLast() && t.loginForm() != nil && loginWords.in(termsOf(last.Control.Name)):
		return "the login form is still there"
	case t.item.Verb == "download" && !t.anyPast(func(past decide.Past) bool { return past.Effect.Kind == page.Downloaded }):
		return "nothing was downloaded"
	case t.item.Kind == goal.Task && !t.showsSuccess() && slices.ContainsFunc(t.all, func(c *control) bool {
		return c.Role == "menuitem" && c.cameWith(last)
	}):
		return "the last press only opened a menu"
	case t.item.Kind != goal.Click && t.confirmation() != nil:
		return "the page still asks whether it is meant"
	case t.isVagueChange() && !t.newJob().hasBegunAnyField(), t.changedNothing():
		return "no field was changed"
	case t.isStillToDelete():
		return "the page still offers to delete it"
	case t.isDialogUnmoved(last):
		return "the dialog is still open, as it was sent"
	case t.leftUnsent():
		return "what was entered has not been sent"
	case t.wasHandedBack(last):
		return "the form is still there as it was sent"
	}
	if v := t.ignoredValue(); v != nil {
		return "no field took the value " + quoted(v.Name)
	}
	if text := t.ignoredText(); text != "" {
		return "nothing was done with " + quoted(text)
	}
	if name := t.reverted(); name != "" {
		return quoted(name) + " has its old value again"
	}
	if t.madeNothing(last) {
		return "the page shows no sign of what was made"
	}
	if row := t.survivor(); row != "" {
		return "the list still has " + quoted(row)
	}
	if t.item.Target.All && t.item.Kind == goal.Task && t.nextPage() != nil {
		return "the list has further pages"
	}
	return ""
}

// isVagueChange reports whether the item is to change a named thing, in a way that only the goal's unread sentences may say.
func (t *turn) isVagueChange() bool {
	return t.item.Kind == goal.Task && t.item.Target.Name != "" && changingVerbs.is(termsOf(t.item.Verb)) && len(t.ledger.Remarks) > 0
}

// changedNothing reports whether a Change has used none of its values, and no field shows one.
func (t *turn) changedNothing() bool {
	wants := t.wantsOf(t.item.Facts)
	if t.item.Kind != goal.Change || len(wants) == 0 || len(t.item.Otherwise) > 0 || t.newJob().hasBegunAnyField() {
		return false
	}
	holds := func(c claim) bool { return c.holds }
	return !slices.ContainsFunc(wants, t.isSpent) && !slices.ContainsFunc(t.assign(wants, t.pageFields()).claims, holds)
}

// leftUnsent reports whether an outcome's last entry went into a form that only a press sends, and none has followed.
func (t *turn) leftUnsent() bool {
	if !t.isOutcome() || t.item.Verb == "filter" || t.item.Verb == "sort" || len(t.ledger.Avoid) > 0 {
		return false
	}
	for _, past := range slices.Backward(t.steps()) {
		switch c := newControl(&past.Control); {
		case sent(&past), past.Effect.Wrote, past.Effect.Kind == page.Sent, c.isLink() && t.newJob().hasVerb(c):
			return false
		case past.Move.Operation.SetsValue():
			// A site that has accounts keeps its data on its server.
			return past.Effect.Kind != page.Navigated && (c.Posts || t.loggedInAt() > 0)
		}
	}
	return false
}

// isStillToDelete reports whether the thing that was to go still heads the page, with a control to delete it and no word of success.
func (t *turn) isStillToDelete() bool {
	thing, verb := properPart(t.item.Target.Name), termsOf(t.item.Verb)
	if t.item.Kind != goal.Task || verb.holds("delet") == 0 || len(thing) == 0 || thing.literalShareIn(t.titleTerms()) < 1 || t.showsSuccess() {
		return false
	}
	success, _ := t.tone(t.Page.Alerts)
	deletesIt := func(c *control) bool {
		return c.isPressable() && (c.name.has("delete") || c.Submits && c.Posts && termsOf(pathOf(c.Href)).has("delete")) && !t.hasTwin(c)
	}
	return success < doubtful && t.anyControl(deletesIt)
}

// isDialogUnmoved reports whether last was to send a dialog's form, which still holds what was typed in it.
func (t *turn) isDialogUnmoved(last *decide.Past) bool {
	button := t.control(last.Control.ID)
	if button == nil || button.Overlay == 0 || !sent(last) || !makingWords.starts(button.name) || t.showsSuccess() {
		return false
	}
	return t.anyPast(func(past decide.Past) bool {
		field := t.control(past.Control.ID)
		return past.Move.Operation == page.TypeText && field != nil && field.Overlay == button.Overlay && field.Value != "" && !t.shows(field.Value)
	})
}

// ignoredText returns something that the goal quotes or labels, and that no move has used and the page does not show.
func (t *turn) ignoredText() string {
	for _, remark := range t.ledger.Remarks {
		for _, text := range remark.Values {
			if !t.shows(text) && !t.anyPast(func(past decide.Past) bool {
				return strings.Contains(words.Fold(past.Move.Text+" "+past.Control.Name+" "+past.Control.Row), words.Fold(text))
			}) {
				return text
			}
		}
	}
	for _, it := range t.ledger.Items {
		for _, f := range it.Facts {
			text := words.Fold(f.Value)
			if !isOneOf(it.Kind, goal.LogIn, goal.Search, goal.Submit) || !f.Exact || f.Toggle || text == "" || t.shows(f.Value) {
				continue // the other kinds account for their facts as they go
			}
			if !t.anyPast(func(past decide.Past) bool {
				mayBeRespelt := goal.ShapeOf(f.Value) != goal.Text && past.Move.Operation.SetsValue()
				return mayBeRespelt || strings.Contains(words.Fold(past.Move.Text+" "+past.Control.Name), text)
			}) && (it.Kind != goal.LogIn || t.loggedInAt() > 0) {
				return f.Value
			}
		}
	}
	return ""
}

// survivor returns a row that was to be deleted and is still listed as it was, with no word of success.
func (t *turn) survivor() string {
	success, _ := t.tone(t.Page.Alerts)
	for _, past := range t.History {
		i, row := past.Progress.Item-1, past.Control.Row
		if i < 0 || i >= len(t.ledger.Items) || row == "" || t.ledger.Items[i].Kind != goal.Task || t.ledger.Items[i].Target.Name == "" {
			continue
		}
		verb := termsOf(t.ledger.Items[i].Verb)
		isDeed := past.Progress.Completes && past.Control.Overlay == 0
		isAimed := isDeed && rowHas(newControl(&past.Control), properPart(t.ledger.Items[i].Target.Name)) || past.Move.Operation == page.Check
		if isAimed && (verb.holds("delete") > 0 || deletingWords.is(verb)) && !t.showsSuccess() && success < doubtful &&
			slices.ContainsFunc(t.all, func(c *control) bool { return c.Row == row && c.Name == past.Control.Name && !c.Disabled }) {
			return row
		}
	}
	return ""
}

var changingVerbs = &vocabulary{list: "update, change, set, fix, correct"}

// makingWords are on buttons whose form goes or empties once it is accepted.
var makingWords = &vocabulary{list: "create, add, register, send, post, book, reserve, invite, subscribe, place order, pay"}

// wasHandedBack reports whether a form that makes something has come back with
// all that was typed in it, which is how a site refuses one in any language.
func (t *turn) wasHandedBack(last *decide.Past) bool {
	makes := makingWords.starts(termsOf(last.Control.Name)) && !cartWords.in(termsOf(last.Control.Name)) || t.item.Creates()
	if !makes || !last.Control.Posts || last.Effect.Kind != page.Navigated || t.showsSuccess() ||
		!t.stillHas(&last.Control) {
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
	if !slices.ContainsFunc(t.ledger.Items, func(it goal.Item) bool {
		return it.Kind == goal.Submit || it.Kind == goal.Task && (it.TakesDetails() || len(it.Facts) == 0 && !isInstant(termsOf(it.Verb)))
	}) {
		return nil
	}
	for i, v := range t.Values {
		k := newLabel(termsOfIdentifier(v.Name)).kind
		switch {
		case noWords.is(termsOf(v.Text)), yesWords.is(termsOf(v.Text)): // its box may have been so already
		case v.Kind != decide.Plain || t.hasCredentials && (k == usernameKind || k == emailKind):
		case strings.Contains(t.Goal, v.Text), t.shows(v.Text), t.anyPast(func(past decide.Past) bool {
			typedPart := past.Move.Text != "" && strings.Contains(v.Text, past.Move.Text)
			return past.Move.Value == v.Name || past.Move.Operation.SetsValue() && (past.Move.Operation != page.TypeText || typedPart)
		}):
			return nil
		default:
			ignored = &t.Values[i]
		}
	}
	return ignored
}

// reverted returns a field that was changed and saved, and shows what it did before.
func (t *turn) reverted() string {
	last := t.lastStep()
	wasPosted := sent(last) && last.Effect.Kind == page.Navigated && last.Control.Posts
	if t.item.Creates() || !wasPosted || t.showsSuccess() || !saveWords.starts(termsOf(last.Control.Name)) {
		return ""
	}
	for _, past := range t.History {
		was := &past.Control
		isSet := past.Move.Operation.SetsValue() && past.Effect.Worked() && was.Form == last.Control.Form && !was.Sensitive && was.Role != "radio"
		wasReplaced := was.Value != "" && was.Value != past.Move.Text && past.Move.Value == ""
		if isSet && (wasReplaced || was.Role == "checkbox" && was.Row == "") && t.item.Kind == goal.Change &&
			slices.ContainsFunc(t.all, func(c *control) bool {
				return c.Name == was.Name && c.Hint == was.Hint && c.Posts && c.Value == was.Value && c.Checked == was.Checked
			}) {
			return was.Name
		}
	}
	return ""
}

// madeNothing reports whether the form that was to make something is still there, with no notice and none of what was typed on show.
func (t *turn) madeNothing(last *decide.Past) bool {
	if !t.item.Creates() || !sent(last) || t.showsSuccess() || len(t.Page.Alerts)+len(last.Effect.NewText) > 0 || last.Effect.Kind == page.Sent ||
		!slices.ContainsFunc(t.all, func(c *control) bool { return c.sameAs(&last.Control) && !c.isChrome() }) {
		return false
	}
	typed := filter(t.steps(), func(past decide.Past) bool { return past.Move.Operation == page.TypeText && past.Move.Text != "" })
	return len(typed) > 0 && !slices.ContainsFunc(typed, func(past decide.Past) bool { return t.mentions(termsOf(past.Move.Text)) })
}
