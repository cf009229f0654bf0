package builtin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// arrange drags a list's entries into the order of their names, or into the one that the item lists.
func (t *turn) arrange(parts []goal.Part) (moves, bool) {
	list := t.entriesToDrag()
	wanted := slices.Clone(list)
	place := func(c *control) int {
		return slices.IndexFunc(parts, func(part goal.Part) bool { return strings.EqualFold(part.Value, c.Name) })
	}
	direction := orderOf(t.item.Text).direction
	if said := strings.ToLower(t.item.Text); direction == 0 && strings.Contains(said, "alphabetic") {
		direction = 1 - int(when(strings.Contains(said, "reverse"), 2))
	}
	switch {
	case len(list) < 2:
		return nil, false
	case len(parts) == len(list) && !slices.ContainsFunc(list, func(c *control) bool { return place(c) < 0 }):
		slices.SortFunc(wanted, func(a, b *control) int { return place(a) - place(b) })
	case t.item.Verb == "reverse":
		// Each drag has taken the last entry to the first place that was still wrong.
		if made := len(t.steps()); made < len(list)-1 {
			return t.drag(list[len(list)-1], list[made]), true
		}
	case direction == 0 || slices.Contains(words.Tokens(t.item.Text), "by"):
		return nil, false // the order is that of a column, which has a control of its own
	default:
		slices.SortStableFunc(wanted, func(a, b *control) int {
			x, _ := numberOf(a.Name)
			y, _ := numberOf(b.Name)
			return direction * cmp.Or(cmp.Compare(x, y), strings.Compare(words.Fold(a.Name), words.Fold(b.Name)))
		})
	}
	for i, c := range wanted {
		if c != list[i] {
			return t.drag(c, list[i]), true
		}
	}
	return nil, true
}

// reposition drags an entry to another place in its list.
func (t *turn) reposition(part *goal.Part) (moves, bool) {
	list := t.entriesToDrag()
	from := indexOfName(list, part.Control.Name)
	if at, ok := indexOfOrdinal(part.Control.Places[0], len(list)); ok && from < 0 && part.Control.Places[0] != 0 {
		if len(t.steps()) > 0 {
			return nil, true // another entry has that place now
		}
		from = at
	}
	if from < 0 {
		return nil, false
	}
	// A board has a list in each column.
	entry := list[from]
	list = filter(list, func(c *control) bool { return c.Section == entry.Section && c.Group == entry.Group })
	from = slices.Index(list, entry)
	shift, _ := strconv.Atoi(part.Value)
	to, found := min(max(from+shift, 0), len(list)-1), true
	if len(part.Onto.Places) > 0 {
		to, found = indexOfOrdinal(part.Onto.Places[0], len(list))
	} else if part.Onto.Anchor != "" {
		anchor := indexOfName(list, part.Onto.Anchor)
		// A drop takes the other entry's place, and shifts it towards the gap.
		to, found = anchor+int(when(part.Onto.Side == "below" || part.Onto.Side == "after", 1)-when(from < anchor, 1)), anchor >= 0 && anchor != from
	}
	if last := t.ownLastStep(); !found || to == from || shift != 0 && last != nil && last.Effect.Worked() {
		return nil, found
	}
	return t.drag(list[from], list[to]).completing(), true
}

func (t *turn) entriesToDrag() []*control {
	return filter(t.controls, func(c *control) bool { return c.Offers(page.Drag) && !isBare(c) })
}

func indexOfName(list []*control, name string) int {
	return slices.IndexFunc(list, func(c *control) bool { return strings.EqualFold(c.Name, name) })
}

func (t *turn) drag(c, onto *control) moves {
	return t.offer(page.Move{Operation: page.Drag, Target: c.ID, Onto: onto.ID}, likely)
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
