package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// work returns the moves for f, unless f turns out to be another thing's form.
func (j *job) work(f *form) (next moves, inPlay bool) {
	anchor := f.fields[0].control
	if len(f.plan.claims) > 0 {
		anchor = f.plan.claims[0].field.control
	}
	if j.item.Target.IsCounted() && !j.hasEnteredRow() {
		return nil, false
	}
	// "The newsletter" is what a form with a Subscribe button is for.
	isImplied := isLower(j.item.Target.Name) && j.item.TakesDetails() && j.verb.holds("edit") == 0 && j.purpose(f) >= doubtful
	if j.placed(anchor, j.subjects) < probable && !j.isAbout(f) && !isImplied && (!j.wasJustFilled(f) || !j.hasBegunAnyField()) {
		if f = j.rowForm(); f == nil {
			return nil, false
		}
	}
	if !j.hasBegunAnyField() && (j.belongsElsewhere(f) || takesOnlyOldValues(f.plan) && len(j.wants) == 0 && !j.hasVerbIn(f)) {
		return nil, false
	}
	lacksText := slices.ContainsFunc(f.plan.claims, func(c claim) bool {
		return c.want.Label == "text" && c.field.isProse() && c.field.isEmpty()
	})
	if lacksText && j.item.Kind == goal.Change && len(j.subjects) > 0 && !j.hasBegunAnyField() && j.hasSearched(nil) {
		// A wiki's search offers to create the page that it did not find.
		return j.stop(doubtful, page.Unsure, "the page found for %q has no text to change", j.item.Text), true
	}
	if next := j.complete(f); next != nil {
		return next, true
	}
	if next := j.revealFields(j.unread(f.plan)); next.isSure() && !j.control(next.best().Move.Target).isLink() {
		return next, true
	}
	if j.item.Kind == goal.Change {
		return j.save(f)
	}
	if len(f.plan.claims) > 0 && !j.item.Creates() && !j.hasBegunAnyField() && !j.wasAction() && !j.hasVerbIn(f) {
		return nil, false // it has the values by chance
	}
	hasNoValues := len(f.plan.claims) == 0 && len(j.unread(f.plan)) == 0
	if hasNoValues && !j.instant && changeOf(j.verb[:1]).options == "" && !j.hasBegunAnyField() && !j.wasJustFilled(f) {
		if !j.isLastItem() {
			return nil, true // "edit the page, then ..." asks only for the form
		}
		if i := slices.IndexFunc(f.fields, (*field).isText); i >= 0 && f.fields[i].isEmpty() {
			return j.askToFill(f.fields[i], needsValue), true
		}
	}
	if next = j.send(f); next != nil && !next.isSure() {
		if unread := j.unread(f.plan); len(unread) > 0 {
			next = append(j.revealFields(unread), next...)
		}
	}
	return next, true
}

// takesOnlyOldValues reports whether all that p would fill in has served an earlier form, as the login's password has.
func takesOnlyOldValues(p *plan) bool {
	return len(p.claims) > 0 && !slices.ContainsFunc(p.claims, func(c claim) bool { return !c.want.used })
}

// belongsElsewhere reports whether f takes the job's values but is not its form.
func (j *job) belongsElsewhere(f *form) bool {
	switch {
	case j.leadsToPlace(f.plan), j.item.Creates() && !j.isRightSort(f) && j.createsAnotherSort():
		return true
	case j.item.Creates() && (f.says(resultsWords) && !f.says(makingWords) && !f.fields[0].Posts || j.editsAnother(f)):
		return true
	case j.item.Kind == goal.Change && j.item.Verb != "add" && len(j.trail()) > 0 && f.onlyCreates(), j.item.Verb == "rename" && f.onlyCreates():
		return true
	case copyingVerbs.starts(j.verb) && !j.anyStep(func(past decide.Past) bool { return j.hasVerb(newControl(&past.Control)) }):
		return true // it is the original's form
	case j.item.Kind == goal.Change && len(j.ungrounded()) > 0 && (j.isCreationPage() || f.plan.goesByOptionsAlone()):
		return true
	case !j.item.Creates():
		return !j.isRightSort(f) && (j.verb[0] != "register" || j.actions().isSure() && !j.opensWithin(f))
	case slices.ContainsFunc(f.buttons, func(c *control) bool {
		w := j.wording(c)
		return c.Submits && c.name.has("create") && w.shown < 1 && !w.noun
	}):
		return !j.wasAction() // it creates something else
	case j.purpose(f) >= minClaim || slices.ContainsFunc(f.plan.claims, func(c claim) bool {
		return j.noun.shareIn(c.field.label) > 0 && !c.field.isChrome() && len(j.wants) == 1
	}):
		return false
	}
	isStretch := slices.ContainsFunc(f.plan.claims, func(c claim) bool { return c.score <= kindredKind && c.field.kind == titleKind })
	return j.actions().isSure() && !j.opensWithin(f) || !j.isRightSort(f) && (isStretch || j.approach().best().Probability >= doubtful)
}

