package builtin

import (
	"slices"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// task fills and sends the item's form if it is on show, and else presses what
// does the task or leads to it.
func (t *turn) task() moves {
	if t.item.Verb == "sort" {
		return t.sort()
	}
	if t.item.Verb == "filter" {
		return t.newJob().filter()
	}
	j := t.newJob()
	if next := j.byHand(); next != nil {
		return next
	}
	if j.instant && j.hasBegun() && t.modal != nil {
		if confirm := t.confirmation(); confirm.isSure() && t.item.Target.All {
			return confirm
		} else if confirm.isSure() && len(j.pending()) == 0 {
			return confirm.completing()
		}
	}
	if next := j.confirmByName(); next != nil {
		return next
	}
	if j.isSaved() {
		return nil
	}
	f := t.formInPlay(t.withValues(j.wants), j.purpose)
	if f != nil && !t.item.Creates() && (len(j.ungrounded()) > 0 || t.item.Target.All || t.item.Target.IsCounted()) && t.isBatchForm(f) {
		f = nil // its fields act on whatever is selected
	}
	if f == nil && len(j.subjects) > 0 && t.item.Kind == goal.Change {
		f = j.rowForm()
	}
	if f != nil && (!j.instant || len(j.wants) > 0 || j.wasAction()) {
		if next, inPlay := j.work(f); inPlay {
			return next
		}
	}
	if j.isOver() {
		return nil
	}
	if j.hasBegun() && j.isMidForm() {
		if next := t.stageButtons(); next.isSure() {
			return next
		}
	}
	next := j.actions()
	if !next.isSure() {
		if batch := j.bySelection(); batch != nil {
			return batch
		}
		if t.item.Optional {
			return nil
		}
		next = append(next, j.approach()...)
	}
	return next
}

// hasBegun reports whether the last move pressed something for this item.
func (j *job) hasBegun() bool {
	last := j.ownLastStep()
	return last != nil && last.Effect.Worked() && (last.Move.Operation == page.Click || last.Move.Operation == page.Press)
}

func (j *job) isMidForm() bool {
	pressed := newControl(&j.ownLastStep().Control)
	return j.isStage(pressed) && !j.turnsPage(pressed)
}

// turnsPage reports whether c is a list's "Next", which stands among page numbers or was pressed before the job began.
func (j *job) turnsPage(c *control) bool {
	return nextPageWords.starts(c.name) && !c.Submits && !j.hasBegunAnyField() && (len(j.subjects) > 0 || slices.ContainsFunc(termsOf(c.Row), isNumeral))
}

// isOver reports whether the last press did the task, though it might have only begun it.
func (j *job) isOver() bool {
	if !j.hasBegun() || len(j.pending()) > 0 {
		return false
	}
	last := j.ownLastStep()
	pressed := newControl(&last.Control)
	if last.Effect.Kind == page.Downloaded && j.verb.holds("download") > 0 {
		return true
	}
	if j.item.Target.All {
		return j.wording(pressed).verb > 0 && !j.actions().isSure() || last.Control.Overlay != 0 && !j.actions().isSure()
	}
	if j.isMidForm() {
		return j.showsSuccess()
	}
	wasChosen := slices.ContainsFunc(j.wants, func(w *want) bool { return j.swatchFit(w, pressed) >= sure && !isPlaceCue(w.Cue) }) &&
		(pressed.Landmark != "navigation" || last.Effect.Kind != page.Navigated) &&
		!slices.ContainsFunc(j.subjects, func(s terms) bool { return j.grounding(s) < 1 })
	if j.item.Kind == goal.Change && (wasChosen || last.Control.Submits && !isPreview(pressed)) {
		return true
	}
	return j.showsSuccess() && !pressed.isLink() && j.verb.shareIn(pressed.name) > 0
}

// purpose scores how much f looks like the form of this job.
func (j *job) purpose(f *form) float64 {
	if j.item.Kind == goal.Change {
		// A list's filter has the same fields as the form that edits an entry.
		return when(f.says(saveWords), floor)
	}
	score := when(j.wasJustFilled(f), minClaim)
	for _, c := range f.buttons {
		if (c.Submits || c.Overlay != 0) && (j.hasVerb(c) || slices.Equal(c.name, j.noun)) && !c.says(searchWords) {
			isExact := slices.Equal(c.name, termsOf(j.item.Verb)) && !j.item.Creates()
			score = max(score, remote+remote*when(isExact || j.noun.shareIn(slices.Concat(c.name, termsOf(c.Section), j.titleTerms())) > 0, 1))
		}
	}
	if last := j.ownLastStep(); j.hasBegun() && !f.fields[0].isChrome() && (j.wasAction() || j.isMidForm()) && j.submitButtons(f) != nil &&
		(last.Effect.Kind == page.Navigated || last.Effect.Kind == page.DialogOpened || j.isFresh(f.fields[0].control)) && !j.showsSuccess() {
		score += minClaim
	}
	return score
}

// wasAction reports whether the last press was on a control that begins the job.
func (j *job) wasAction() bool {
	return j.hasBegun() && j.wording(newControl(&j.ownLastStep().Control)).score() >= doubtful
}

// isRightSort reports whether f is for the sort of thing that the job is about.
func (j *job) isRightSort(f *form) bool {
	noun := j.noun.without(vagueNouns)
	if len(noun) == 0 || len(j.subjects) > 0 || j.wasAction() {
		return true
	}
	said := slices.Clone(j.identityTerms())
	for _, c := range f.plan.claims {
		said = slices.Concat(said, c.field.label, termsOf(c.field.Section))
	}
	for _, c := range filter(f.buttons, func(c *control) bool { return c.Posts && j.hasVerb(c) }) {
		said = append(said, c.name...)
	}
	// A bare "Add" vouches for a form only on the page where the job began, not on one that a search for it has reached.
	return noun.shareIn(said) > 0 || j.purpose(f) >= minClaim && (j.detours() < 3 || !j.item.Creates())
}
