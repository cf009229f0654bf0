package builtin

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// looseEnds returns what the item in focus still needs although its last move
// worked: the page has refused it, or asks whether it is meant.
func (t *turn) looseEnds() moves {
	last := t.ownLastStep()
	if last == nil {
		return nil
	}
	isLast := t.at == len(t.ledger.Items)-1
	if !last.Progress.Completes && t.item.Kind != goal.Click {
		// The item was reopened, and is being put right.
		return t.pursueAsUser()
	}
	if !isLast && t.nextItemAnswers() {
		return nil
	}
	if confirm := t.confirmation(); confirm != nil {
		return t.withoutFailures(confirm.completing())
	}
	switch t.item.Kind {
	case goal.Task, goal.Change, goal.Checkout, goal.Submit, goal.AddToCart:
		openedDialog := t.modal != nil && t.modal.Native == "" && t.isOurs(t.modal) && last.Control.Overlay != t.modal.ID
		if openedDialog && t.item.Kind == goal.Task && slices.ContainsFunc(t.pageFields(), (*field).isText) {
			return t.pursue() // the press opened a form
		}
		if problem := t.errorShown(); problem != "" {
			return t.correct(problem)
		}
		if f := t.formBehindLink(last); f != nil {
			return orElse(t.complete(f), func() moves { return t.send(f) })
		}
	default:
	}
	if f := t.loginForm(); f != nil && last.Effect.Kind == page.Navigated && !loginWords.in(termsOf(t.Goal)) && !logoutWords.in(termsOf(t.item.Text)) &&
		!registerWords.in(termsOf(t.item.Text)) && !f.fields[0].isChrome() && t.item.Kind != goal.Click && t.item.Kind != goal.Fill && loginWords.in(t.identityTerms()) {
		// The site answered with its login page, so the item is not done.
		return t.loginInTheWay(nil)
	}
	return nil
}

// formBehindLink returns the form to which a task's own link has only led, or nil. A link that does the deed itself sends the browser on.
func (t *turn) formBehindLink(last *decide.Past) *form {
	link := newControl(&last.Control)
	if t.item.Kind != goal.Task || last.Effect.Kind != page.Navigated || !link.leadsHere(t.Page.URL) || t.showsSuccess() || logoutWords.in(link.name) || !t.newJob().hasVerb(link) {
		return nil
	}
	for _, f := range t.forms() {
		if !f.fields[0].isChrome() && !t.isAside(f) && slices.ContainsFunc(f.buttons, func(c *control) bool { return c.Submits && c.Posts && saveWords.starts(c.name) }) {
			f.plan = t.assign(nil, f.fields)
			return f
		}
	}
	return nil
}