// editsAnother reports whether f holds the values of a thing that is there already.
func (j *job) editsAnother(f *form) bool {
	if j.wasAction() || j.hasVerbIn(f) {
		return false
	}
	isOwnSettings := settingsWords.in(j.titleTerms()) && j.noun.shareIn(j.identityTerms()) == 0
	return f.says(updatingWords) || isOwnSettings || slices.ContainsFunc(f.plan.claims, func(c claim) bool {
		return c.field.isText() && !c.field.isEmpty() && !c.holds && !c.want.spare
	})
}

// onlyCreates reports whether f is blank, and its one way to be sent makes a new thing.
func (f *form) onlyCreates() bool {
	senders := filter(f.buttons, func(c *control) bool { return c.Submits && !retreatWords.in(c.name) })
	return len(senders) == 1 && createTerms.shareIn(senders[0].name) > 0 && !senders[0].name.has("password") && !senders[0].name.has("comment") &&
		!slices.ContainsFunc(f.fields, func(f *field) bool { return f.isText() && !f.isEmpty() })
}

var (
	updatingWords = &vocabulary{list: "update"}
	copyingVerbs  = &vocabulary{list: "duplicate, clone"}
)

func (j *job) hasBegunAnyField() bool {
	return j.anyStep(func(past decide.Past) bool {
		return past.Move.Operation.SetsValue() && past.Effect.Worked() && !typedSearch(&past)
	})
}

// opensWithin reports whether the control that does the job is f's own button.
func (j *job) opensWithin(f *form) bool {
	action := j.control(j.actions().best().Move.Target)
	// A button outside the form element is the form's if that has none and is plainly the one to fill.
	return slices.Contains(f.buttons, action) || f.plan.evidence() > 1 && !f.says(commitWords) && action != nil && action.isButton()
}

// isAbout reports whether f's own values or buttons name the job's subjects.
func (j *job) isAbout(f *form) bool {
	var said terms
	for _, field := range f.fields {
		if field.kind != searchKind && (!field.isCheckbox() || f.plan.claimOn(field) != nil) && (field.Row == "" || !j.hasTwin(field.control)) {
			said = slices.Concat(said, termsOf(field.Value[:min(len(field.Value), 100)]), field.label)
			if c := f.plan.claimOn(field); c != nil && c.want.spare && (c.want.Cue == "to" || j.hasOwnForm()) {
				said = append(said, c.want.phrase...)
			}
		}
	}
	for _, c := range f.buttons {
		if c.Row == "" {
			said = append(said, c.name...)
		}
	}
	return !slices.ContainsFunc(j.subjects, func(s terms) bool { return words.Index(said, s) < 0 && j.grounding(s) < 1 })
}

// rowForm returns the form made of the subject's row, for tables edited in place.
func (j *job) rowForm() *form {
	f := &form{}
	for _, field := range j.pageFields() {
		if field.Row != "" && !field.markupTerms().has("filter") && j.placed(field.control, j.subjects) >= sameTerms {
			f.fields = append(f.fields, field)
		}
	}
	if len(f.fields) == 0 {
		return nil
	}
	f.key = keyOf(f.fields[0].Control)
	f.buttons = filter(j.formOf(f.fields[0].Control).buttons, func(c *control) bool { return c.Row == "" || c.Row == f.fields[0].Row })
	if f.plan = j.assign(j.wants, f.fields); f.plan.evidence() == 0 {
		return nil
	}
	return f
}

// leadsToPlace reports whether a link leads to a place that the goal names and this page is not.
func (j *job) leadsToPlace(p *plan) bool {
	return slices.ContainsFunc(j.unread(p), func(w *want) bool { return isPlaceCue(w.Cue) && j.towards(j.placeOf(w)).isSure() })
}

// isCreationPage reports whether the page's title says that it makes a new thing.
func (t *turn) isCreationPage() bool {
	return createTerms.shareIn(t.titleTerms()[:min(1, len(t.titleTerms()))]) > 0
}

// goesByOptionsAlone reports whether p's only ground is that a list of another name offers a labelled value.
func (p *plan) goesByOptionsAlone() bool {
	return len(p.claims) > 0 && !slices.ContainsFunc(p.claims, func(c claim) bool {
		return c.want.Label == "" || !c.field.isChoice() || c.score > byOption*roleFactor
	})
}
