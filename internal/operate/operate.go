// Package operate makes a move in a tab and finds out what it did. Setting a
// field is one move whatever widget draws it, and is always read back.
package operate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/page"
)

const (
	// waitLimit is how long a WAIT lasts when nothing happens.
	waitLimit = 3 * time.Second
	// pendingLimit is longer than any work stays pending.
	pendingLimit = 35 * time.Second
	// lookSpacing keeps a wait on a page that never rests from using a whole core.
	lookSpacing = 20 * time.Millisecond
)

// Action is a move that the guard has passed.
type Action struct {
	page.Move
	// Secret says that Text must not be told.
	Secret       bool
	Irreversible bool
	// Vet passes or stops a click that a routine is about to make on an option.
	Vet func(obs *page.Observation, option int) error
}

// Stale is the error for a move whose target changed since it was seen. No input reached the page.
type Stale struct{ Why string }

func (s *Stale) Error() string { return s.Why }

// Timing says where the time went.
type Timing struct{ Observe, Settle time.Duration }

// Operator works one tab, and holds the latest view of it.
type Operator struct {
	// View is the latest look. Its News is all since the last move began.
	View *browser.View
	// Sent says that the last move's input may have reached the page.
	Sent   bool
	Timing Timing

	tab *browser.Tab
	// field is the control whose value each look reads.
	field int
	// target is that of the move in hand.
	target int
	// secret says that the move in hand types a secret.
	secret bool
}

// New returns an Operator that has not looked yet.
func New(tab *browser.Tab) *Operator {
	return &Operator{tab: tab, View: &browser.View{Observation: &page.Observation{}}}
}

// Look observes the tab again.
func (o *Operator) Look(ctx context.Context) error {
	began := time.Now()
	view, err := o.tab.Look(ctx, o.field)
	if err != nil {
		return err
	}
	o.Timing.Settle += view.Settling
	o.Timing.Observe += time.Since(began) - view.Settling
	earlier := o.View
	view.Navigated, view.Chooser = view.Navigated || earlier.Navigated, view.Chooser || earlier.Chooser
	view.Opened, view.Closed = view.Opened || (earlier.Opened && !view.Closed), view.Closed || (earlier.Closed && !view.Opened)
	view.Downloads = append(earlier.Downloads, view.Downloads...)
	view.Denied, view.FailedDownload = cmp.Or(view.Denied, earlier.Denied), cmp.Or(view.FailedDownload, earlier.FailedDownload)
	view.Invalid = cmp.Or(view.Invalid, earlier.Invalid)
	o.View = view
	return nil
}

// Await looks again at each change until enough says so or limit passes.
// With whilePending it also stops as soon as no work is pending.
func (o *Operator) Await(ctx context.Context, limit time.Duration, whilePending bool, enough func() bool) error {
	deadline := time.Now().Add(limit)
	for !enough() && time.Now().Before(deadline) && (o.View.Pending || !whilePending) && o.View.Denied == nil {
		began := time.Now()
		if err := o.tab.AwaitChange(ctx, time.Until(deadline), whilePending); err != nil {
			return err
		}
		o.Timing.Settle += time.Since(began)
		if err := o.Look(ctx); err != nil {
			return err
		}
		if !enough() && (o.View.Pending || !whilePending) {
			time.Sleep(lookSpacing - time.Since(began))
		}
	}
	return nil
}

// AwaitPending waits until enough says so or no work is pending.
func (o *Operator) AwaitPending(ctx context.Context, enough func() bool) error {
	return o.Await(ctx, pendingLimit, true, enough)
}

// Differs returns a condition that holds once the page is not as it is now.
func (o *Operator) Differs() func() bool {
	was, downloads := o.View.Fingerprint(), len(o.View.Downloads)
	return func() bool { return o.View.Fingerprint() != was || len(o.View.Downloads) > downloads }
}

// rejection is a value that a field would not take.
type rejection struct{ why string }

func (r *rejection) Error() string { return r.why }

func reject(format string, args ...any) error { return &rejection{fmt.Sprintf(format, args...)} }

// Perform makes a move on the latest view, and leaves View as the page came to rest.
// The error is a *Stale, a *page.Stop, or a failure of the browser.
func (o *Operator) Perform(ctx context.Context, action Action) (page.Effect, error) {
	before := o.View.Observation
	o.View, o.Sent = &browser.View{Observation: before, Outcome: browser.Outcome{Live: o.View.Live}}, false
	o.target, o.secret = action.Target, action.Secret
	var target page.Control
	if c := before.Control(action.Target); c != nil {
		target = *c
	}
	if action.Operation.SetsValue() {
		o.field = target.ID
		defer func() { o.field = 0 }()
	}
	effect, err := o.perform(ctx, action, &target, before)

	var refusal *browser.Refusal
	var rejected *rejection
	switch {
	case errors.As(err, &rejected):
		effect = o.describe(before)
		effect.Kind, effect.Detail = page.Rejected, rejected.why
		return effect, nil
	case !errors.As(err, &refusal):
		return effect, err
	}
	if err := o.Look(ctx); err != nil {
		return effect, err
	}
	// A refusal is not the move's fault if the page has changed, as by a pop-up, or is about to, as when a cover is fading.
	changed := func() bool {
		return refusal.Stale != "" || o.View.Fingerprint() != before.Fingerprint() || overlayMissing(before, o.View.Observation) != nil
	}
	if !o.Sent {
		if err := o.AwaitPending(ctx, changed); err != nil {
			return effect, err
		}
		if changed() || before.Pending && !o.View.Pending {
			return effect, &Stale{refusal.Error()}
		}
	}
	return page.Effect{Kind: page.Refused, Detail: refusal.Error()}, nil
}

