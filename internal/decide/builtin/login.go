package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

var (
	loginWords    = &vocabulary{list: "login, anmelden, connexion, se connecter, iniciar sesion"}
	logoutWords   = &vocabulary{list: "logout, abmelden, deconnexion"}
	registerWords = &vocabulary{list: "register, create account, new account, open account, join"}
)

// hasLoginShape reports whether f has the fields and the button of a usual login.
func (f *form) hasLoginShape() bool {
	texts, passwords := 0, 0
	for _, field := range f.fields {
		texts += int(when(field.isText(), 1))
		passwords += int(when(field.kind.isPassword(), 1))
	}
	sender := first(f.buttons, func(c *control) bool { return c.Submits })
	if sender != nil && !loginWords.in(sender.name) && commitWords.starts(sender.name) && !slices.Contains([]string{"submit", "go", "enter", "ok"}, sender.name[0]) {
		return false
	}
	if passwords == 0 {
		return texts == 1 && (f.has(usernameKind) || f.has(emailKind)) && sender != nil && loginWords.in(slices.Concat(sender.name, sender.contextTerms()))
	}
	return passwords == 1 && texts <= 3 && (f.says(loginWords) || texts == 2 && !f.says(registerWords) || loginWords.in(f.fields[0].contextTerms()))
}

// isWideLogin reports whether f logs in, and asks besides for such things as a server.
func (f *form) isWideLogin() bool {
	return f.has(passwordKind) && len(f.fields) < 10 && !f.says(registerWords) && slices.ContainsFunc(f.buttons, func(c *control) bool { return c.Submits && loginWords.is(c.name) })
}

// loginForm returns the form that asks for a password, a user or a one-time code.
func (t *turn) loginForm() *form {
	forms := t.forms()
	if i := slices.IndexFunc(forms, func(f *form) bool { return f.isLogin() || f.isWideLogin() }); i >= 0 {
		return forms[i]
	}
	last := t.lastStep()
	if last == nil || t.loggedInAt() > 0 && t.loggedInAt() < len(t.History)-2 || !slices.ContainsFunc(t.History, isCredential) {
		return nil
	}
	// The later stages of a login need not say what they are.
	if i := slices.IndexFunc(forms, func(f *form) bool {
		return len(f.fields) <= 2 && (f.has(codeKind) || f.has(passwordKind) && t.loggedInAt() == 0)
	}); i >= 0 {
		return forms[i]
	}
	return nil
}

func isCredential(past decide.Past) bool {
	k := newField(newControl(&past.Control)).kind
	return past.Move.Operation == page.TypeText && (k == usernameKind || k == emailKind || k == passwordKind)
}

// loggedInAt returns how many steps it took to send a password, or 0 if none was.
func (t *turn) loggedInAt() int {
	typed := slices.IndexFunc(t.History, func(past decide.Past) bool { return past.Control.Type == "password" && past.Effect.Worked() })
	if typed < 0 {
		return 0
	}
	if i := slices.IndexFunc(t.History[typed:], func(past decide.Past) bool { return sent(&past) && past.Effect.Worked() }); i >= 0 {
		return typed + i + 1
	}
	return 0
}

// givesCredentials reports whether req has a password that is for logging in.
func givesCredentials(req *decide.Request) bool {
	return givesPassword(req) && !registerWords.in(termsOf(req.Goal))
}

func givesPassword(req *decide.Request) bool {
	return slices.ContainsFunc(req.Values, func(v decide.Value) bool {
		return newLabel(termsOfIdentifier(v.Name)).kind == passwordKind
	})
}

