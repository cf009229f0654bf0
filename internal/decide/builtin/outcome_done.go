package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/model"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// doneProbability is how likely the goal is achieved, now that its steps have all been made.
func (t *turn) doneProbability() float64 {
	return model.Probability(model.Done.Logit(t.doneFeatures()))
}

func (t *turn) doneFeatures() []model.Feature {
	last := t.lastStep()
	if last == nil {
		last = &decide.Past{}
	}
	wasSent := sent(last)
	isStillThere := wasSent && t.stillHas(&last.Control)
	notices := slices.Clone(t.Page.Alerts)
	if wasSent {
		notices = append(notices, last.Effect.NewText...)
	}
	success, failure := t.tone(notices)
	var successBelow, failureBelow float64
	if last.Control.Posts && last.Effect.Kind == page.Navigated {
		successBelow, failureBelow = t.tone(t.linesUnderHeading())
	}
	kept := t.keptInFields()
	isDeed := t.isOutcome() || t.item.Kind == goal.Submit
	return []model.Feature{
		model.Of("+success", success),
		model.Of("-failure", when(wasSent, failure)),
		model.Of("+successBelow", successBelow),
		model.Of("-failureByForm", when(isStillThere && kept > 0, max(failureBelow-success, 0))),
		model.Of("-handedBack", when(isStillThere && t.item.Creates(), kept)),
		model.Is("-stillListed", t.isStillListed()),
		model.Is("-onlyLooked", isDeed && !t.hasActed()),
		model.Is("-dialogOpen", isDeed && t.modal != nil && t.isOurs(t.modal) && last.Control.Overlay != t.modal.ID),
		model.Is("-valueUnused", isDeed && (t.leftValueOut() || t.strayed())),
	}
}

// linesUnderHeading are where a page that was loaded anew puts its notice. Further
// down, "cannot be changed" is a field's help.
func (t *turn) linesUnderHeading() []string {
	lines := slices.Collect(t.Page.SteadyLines())
	if len(t.Page.Headings) > 0 {
		lines = lines[max(slices.Index(lines, t.Page.Headings[0]), 0):]
	}
	return lines[:min(len(lines), 4)]
}

// tone returns how surely some line tells of success, and some line of failure.
// A line that repeats the goal's own words is content, and no notice.
func (t *turn) tone(lines []string) (success, failure float64) {
	own := t.callersTerms()
	for _, line := range lines {
		if len(line) > 160 || strings.HasPrefix(line, "To ") || !strings.Contains(line, " ") || termsOf(line).literalShareIn(own) > doubtful ||
			t.isControlName(line) {
			continue
		}
		says := model.Notice.Classify(noticeTokens(line))
		success, failure = max(success, says.Of("success")), max(failure, says.Of("failure"))
	}
	return success, failure
}

func noticeTokens(line string) []string {
	tokens := phraseTokens(words.Tokens(line))
	if ts := termsOf(line); errorWords.in(ts) && !harmlessWords.in(ts) {
		tokens = append(tokens, "~error")
	}
	return bag(tokens)
}

// keptInFields is the share of the texts typed for the item that fields still hold and the page does not show.
func (t *turn) keptInFields() (kept float64) {
	typed := 0.0
	for _, past := range t.steps() {
		text := past.Move.Text
		if i := slices.IndexFunc(t.Values, func(v decide.Value) bool { return v.Name == past.Move.Value }); i >= 0 {
			text = t.Values[i].Text
		}
		if past.Move.Operation == page.TypeText && text != "" {
			typed++
			kept += when(!t.shows(text) && slices.ContainsFunc(t.all, func(c *control) bool { return c.Value == text }), 1)
		}
	}
	return kept / max(typed, 1)
}

// isStillListed reports whether the row whose control deleted something is there as before.
func (t *turn) isStillListed() bool {
	thing := properPart(t.item.Target.Name)
	return termsOf(t.item.Verb).holds("delet") > 0 && t.anyStep(func(past decide.Past) bool {
		return thing.shareIn(termsOf(past.Control.Row)) == 1 && termsOf(past.Control.Name).holds("delet") > 0 &&
			slices.ContainsFunc(t.all, func(c *control) bool { return c.Row == past.Control.Row && c.Name == past.Control.Name })
	})
}

// hasActed reports whether the run has done more than follow links, open menus and search.
func (t *turn) hasActed() bool {
	verb := termsOf(t.item.Verb)
	steps := t.History[t.loggedInAt():]
	return len(steps) == 0 || slices.ContainsFunc(steps, func(past decide.Past) bool {
		c := newControl(&past.Control)
		switch op := past.Move.Operation; op {
		case page.Click:
			return !c.isLink() && !c.Collapsed && c.Role != "tab" || past.Effect.Kind != page.Navigated && past.Effect.Kind != page.Appeared ||
				verb.shareIn(c.name) > 0 || t.likeness(verb, c.name) >= minLikeness
		default:
			return op.SetsValue() || op == page.Drag || op == page.Press
		}
	})
}

// leftValueOut reports whether the last item gives a text that no move used and the page does not have.
func (t *turn) leftValueOut() bool {
	met := []string{t.Page.Title, t.Page.Text}
	for _, past := range t.History {
		c := &past.Control
		met = append(met, c.Name, c.Row, c.Group, c.Section, past.Move.Text, past.Move.Value)
	}
	for _, c := range t.all {
		met = append(met, c.Value)
	}
	all := words.Fold(strings.Join(met, "\n"))
	return slices.ContainsFunc(t.item.Facts, func(f goal.Fact) bool {
		return f.Exact && !f.Off && !f.Toggle && goal.ShapeOf(f.Value) == goal.Text &&
			slices.ContainsFunc(termsOf(f.Value), func(term string) bool { return !strings.Contains(all, opening(term)) })
	})
}

// strayed reports whether the deed was done where nothing bears the name of the thing that it was for.
func (t *turn) strayed() bool {
	thing, verb := properPart(t.item.Target.Name), termsOf(t.item.Verb)
	met := []string{t.Page.Title, t.Page.Text}
	for _, past := range slices.Backward(t.History) {
		c := newControl(&past.Control)
		met = append(met, c.Name, past.Move.Text, past.Effect.Detail)
		// The site's menu leads away from what was opened before, unless it is the deed's own entry.
		if c.isChrome() && c.isLink() && past.Effect.Kind == page.Navigated && verb.shareIn(c.name) == 0 {
			break
		}
		met = append(met, c.Row, c.Section, past.URL)
	}
	for _, c := range t.all {
		met = append(met, c.Value)
	}
	for _, v := range t.Values {
		met = append(met, v.Name, v.Text)
	}
	return len(t.History) > 0 && len(thing) > 0 && thing.shareIn(termsOf(strings.Join(met, "\n"))) == 0
}
