package builtin

import (
	"slices"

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

// foldWords only say that something is folded away, and it is looked for there unasked.
var foldWords = &vocabulary{list: "tree, accordion, tabs, one, somewhere"}

// relabel lets an icon answer to the deed that it stands for, and drops from the item the
// "post" of "on the post about tea", which the page need not say.
func (t *turn) relabel() {
	target := &t.item.Target
	if len(target.Within) > 1 && isLower(target.Within[0]) && goal.IsSort(target.Within[0]) && !t.shows(target.Within[0]) {
		target.Within = target.Within[1:]
	}
	target.Within = slices.DeleteFunc(target.Within, func(place string) bool { return isLower(place) && len(termsOf(place).without(foldWords)) == 0 })
	for _, c := range t.controls {
		if isBare(c) && len(c.name) == 2 && (c.name[0] == "send" || c.name[0] == "submit") {
			c.name = c.name[:1] // the rest of its id need not be in the goal
		}
		meaning := iconMeanings[c.Name]
		if meaning == "" || c.Looks.Shape == "" {
			continue
		}
		for _, said := range []terms{termsOf(t.item.Verb), termsOf(target.Name)} {
			if said.literalShareIn(termsOf(meaning)) == 1 {
				c.name = said
			}
		}
	}
}

// unlock reads a scrolling text to its end where every field is disabled, as below terms that must be read first.
func (t *turn) unlock() moves {
	text := first(t.controls, func(c *control) bool { return c.MoreBelow && !c.isChrome() && c.Offers(page.Scroll) })
	isLocked := func(c *control) bool { return c.Disabled && c != text }
	if t.item.Kind != goal.Fill || text == nil || len(t.pageFields()) > 0 || !t.anyControl(isLocked) {
		return nil
	}
	return t.offer(page.Move{Operation: page.Scroll, Target: text.ID, Text: "bottom"}, probable)
}
