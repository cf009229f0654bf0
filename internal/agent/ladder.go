package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
)

// choice is a candidate with who chose it and how far it can be trusted.
type choice struct {
	decide.Candidate
	decider    string
	confidence guard.Confidence
	took       time.Duration
	// aside says that the ledger knows the move as one that serves no part of the goal.
	aside bool
	// again says that it types a value that the page has lost.
	again, irreversible bool
}

// Reported returns a move as it may leave the process: without the text that it gives to a masked field.
func (r *Run) Reported(move page.Move, target *page.Control) page.Move {
	if move.Text != "" && move.Operation.SetsValue() && (r.config.MaskFields || target.Sensitive) {
		move.Text = page.Filled
	}
	move.Text = r.config.Redactor.String(move.Text)
	return move
}

// request is what a decider is told.
func (r *Run) request(obs *page.Observation) *decide.Request {
	hide := r.config.Redactor.String
	values := r.config.Guard.Values()
	for i := range values {
		values[i].Text = hide(values[i].Text)
	}
	return &decide.Request{Goal: hide(r.config.Goal), Instructions: hide(r.config.Instructions), Values: values, Page: obs, History: r.history, NotDone: r.notDone}
}

// outgoingRequest is the request as it may leave the process.
func (r *Run) outgoingRequest() *decide.Request {
	request := r.request(r.Shown)
	request.History = slices.Clone(request.History)
	for i := range request.History {
		past := &request.History[i]
		past.Move = r.Reported(past.Move, &past.Control)
	}
	return request
}

// askLedger asks the built-in decider. Masking is for what leaves the process, so it sees the values.
func (r *Run) askLedger(ctx context.Context) (decide.Decision, error) {
	began := time.Now()
	defer func() { r.timing.Decide += time.Since(began) }()
	obs := r.Shown
	if r.config.MaskFields {
		unmasked := *obs
		unmasked.Controls = slices.Clone(obs.Controls)
		for i, c := range r.config.Redactor.Observation(r.operator.View.Observation, false).Controls {
			unmasked.Controls[i].Value = c.Value
		}
		obs = &unmasked
	}
	fills := r.foresight.advance(obs, r.history)
	r.foresight = foresight{fills, obs, len(r.history)}
	if len(fills) > 0 {
		return decide.Decision{Candidates: fills[:min(len(fills), maxForeseen)]}, nil
	}
	hint, err := r.config.Ledger.Decide(ctx, r.request(obs))
	if len(hint.Then) > 0 {
		r.foresight.fills, hint.Then = slices.Concat(hint.Candidates[:1], hint.Then), nil
	}
	return hint, err
}

// next returns the move to make, or nil if the page changed while it was being decided.
func (r *Run) next(ctx context.Context, hint decide.Decision) (*choice, error) {
	next := r.dequeue()
	if next == nil {
		var misfit error
		if next, misfit = r.replayed(hint); next == nil {
			if changed, err := r.awaitRoute(ctx, misfit); changed || err != nil {
				return nil, err
			}
		}
	}
	if next == nil {
		began := time.Now()
		var err error
		next, err = r.climb(ctx, hint)
		r.timing.Decide += time.Since(began)
		if next == nil {
			return nil, err
		}
		next.took = time.Since(began)
	}
	// The ledger follows other deciders by the moves that it would have considered too.
	for _, considered := range hint.Candidates {
		if m := considered.Move; next.Progress.Item == 0 && m.Operation == next.Move.Operation && m.Target == next.Move.Target {
			next.Progress, next.aside = considered.Progress, considered.Progress.Item == 0
		}
	}
	return next, nil
}

// dequeue returns the next move of the last decision, if all has gone as that decision assumed.
func (r *Run) dequeue() *choice {
	if len(r.queued) == 0 {
		return nil
	}
	next := r.queued[0]
	r.queued = r.queued[1:]
	surprised := slices.ContainsFunc(r.Shown.Controls, func(c page.Control) bool { return c.IsField() && r.queuedOn.Control(c.ID) == nil })
	if !r.stillOffers(&next) || surprised || next.confidence != guard.Sure {
		r.queued = nil
		return nil
	}
	return &next
}

// stillOffers reports whether a queued move's target is what it was when the move was queued.
func (r *Run) stillOffers(next *choice) bool {
	op := next.Move.Operation
	was, now := r.queuedOn.Control(next.Move.Target), r.Shown.Control(next.Move.Target)
	if was == nil || now == nil {
		return next.Move.Target == 0
	}
	// A list may have given the element to another row.
	return was.Name == now.Name && now.CoveredBy == was.CoveredBy && (now.Offers(op) || (!was.Offers(op) && !now.Disabled)) && (was.Row == now.Row || op.SetsValue())
}

