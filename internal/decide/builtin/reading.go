package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// pursue returns the moves for the item in focus, or nil if it is satisfied. Of the item's
// readings, the first that can do something here is taken, or else the best way on.
func (t *turn) pursue() moves {
	t.nameSubject()
	t.completeName()
	if next := t.pressSpanning(); next != nil {
		return next
	}
	if next, applies := t.pursueDirectly(); applies {
		return next
	}
	t.preferFittestReading()
	lead, next := t.item, t.pursueAsRead()
	defer func() { t.item = lead }()
	for i := range lead.Otherwise {
		t.item = lead
		isBeingSaved := i == 0 && lead.Kind == goal.Change && next.acts() && t.hasChanged() && t.hasCarriedOut()
		if next == nil || t.isDeed(next) || isBeingSaved {
			break
		}
		reading := &lead.Otherwise[i]
		if next.acts() && t.isOutcome() && namesAnother(reading, lead) {
			continue // the page has borne out the lead's thing
		}
		isOnTrack := t.beginsJob(next)
		t.item = reading
		t.nameSubject()
		switch other := t.pursueAsRead(); {
		case other == nil && (t.hasCarriedOut() || reading.Kind == goal.Open && lead.Kind == goal.Open):
			return nil
		case t.isDeed(other),
			other.acts() && (!next.acts() || lead.Kind == goal.Fill && t.opensMenuOf(other)),
			other.acts() && other.best().Probability > next.best().Probability && !isOnTrack && t.followsLink(next):
			next = other
		case !next.isSure() && i == 0:
			next = append(next, slices.DeleteFunc(other, func(c decide.Candidate) bool { return c.Stop != nil && !t.hasChanged() })...)
		}
	}
	return next
}

// isOutcome reports whether the item says what is to come about, and not which control to use.
func (t *turn) isOutcome() bool { return t.item.Kind == goal.Task || t.item.Kind == goal.Change }

func namesAnother(reading, lead *goal.Item) bool {
	return lead.Target.Exact && reading.Target.Name != lead.Target.Name
}

// preferFittestReading lets the page say where labels end and values begin: the reading whose thing it has, and whose values fit its fields best, comes first.
func (t *turn) preferFittestReading() {
	item := t.item
	i := slices.IndexFunc(item.Otherwise, func(other goal.Item) bool {
		return other.Kind == item.Kind && other.Creates() == item.Creates() && (len(other.Facts) > 0) == (len(item.Facts) > 0) && (other.Wording == "") != (item.Wording == "")
	})
	if i < 0 {
		return
	}
	fit := func(reading *goal.Item) float64 {
		t.item = reading
		defer func() { t.item = item }()
		p := t.assign(t.wantsOf(reading.Facts), t.pageFields())
		sum := 0.0
		for _, c := range p.claims {
			sum += when(c.problem == "", c.score)
		}
		sum /= float64(max(len(p.claims)+len(t.unread(p)), 1))
		if reading.Kind != goal.Task && reading.Kind != goal.Change {
			return sum
		}
		t.nameSubject()
		subjects, verb := t.newJob().subjects, termsOf(reading.Verb)
		sum += when(reading.Kind == goal.Task && slices.ContainsFunc(t.controls, func(c *control) bool { return c.isPressable() && slices.Equal(c.name, verb) }), possible)
		return sum + when(len(subjects) > 0 && !slices.ContainsFunc(subjects, func(s terms) bool { return t.grounding(s) < 1 && !t.hasRow(s) }), 1)
	}
	if others := item.Otherwise; fit(&others[i]) > fit(item)+rivalMargin/2 {
		*item, others[i] = others[i], *item
		item.Otherwise, item.Direct = others, others[i].Direct
	}
}

// beginsJob reports whether next presses a control that has the item's own verb.
func (t *turn) beginsJob(next moves) bool {
	c := t.control(next.best().Move.Target)
	return c != nil && t.item.Kind == goal.Task && t.newJob().hasVerb(c)
}

// isDeed reports whether next does a part of the item, and does not only look for it.
func (t *turn) isDeed(next moves) bool {
	best := next.best()
	if !next.acts() || best.Move.Operation == page.TypeText && t.item.Kind != goal.Fill && newField(t.control(best.Move.Target)).kind == searchKind {
		return false
	}
	return best.Progress.Completes || best.Move.Operation.SetsValue()
}

// hasCarriedOut reports whether moves were made for all that the reading in focus says.
func (t *turn) hasCarriedOut() bool {
	wants := t.wantsOf(t.item.Facts)
	return len(wants) > 0 && !slices.ContainsFunc(wants, func(w *want) bool { return !t.isSpent(w) })
}

// pressSpanning returns the press of a button whose label was read as two steps: "Save and close".
func (t *turn) pressSpanning() moves {
	if t.at == len(t.ledger.Items)-1 || t.item.Kind != goal.Click && t.item.Kind != goal.Submit {
		return nil
	}
	this, following := words.Fold(t.item.Text), words.Fold(t.ledger.Items[t.at+1].Text)
	button := first(t.controls, func(c *control) bool {
		if !strings.Contains(c.Name, "&") && !strings.Contains(c.Name, " and ") || !c.isPressable() {
			return false
		}
		head, tail, _ := strings.Cut(strings.ReplaceAll(words.Fold(c.Name), " & ", " and "), " and ")
		return strings.HasSuffix(this, head) && strings.TrimSuffix(following, " button") == tail
	})
	if button == nil {
		return nil
	}
	return orElse(t.completeBefore(button), func() moves {
		next := t.click(button, sameTerms).completing()
		next[0].Progress.Item++
		return next
	})
}

// pressLabelled returns the press of a control that says the whole item, as "Check
// availability" does, however the item was read.
func (t *turn) pressLabelled() moves {
	said := termsOf(t.item.Text)
	if len(said) == 0 || !slices.Contains([]goal.Kind{goal.Fill, goal.Unread, goal.Task, goal.Change, goal.Open, goal.Dismiss}, t.item.Kind) {
		return nil
	}
	isStep := t.at < len(t.ledger.Items)-1 && len(t.item.Facts) == 0 || t.item.Kind == goal.Open
	matches := t.rank(func(c *control) bool {
		return c.isPressable() && (isStep || c.isButton() && !c.Collapsed && t.item.Kind != goal.Change && !t.item.TakesDetails()) && !t.tried(page.Click, c)
	}, func(c *control) float64 { return when(slices.Equal(c.name, said), likely) })
	if len(matches) == 0 {
		return nil
	}
	return orElse(t.completeBefore(matches[0].control), func() moves { return t.offerEach(page.Click, matches, true) })
}

func (t *turn) followsLink(next moves) bool {
	c := t.control(next.best().Move.Target)
	return c != nil && c.isLink()
}

// opensMenuOf reports whether next opens a menu that is known to hold what is sought.
func (t *turn) opensMenuOf(next moves) bool {
	c := t.control(next.best().Move.Target)
	return c != nil && c.Reveals != "" && bestHidden(c, t.aimAt(goal.Target{Name: t.item.Target.Name}).score) >= sameTerms
}
