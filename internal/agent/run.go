// Package agent is the loop: observe, check, decide, guard, act. It knows no
// protocol, vendor or file format.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/check"
	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/decide/replay"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/operate"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
)

// Config is what a run works with.
type Config struct {
	Goal, Instructions string
	Checks             check.Checks
	// Fetch asks the endpoint of a JSON check.
	Fetch func(context.Context, check.JSON) ([]byte, error)
	// Deciders are asked in order. Ledger is the built-in one, which keeps track
	// of the goal whether or not it is among them. Its Then are fills that may be made in any order.
	Deciders []decide.Decider
	Ledger   decide.Decider
	// Writer, if set, is asked for the value that a decider lacks.
	Writer decide.Decider

	// Route, if set, is tried before the deciders. Frozen leaves them out.
	Route  *replay.Route
	Frozen bool
	// AllowRisky says that the guard passes irreversible moves that the caller did not name.
	AllowRisky bool

	Tab      *browser.Tab
	Guard    *guard.Guard
	Redactor *redact.Redactor

	MaxSteps   int
	Timeout    time.Duration
	MaxCost    float64
	DryRun     bool
	MaskFields bool
	// Attended says that a person can see the window, and deal with a login or a challenge.
	Attended bool
	// OneMove says that the run is only to make the move given to Choose.
	OneMove bool
	// Recorder may be nil.
	Recorder Recorder
	// OnStep is told of each step as it is made.
	OnStep func(Step)
}

// Step is a move that was made, redacted.
type Step struct {
	decide.Past
	Decider     string
	Probability float64
	Took        time.Duration
}

// Timing says where a run's time went.
type Timing struct {
	operate.Timing
	Decide, Act time.Duration
}

// Run is the pursuit of one goal. It can be continued after a stop.
type Run struct {
	Steps []Step
	// Candidates are the best moves of the last decision, on the page as Shown.
	Candidates []decide.Candidate
	// Shown is the last observation, redacted, or nil.
	Shown     *page.Observation
	Downloads []string
	Usage     decide.Usage
	// Warnings are the faults that the run went on after, redacted.
	Warnings []string
	// Verified says, once Go has returned nil, that checks proved the outcome.
	Verified bool
	// Failures are the checks that did not hold when they were last run, redacted.
	Failures []check.Failure

	config   Config
	operator *operate.Operator
	player   *replay.Player
	timing   Timing
	history  []decide.Past
	// queued are the moves left of the last decision, on the page as it was then.
	queued   []choice
	queuedOn *page.Observation
	// foresight saves asking the ledger.
	foresight foresight
	// filled are the moves that typed into the form in hand.
	filled []choice
	// held is the move that the guard last stopped, and ordered the one that the caller last chose.
	held, ordered *choice
	// answers are those that the recorder has not been told of.
	answers []Answer

	// unopened is the start URL until it has been loaded.
	unopened string
	// unproven says that the checks have held since before the first action.
	unproven bool
	notDone  string
	progress progress
	checking checking
}

// New returns a run that has not looked at its tab yet.
func New(config Config) *Run {
	r := &Run{config: config, operator: operate.New(config.Tab), unproven: true}
	r.player = replay.New(r.request(nil), config.Route)
	if config.Instructions != "" && config.Writer == nil && len(config.Deciders) == 1 && config.Deciders[0] == config.Ledger {
		r.warnOnce("the built-in decider does not read instructions", "; put them in the goal")
	}
	return r
}

// Timing says where the time has gone so far.
func (r *Run) Timing() Timing {
	timing := r.timing
	timing.Timing = r.operator.Timing
	return timing
}

var errTimeout = errors.New("the run's time is up")

// Go opens url, unless it is empty, and goes on until the goal is met. Otherwise
// it returns a *page.Stop or a failure, redacted. The limits start afresh at each call.
func (r *Run) Go(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeoutCause(ctx, r.config.Timeout, errTimeout)
	defer cancel()
	r.adoptRecorder(ctx)
	r.progress, r.foresight = progress{firstStep: len(r.Steps)}, foresight{}
	r.operator.View.Denied, r.unopened = nil, cmp.Or(url, r.unopened)
	err := r.open(ctx)
	for finished := false; err == nil && !finished; {
		finished, err = r.turn(ctx)
		if stop := (*page.Stop)(nil); errors.As(err, &stop) && r.config.Attended {
			err = r.awaitPerson(ctx, stop)
		}
	}
	r.show()
	return r.config.Redactor.Error(r.explain(ctx, err))
}

