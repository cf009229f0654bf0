package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// save sends a Change's form. Fields with no button to save them save themselves.
func (j *job) save(f *form) (next moves, inPlay bool) {
	buttons := j.submitButtons(f)
	canSave := len(buttons) > 0 && buttons[0].score >= sure &&
		(saveWords.starts(buttons[0].name) || buttons[0].Submits || buttons[0].Overlay != 0 || buttons[0].Form != 0)
	last := j.ownLastStep()
	wasTyped := last != nil && last.Move.Operation == page.TypeText && last.Control.Role != "slider" && last.Effect.Kind != page.Navigated
	if j.hasChanged() && (canSave && !buttons[0].Disabled || !canSave && wasTyped && last.Effect.Kind != page.Sent && j.isEditingInPlace()) {
		if !canSave {
			return j.sendWithEnter(f), true
		}
		return j.send(f), true
	}
	// A list shows its first option whether or not that has been stored.
	canPost := canSave && buttons[0].Posts && !buttons[0].Disabled
	if canPost && !j.hasPressed(buttons[0].Name) && len(j.unread(f.plan)) == 0 && slices.ContainsFunc(f.plan.claims, isForFirstOption) {
		return j.send(f), true
	}
	// What is set in a form that is posted counts only once it has been.
	isUnsent := wasTyped || last != nil && last.Control.Posts && (last.Effect.Kind != page.Navigated || isPreview(newControl(&last.Control)))
	hasSender := slices.ContainsFunc(f.buttons, func(c *control) bool { return c.Submits })
	if j.hasChanged() && isUnsent && last.Effect.Kind != page.Sent && !j.isSentLater(f) && hasSender {
		return append(j.preview(f), j.stop(doubtful, page.NoWay, "found no button that saves %q", last.Control.Name)...), true
	}
	i := slices.IndexFunc(f.plan.claims, func(c claim) bool { return !c.want.spare && c.score < sameKind })
	if i >= 0 && len(j.unread(f.plan)) == 0 && !j.hasBegunAnyField() {
		// With nothing to change there is no effect to go by, so the field must be the very one.
		return j.stop(doubtful, page.Unsure, "%q is already as asked, if it is the field meant", f.plan.claims[i].field.asked().Name), true
	}
	return nil, len(j.unread(f.plan)) == 0
}

func isForFirstOption(c claim) bool {
	return !c.want.spare && c.score >= sure && c.field.radios == nil && len(c.field.options) > 0 && c.field.shows(c.field.options[0])
}

// isEditingInPlace reports whether the field last typed in was opened by a press.
func (j *job) isEditingInPlace() bool {
	id := j.ownLastStep().Move.Target
	return j.anyStep(func(past decide.Past) bool { return slices.Contains(past.Effect.NewControls, id) })
}

// isSaved reports whether a Change has set its last value on a page that then moved on by itself.
func (j *job) isSaved() bool {
	last := j.ownLastStep()
	if last == nil || !last.Move.Operation.SetsValue() || last.Effect.Kind != page.Navigated || len(j.wants) == 0 || len(j.pending()) > 0 {
		return false
	}
	choseTheThing := last.Move.Operation == page.Select && j.noun.shareIn(termsOf(last.Control.Name)) > 0
	return j.item.Kind == goal.Change || j.instant || j.item.Verb == "filter" || choseTheThing
}
