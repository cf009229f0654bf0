package agent

import (
	"context"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// maxRejectedDones is how often a decider may say DONE while the checks fail.
const maxRejectedDones = 3

// proof is what the caller's checks say about the page.
type proof int

const (
	unchecked proof = iota
	failing
	// holding checks count only once a decider says DONE: they held before the
	// first action, or on text that merely repeats the goal.
	holding
	proven
)

// lastFailed reports whether the page refused the last move, so that what shows may be only what was typed or hoped.
func (r *Run) lastFailed() bool {
	return len(r.history) > 0 && r.history[len(r.history)-1].Effect.Kind == page.Rejected
}

// wantsRefusal reports whether the last move sent a form, and the checks are for its being turned down.
func (r *Run) wantsRefusal() bool {
	if len(r.history) == 0 {
		return false
	}
	last := &r.history[len(r.history)-1]
	sent := last.Control.Submits || last.Move.Operation == page.Press || (last.Move.Operation == page.Click && last.Control.Role == "button")
	return sent && r.config.Checks.AskForRefusal(r.operator.View.Observation)
}

// isOwnWords reports whether expected text is the caller's own, which a page may echo at any time.
func (r *Run) isOwnWords(text string) bool {
	own := r.config.Goal
	for _, value := range r.config.Guard.Values() {
		own += "\n" + value.Text
	}
	return strings.Contains(words.Fold(own), words.Fold(text))
}

func (r *Run) isNews(text string) bool { return !r.isOwnWords(text) }

// isPending reports whether the ledger has an item left that there is a sure move for, or that waits on the caller.
func (r *Run) isPending(hint decide.Decision) bool {
	best := hint.Candidates[0]
	if best.Move.Operation == page.Done || best.Move.Operation == page.Blocked {
		return wantsAnswer(best.Stop) && !r.wantsRefusal() && (best.Stop.Reason != page.LoginRequired || !r.checksLoginForm())
	}
	return best.Progress.Item > 0 && r.config.Guard.Confidence(r.Shown, best) == guard.Sure
}

func wantsAnswer(stop *page.Stop) bool {
	return stop != nil && (stop.Reason == page.NeedsInput || stop.Reason == page.LoginRequired)
}

// conclude takes a decider's DONE.
func (r *Run) conclude(ctx context.Context, proof proof) (finished bool, err error) {
	if proof == holding || proof == proven {
		return r.verify(ctx)
	}
	if changed, err := r.lookAgain(ctx, proof == failing); changed || err != nil {
		return false, err
	}
	if wall := r.wall(); wall != nil {
		return false, wall
	}
	if proof == unchecked {
		return true, nil
	}
	r.notDone = r.progress.failures
	if r.progress.rejectedDones++; r.progress.rejectedDones == maxRejectedDones {
		return false, r.checkFailed()
	}
	return false, nil
}

func (r *Run) checkFailed() *page.Stop {
	return &page.Stop{Reason: page.CheckFailed, Message: "the goal looks done, but " + r.progress.failures}
}
