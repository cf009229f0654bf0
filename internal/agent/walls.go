package agent

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

var (
	challenge = &page.Stop{Reason: page.Challenge, Message: "the site wants proof of a person, which jink does not give; run with --headed and pass the check yourself"}
	loginWall = &page.Stop{Reason: page.LoginRequired, Message: "the site asks to log in; give credentials with --value and --secret, or a session with --storage-state or --profile"}

	// endsSession matches the goals whose success may well show a login form.
	endsSession = regexp.MustCompile(`(?i)\b((log|sign)\W?(me )?(out|off)|register|sign\W?up|(create|delete|close|activate|new)\b.{0,20}\baccount|(change|reset|new|update|set)\b.{0,20}\bpassword)\b`)
	namesLogin  = regexp.MustCompile(`(?i)(\b|_)((log|sign)[\W_]?(in|on)|password|auth)(\b|_)`)
)

// wall is the stop for a page that the site put in place of what the last move
// asked for: a bot check, a login form after a session has lapsed, or an error.
func (r *Run) wall() *page.Stop {
	return cmp.Or(r.gate(), r.errorPage())
}

// errorPage leaves a 4xx alone unless it answers a form, since working pages are served with those too.
func (r *Run) errorPage() *page.Stop {
	var last decide.Past
	if len(r.history) > 0 {
		last = r.history[len(r.history)-1]
	}
	switch status := r.Shown.Status; {
	case strings.HasPrefix(r.Shown.URL, "chrome-error:"):
		return &page.Stop{Reason: page.NoWay, Message: "the last page did not load; check whether the last move took effect before trying again"}
	case status >= 500 || (status >= 400 && status != http.StatusNotFound && last.Control.Posts && last.Effect.Kind == page.Navigated):
		return &page.Stop{Reason: page.NoWay, Message: fmt.Sprintf("the server answered %d; check whether the last move took effect before trying again", status)}
	}
	return nil
}

func (r *Run) gate() *page.Stop {
	const bare = 30 // controls on a page that is little but its form
	if len(r.Shown.Controls) > bare {
		return nil
	}
	if r.Shown.Challenge && !slices.ContainsFunc(r.Shown.Controls, func(c page.Control) bool { return c.Offers(page.TypeText) }) {
		return challenge
	}
	if !asksToLogIn(r.Shown) || (len(r.history) > 0 && !leftPage(&r.history[len(r.history)-1])) || r.wantsLoginForm() {
		return nil
	}
	return loginWall
}

// wantsLoginForm reports whether a login form may be what the caller is after.
// For a goal that speaks of logging in it is so only until a password has been sent.
func (r *Run) wantsLoginForm() bool {
	tried := slices.ContainsFunc(r.history, func(step decide.Past) bool { return step.Control.Type == "password" })
	return endsSession.MatchString(r.config.Goal) || r.checksLoginForm() || (namesLogin.MatchString(r.config.Goal) && !tried)
}

// checksLoginForm reports whether the checks are for a login form, as in a test that a page is closed to strangers.
func (r *Run) checksLoginForm() bool {
	return !namesLogin.MatchString(r.config.Goal) && slices.ContainsFunc(slices.Concat(r.config.Checks.Text, r.config.Checks.URL), namesLogin.MatchString)
}

func leftPage(step *decide.Past) bool {
	return step.Effect.Kind == page.Navigated || len(step.Effect.NewControls) > 0
}

// asksToLogIn reports whether the page has one empty password field in its content, and little else to fill.
func asksToLogIn(obs *page.Observation) bool {
	passwords, others := 0, 0
	for i := range obs.Controls {
		switch c := &obs.Controls[i]; {
		case !c.Offers(page.TypeText) || (c.Landmark != "" && c.Landmark != "main"):
		case c.Type == "password" && c.Value == "":
			passwords++
		default:
			others++
		}
	}
	return (passwords == 1 && others <= 2) || obs.Status == http.StatusUnauthorized
}

// awaitPerson lets someone at the window log in or pass a challenge. It returns the stop if nobody does.
func (r *Run) awaitPerson(ctx context.Context, stop *page.Stop) error {
	if stop.Reason != page.LoginRequired && stop.Reason != page.Challenge {
		return stop
	}
	waiting := page.Step{Move: page.Move{Operation: page.Wait}, Effect: page.Effect{Kind: page.Nothing, Detail: "waiting for you to deal with it in the browser window: " + string(stop.Reason)}}
	r.tell(Step{Past: decide.Past{Step: waiting}, Decider: "person", Probability: 1})
	wall, differs := r.operator.View.Observation, r.operator.Differs()
	// Typing changes the page too, so a login is over only once its fields have gone.
	asks := func(c page.Control) bool {
		return stop.Reason == page.LoginRequired && (c.Sensitive || (c.Offers(page.TypeText) && c.Landmark != "search" && wall.Control(c.ID) != nil))
	}
	passed := func() bool {
		view := r.operator.View
		return view.Denied != nil || (differs() && !view.Challenge && !slices.ContainsFunc(view.Controls, asks))
	}
	err := r.operator.Await(ctx, r.config.Timeout, false, passed)
	switch {
	case err != nil && ctx.Err() != context.DeadlineExceeded:
		return err
	case !passed():
		return stop
	}
	return nil
}
