package builtin

import (
	"math"
	"slices"
	"strconv"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

func (t *turn) nudge(part *goal.Part) (moves, bool) {
	fields := t.fieldsMarked(part.Control, holdsText)
	if len(fields) != 1 {
		return nil, false
	}
	c := fields[0]
	now, isNumber := numberOf(c.Value)
	by, _ := numberOf(part.Value)
	switch steps := t.steps(); {
	case !isNumber:
		return nil, false
	case !takesText(c):
		if len(steps) >= int(math.Abs(by)) {
			by = 0
		}
		return t.stepTo(c, now+by)
	case t.hasSet(newField(c), page.Move{}) && len(steps) > 0:
		return t.saveFormOf(c), true
	}
	return t.setAndSave([]page.Move{setting(c, strconv.FormatFloat(now+by, 'g', 12, 64))}), true
}

var (
	raisingWords  = &vocabulary{list: "+, plus, increase, increment, more, up, ▲"}
	loweringWords = &vocabulary{list: "-, −, minus, decrease, decrement, less, fewer, down, ▼"}
)

// stepTo presses the plus or minus beside a field that cannot be typed in.
func (t *turn) stepTo(c *control, wanted float64) (moves, bool) {
	now, isNumber := numberOf(c.Value)
	way := raisingWords
	if wanted < now {
		way = loweringWords
	}
	at := slices.Index(t.controls, c)
	var button *control
	for _, i := range []int{at + 1, at - 1, at + 2, at - 2} {
		if button == nil && i >= 0 && i < len(t.controls) && t.controls[i].isPressable() && t.controls[i].says(way) && t.controls[i].Row == c.Row {
			button = t.controls[i]
		}
	}
	switch last := t.ownLastStep(); {
	case isNumber && now == wanted:
		return t.saveFormOf(c), true
	case !isNumber || button == nil:
		return nil, false
	case last != nil && last.Move.Target != button.ID && (raisingWords.in(termsOf(last.Control.Name)) || loweringWords.in(termsOf(last.Control.Name))):
		return t.stop(probable, page.NoWay, "%q steps past %v", c.Name, wanted), true
	}
	return t.click(button, likely), true
}