// climb asks each decider in turn until one is sure of a move. Failing that it
// returns the most useful of their answers, a later decider's before an earlier's.
func (r *Run) climb(ctx context.Context, hint decide.Decision) (*choice, error) {
	var best *choice
	for i, decider := range r.config.Deciders {
		decision := hint
		if decider == r.config.Ledger {
			r.noteAnswer(decider.Name(), hint, nil, 0)
		} else {
			var err error
			var over bool
			if decision, over, err = r.consult(ctx, decider, nil); over {
				return nil, err
			}
			if err != nil && i < len(r.config.Deciders)-1 && ctx.Err() == nil {
				r.warnOnce(decider.Name()+" was passed over: ", err.Error())
				continue
			}
			if err != nil {
				return nil, fmt.Errorf("%s could not decide: %w", decider.Name(), err)
			}
		}
		grade := func(candidate decide.Candidate) choice {
			return choice{Candidate: candidate, decider: decider.Name(), confidence: r.config.Guard.Confidence(r.Shown, candidate)}
		}
		first := grade(decision.Candidates[0])
		if best == nil || usefulness(&first) >= usefulness(best) {
			best, r.Candidates = &first, decision.Candidates
		}
		// A DONE that the checks have rejected is no answer while another decider is left to ask.
		if usefulness(&first) == sureMove && (first.Move.Operation != page.Done || r.notDone == "") {
			r.queued, r.queuedOn = nil, r.Shown
			for _, candidate := range decision.Then {
				r.queued = append(r.queued, grade(candidate))
			}
			break
		}
	}
	return r.write(ctx, best)
}

// write has the text model fill the field that a decider is sure needs a value. Any other choice stands.
func (r *Run) write(ctx context.Context, wanted *choice) (*choice, error) {
	writer := r.config.Writer
	if writer == nil || wanted.Stop == nil || wanted.Stop.Field == 0 || wanted.confidence != guard.Sure {
		return wanted, nil
	}
	decision, over, err := r.consult(ctx, writer, &wanted.Candidate)
	if over {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("the text model could not fill in %q: %w", wanted.Stop.Subject, err)
	}
	r.Candidates = decision.Candidates
	return &choice{Candidate: decision.Candidates[0], decider: writer.Name(), confidence: guard.Sure}, nil
}

// consult asks a model, within the cost limit. over says that the turn is: the limit is reached, or the page has changed.
func (r *Run) consult(ctx context.Context, decider decide.Decider, unfilled *decide.Candidate) (decision decide.Decision, over bool, err error) {
	switch limit := r.config.MaxCost; {
	case limit > 0 && r.Usage.CostUSD >= limit:
		return decision, true, &page.Stop{Reason: page.MaxCost, Message: fmt.Sprintf("models have cost $%.6g, and the limit is $%g; raise --max-cost to allow more", r.Usage.CostUSD, limit)}
	case limit > 0 && r.Usage.Unpriced:
		return decision, true, &page.Stop{Reason: page.MaxCost, Message: "--max-cost cannot be kept, since " + unpriced}
	}
	began := time.Now()
	request := r.outgoingRequest()
	request.Unfilled = unfilled
	if reader, ok := decider.(decide.PictureReader); ok && reader.ReadsPictures() {
		// Without a picture the step goes by its text. A browser that has failed will say so at the next move.
		request.Picture, _ = r.config.Tab.Screenshot(ctx, browser.Hiding{Secrets: r.config.Redactor, AllFields: r.config.MaskFields})
	}
	decision, over, err = r.ask(ctx, decider, request)
	r.noteAnswer(decider.Name(), decision, err, time.Since(began))
	if decision.Usage.Unpriced {
		r.warnOnce("the cost is too low, since ", unpriced)
	}
	return decision, over, err
}

const unpriced = "the text model's price is not known; pass --price"

// warnOnce adds a warning, unless one starts the same way.
func (r *Run) warnOnce(start, rest string) {
	if !slices.ContainsFunc(r.Warnings, func(warning string) bool { return strings.HasPrefix(warning, start) }) {
		r.Warnings = append(r.Warnings, redact.Printable(r.config.Redactor.String(start+rest)))
	}
}

const (
	noUse = iota
	deadEnd
	worthTrying
	question
	sureMove
)

func usefulness(c *choice) int {
	blocked := c.Move.Operation == page.Blocked
	switch {
	case blocked && wantsAnswer(c.Stop):
		return question
	case blocked && c.confidence == guard.Sure:
		return deadEnd
	case c.confidence == guard.Sure:
		return sureMove
	case c.confidence == guard.Tentative:
		return worthTrying
	}
	return noUse
}

// ask puts the page to a model. While work on the page is pending it is watched
// meanwhile, and the question is dropped as outdated if the page comes to differ.
func (r *Run) ask(ctx context.Context, decider decide.Decider, request *decide.Request) (decision decide.Decision, outdated bool, err error) {
	asking, drop := context.WithCancel(ctx)
	defer drop()
	answered, finish := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer finish()
		decision, err = decider.Decide(asking, request)
	}()

	var watchErr error
	differs := r.operator.Differs()
	for r.progress.dropped < maxDropped && r.operator.View.Pending && answered.Err() == nil && watchErr == nil && !outdated {
		if r.config.Tab.AwaitChange(answered, time.Minute, true) == nil {
			watchErr = r.operator.Look(ctx)
			outdated = watchErr != nil || differs()
		} else if answered.Err() == nil {
			break // the browser failed, and the next move will say how
		}
	}
	if outdated {
		r.progress.dropped++
		drop()
	}
	<-done
	r.Usage.Add(decision.Usage)
	if outdated {
		return decision, true, watchErr
	}
	return decision, false, err
}
