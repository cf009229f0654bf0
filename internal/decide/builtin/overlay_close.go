package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/model"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// closing is the probability that c is the way to close its overlay. The model
// says what c does; of the ways that work, the one that agrees to least comes first.
func closing(c *control, consent bool) float64 {
	does := model.Button.Classify(buttonTokens(c))
	worth := map[string]float64{"close": likely - when(c.name.has("cancel"), rivalMargin), "acknowledge": probable - rivalMargin, "reject": probable}
	if consent {
		worth["accept"] = sure + rivalMargin/3
		worth["reject"] = when(!mailingWords.in(c.name), sameFolded)
		worth["save"], worth["settings"] = when(!c.isLink(), likely), when(!c.isLink(), probable)
	}
	works := 0.0
	for _, class := range []string{"close", "acknowledge", "reject", "accept", "save", "settings"} {
		works += when(worth[class] > 0, does.Of(class))
	}
	return worth[does.Best()] * min(works/sure, 1)
}

// buttonTokens describe an overlay's button to the classifier.
func buttonTokens(c *control) []string {
	label := c.Name
	if c.isIcon() && c.says(closeWords) {
		label = "close"
	}
	said := words.Tokens(label)
	tokens := phraseTokens(said)
	for _, word := range said {
		tokens = append(tokens, fragments(word)...)
	}
	name := termsOf(label)
	for token, holds := range map[string]bool{
		"~refuse": refuseWords.in(name), "~accept": acceptWords.in(name), "~keep": keepWords.in(name), "~customise": customiseWords.in(name),
		"~close": closeWords.starts(name), "~acknowledge": acknowledgeWords.is(name), "~negation": negationWords.in(name), "~long": len(said) > 8,
	} {
		if holds {
			tokens = append(tokens, token)
		}
	}
	return bag(tokens)
}

// clearWay returns the moves that close the overlay in the way of next, or nil.
func (t *turn) clearWay(next moves) moves {
	best := next.best()
	target := t.control(best.Move.Target)
	for i := range slices.Backward(t.Page.Overlays) {
		o := &t.Page.Overlays[i]
		isInside := target != nil && target.Overlay == o.ID
		switch {
		case isInside && (next.isSure() || t.isItemsOwn(o)), o == t.modal && next.isSure() && target == nil && (best.Stop == nil || t.isOurs(o)):
			return nil
		case target != nil && target.CoveredBy == o.ID, o.Modal || o.Native != "":
			closing := t.close(o)
			isInUse := t.isItemsOwn(o) || t.isOurs(o) && (t.hasChangedAnyField() || t.item.Kind == goal.Fill)
			if o == t.modal && isInUse && slices.ContainsFunc(t.within(o), func(c *control) bool { return c.IsField() }) {
				// The dialog that this item opened is more likely misread than in the way.
				closing.atMost(remote)
			}
			return append(closing, next.atMost(possible)...)
		case next.best().Probability < doubtful && !isInside && t.hasChangedAnyField() && t.lastStep().Control.Overlay != o.ID:
			// It came up by itself, and may be what has disabled the page.
			if closing := t.close(o); closing.best().Move.Target != 0 {
				return closing
			}
		}
	}
	return nil
}

// close returns the ways to be rid of o that agree to the least.
func (t *turn) close(o *page.Overlay) moves {
	var next moves
	consent := isConsent(o)
	inside, last := t.within(o), t.lastStep()
	isMenu := !o.Modal && o.Native == "" && t.isOurs(o) && last.Control.Collapsed
	for _, c := range inside {
		switch {
		case isMenu: // its "Cancelled" and "Reject" do something
		case consent && c.Checked && c.Offers(page.Uncheck) && slices.ContainsFunc(inside, func(c *control) bool { return keepWords.in(c.name) }):
			next = append(next, decide.Candidate{Move: page.Move{Operation: page.Uncheck, Target: c.ID}, Probability: likely + rivalMargin})
		case c.isPressable():
			next = append(next, decide.Candidate{Move: page.Move{Operation: page.Click, Target: c.ID}, Probability: closing(c, consent)})
		}
	}
	next = append(next, decide.Candidate{Move: page.Move{Operation: page.Press, Text: "Escape"}, Probability: sure})
	next = slices.DeleteFunc(next, func(c decide.Candidate) bool {
		return c.Probability == 0 || slices.ContainsFunc(t.History[max(len(t.History)-maxCandidates, 0):], func(past decide.Past) bool {
			return past.Move == c.Move && (c.Move.Target != 0 || !past.Effect.Worked())
		})
	})
	return append(next, t.stop(remote, page.NoWay, "a dialog is in the way and has no button that closes it")...)
}
