package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

func (t *turn) press() moves {
	move := page.Move{Operation: page.Press, Text: t.item.Argument}
	last := t.lastStep()
	if matches := t.aimAt(t.item.Target).find(func(c *control) bool { return !c.Disabled }); len(matches) > 0 && matches[0].probability >= sure {
		move.Target = matches[0].ID
	} else if last != nil && last.Move.Operation == page.TypeText && t.control(last.Move.Target) != nil {
		move.Target = last.Move.Target
	}
	if move.Text == "Enter" && last != nil && last.Move.Operation == page.TypeText && last.Effect.Kind == page.Navigated {
		return nil // a suggestion was taken, which is what Enter was for
	}
	return t.offer(move, certain).completing()
}

func (t *turn) scroll() moves {
	move := page.Move{Operation: page.Scroll, Text: t.item.Argument}
	a := t.aimAt(t.item.Target)
	if len(a.name) > 0 {
		regions := a.find(offering(page.Scroll))
		if len(regions) == 0 && len(a.name.without(placeNouns).without(controlNouns)) == 0 || len(regions) == 0 && t.item.Argument != "down" {
			regions = t.rank(offering(page.Scroll), func(*control) float64 { return likely })
		}
		switch {
		case len(regions) > 0 && regions[0].probability >= doubtful:
			move.Target = regions[0].ID
		case a.name.shareIn(termsOf(t.Page.Text)) < 1:
			return append(t.lookThrough(a.name, nil, a), t.lost()...)
		case !t.isLastItem():
			return nil // every move scrolls to its own target
		}
	}
	return t.offer(move, sameTerms).completing()
}

func (t *turn) dragOnto(thing, place *aim) moves {
	from := thing.find(func(c *control) bool { return c.Offers(page.Drag) && (!thing.All || !t.hasDragged(c)) })
	if len(from) == 0 || thing.All && from[0].score < doubtful {
		if thing.All && t.ownLastStep() != nil {
			return nil
		}
		return t.lost()
	}
	if thing.All {
		from[0].probability = max(from[0].score, sure)
	}
	onto := place.find(func(c *control) bool { return c.Offers(page.Drop) && c != from[0].control })
	if list := filter(t.controls, offering(page.Drag)); len(onto) == 0 && place.Ordinal != 0 {
		if i, ok := indexOfOrdinal(place.Ordinal, len(list)); ok {
			onto = []match{{list[i], likely, likely}}
		}
	}
	if list, shift := filter(t.controls, offering(page.Drag)), t.item.Shift; shift != 0 {
		at := slices.Index(list, from[0].control)
		if to := min(max(at+shift, 0), len(list)-1); to == at {
			return nil
		} else if len(onto) == 0 {
			onto = []match{{list[to], likely, likely}}
		}
	}
	if len(onto) == 0 {
		return t.lost()
	}
	next := t.offer(page.Move{Operation: page.Drag, Target: from[0].ID, Onto: onto[0].ID}, min(from[0].probability, onto[0].probability))
	next[0].Progress.Completes = !thing.All
	return next
}

func (t *turn) hasDragged(c *control) bool {
	return t.anyStep(func(past decide.Past) bool { return past.Move.Operation == page.Drag && past.Move.Target == c.ID })
}

func (t *turn) upload() moves {
	file := t.namedValue(t.item.Argument)
	files := except(t.Values, func(v decide.Value) bool { return v.Kind != decide.File })
	if (file == nil || file.Kind != decide.File) && len(files) == 1 {
		file = &files[0]
	}
	if file == nil || file.Kind != decide.File {
		next := t.stop(likely, page.NeedsInput, "no file is named %q; pass it with --file NAME=PATH", t.item.Argument)
		next[0].Stop.Subject = t.item.Argument
		return next
	}
	if t.anyPast(func(past decide.Past) bool {
		return past.Move.Value == file.Name && past.Effect.Worked() && past.Progress.Item <= t.at
	}) && t.item.Target.Name == "" {
		return nil
	}
	a := t.aimAt(t.item.Target)
	byName := t.aimAt(goal.Target{Name: file.Name})
	matches := t.rank(offering(page.Upload), func(c *control) float64 {
		return probable + (1-probable)*max(a.score(c)*when(len(a.name) > 0, 1), byName.score(c))
	})
	if len(matches) == 2 && (matches[0].Type == "file") != (matches[1].Type == "file") {
		matches[0].probability = matches[0].score // an input, and the button that opens it
	}
	if len(matches) == 0 {
		sought := t.aimAt(goal.Target{Name: t.item.Verb, Whole: t.item.Text})
		return append(t.towards(sought.name), t.findWay(sought, []terms{a.name})...)
	}
	return t.offer(page.Move{Operation: page.Upload, Target: matches[0].ID, Value: file.Name}, matches[0].probability).completing()
}

// wait holds on for what the goal quotes. Every move waits for the page anyway.
func (t *turn) wait() moves {
	if !t.item.Target.Quoted || t.shows(t.item.Target.Name) {
		return nil
	}
	if t.waits() >= maxDetours || t.item.Verb == "verify" && t.waits() > 0 {
		return t.stop(probable, page.NoWay, "%q did not appear", t.item.Target.Name)
	}
	return t.offer(page.Move{Operation: page.Wait}, likely)
}
