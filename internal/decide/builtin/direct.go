package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// pursueDirectly returns the moves for the item's Direct reading, and whether the page has what that describes.
func (t *turn) pursueDirectly() (next moves, applies bool) {
	t.relabel()
	if next, applies = t.leafThrough(); applies {
		return next, true
	}
	for _, way := range []func() moves{t.prompt, t.pressValue, t.unlock, t.enterRow} {
		if next = way(); next != nil {
			return next, true
		}
	}
	d := t.item.Direct
	if d == nil {
		return nil, false
	}
	switch d.Deed {
	case goal.Point:
		return t.pointAtMarked(d.Parts)
	case goal.Several:
		return t.selectSeveral(d.Parts)
	case goal.Enter:
		return t.enter(d.Parts)
	case goal.Spread:
		return t.spread(d.Parts)
	case goal.Transcribe:
		return t.transcribe()
	case goal.Copy:
		return nil, slices.ContainsFunc(t.ledger.Items[t.at+1:], func(it goal.Item) bool {
			return it.Direct != nil && slices.ContainsFunc(it.Direct.Parts, func(part goal.Part) bool { return part.Source != nil && part.Source.IsEarlier })
		})
	case goal.Nudge:
		return t.nudge(&d.Parts[0])
	case goal.Carry:
		return t.keeping(t.carry(d.Parts))
	case goal.Reposition:
		return t.keeping(t.reposition(&d.Parts[0]))
	case goal.Arrange:
		return t.keeping(t.arrange(d.Parts))
	case goal.Format:
		return t.keeping(t.format(d))
	case goal.Query:
		return t.query(d.Parts)
	case goal.Journey:
		return t.journey(d)
	default:
		return t.limit(d)
	}
}

// keeping adds to a change made by hand the press of the page's one save button, without which it would be lost.
// A goal that goes on says itself what follows.
func (t *turn) keeping(next moves, applies bool) (moves, bool) {
	buttons := filter(t.controls, func(c *control) bool {
		return c.isPressable() && c.isButton() && !c.isChrome() && saveWords.starts(c.name) && len(c.name) <= 2
	})
	if !applies || !t.isLastItem() || len(buttons) != 1 || t.isAvoided(buttons[0]) || t.item.Kind == goal.Drag && len(t.pageFields()) > 0 {
		return next, applies
	}
	return orElse(next.along(), func() moves { return t.click(buttons[0], probable).completing() }), true
}

// hasMade reports whether move was made for the item. One that showed nothing counts if a later item will tell.
func (t *turn) hasMade(move page.Move) bool {
	return t.anyStep(func(past decide.Past) bool {
		if past.Move != move {
			return false
		}
		return past.Effect.Worked() || past.Effect.Kind == page.Nothing && (!t.isLastItem() || t.item.Direct.Deed == goal.Format)
	})
}

// inTurn offers the first of a plan's moves that has not been made. The last of them completes the item.
func (t *turn) inTurn(plan []page.Move, probability float64) moves {
	plan = slices.DeleteFunc(plan, t.hasMade)
	if len(plan) == 0 {
		return nil
	}
	next := t.offer(plan[0], probability)
	next[0].Progress.Completes = len(plan) == 1
	return next
}

// isOne reports whether m picks its controls out of list beyond doubt, and returns them.
func isOne(m *goal.Marks, list []*control) ([]*control, bool) {
	if m.Any && len(list) > 0 {
		return list[:1], true
	}
	return list, len(list) == 1 || m.All || len(m.Places) > 0
}

func (t *turn) pointAtMarked(parts []goal.Part) (moves, bool) {
	op, points := pointerOperation(t.item.Kind)
	if !points {
		op = page.Click
	}
	unticks := strings.HasPrefix(t.item.Verb, "un") || t.item.Verb == "deselect"
	ticks := unticks || t.item.Verb == "tick" || t.item.Verb == "check"
	if whole := t.item.Target.Whole; whole != "" && t.anyControl(func(c *control) bool { return strings.EqualFold(c.Name, whole) }) {
		return nil, false
	}
	var plan []page.Move
	for i := range parts {
		m := &parts[i].Control
		if move, ok := t.optionAt(m); ok {
			plan = append(plan, move)
			continue
		}
		list := t.marked(m, func(c *control) bool {
			return c.isToggle() && (!ticks || m.Sort != "box" || !c.isRadio()) || c.isPressable() && !ticks && (m.Sort != "box" || m.HasLooks() || m.Row != 0)
		})
		if len(list) == 0 && m.HasPattern() {
			return t.pickByPattern(m)
		}
		if len(list) == 0 || t.namesInWords(m) {
			return nil, false
		}
		list, isClear := isOne(m, list)
		if !isClear && !m.HasPattern() {
			return t.stop(doubtful, page.Unsure, "%d controls fit %q", len(list), t.item.Text), m.Name == ""
		} else if !isClear {
			return t.click(list[0], doubtful), true
		}
		for _, c := range list {
			switch {
			case c.isToggle() && unticks:
				plan = append(plan, page.Move{Operation: page.Uncheck, Target: c.ID})
			case c.isToggle():
				plan = append(plan, page.Move{Operation: page.Check, Target: c.ID})
			case points || !c.Selected && !c.Checked:
				plan = append(plan, page.Move{Operation: op, Target: c.ID})
			}
		}
	}
	return t.inTurn(plan, likely), true
}

