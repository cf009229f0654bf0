package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

// fillMoves returns the moves that the plan still needs, the topmost field
// first, or what keeps a value from its field. It is nil when all hold.
func (t *turn) fillMoves(p *plan) moves {
	if next := t.transfer(); next != nil {
		return next
	}
	var next, doubts moves
	var stuck *claim
	for _, f := range p.fields {
		for i, c := range p.claims {
			switch {
			case c.field != f || c.holds:
			case c.problem != "":
				stuck = cmp.Or(stuck, &p.claims[i])
			case c.score >= sure:
				// Any order is right, so each is sure; the first stays first.
				next = append(next, t.offer(c.move, min(c.score, cmp.Or(next.best().Probability, certain)))...)
			case !c.want.spare || f.isEmpty() && f.isRequired():
				doubts = append(doubts, t.offer(c.move, c.score)...)
			}
		}
	}
	switch {
	case next != nil:
		return next
	case stuck != nil && stuck.score >= doubtful:
		if stuck.problem == needsValue {
			return t.askToFill(stuck.field, needsValue)
		}
		return t.askFor(stuck.field.asked(), stuck.problem)
	}
	return doubts
}

// swatchMoves presses the buttons that stand for the plan's homeless values,
// and takes the values that such a button already shows as chosen off the plan.
func (t *turn) swatchMoves(p *plan, among func(*control) bool) (next moves) {
	press := func(w *want) bool {
		if p.isPlacedBy(t.placeOf(w)) && isPlaceCue(w.Cue) {
			return false
		}
		matches := t.rank(func(c *control) bool { return !c.IsField() || c.Role == "button" }, func(c *control) float64 {
			isTooLong := len(c.name) > 2 || c.isLink() && len(c.Name) > len("XXL")
			if !among(c) || !c.Offers(page.Click) && !c.Disabled || isTooLong && w.phrase.shareIn(c.name) == 0 {
				return 0
			}
			return t.swatchFit(w, c)
		})
		switch {
		case len(matches) == 0:
			return false
		case matches[0].Checked || matches[0].Selected:
		case matches[0].Disabled:
			next = append(next, t.stop(likely, page.NoWay, "%q cannot be chosen at present", matches[0].Name)...)
		case next == nil:
			next = t.offerEach(page.Click, matches, false)
		}
		return true
	}
	p.unplaced = slices.DeleteFunc(p.unplaced, press)
	p.idle = slices.DeleteFunc(p.idle, func(w *want) bool { return variantWords.is(w.readings[0].label.terms) && !w.used && press(w) })
	return next
}

// asked returns f as a caller should hear of it: a radio group by its legend.
func (f *field) asked() *page.Control {
	c := *f.Control
	c.Name = cmp.Or(f.title, f.Placeholder, f.Section, f.Hint, f.Name)
	return &c
}

// askToFill stops for a field that lacks a value, which a text model may then write.
func (t *turn) askToFill(f *field, problem string) moves {
	next := t.askFor(f.asked(), problem)
	next[0].Stop.Field = f.ID
	return next
}

// askFor stops for the value of a field.
func (t *turn) askFor(c *page.Control, problem string) moves {
	name := strings.TrimRight(cmp.Or(c.Name, c.Placeholder, c.Hint), " *:")
	flag := "--value"
	if c.Sensitive {
		flag = "--secret"
	}
	next := t.stop(likely, page.NeedsInput, "%q %s; pass it with %s %q", name, problem, flag, name+"=...")
	next[0].Stop.Subject, next[0].Stop.Sensitive = name, c.Sensitive
	return next
}
