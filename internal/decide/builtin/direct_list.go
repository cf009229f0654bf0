package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// enterRow opens a row whose menu did not have the item's deed, which is then on the thing's own page.
func (t *turn) enterRow() moves {
	last := t.ownLastStep()
	if t.item.Kind != goal.Task && t.item.Kind != goal.Open || last == nil || last.Control.Row == "" || !menuWords.is(termsOf(last.Control.Name)) {
		return nil
	}
	row := first(t.controls, func(c *control) bool {
		return c.Row == last.Control.Row && c.isWholeRow() && c.isPressable() && c.CoveredBy == 0
	})
	if row == nil || t.pursueAsRead().best().Probability >= doubtful {
		return nil
	}
	next := t.click(row, probable)
	next[0].Progress.Completes = t.item.Kind == goal.Open && goal.IsSort(t.item.Target.Name)
	return next
}

// leafThrough looks for what the item searches for by turning pages, where there is no field to search in.
func (t *turn) leafThrough() (moves, bool) {
	if t.item.Kind != goal.Search || t.item.Argument == "" || t.isLastItem() || len(t.pageFields()) > 0 || t.searchOpener().isSure() ||
		t.anyControl(offering(page.TypeText)) {
		return nil, false
	}
	if words.Index(words.Tokens(t.Page.Text), words.Tokens(t.item.Argument)) >= 0 {
		return nil, true
	}
	if more := t.nextPage(); more != nil && !t.hasTurnedInVain(more) {
		return t.click(more, probable), true
	}
	return nil, false
}

// pressInRows presses a control in each of several rows of the list on show.
func (t *turn) pressInRows(d *goal.Direct) (moves, bool) {
	name := termsOf(d.Parts[0].Control.Name)
	left := filter(t.controls, func(c *control) bool {
		return c.isPressable() && c.Row != "" && slices.Equal(c.name, name) && !t.tried(page.Click, c) &&
			!t.anyStep(func(past decide.Past) bool { return past.Move.Target == c.ID }) &&
			!slices.ContainsFunc(d.Target.Within, func(place string) bool { return !rowHas(c, termsOf(place)) })
	})
	wanted := d.Count - len(t.steps())
	if d.Target.All {
		wanted = len(left)
	}
	// What a list has on other pages, or says of its rows in other ways, is not known here.
	if len(left) == 0 || len(left) < wanted || d.Target.IsCounted() || len(termsOf(d.Target.Name)) > 1 || d.Target.All && t.nextPage() != nil {
		return t.stop(doubtful, page.Unsure, "cannot tell which rows %q is for", t.item.Text), len(left) > 0 || len(t.steps()) > 0
	}
	next := t.click(left[0], probable)
	next[0].Progress.Completes = wanted == 1
	return next, true
}

// limit does a job to the first few of the things that it could be done to.
func (t *turn) limit(d *goal.Direct) (moves, bool) {
	if d.Parts != nil {
		return t.pressInRows(d)
	}
	if t.item.Kind != goal.Task || t.item.TakesDetails() {
		return nil, false
	}
	t.item.Target = d.Target
	next := t.newJob().actions()
	if !next.acts() || !t.hasTwin(t.control(next[0].Move.Target)) && len(t.steps()) == 0 {
		return t.stop(possible, page.Unsure, "found no %d things to %s here", d.Count, t.item.Verb), true
	}
	name, made := t.control(next[0].Move.Target).Name, 0
	for _, past := range t.steps() {
		made += int(when(past.Control.Name == name && past.Effect.Worked(), 1))
	}
	next[0].Progress.Completes = made+1 >= d.Count
	return next, true
}
