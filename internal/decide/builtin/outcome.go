package builtin

import (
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
	if !last.Progress.Completes && t.item.Kind != goal.Click {
		// The item was reopened, and is being put right.
		return t.pursueAsUser()
	}
	if !t.isLastItem() && t.nextItemAnswers() {
		return nil
	}
	if confirm := t.confirmation(); confirm != nil {
		return t.withoutFailures(confirm.completing())
	}
	switch t.item.Kind {
	case goal.Task, goal.Change, goal.Checkout, goal.Submit, goal.AddToCart:
		openedDialog := t.modal != nil && t.modal.Native == "" && t.isOurs(t.modal) && last.Control.Overlay != t.modal.ID
		if openedDialog && t.item.Kind == goal.Task && t.anyField((*field).isText) {
			return t.pursue() // the press opened a form
		}
		if problem := t.errorShown(); problem != "" {
			return t.correct(problem)
		}
		if f := t.formBehindLink(last); f != nil {
			return t.completeAndSend(f)
		}
	default:
	}
	if t.wasSentToLogin(last) {
		// The site answered with its login page, so the item is not done.
		return t.loginInTheWay(nil)
	}
	return nil
}

// wasSentToLogin reports whether last led to the site's login page, which the goal did not ask for.
func (t *turn) wasSentToLogin(last *decide.Past) bool {
	f := t.loginForm()
	if f == nil || f.fields[0].isChrome() || last.Effect.Kind != page.Navigated || isOneOf(t.item.Kind, goal.Click, goal.Fill) {
		return false
	}
	asked := termsOf(t.item.Text)
	isExpected := loginWords.in(termsOf(t.Goal)) || logoutWords.in(asked) || registerWords.in(asked)
	return !isExpected && loginWords.in(t.identityTerms())
}

// formBehindLink returns the form to which a task's own link has only led, or nil. A link that does the deed itself sends the browser on.
func (t *turn) formBehindLink(last *decide.Past) *form {
	link := newControl(&last.Control)
	hasOnlyLed := last.Effect.Kind == page.Navigated && link.leadsHere(t.Page.URL)
	if t.item.Kind != goal.Task || !hasOnlyLed || t.showsSuccess() || logoutWords.in(link.name) || !t.newJob().hasVerb(link) {
		return nil
	}
	for _, f := range t.forms() {
		saves := func(c *control) bool { return c.Submits && c.Posts && saveWords.starts(c.name) }
		if !f.fields[0].isChrome() && !t.isAside(f) && slices.ContainsFunc(f.buttons, saves) {
			f.plan = t.assign(nil, f.fields)
			return f
		}
	}
	return nil
}

// showsSuccess reports whether the page's prominent text says that something went through.
func (t *turn) showsSuccess() bool {
	lines := slices.Concat([]string{t.Page.Title}, t.topHeadings(2), t.Page.Alerts)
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