// loginInTheWay returns the moves that log in, if that must come before next.
func (t *turn) loginInTheWay(next moves) moves {
	f := t.loginForm()
	changesSite := t.isOutcome()
	isDue := t.hasCredentials && t.loggedInAt() == 0 && !slices.ContainsFunc(t.ledger.Items[t.at:], func(it goal.Item) bool { return it.Kind == goal.LogIn && !it.Optional })
	isDue = isDue || !next.isSure() && t.mustLogIn() && !f.fields[0].isChrome() && t.item.Kind != goal.Fill // "(log in first)" may come later in the goal
	switch {
	case f == nil && isDue && (changesSite && !t.hasChanged() || !next.isSure() || t.leavesOnAGuess(next.best())):
		if way := t.towardsLogin(); way.isSure() {
			return way
		}
		return nil
	case f != nil && isDue && !f.fields[0].isChrome() && (!t.isSpelledOut() || !t.spellsLogin(f)):
	case f == nil, next.isSure() && (t.isSpelledOut() || !isDue && t.loggedInAt() == 0 || !changesSite):
		return nil
	case !isDue && t.loggedInAt() == 0 && (f.fields[0].isChrome() || next.best().Probability >= doubtful):
		return nil
	}
	// The login serves the item, but is not its deed.
	item := t.item
	t.item = &goal.Item{Kind: goal.LogIn, Verb: "log in", Text: "log in"}
	login := t.fillLogin(f)
	t.item = item
	return login.along()
}

// mustLogIn reports whether the page is a login's, for which there are credentials.
func (t *turn) mustLogIn() bool {
	return t.hasCredentials && t.loggedInAt() == 0 && t.loginForm() != nil
}

// leavesOnAGuess reports whether a move follows a link to another site whose name has none of the item's own words.
func (t *turn) leavesOnAGuess(move decide.Candidate) bool {
	c := t.control(move.Move.Target)
	return c != nil && c.isLink() && strings.Contains(c.Href, "://") && c.name.literalShareIn(termsOf(t.item.Text)) == 0
}

// spellsLogin reports whether the goal's own steps may be what fills f.
func (t *turn) spellsLogin(f *form) bool {
	if !f.has(passwordKind) || len(t.controls) > 30 || loginWords.in(termsOf(t.Goal)) {
		return true
	}
	return slices.ContainsFunc(t.ledger.Items[:min(t.at+3, len(t.ledger.Items))], func(it goal.Item) bool {
		a := t.aimAt(it.Target)
		return it.Kind == goal.Submit || termsOf(it.Text).has("password") && t.ledger.Items[0].Kind == goal.Fill && len(t.ledger.Items[0].Otherwise) == 0 ||
			it.Kind == goal.Click && len(a.name) > 0 && slices.ContainsFunc(t.controls, func(c *control) bool { return a.score(c) >= sameTerms })
	})
}

// leadsToLogin tells "Sign in or register" from a post titled "Login is broken".
func leadsToLogin(c *control) bool {
	return loginWords.is(c.name) || len(c.name) <= 3 && loginWords.in(c.name) && (c.isChrome() || c.Row == "" || registerWords.in(c.name))
}

func (t *turn) towardsLogin() moves {
	matches := t.rank(func(c *control) bool {
		return c.isPressable() && leadsToLogin(c) && !t.tried(page.Click, c)
	}, func(c *control) float64 {
		return probable + when(loginWords.is(c.name), sameTerms-probable)
	})
	if len(matches) > 0 {
		return t.click(matches[0].control, matches[0].score)
	}
	return t.revealing(terms{"login"})
}

func (t *turn) logIn() moves {
	if f := t.loginForm(); f != nil {
		return t.fillLogin(f)
	}
	isIn := slices.ContainsFunc(t.all, func(c *control) bool {
		return logoutWords.in(c.name) || c.Reveals != "" && logoutWords.in(termsOf(c.Reveals))
	})
	asksForPassword := slices.ContainsFunc(t.pageFields(), func(f *field) bool { return f.kind == passwordKind })
	if last := t.ownLastStep(); isIn && !asksForPassword || t.item.Optional || t.loggedInAt() > 0 && !logoutWords.in(termsOf(t.Goal)) && !asksForPassword || last != nil && sent(last) && last.Effect.Worked() && t.loggedInAt() > 0 {
		return nil
	}
	// A form that does not look like a login's may still take the credentials.
	f := t.formInPlay(t.withValues(t.wantsOf(t.item.Facts)), byValues)
	if f != nil && (!f.says(registerWords) || f.says(loginWords)) && (f.has(passwordKind) || !t.towardsLogin().isSure()) {
		return t.fillLogin(f)
	}
	return append(t.towardsLogin(), t.findWay(t.aimAt(goal.Target{Name: "login", Noun: "account link"}), nil)...)
}

