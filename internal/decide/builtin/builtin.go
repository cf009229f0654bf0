// Package builtin is the decider that needs no model and no key. It reads the
// goal into a ledger, works out from the history which item is next, and matches
// that item's words against the page.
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

// turn is the work of one decision.
type turn struct {
	*decide.Request
	ledger         goal.Ledger
	hasCredentials bool
	// all are the page's controls, and controls those that the goal may be about.
	all, controls []*control
	// modal is the overlay that shuts off the page, if any.
	modal *page.Overlay
	// at is the index of item, the one being pursued.
	at   int
	item *goal.Item

	// These are worked out on first use.
	identity      []terms
	identityWords terms
	siteSorts     terms
	fields        []*field
	meanings      meanings
	// rowsWith holds two of the rows that have a control of each build.
	rowsWith map[build][2]string
}

func newTurn(req *decide.Request) *turn {
	t := &turn{Request: req, ledger: goal.Parse(req.Goal), hasCredentials: givesCredentials(req)}
	if slices.ContainsFunc(t.ledger.Items, registersThing) {
		t.hasCredentials = givesPassword(req)
	}
	describeByValues(t.ledger.Items, req.Values)
	t.all = make([]*control, len(req.Page.Controls))
	for i := range req.Page.Controls {
		t.all[i] = newControl(&req.Page.Controls[i])
	}
	shareRows(t.all)
	t.scope()
	return t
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

func (t *turn) focus(i int) { t.at, t.item = i, &t.ledger.Items[i] }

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
		return target != nil && (op != page.Press && !target.Offers(op) || op == page.Click && t.isAvoided(target))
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

func (t *turn) isLastItem() bool { return t.at == len(t.ledger.Items)-1 }

// nextItem must not be called for the last item, nor previousItem for the first.
func (t *turn) nextItem() *goal.Item { return &t.ledger.Items[t.at+1] }

func (t *turn) previousItem() *goal.Item { return &t.ledger.Items[t.at-1] }

// callersTerms are the words of the goal and of the named values.
func (t *turn) callersTerms() terms {
	all := termsOf(t.Goal)
	for _, v := range t.Values {
		all = append(all, termsOf(v.Text)...)
	}
	return all
}

// anyControl looks among the controls in scope.
func (t *turn) anyControl(is func(*control) bool) bool { return slices.ContainsFunc(t.controls, is) }

func (t *turn) anyField(is func(*field) bool) bool { return slices.ContainsFunc(t.pageFields(), is) }

// stillHas reports whether an earlier step's control, or its like, is on the page.
func (t *turn) stillHas(earlier *page.Control) bool {
	return slices.ContainsFunc(t.all, func(c *control) bool { return c.sameAs(earlier) })
}

func (t *turn) isControlName(line string) bool {
	return slices.ContainsFunc(t.all, func(c *control) bool { return c.Name == line })
}

// topHeadings returns the page's first n headings, which the caller must not change.
func (t *turn) topHeadings(n int) []string { return t.Page.Headings[:min(n, len(t.Page.Headings))] }
