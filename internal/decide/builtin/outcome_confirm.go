package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// confirmation returns the press that answers yes to the question that the last move raised, or nil.
func (t *turn) confirmation() moves {
	last := t.lastStep()
	if last == nil || !last.Effect.Worked() || !isOneOf(last.Move.Operation, page.Click, page.Press, page.Select) {
		return nil
	}
	// A button may ask the question itself.
	c := t.control(last.Control.ID)
	isRenamed := c != nil && c.Name != last.Control.Name
	if isRenamed && c.isPressable() && t.item.Kind != goal.Click && (askingWords.in(c.name) || c.name.has("again")) {
		return t.click(c, likely)
	}
	var among []*control
	for i := range t.Page.Overlays {
		if o := &t.Page.Overlays[i]; o.ID != last.Control.Overlay && t.asksToConfirm(o) && (o.Native != "alert" || t.errorShown() == "") {
			among = filter(t.controls, func(c *control) bool { return c.Overlay == o.ID })
		}
	}
	if among == nil && !isOneOf(t.item.Kind, goal.Open, goal.Click, goal.Search) && t.pageAsksToConfirm(last) {
		among = t.buttonsBroughtBy(last)
	}
	return t.affirm(last, among)
}

// nextItemAnswers reports whether the goal itself says what to do in the dialog that is open.
func (t *turn) nextItemAnswers() bool {
	defer t.focus(t.at)
	t.focus(t.at + 1)
	if len(t.Page.Overlays) == 0 && !isOneOf(t.item.Kind, goal.Click, goal.Submit, goal.Fill) {
		return false
	}
	next := t.pursue()
	c := t.control(next.best().Move.Target)
	if !next.acts() || c == nil {
		return false
	}
	carriesOn := t.isFresh(c) || t.item.Kind == goal.Fill && c.IsField()
	return c.Overlay != 0 || affirmWords.starts(c.name) || carriesOn && t.errorShown() == ""
}

func (t *turn) asksToConfirm(o *page.Overlay) bool {
	last := t.lastStep()
	return last != nil && t.isOurs(o) && (o.Native != "" || questionWords.in(termsOf(o.Text)) && !successWords.is(termsOf(o.Text)) ||
		strings.Contains(o.Text, "?") && termsOf(last.Control.Name).shareIn(termsOf(o.Text)) > 0 || t.repeatsDeed(o))
}

// repeatsDeed reports whether o has a button with the verb of the one-press task that opened it.
func (t *turn) repeatsDeed(o *page.Overlay) bool {
	if t.item == nil || t.item.Kind != goal.Task || !isInstant(termsOf(t.item.Verb)) || t.item.Verb == "close" || t.item.Verb == "cancel" {
		return false
	}
	return slices.ContainsFunc(t.within(o), func(c *control) bool {
		return c.isButton() && len(c.name) > 0 && termsOf(t.item.Verb).holds(c.name[0]) > 0
	})
}

func (t *turn) buttonsBroughtBy(last *decide.Past) []*control {
	return filter(t.controls, func(c *control) bool {
		isNew := last.Effect.Kind == page.Navigated && !t.hasTwin(c) && !c.isChrome() || c.cameWith(last)
		return isNew && (c.isButton() || c.isLink() && confirms(c)) && !c.sameAs(&last.Control)
	})
}

func confirms(c *control) bool { return slices.Index(c.name, "confirm") == 0 }

// affirm returns the presses, among those controls, that go ahead with what last began.
func (t *turn) affirm(last *decide.Past, among []*control) moves {
	pressed := termsOf(last.Control.Name)
	if slices.ContainsFunc(among, func(c *control) bool { return c.Offers(page.TypeText) && (c.Overlay != 0 || c.Required) }) {
		return nil
	}
	matches := t.rank(func(c *control) bool { return c.isPressable() && slices.Contains(among, c) }, func(c *control) float64 {
		repeatsVerb := len(c.name) > 0 && (pressed.holds(c.name[0]) > 0 || termsOf(t.item.Verb).holds(c.name[0]) > 0)
		// Of "Cancel" and "Cancel booking" only the second goes ahead.
		retreats := retreatWords.in(c.name) && !affirmWords.starts(c.name) && (!repeatsVerb || slices.Equal(c.name, terms{"cancel"}))
		if retreats || negationWords.starts(c.name) || c.name.has("keep") || t.isAvoided(c) {
			return 0
		}
		affirms := affirmWords.starts(c.name) && (c.Overlay != 0 || !advanceWords.starts(c.name) || isInstant(termsOf(t.item.Verb)))
		return max(when(repeatsVerb || affirms, sameTerms), when(submitAnyWords.starts(c.name) || orderWords.in(c.name), probable))
	})
	return t.offerEach(page.Click, matches, false)
}

