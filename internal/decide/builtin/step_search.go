package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

func (t *turn) search() moves {
	last := t.ownLastStep()
	if last != nil && last.Effect.Kind != page.Refused && (last.Progress.Completes || typedSearch(last) && last.Effect.Kind == page.Navigated) {
		return nil // a list that filters as one types has no use for Enter
	}
	if t.item.Argument == "" && t.at > 0 && t.previousItem().Kind == goal.Search {
		return nil // "type it into the search box and search"
	}
	// A search with several terms has a form of its own: "from Oslo to Rome".
	wants := t.withValues(t.wantsOf(t.item.Facts))
	if len(wants) > 0 && !wants[0].spare && wants[0].Cue == "" && wants[0].IsLoose() {
		wants[0].Cue = "a" // it says what is sought, as in "a direct train"
	}
	if f := t.formInPlay(wants, byValues); f != nil && !f.isSearch() && (f.plan.evidence() > 1 || t.searchBox() == nil && !t.item.Target.Quoted) {
		f.plan.unplaced = slices.DeleteFunc(f.plan.unplaced, func(w *want) bool { return w == wants[0] && w.Cue == "a" && len(w.phrase) == 1 })
		return t.completeAndSend(f)
	}
	if next := t.finishSearch(); next != nil {
		if f := t.formOf(&t.ownLastStep().Control); f != nil && t.isSentLater(f) {
			return nil
		}
		return next.completing()
	}
	if typed := t.lastStep(); t.item.Argument == "" && typed != nil && typedSearch(typed) && t.control(typed.Move.Target) != nil {
		return t.offer(page.Move{Operation: page.Press, Target: typed.Move.Target, Text: "Enter"}, likely).completing()
	}
	move := page.Move{Operation: page.TypeText, Text: t.item.Argument}
	if v := t.queryValue(); v != nil {
		move.Text, move.Value = "", v.Name
	}
	box := t.searchBox()
	texts := filter(t.pageFields(), (*field).isText)
	if box == nil && len(texts) == 1 && !texts[0].kind.isContact() {
		box = texts[0]
	}
	switch {
	case box == nil:
		return append(t.searchOpener(), t.findWay(t.aimAt(goal.Target{Name: "search"}), nil)...)
	case move.Text == "" && move.Value == "":
		return t.askFor(box.asked(), "needs something to search for")
	}
	move.Target = box.ID
	return t.offer(move, sameTerms)
}

// queryValue returns the named value that the search is for, or nil.
func (t *turn) queryValue() *decide.Value {
	if t.item.Target.Quoted {
		return nil
	}
	if t.item.Argument == "" && len(t.Values) == 1 {
		return &t.Values[0]
	}
	return t.namedValue(t.item.Argument)
}
