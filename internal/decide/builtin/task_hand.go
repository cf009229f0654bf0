package builtin

import (
	"slices"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

var (
	finishedWords  = &vocabulary{list: "done, complete, finished"}
	switchingVerbs = &vocabulary{list: "enable, disable, activate, deactivate"}
)

// byHand returns the move for a job that is done to the thing itself: a card
// dragged to a column, or an entry ticked off.
func (j *job) byHand() moves {
	if len(j.subjects) == 0 || len(j.wants) > 1 {
		return nil
	}
	thing := &aim{turn: j.turn, name: j.subjects[0], whole: j.subjects[0]}
	switch {
	case j.item.Verb == "move" && len(j.wants) == 1:
		if next := j.dragOnto(thing, j.aimAt(goal.Target{Name: j.wants[0].Value})); next.isSure() {
			return next
		}
	case switchingVerbs.is(j.verb) && len(j.wants) == 0:
		switches := j.rank(func(c *control) bool { return c.isToggle() && !c.isRadio() && !j.selectsRow(c) }, func(c *control) float64 {
			return when(slices.Equal(c.name, thing.name) || c.Role == "switch" && rowHas(c, thing.name), likely*rowFit(c, thing.name))
		})
		if len(switches) > 0 {
			op := page.Check
			if j.item.Verb[0] == 'd' { // disable, deactivate
				op = page.Uncheck
			}
			return j.offerEach(op, switches, true)
		}
	case j.item.Verb == "complete" && len(j.wants) == 0, j.item.Verb == "mark" && len(j.wants) == 1 && finishedWords.is(j.wants[0].phrase):
		boxes := j.rank(func(c *control) bool { return c.Role == "checkbox" && !c.Checked }, func(c *control) float64 {
			isThings := thing.name.shareIn(slices.Concat(c.name, c.row.terms())) == 1
			return when(isThings && c.name.holds("select") == 0 && j.batchTool(c) == nil, likely*rowFit(c, thing.name))
		})
		if len(boxes) > 0 && !j.actions().isSure() {
			return j.offerEach(page.Check, boxes, true)
		}
	}
	return nil
}
