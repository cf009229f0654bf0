package agent

import (
	"context"
	"errors"
	"time"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/decide/replay"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/page"
)

// Route returns the route that a finished run took, and the diff from the one that it was given.
func (r *Run) Route() (*replay.Route, []string) { return r.player.Route() }

var errNoRoute = &page.Stop{Reason: page.NoWay, Message: "no route is recorded for this goal and these values, and --frozen forbids deciding one; run once without it"}

// replayed returns the route's move for the page, or why it has none.
func (r *Run) replayed(hint decide.Decision) (*choice, error) {
	if !r.player.Follows() {
		return nil, errNoRoute
	}
	began := time.Now()
	defer func() { r.timing.Decide += time.Since(began) }()
	move, err := r.player.Next(r.Shown, hint, r.config.Frozen)
	if err != nil {
		return nil, err
	}
	if move.Operation == page.Done && r.progress.rejectedDones > 0 {
		return nil, r.checkFailed()
	}
	return &choice{Candidate: decide.Candidate{Move: move, Probability: 1}, decider: replay.Name, confidence: guard.Sure, took: time.Since(began)}, nil
}

// routeGoesOn reports whether the route has a further move for the page, or one that nothing has stood in for.
func (r *Run) routeGoesOn(hint decide.Decision) bool {
	next, _ := r.replayed(hint)
	if next == nil {
		return !r.player.Ended() && (r.config.Frozen || (r.player.Follows() && !r.player.Served()))
	}
	return next.Move.Operation != page.Done
}

// awaitRoute gives a page that the route does not fit the time to come to. If it
// does not, a frozen run stops, and any other is the deciders'.
func (r *Run) awaitRoute(ctx context.Context, misfit error) (changed bool, err error) {
	if r.player.Follows() {
		if changed, err = r.lookAgain(ctx, r.config.Frozen); changed || err != nil {
			return changed, err
		}
	}
	var stop *page.Stop
	switch {
	case !r.config.Frozen:
		return false, nil
	case errors.As(misfit, &stop):
		return false, stop
	}
	return false, &page.Stop{Reason: page.NoWay, Message: misfit.Error() + "; run without --frozen to heal the route"}
}

// unrouted is the stop for a move that healing may not make.
func (r *Run) unrouted(next *choice, pass guard.Pass) *page.Stop {
	if next.decider == replay.Name || next.decider == byCaller {
		return nil
	}
	err := r.player.VetResending(r.Shown, next.Move)
	if err == nil && pass.Irreversible {
		err = r.player.Vet(r.Shown, next.Move, !r.config.AllowRisky)
	}
	switch {
	case err == nil:
		return nil
	case r.progress.rejectedDones > 0 && r.progress.failures != "":
		return r.checkFailed()
	}
	return unhealed(err)
}

// leftOut stops a run that would end without a part of its route, unless the page changes first.
func (r *Run) leftOut(ctx context.Context) (goesOn bool, err error) {
	why := r.player.Conclude(r.Shown, func() bool {
		hint, err := r.askLedger(ctx)
		return err == nil && hint.Candidates[0].Move.Operation == page.Done
	})
	if why == nil {
		return false, nil
	}
	if changed, err := r.lookAgain(ctx, true); changed || err != nil {
		return changed, err
	}
	return false, unhealed(why)
}

func unhealed(why error) *page.Stop {
	return &page.Stop{Reason: page.NoWay, Message: why.Error() + "; if the site is right, delete the route to record a new one"}
}

func (r *Run) noteRoute(made *choice, past *decide.Past) {
	if made.again {
		return
	}
	r.player.Note(&replay.Made{
		Seen: r.Shown, Move: made.Move, Effect: past.Effect, Replayed: made.decider == replay.Name, Irreversible: made.irreversible,
		Dismisses: made.aside && past.Control.Overlay != 0,
		Masked:    r.Reported(made.Move, &past.Control).Text != made.Move.Text,
		Reasoned:  made.decider == r.config.Ledger.Name() && made.confidence == guard.Sure && made.Progress.Item > 0,
		Serves:    len(r.Failures) > 0 || (made.confidence == guard.Sure && !made.aside),
	})
}