func (t *turn) fillLogin(f *form) moves {
	if t.hasJustSent() && t.loggedInAt() > 0 && f.has(passwordKind) && t.hasSentPasswordLast() && !t.hasNewCredentials(f) {
		return t.stop(likely, page.LoginRequired, "the site refused the credentials %s", t.errorShown())
	}
	wants := slices.DeleteFunc(t.withValues(t.wantsOf(t.item.Facts)), func(w *want) bool { return w.spare && w.readings[0].label.terms.has("new") })
	if slices.ContainsFunc(wants, func(w *want) bool { return w.spare && w.readings[0].label.kind == usernameKind }) {
		// "As the administrator" describes the user whom the caller names.
		wants = slices.DeleteFunc(wants, func(w *want) bool {
			return w.Cue == "as" && w.IsLoose() && !strings.Contains(t.item.Text, "as "+w.Value)
		})
	}
	for _, w := range wants {
		w.used = false
	}
	f.plan = t.assign(wants, f.fields)
	t.lendUsername(f, wants)
	if next := t.fillMoves(f.plan); next.acts() {
		return next
	}
	for _, field := range f.fields {
		isNeeded := field.Sensitive || field.isRequired() || field.kind == usernameKind || field.kind == emailKind
		if c := f.plan.claimOn(field); isNeeded && field.isText() && field.isEmpty() && (c == nil || !c.holds) {
			next := t.askFor(field.asked(), "needs a value to log in")
			if field.kind != codeKind && f.plan.evidence() == 0 {
				next[0].Stop.Reason = page.LoginRequired
			}
			return next
		}
	}
	f.plan.unplaced, f.plan.idle = nil, nil
	return t.send(f).along() // whether it worked is for the next page to show
}

// hasSentPasswordLast reports whether the last sending followed a typed password.
func (t *turn) hasSentPasswordLast() bool {
	sendings := 0
	for _, past := range slices.Backward(t.History) {
		if past.Control.Type == "password" && past.Move.Operation == page.TypeText {
			return sendings == 1
		}
		sendings += int(when(past.Progress.Item > 0 && sent(&past), 1))
	}
	return false
}

// hasNewCredentials reports whether the caller has answered a refusal with a value not yet tried.
func (t *turn) hasNewCredentials(f *form) bool {
	return slices.ContainsFunc(t.Values, func(v decide.Value) bool {
		return slices.ContainsFunc(f.fields, func(f *field) bool { return f.asked().Name == v.Name }) &&
			!slices.ContainsFunc(t.History, func(past decide.Past) bool { return past.Move.Value == v.Name })
	})
}

// lendUsername gives the field that asks who one is, or else a login's first plain
// one, the value that says so, whatever either is called.
func (t *turn) lendUsername(f *form, wants []*want) {
	i := slices.IndexFunc(f.fields, func(f *field) bool { return f.isText() && (f.kind == usernameKind || f.kind == emailKind) })
	if i < 0 {
		i = slices.IndexFunc(f.fields, func(f *field) bool { return f.isText() && !f.Sensitive })
	}
	if i < 0 {
		return
	}
	if c := f.plan.claimOn(f.fields[i]); c != nil {
		if c.problem == "" {
			c.score = max(c.score, probable)
		}
		return
	}
	for _, w := range wants {
		for _, r := range w.readings {
			isWho := r.label.plain && (r.label.kind == usernameKind || r.label.kind == emailKind) || len(r.label.terms) == 0 && len(w.readings) == 1 && !w.Toggle
			if isWho && !r.lacking && !f.plan.has(w) {
				c := t.claimText(w, r, f.fields[i])
				c.want, c.field, c.score = w, f.fields[i], probable
				f.plan.claims = append(f.plan.claims, c)
				return
			}
		}
	}
}