func (o *Operator) perform(ctx context.Context, action Action, target *page.Control, before *page.Observation) (page.Effect, error) {
	if overlay := before.Overlay(target.CoveredBy); overlay != nil && overlay.Modal {
		return page.Effect{}, &browser.Refusal{Refused: fmt.Sprintf("it is covered by %q", shorten(overlay.Text))}
	}
	switch action.Operation {
	case page.TypeText, page.Select, page.Check, page.Uncheck, page.Upload:
		return o.set(ctx, action, target, before)
	case page.Scroll:
		return o.scroll(ctx, action, before)
	case page.Wait:
		if err := o.Await(ctx, waitLimit, false, o.Differs()); err != nil {
			return page.Effect{}, err
		}
	default:
		if err := o.input(ctx, o.gesture(ctx, action, target)); err != nil {
			return page.Effect{}, err
		}
	}
	// An app may fetch a view's code before it follows a link, while the old view goes on changing.
	mayRoute := action.Operation == page.Click && !target.Submits && strings.HasPrefix(target.Href, "/")
	err := o.AwaitPending(ctx, func() bool {
		kind := o.describe(before).Kind
		return !o.View.Busy && kind != page.Nothing && kind != page.Sent && (kind != page.Changed || !mayRoute && saysSomethingNew(before, o.View.Observation))
	})
	if err == nil && o.View.Chooser {
		if err = o.tab.OfferUpload(ctx, target.ID); err == nil {
			err = o.Look(ctx)
		}
	}
	effect := o.describe(before)
	if effect.Kind == page.Nothing && action.Operation == page.Press {
		effect = focusMoved(before, o.View.Observation)
	}
	return effect, err
}

// gesture sends the input of a move that sets no value.
func (o *Operator) gesture(ctx context.Context, action Action, target *page.Control) error {
	if isNativeDialog(o.View.Observation) {
		return o.answerDialog(ctx, action)
	}
	commits := target.Submits || action.Irreversible
	switch action.Operation {
	case page.Hover:
		return o.tab.Hover(ctx, target.ID)
	case page.Drag:
		return o.tab.Drag(ctx, target.ID, action.Onto)
	case page.Back:
		return o.tab.Back(ctx)
	case page.Press:
		if _, err := o.focus(ctx, cmp.Or(target.ID, focusedID(o.View.Observation)), browser.FocusOptions{Commits: action.Irreversible}); err != nil {
			return err
		}
		return o.press(ctx, action.Text)
	}
	options := browser.ClickOptions{Right: action.Operation == page.RightClick, Double: action.Operation == page.DoubleClick, Commits: commits}
	if action.At != (page.Point{}) {
		options.At = &action.At
	}
	return o.tab.Click(ctx, target.ID, options)
}

func isNativeDialog(obs *page.Observation) bool {
	return len(obs.Overlays) == 1 && obs.Overlays[0].Native != ""
}

// answerDialog works a JavaScript dialog by its buttons or by Escape. Enter is
// no way to accept one, so that accepting always has a target for the guard to judge.
func (o *Operator) answerDialog(ctx context.Context, action Action) error {
	controls := o.View.Controls
	switch {
	case action.Operation == page.Click:
		return o.tab.AnswerDialog(ctx, action.Target)
	case action.Operation == page.Press && action.Text == "Escape":
		return o.tab.AnswerDialog(ctx, controls[len(controls)-1].ID)
	}
	return &browser.Refusal{Refused: "a dialog is open, and only its buttons work"}
}

func focusedID(obs *page.Observation) int {
	for i := range obs.Controls {
		if c := &obs.Controls[i]; c.Focused && c.CoveredBy == 0 {
			return c.ID
		}
	}
	return 0
}

// input takes the outcome of sending input, and looks at what came of it.
func (o *Operator) input(ctx context.Context, sent error) error {
	if refusal := (*browser.Refusal)(nil); errors.As(sent, &refusal) {
		return sent
	}
	earlier := o.Sent
	o.Sent = true
	if sent != nil {
		return sent
	}
	if err := o.Look(ctx); err != nil {
		return err
	}
	if why := o.View.Swallowed; why != "" {
		o.Sent = earlier
		return &browser.Refusal{Stale: why}
	}
	return nil
}

func (o *Operator) focus(ctx context.Context, id int, opts browser.FocusOptions) (browser.Manner, error) {
	opts.Secret = o.secret
	return o.tab.Focus(ctx, id, opts)
}

func (o *Operator) click(ctx context.Context, id int) error {
	return o.input(ctx, o.tab.Click(ctx, id, browser.ClickOptions{}))
}

func (o *Operator) scroll(ctx context.Context, action Action, before *page.Observation) (page.Effect, error) {
	if isNativeDialog(before) {
		return page.Effect{}, o.answerDialog(ctx, action)
	}
	moved, err := o.tab.Scroll(ctx, action.Target, action.Text)
	if err := o.input(ctx, err); err != nil {
		return page.Effect{}, err
	}
	err = o.AwaitPending(ctx, func() bool { return !o.View.Busy && o.describe(before).Kind != page.Nothing })
	effect := o.describe(before)
	if moved && (effect.Kind == page.Nothing || effect.Kind == page.Changed) {
		effect.Kind = page.Scrolled
	}
	return effect, err
}
