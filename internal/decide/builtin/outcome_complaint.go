package builtin

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// correct refills what a refused form has lost, or says what it wants.
func (t *turn) correct(problem string) moves {
	next := t.pursue()
	best := next.best()
	mends := best.Move.Operation.SetsValue() && t.hasNewValue(best.Move)
	if next.isSure() && (mends || best.Stop != nil && t.invalidField() == nil) {
		return next
	}
	return t.complain(problem)
}

// hasNewValue reports whether move, or one that will follow it, gives the form something that it has not had.
func (t *turn) hasNewValue(move page.Move) bool {
	isNew := func(name, text string) bool {
		return !t.anyPast(func(past decide.Past) bool { return past.Move.Value == name && past.Move.Text == text })
	}
	return isNew(move.Value, move.Text) || slices.ContainsFunc(t.Values, func(v decide.Value) bool {
		return isNew(v.Name, "") && t.anyField(func(f *field) bool { return strings.HasPrefix(f.asked().Name, v.Name) })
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
	return first(t.pageFields(), func(f *field) bool { return f.Invalid && !f.isChrome() })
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
	if button := first(t.all, func(c *control) bool { return c.Name == last.Control.Name && c.Role == last.Control.Role }); button != nil && sent(last) {
		if f := t.invalidField(); f != nil && t.refuses(f, button, last) {
			return cmp.Or(f.Error, quoted(f.title)+" is not valid")
		}
		lines = slices.Concat(lines, last.Effect.NewText)
	}
	if i := slices.IndexFunc(lines, t.isComplaint); i >= 0 {
		return lines[i]
	}
	if last.Effect.Kind != page.Navigated {
		return ""
	}
	if heading := t.Page.Headings; len(heading) > 0 && failureWords.in(termsOf(heading[0])) && !failureWords.in(termsOf(t.Goal+" "+last.Control.Name)) {
		return heading[0]
	}
	if t.Page.Status >= http.StatusBadRequest {
		return fmt.Sprintf("HTTP %d, %s", t.Page.Status, t.Page.Title)
	}
	return ""
}

// refuses reports whether the invalid field f is why button's form has not gone through, and is not another form's or a fresh one's.
func (t *turn) refuses(f *field, button *control, last *decide.Past) bool {
	isShownAgain := last.Effect.Kind == page.Navigated && f.Form == button.Form && t.hasKeptValues()
	return isShownAgain || f.Form == last.Control.Form && !t.showsSuccess() || f.Error != "" && !f.isEmpty()
}

// hasKeptValues reports whether the page shows the form again as it was sent, or is a login's.
func (t *turn) hasKeptValues() bool {
	success, _ := t.tone(t.Page.Alerts)
	return t.loginForm() != nil || !t.showsSuccess() && success < sure && t.anyStep(func(past decide.Past) bool {
		isKept := func(f *field) bool { return f.Name == past.Control.Name && f.Value != "" }
		return past.Move.Operation == page.TypeText && t.anyField(isKept)
	})
}

// isComplaint reports whether line has words of error that are not the goal's own.
func (t *turn) isComplaint(line string) bool {
	if len(line) > 300 {
		return false
	}
	ts := termsOf(line)
	if !errorWords.in(ts) || harmlessWords.in(ts) || t.isControlName(line) {
		return false
	}
	own := t.callersTerms()
	return errorWords.in(slices.DeleteFunc(ts, func(term string) bool { return errorWords.has(term) && slices.Contains(own, term) }))
}
