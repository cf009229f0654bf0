package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/page"
)

const (
	// maxFailures is how many moves in a row may do nothing, and maxRepeats how
	// often one move may be made on the same page in the same state.
	maxFailures, maxRepeats = 4, 3
	// maxStale, maxDropped and maxLooks bound, for one move, how often its target
	// may drift, its question be dropped, and a change of the page put it off.
	maxStale, maxDropped, maxLooks = 6, 3, 12

	// Before giving up, a page gets this long to change: more if something could still change it.
	restingPatience, livePatience = 250 * time.Millisecond, 3500 * time.Millisecond
	// guessPatience is how long work that the page has pending may hold up a guess.
	guessPatience = time.Second
)

// progress counts the signs of getting nowhere, since the caller last started or resumed the run.
type progress struct {
	firstStep     int
	rejectedDones int
	// failures is why the checks do not hold, if they do not.
	failures string

	// These start again at each move.
	stale, dropped, looks int
	patient               bool // the page has had its time to change
}

// lookAgain waits out the page's pending work, and if patiently then also for
// what nothing announced. It reports whether the page changed.
func (r *Run) lookAgain(ctx context.Context, patiently bool) (bool, error) {
	if r.progress.looks >= maxLooks {
		return false, nil
	}
	differs := r.operator.Differs()
	err := r.operator.AwaitPending(ctx, differs)
	if view := r.operator.View; err == nil && patiently && !r.progress.patient {
		patience := restingPatience
		if view.Live || view.Busy || view.Challenge || view.Text == "" {
			patience = livePatience
		}
		err = r.operator.Await(ctx, patience, false, differs)
		r.progress.patient = !differs()
	}
	changed := differs() || r.operator.View.Denied != nil
	if changed {
		r.progress.looks++
	}
	return changed, err
}

// awaitBeforeGuess gives a page that has just arrived a moment to fetch its contents, before a guess leaves it. It reports whether the page changed.
func (r *Run) awaitBeforeGuess(ctx context.Context, next *choice) (bool, error) {
	hasArrived := len(r.history) == 0 || r.history[len(r.history)-1].Effect.Kind == page.Navigated
	if next.confidence != guard.Tentative || !hasArrived || r.progress.looks >= maxLooks/2 {
		return false, nil
	}
	differs := r.operator.Differs()
	err := r.operator.Await(ctx, guessPatience, true, differs)
	if !differs() {
		return false, err
	}
	r.progress.looks++
	r.noteTurn(ctx, nil, false, nil)
	return true, err
}

// giveUp stops the run for want of a move, unless the page changes first.
func (r *Run) giveUp(ctx context.Context, last *choice) error {
	if changed, err := r.lookAgain(ctx, !wantsAnswer(last.Stop)); changed || err != nil {
		return err
	}
	wall := r.wall()
	switch {
	case r.Shown.Challenge && !wantsAnswer(last.Stop):
		return challenge
	case wantsAnswer(last.Stop):
		return last.Stop
	case wall != nil:
		return wall
	case r.progress.rejectedDones > 0 && r.progress.failures != "":
		return r.checkFailed()
	case r.progress.looks >= maxLooks:
		return &page.Stop{Reason: page.PageUnstable, Message: "the page keeps changing, and offers no move for the goal"}
	case last.Move.Operation == page.Blocked && last.confidence == guard.Sure:
		return cmp.Or(last.Stop, &page.Stop{Reason: page.NoWay, Message: "nothing on this page leads to the goal"})
	}
	message := fmt.Sprintf("the best move is %s, at probability %.2f", Describe(r.Shown, last.Move), last.Probability)
	if last.Stop != nil {
		message = last.Stop.Message
	}
	return &page.Stop{Reason: page.Unsure, Message: message + "; spell the step out in the page's own words, or add a decider"}
}

// exhausted is the stop for a move that would pass the step limit or go round in a circle.
func (r *Run) exhausted(next *choice) *page.Stop {
	made := r.Steps[r.progress.firstStep:]
	if len(made) >= r.config.MaxSteps {
		return &page.Stop{Reason: page.MaxSteps, Message: fmt.Sprintf("not finished after %d steps; raise --max-steps to allow more", len(made))}
	}
	var target page.Control
	if c := r.Shown.Control(next.Move.Target); c != nil {
		target = *c
	}
	here, repeats := r.Shown.Fingerprint(), 0
	for i := range made {
		step := &made[i]
		same := step.Move.Operation == next.Move.Operation && step.Move.Text == next.Move.Text && step.Move.At == next.Move.At && step.Control.Name == target.Name && step.Control.Row == target.Row
		if same && step.Before == here && step.Effect.Kind != page.Scrolled {
			repeats++
		}
	}
	if repeats < maxRepeats {
		return nil
	}
	return r.stuck(fmt.Sprintf("%s has been tried %d times on this page, and leads nowhere", Describe(r.Shown, next.Move), repeats))
}

// noteStep starts the counts for the next move, and stops a run whose moves keep failing.
func (r *Run) noteStep(last *decide.Past) error {
	r.progress.stale, r.progress.dropped, r.progress.looks, r.progress.patient = 0, 0, 0, false
	made := r.Steps[r.progress.firstStep:]
	if len(made) < maxFailures || slices.ContainsFunc(made[len(made)-maxFailures:], func(step Step) bool { return step.Effect.Worked() }) {
		return nil
	}
	return r.stuck(strings.TrimSuffix(fmt.Sprintf("the last %d moves did nothing: %s", maxFailures, last.Effect.Detail), ": "))
}

func (r *Run) stuck(message string) *page.Stop {
	if r.Shown.Challenge {
		return challenge
	}
	return &page.Stop{Reason: page.NoProgress, Message: message}
}