// nextItemAnswers reports whether the goal itself says what to do in the dialog that is open.
func (t *turn) nextItemAnswers() bool {
	defer t.focus(t.at)
	t.focus(t.at + 1)
	if len(t.Page.Overlays) == 0 && t.item.Kind != goal.Click && t.item.Kind != goal.Submit && t.item.Kind != goal.Fill {
		return false
	}
	next := t.pursue()
	c := t.control(next.best().Move.Target)
	return next.acts() && c != nil && (c.Overlay != 0 || affirmWords.starts(c.name) || (t.isFresh(c) || t.item.Kind == goal.Fill && c.IsField()) && t.errorShown() == "")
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

// confirmation returns the press that answers yes to the question that the last move raised, or nil.
func (t *turn) confirmation() moves {
	last := t.lastStep()
	if last == nil || !last.Effect.Worked() || last.Move.Operation != page.Click && last.Move.Operation != page.Press {
		return nil
	}
	// A button may ask the question itself.
	if c := t.control(last.Control.ID); c != nil && c.Name != last.Control.Name && c.isPressable() && t.item.Kind != goal.Click && (askingWords.in(c.name) || c.name.has("again")) {
		return t.click(c, likely)
	}
	var among []*control
	for i := range t.Page.Overlays {
		if o := &t.Page.Overlays[i]; o.ID != last.Control.Overlay && t.asksToConfirm(o) && (o.Native != "alert" || t.errorShown() == "") {
			among = filter(t.controls, func(c *control) bool { return c.Overlay == o.ID })
		}
	}
	if among == nil && t.item.Kind != goal.Open && t.item.Kind != goal.Click && t.item.Kind != goal.Search && t.pageAsksToConfirm(last) {
		among = t.buttonsBroughtBy(last)
	}
	return t.affirm(last, among)
}

func (t *turn) buttonsBroughtBy(last *decide.Past) []*control {
	return filter(t.controls, func(c *control) bool {
		isNew := last.Effect.Kind == page.Navigated && !t.hasTwin(c) && !c.isChrome() || slices.Contains(last.Effect.NewControls, c.ID)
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
	return (f == nil || !slices.ContainsFunc(f.fields, (*field).isText)) &&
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
		if verb := termsOf(t.item.Verb); last.Control.Role == "link" && t.item.Kind == goal.Task && slices.ContainsFunc(t.controls, func(c *control) bool {
			return c.Submits && !c.isChrome() && (verb.shareIn(c.name) > 0 || c.name.has("confirm")) && verb.shareIn(t.titleTerms()) > 0 || c.Posts && confirms(c)
		}) {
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
		lines = slices.Concat([]string{t.Page.Title}, t.Page.Headings[:min(2, len(t.Page.Headings))])
		for line := range t.Page.SteadyLines() {
			if strings.Contains(line, "?") && len(line) < 300 {
				lines = append(lines, line)
			}
		}
	}
	return slices.ContainsFunc(lines, func(line string) bool {
		ts := termsOf(line)
		echoesPress := strings.HasSuffix(line, "?") && len(ts) > 0 &&
			(termsOf(last.Control.Name).holds(ts[0]) > 0 || t.item.Kind == goal.Task && ts.shareIn(termsOf(t.item.Text)) == 1)
		return echoesPress || askingWords.in(ts) && !strings.Contains(words.Fold(line), "confirmed")
	})
}

// correct refills what a refused form has lost, or says what it wants.
func (t *turn) correct(problem string) moves {
	next := t.pursue()
	if best := next.best(); next.isSure() && (best.Move.Operation.SetsValue() && t.hasNewValue(best.Move) || best.Stop != nil && t.invalidField() == nil) {
		return next
	}
	return t.complain(problem)
}

// hasNewValue reports whether move, or one that will follow it, gives the form something that it has not had.
func (t *turn) hasNewValue(move page.Move) bool {
	isNew := func(name, text string) bool {
		return !slices.ContainsFunc(t.History, func(past decide.Past) bool { return past.Move.Value == name && past.Move.Text == text })
	}
	return isNew(move.Value, move.Text) || slices.ContainsFunc(t.Values, func(v decide.Value) bool {
		return isNew(v.Name, "") && slices.ContainsFunc(t.pageFields(), func(f *field) bool { return strings.HasPrefix(f.asked().Name, v.Name) })
	})
}

func (t *turn) complain(problem string) moves {
	if f := t.invalidField(); f != nil {
		return t.askFor(f.asked(), "was refused: "+cmp.Or(f.Error, problem))
	}
	if f := t.loginForm(); f != nil && t.hasSentPasswordLast() {
		return t.stop(likely, page.LoginRequired, "the site refused the credentials: %s", problem)
	}
	for _, f := range t.pageFields() {
		if !f.isChrome() && !f.isCheckbox() && len(f.label) > 0 && f.label.shareIn(termsOf(problem)) == 1 {
			return t.askFor(f.asked(), "was refused: "+problem)
		}
	}
	return t.stop(probable, page.NoWay, "the page says: %s", problem)
}

func (t *turn) invalidField() *field {
	fields := t.pageFields()
	if i := slices.IndexFunc(fields, func(f *field) bool { return f.Invalid && !f.isChrome() }); i >= 0 {
		return fields[i]
	}
	return nil
}

// errorShown returns the complaint that the page makes about the last move, or "".
func (t *turn) errorShown() string {
	last := t.lastStep()
	if last == nil {
		return ""
	}
	lines := t.Page.Alerts
	if t.modal != nil && t.modal.Native == "alert" {
		lines = []string{t.modal.Text}
	}
	// A form that is still there after it was sent may say why in plain text.
	if sent(last) && slices.ContainsFunc(t.all, func(c *control) bool { return c.Name == last.Control.Name && c.Role == last.Control.Role }) {
		lines = slices.Concat(lines, last.Effect.NewText)
		if last.Effect.Kind == page.Navigated && last.Control.Posts && t.hasKeptValues() && !isPreview(newControl(&last.Control)) {
			for line := range t.Page.SteadyLines() {
				// A question or a "To fix an error, ..." is the form's own help.
				if !strings.HasSuffix(line, "?") && !strings.HasPrefix(line, "To ") {
					lines = append(lines, line)
				}
			}
		}
		isShownAgain := last.Effect.Kind == page.Navigated && t.hasKeptValues()
		if f := t.invalidField(); f != nil && (isShownAgain || f.Form == last.Control.Form && !t.showsSuccess() || f.Error != "" && !f.isEmpty()) {
			return cmp.Or(f.Error, quoted(f.title)+" is not valid")
		}
	}
	for _, line := range lines {
		if t.isComplaint(line) {
			return line
		}
	}
	if heading := t.Page.Headings[:min(1, len(t.Page.Headings))]; last.Effect.Kind == page.Navigated && len(heading) > 0 &&
		failureWords.in(termsOf(heading[0])) && !failureWords.in(termsOf(t.Goal+" "+last.Control.Name)) {
		return heading[0]
	}
	if t.Page.Status >= http.StatusBadRequest && last.Effect.Kind == page.Navigated {
		return fmt.Sprintf("HTTP %d, %s", t.Page.Status, t.Page.Title)
	}
	return ""
}

// hasKeptValues reports whether the page shows the form again as it was sent, or is a login's.
func (t *turn) hasKeptValues() bool {
	return t.loginForm() != nil || !t.showsSuccess() && slices.ContainsFunc(t.steps(), func(past decide.Past) bool {
		return past.Move.Operation == page.TypeText && slices.ContainsFunc(t.pageFields(), func(f *field) bool { return f.Name == past.Control.Name && f.Value != "" })
	})
}

// isComplaint reports whether line has words of error that are not the goal's own.
func (t *turn) isComplaint(line string) bool {
	if len(line) > 300 {
		return false
	}
	ts := termsOf(line)
	if !errorWords.in(ts) || harmlessWords.in(ts) || slices.ContainsFunc(t.all, func(c *control) bool { return c.Name == line }) {
		return false
	}
	own := termsOf(t.Goal)
	for _, v := range t.Values {
		own = append(own, termsOf(v.Text)...)
	}
	return errorWords.in(slices.DeleteFunc(ts, func(term string) bool { return errorWords.has(term) && slices.Contains(own, term) }))
}

// showsSuccess reports whether the page's prominent text says that something went through.
func (t *turn) showsSuccess() bool {
	lines := slices.Concat([]string{t.Page.Title}, t.Page.Headings[:min(2, len(t.Page.Headings))], t.Page.Alerts)
	if last := t.lastStep(); last != nil {
		lines = append(lines, last.Effect.NewText...)
		if last.Control.Posts && slices.ContainsFunc(slices.Collect(t.Page.SteadyLines()), isReceipt) {
			return true
		}
	}
	return slices.ContainsFunc(lines, func(line string) bool {
		ts := termsOf(line)
		opening := words.Fold(line)
		isBidding := strings.HasPrefix(opening, "confirm ") || strings.HasPrefix(opening, "complete ")
		return successWords.in(ts) && !isBidding && !t.isComplaint(line)
	})
}

// isReceipt reports whether line is a notice such as "Settings saved."
func isReceipt(line string) bool {
	if len(line) > 100 || !strings.HasSuffix(line, ".") && !strings.HasSuffix(line, "!") {
		return false
	}
	tokens := words.Tokens(line)
	return len(tokens) > 0 && slices.Contains([]string{"saved", "updated", "created", "added", "sent", "successfully"}, tokens[len(tokens)-1]) &&
		!slices.ContainsFunc(tokens, func(token string) bool { return token == "be" || negationWords.has(token) })
}

// hasReachedStop reports whether the goal's own stop condition is met.
func (t *turn) hasReachedStop() bool {
	until := t.ledger.Until
	if until == "" || len(t.History) == 0 {
		return false
	}
	// The words may be there early, as a link to the place that they name.
	return t.isAt(t.aimAt(goal.Target{Name: until})) >= sameTerms ||
		t.shows(until) && !slices.ContainsFunc(t.all, func(c *control) bool { return strings.Contains(words.Fold(c.Name), words.Fold(until)) })
}

// confirmByName answers a dialog that wants the thing's name typed before it is deleted. The
// name must be one that the goal gives.
func (j *job) confirmByName() moves {
	if !j.instant || j.modal == nil || !j.isItemsOwn(j.modal) || len(j.subjects) == 0 || len(j.pageFields()) != 1 || !termsOf(j.modal.Text).has("confirm") && !termsOf(j.modal.Text).has("confirmation") {
		return nil
	}
	name, f := j.asWritten(j.subjects[0]), j.pageFields()[0]
	switch {
	case name == "" || !f.isText() || f.Sensitive || !strings.Contains(j.modal.Text, name):
		return nil
	case !f.shows(name):
		return j.offer(page.Move{Operation: page.TypeText, Target: f.ID, Text: name}, likely)
	}
	buttons := filter(j.controls, func(c *control) bool { return c.isButton() })
	return j.affirm(j.lastStep(), buttons).completing()
}
