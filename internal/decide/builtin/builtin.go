package builtin

import (
	"context"
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// Decider is the built-in decider. It is safe for concurrent use.
type Decider struct{}

// New returns the built-in decider.
func New() *Decider { return &Decider{} }

// Name returns "builtin".
func (*Decider) Name() string { return "builtin" }

// Decide ranks the next moves. It never fails.
func (*Decider) Decide(_ context.Context, req *decide.Request) (decide.Decision, error) {
	t := newTurn(req)
	next := t.decide()
	candidates := t.withRisk(next.ranked())
	return decide.Decision{Candidates: candidates, Then: next.restOfLongForm()}, nil
}

func (t *turn) decide() moves {
	next := t.advance()
	best := next.best()
	switch {
	case best.Move.Operation == page.Done:
		return next
	case t.Page.Challenge && (!next.isSure() || t.submits(best)):
		return t.stop(likely, page.Challenge, "the page asks for proof that a person is there; solve it in a headed browser and resume")
	}
	if clearing := t.clearWay(next); clearing != nil {
		return clearing
	}
	return next
}

// advance returns the moves for the first item that is not yet satisfied.
func (t *turn) advance() moves {
	start := t.position()
	if t.hasReachedStop() {
		return done(likely)
	}
	if start > 0 {
		t.focus(start - 1)
		if loose := t.looseEnds(); loose != nil {
			return loose
		}
	}
	for i := start; i < len(t.ledger.Items); i++ {
		t.focus(i)
		if next := t.pursueAsUser(); next != nil {
			if len(t.ledger.Remarks) > 0 {
				next.scaled(remarkFactor)
			}
			return t.allowForOthers(next)
		}
	}
	t.focus(len(t.ledger.Items) - 1)
	return t.conclude()
}

// pursueAsUser is pursue, with a login first where the site asks for one, and
// without the moves that are forbidden, not on offer or have just failed.
func (t *turn) pursueAsUser() moves {
	next := t.pursue()
	if next == nil {
		return nil
	}
	if !next.isSure() {
		next = append(next, t.pressLabelled()...)
	}
	if t.item.Kind != goal.LogIn {
		if login := t.loginInTheWay(next); login != nil {
			next = login
		}
	}
	next = slices.DeleteFunc(next, func(c decide.Candidate) bool {
		target := t.control(c.Move.Target)
		op := c.Move.Operation
		return target != nil && (op != page.Press && !target.Offers(op) || op == page.Click && t.isAvoided(target) || t.onlyFilters(op, target))
	})
	if len(next) == 0 {
		return t.lost()
	}
	return t.withoutFailures(next)
}

// pursueAsRead is pursue for one reading.
func (t *turn) pursueAsRead() moves {
	switch t.item.Kind {
	case goal.Click, goal.DoubleClick, goal.RightClick, goal.Hover:
		return t.point()
	case goal.Open:
		return t.open()
	case goal.Fill:
		return t.fill()
	case goal.Pick:
		return t.pick()
	case goal.Change, goal.Task:
		return t.task()
	case goal.Submit:
		return t.submit()
	case goal.Search:
		return t.search()
	case goal.LogIn:
		return t.logIn()
	case goal.AddToCart:
		return t.addToCart()
	case goal.Checkout:
		return t.checkOut()
	case goal.Dismiss:
		return t.dismiss()
	case goal.Press:
		return t.press()
	case goal.Scroll:
		return t.scroll()
	case goal.Drag:
		return t.dragOnto(t.aimAt(t.item.Target), t.aimAt(t.item.Onto))
	case goal.Upload:
		return t.upload()
	case goal.Back:
		return t.offer(page.Move{Operation: page.Back}, certain).completing()
	case goal.Wait:
		return t.wait()
	default:
		return t.stop(remote, page.Unsure, "cannot read %q as something to do", t.item.Text)
	}
}

func (t *turn) submits(c decide.Candidate) bool {
	target := t.control(c.Move.Target)
	return target != nil && target.Submits && target.Posts
}