var askingWords = &vocabulary{list: "sure, really, cannot undone, cant undone, confirm, review"}

// offersOnlyYesOrNo reports whether last has brought up a way to go ahead and a way back, and nothing to fill in.
func (t *turn) offersOnlyYesOrNo(last *decide.Past) bool {
	brought := t.buttonsBroughtBy(last)
	yes := first(brought, func(c *control) bool {
		return affirmWords.starts(c.name) || t.item.Kind == goal.Task && isInstant(c.name) && t.newJob().hasVerb(c)
	})
	if yes == nil || t.showsSuccess() {
		return false
	}
	f, at := t.formOf(yes.Control), slices.Index(t.controls, yes)
	return (f == nil || !f.hasText()) &&
		slices.ContainsFunc(t.controls[max(at-1, 0):min(at+2, len(t.controls))], func(c *control) bool { return c != yes && decliningWords.starts(c.name) })
}

var decliningWords = &vocabulary{list: "cancel, no, back, go back, return, keep"}

// pageAsksToConfirm reports whether the page that last led to asks, in place of a dialog.
func (t *turn) pageAsksToConfirm(last *decide.Past) bool {
	if t.offersOnlyYesOrNo(last) {
		return true
	}
	lines := last.Effect.NewText
	if last.Effect.Kind == page.Navigated {
		// A link does not delete: it leads to the form that does.
		if last.Control.Role == "link" && t.item.Kind == goal.Task && t.offersToGoAhead() {
			return true
		}
		// A page that is little but a question and its OK.
		if ok := first(t.controls, func(c *control) bool { return c.Submits && c.Posts && !c.isChrome() && affirmWords.is(c.name) }); ok != nil &&
			last.Control.Role == "link" && t.item.Kind == goal.Task && strings.Contains(t.Page.Text, "?\n") {
			return true
		}
		if !t.showsSuccess() && slices.ContainsFunc(t.buttonsBroughtBy(last), func(c *control) bool {
			return confirms(c) && (sent(last) && c.Posts || isInstant(termsOf(last.Control.Name)))
		}) {
			return true
		}
		lines = slices.Concat([]string{t.Page.Title}, t.topHeadings(2))
		for line := range t.Page.SteadyLines() {
			if strings.Contains(line, "?") && len(line) < 300 {
				lines = append(lines, line)
			}
		}
	}
	return slices.ContainsFunc(lines, func(line string) bool {
		ts := termsOf(line)
		echoesPress := strings.HasSuffix(line, "?") && len(ts) > 0 &&
			(termsOf(last.Control.Name).holds(ts[0]) > 0 || t.item.Kind == goal.Task && ts.shareIn(termsOf(t.item.Text+" "+t.item.Wording)) == 1)
		return echoesPress || askingWords.in(ts) && !strings.Contains(words.Fold(line), "confirmed")
	})
}

// offersToGoAhead reports whether the page is there for the item's verb and has a button for that, or has one that confirms.
func (t *turn) offersToGoAhead() bool {
	verb := termsOf(t.item.Verb)
	return t.anyControl(func(c *control) bool {
		goesAhead := c.Submits && !c.isChrome() && (verb.shareIn(c.name) > 0 || c.name.has("confirm"))
		return goesAhead && verb.shareIn(t.titleTerms()) > 0 || c.Posts && confirms(c)
	})
}

// confirmByName answers a dialog that wants the thing's name typed before it is deleted. The
// name must be one that the goal gives.
func (j *job) confirmByName() moves {
	if !j.instant || j.modal == nil || !j.isItemsOwn(j.modal) || len(j.subjects) == 0 || len(j.pageFields()) != 1 {
		return nil
	}
	if asked := termsOf(j.modal.Text); !asked.has("confirm") && !asked.has("confirmation") {
		return nil
	}
	name, f := j.asWritten(j.subjects[0]), j.pageFields()[0]
	switch {
	case name == "" || !f.isText() || f.Sensitive || !strings.Contains(j.modal.Text, name):
		return nil
	case !f.shows(name):
		return j.offer(page.Move{Operation: page.TypeText, Target: f.ID, Text: name}, likely)
	}
	buttons := filter(j.controls, (*control).isButton)
	return j.affirm(j.lastStep(), buttons).completing()
}