// optionAt returns the choice of "the last option" in the page's one select, or the one that m names.
func (t *turn) optionAt(m *goal.Marks) (page.Move, bool) {
	lists := filter(t.controls, func(c *control) bool {
		return c.Type == "select" && !c.isChrome() && (m.Name == "" || termsOf(m.Name).shareIn(c.name) > probable)
	})
	if m.Sort != "option" || len(m.Places) != 1 || len(lists) != 1 || m.Name == "" && t.marked(m, (*control).isPressable) != nil {
		return page.Move{}, false
	}
	options := except(lists[0].Options, func(option string) bool { return option == "" || promptWords.starts(termsOf(option)) })
	i, ok := indexOfOrdinal(m.Places[0], len(options))
	if !ok {
		return page.Move{}, false
	}
	return setting(lists[0], options[i]), true
}

// pickByPattern finds an option of which the goal knows a part: in a select, or among the suggestions that typing brings up.
func (t *turn) pickByPattern(m *goal.Marks) (moves, bool) {
	var texts []*control
	for _, f := range t.pageFields() {
		options := filter(f.options, func(option string) bool { return hasPattern(option, m) })
		if len(options) > 0 && f.Offers(page.Select) {
			return t.choose(f, options[0], probable-when(len(options) > 1 && !m.Any, floor)).completing(), true
		}
		if f.isText() && !f.isChrome() && !f.Sensitive {
			texts = append(texts, f.control)
		}
	}
	texts = orAll(filter(texts, func(c *control) bool { return termsOf(m.Name).shareIn(c.name) > 0 }), texts)
	if len(texts) != 1 || t.item.Kind != goal.Fill {
		return nil, false
	}
	if texts[0].Value != "" {
		return t.stop(doubtful, page.Unsure, "no suggestion fits %q", t.item.Text), true
	}
	known := slices.MaxFunc([]string{m.Holds, m.Ends}, func(a, b string) int { return len(a) - len(b) })
	if m.Starts != "" {
		known = m.Starts
	}
	return t.offer(page.Move{Operation: page.TypeText, Target: texts[0].ID, Text: known, Append: true}, probable), true
}

var suggestionWords = &vocabulary{list: "suggestion, autocomplete"}

// prompt types without picking a suggestion, where the next item says which one to take.
func (t *turn) prompt() moves {
	if t.item.Kind != goal.Fill || len(t.item.Facts) != 1 || t.isLastItem() || !suggestionWords.in(termsOf(t.nextItem().Text)) {
		return nil
	}
	best := t.fill().best()
	if best.Move.Operation != page.TypeText || t.control(best.Move.Target).Value != "" {
		return nil
	}
	best.Move.Append = true
	return moves{best}.completing()
}

func (t *turn) carry(parts []goal.Part) (moves, bool) {
	var plan []page.Move
	var taken []*control
	for i := range parts {
		what, where := &parts[i].Control, &parts[i].Onto
		things, isClear := isOne(what, t.marked(what, func(c *control) bool {
			return c.Offers(page.Drag) && !slices.Contains(taken, c) && (!what.Others || len(taken) == 0 || isBare(c) == isBare(taken[0]))
		}))
		taken = append(taken, things...)
		// A box with an outline is a place before a patch of colour is.
		places := orAll(t.marked(where, func(c *control) bool { return t.isPlace(c) && c.Looks.Ink != "" }), t.marked(where, t.isPlace))
		if len(places) == 0 {
			places = t.marked(where, func(c *control) bool {
				return c.Offers(page.Drop) && c.Offers(page.Drag) && !slices.Contains(things, c)
			})
		}
		if !isClear || len(places) != 1 {
			return nil, false
		}
		for _, c := range things {
			plan = append(plan, page.Move{Operation: page.Drag, Target: c.ID, Onto: places[0].ID})
		}
	}
	return t.inTurn(plan, likely), len(plan) > 0
}

// isBare reports whether c is a shape or a picture, with no words.
func isBare(c *control) bool { return c.Looks.Shape != "" }

// isPlace reports whether c is only for dropping things in, and no frame around other places.
func (t *turn) isPlace(c *control) bool {
	if !c.Offers(page.Drop) || c.Offers(page.Drag) {
		return false
	}
	a := c.Looks
	return !t.anyControl(func(o *control) bool {
		b := o.Looks
		return o != c && !o.Offers(page.Drag) && b.Width > 0 && a.X <= b.X && a.Y <= b.Y && b.X+b.Width <= a.X+a.Width && b.Y+b.Height <= a.Y+a.Height
	})
}

// format selects text in the page's editor, and presses the toolbar's button for a style.
func (t *turn) format(d *goal.Direct) (moves, bool) {
	editors := filter(t.controls, func(c *control) bool { return c.Type == "editor" })
	button := first(t.controls, func(c *control) bool {
		return c.isPressable() && len(c.name) <= 3 && strings.Contains(strings.ToLower(c.Name+" "+c.Hint), d.Style)
	})
	if len(editors) != 1 || button == nil {
		return nil, false
	}
	keys := "Control+Home Control+Shift+End"
	if len(d.Parts) > 0 {
		var found bool
		if keys, found = keysToSelect(editors[0].Value, d.Parts[0].Value); !found {
			return t.stop(doubtful, page.Unsure, "cannot select %q in the editor", d.Parts[0].Value), true
		}
	}
	return t.inTurn([]page.Move{{Operation: page.Press, Target: editors[0].ID, Text: keys}, {Operation: page.Click, Target: button.ID}}, likely), true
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
