package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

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
	listedOptions map[[2]string]bool
	// rowsWith holds two of the rows that have a control of each build.
	rowsWith map[build][2]string
}

func newTurn(req *decide.Request) *turn {
	t := &turn{Request: req, ledger: goal.Parse(req.Goal), hasCredentials: givesCredentials(req), listedOptions: map[[2]string]bool{}}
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

func (t *turn) focus(i int) { t.at, t.item = i, &t.ledger.Items[i] }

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

func (t *turn) control(id int) *control {
	return first(t.all, func(c *control) bool { return c.ID == id })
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

func (t *turn) shows(text string) bool {
	return strings.Contains(words.Fold(t.Page.Text), words.Fold(text))
}

// mentions reports whether the page's text or a field has every word of name.
func (t *turn) mentions(name terms) bool {
	text := words.Fold(t.Page.Title + " " + t.Page.Text)
	return !slices.ContainsFunc(name, func(term string) bool {
		stem := term[:max(len(term)-1, min(len(term), 3))]
		return !strings.Contains(text, stem) && !slices.ContainsFunc(t.all, func(c *control) bool { return strings.Contains(words.Fold(c.Value), stem) })
	})
}

// topHeadings returns the page's first n headings, which the caller must not change.
func (t *turn) topHeadings(n int) []string { return t.Page.Headings[:min(n, len(t.Page.Headings))] }