func (r *Run) open(ctx context.Context) error {
	if err := r.beginChecks(ctx); err != nil {
		return err
	}
	if r.unopened != "" {
		began := time.Now()
		err := r.config.Tab.Goto(ctx, r.unopened)
		r.operator.Timing.Settle += time.Since(began)
		if err != nil {
			return err
		}
		r.unopened = ""
	}
	if err := r.operator.Look(ctx); err != nil {
		return err
	}
	if r.operator.View.Status == http.StatusProxyAuthRequired {
		return errors.New("the proxy wants other credentials; pass --proxy http://USER:PASSWORD@HOST:PORT")
	}
	return r.operator.AwaitPending(ctx, func() bool { return !r.operator.View.Busy })
}

// explain turns the ways in which a run is cut short into stops.
func (r *Run) explain(ctx context.Context, err error) error {
	var stop *page.Stop
	switch cause := context.Cause(ctx); {
	case err == nil || errors.As(err, &stop):
		return err
	case errors.Is(err, browser.ErrUnstable):
		return &page.Stop{Reason: page.PageUnstable, Message: err.Error()}
	case cause == nil:
		return err
	case errors.Is(cause, errTimeout):
		return &page.Stop{Reason: page.Timeout, Message: fmt.Sprintf("not finished after %s; raise --timeout to allow more", r.config.Timeout)}
	}
	return CutShort(ctx)
}

// CutShort is the stop for a caller's context that has ended.
func CutShort(ctx context.Context) *page.Stop {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, context.DeadlineExceeded):
		return &page.Stop{Reason: page.Timeout, Message: "the caller's deadline passed"}
	case errors.Is(cause, page.ErrInterrupted):
		return &page.Stop{Reason: page.Interrupted, Message: cause.Error()}
	}
	return &page.Stop{Reason: page.Cancelled, Message: "the run was cancelled"}
}

// show takes in the operator's latest view.
func (r *Run) show() {
	view := r.operator.View
	if view.URL == "" {
		return
	}
	r.Shown = r.config.Redactor.Observation(view.Observation, r.config.MaskFields)
	r.Downloads, view.Downloads = append(r.Downloads, view.Downloads...), nil
}

// turn is one pass of the loop. It makes at most one move.
func (r *Run) turn(ctx context.Context) (finished bool, err error) {
	r.show()
	if denied := r.operator.View.Denied; denied != nil {
		return false, denied
	}
	if r.config.OneMove {
		return r.obey(ctx)
	}
	proof, err := r.check(ctx)
	if err != nil {
		return false, err
	}
	hint, err := r.askLedger(ctx)
	if err != nil {
		return false, err
	}
	if proof == proven && !r.isPending(hint) && !r.routeGoesOn(hint) {
		r.noteTurn(ctx, nil, false, nil)
		return r.verify(ctx)
	}

	next, err := r.next(ctx, hint)
	if err != nil {
		r.noteTurn(ctx, nil, false, nil)
	}
	if err != nil || next == nil {
		return false, err
	}
	op, settled := next.Move.Operation, proof == proven && next.confidence != guard.Sure && !wantsAnswer(next.Stop)
	if !r.config.DryRun && !settled && op != page.Done && op != page.Blocked && next.confidence != guard.Unsure {
		if changed, err := r.awaitBeforeGuess(ctx, next); changed || err != nil {
			return false, err
		}
		return false, r.act(ctx, r.refill(next))
	}
	r.noteTurn(ctx, next, false, nil)
	switch {
	case r.config.DryRun:
		return false, r.dryRun(next)
	case op == page.Done && next.confidence == guard.Sure:
		return r.conclude(ctx, proof)
	case settled:
		return r.verify(ctx)
	}
	return false, r.giveUp(ctx, next)
}

func (r *Run) dryRun(next *choice) error {
	message := fmt.Sprintf("dry run: %s would %s, with probability %.2f", next.decider, Describe(r.Shown, next.Move), next.Probability)
	if _, err := r.config.Guard.Review(r.operator.View.Observation, next.Candidate); err != nil && next.Move.Target != 0 {
		message += "; but " + err.Error()
	}
	return &page.Stop{Reason: page.Cancelled, Message: message}
}

// Describe words a move for a person.
func Describe(obs *page.Observation, move page.Move) string {
	if c := obs.Control(move.Target); c != nil {
		return fmt.Sprintf("%s %q", move.Operation, c.Name)
	}
	return string(move.Operation)
}
