package guard

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"github.com/jink/jink/internal/page"
)

// ledger records what is approved and what has been done.
type ledger struct {
	approvals []*approval
	// asked is the last approval that a stop asked for.
	asked approval
	done  map[identity]bool
	// opener is the last click or key outside any dialog.
	opener identity
	// unconfirmed is the irreversible move just made, whose confirmation may follow.
	unconfirmed *deed
}

type approval struct {
	label string
	// frame is where it holds beside the trusted origins: where a stop asked for it.
	frame location
	// terms, if it answers a stop, are those that the caller was asked about.
	terms *string
}

// deed is a reviewed move, with all that Spend must record.
type deed struct {
	action
	obs      *page.Observation
	identity identity
	approval *approval
	confirms bool
}

// identity is the same for one action on one state of a page.
type identity uint64

var identitySeed = maphash.MakeSeed()

// Approve allows one more use of the irreversible control with that label. In
// answer to a stop, it also holds on the origin that the stop named, but only
// for the same row and the same sums.
func (g *Guard) Approve(label string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	granted := &approval{label: label}
	if approves(label, g.asked.label) {
		granted.frame, granted.terms = g.asked.frame, g.asked.terms
	}
	g.approvals = append(g.approvals, granted)
}

// Spend records that the move's input was sent, whatever came of it.
func (g *Guard) Spend(pass Pass) {
	d := pass.deed
	if d == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if d.control != nil && d.control.Overlay == 0 && !d.confirms {
		g.opener = d.identity
	}
	g.unconfirmed = nil
	if d.harm == harmless {
		return
	}
	if g.done == nil {
		g.done = map[identity]bool{}
	}
	g.done[d.identity] = true
	g.approvals = slices.DeleteFunc(g.approvals, func(a *approval) bool { return a == d.approval })
	if !d.confirms {
		g.unconfirmed = d
	}
}

// authorize returns the deed to record, or nil for a move that leaves no mark.
func (g *Guard) authorize(obs *page.Observation, act action) (*deed, error) {
	if act.harm == harmless && act.passive {
		return nil, nil
	}
	d := &deed{action: act, obs: obs}
	d.confirms = act.harm != harmless && g.unconfirmed != nil && g.unconfirmed.isConfirmedBy(d)
	// A confirmation reads the same for every row, so what opened it tells them apart.
	d.identity = d.identify()
	asAnswer := identity(maphash.Comparable(identitySeed, [2]identity{d.identity, g.opener}))
	if d.confirms || d.control != nil && d.control.Overlay != 0 {
		d.identity = asAnswer
	}
	if act.harm == harmless {
		return d, nil
	}
	if g.done[d.identity] || g.done[asAnswer] {
		return nil, &page.Stop{Reason: page.NoProgress, Subject: act.label, Message: fmt.Sprintf(
			"%q was already used on this page, and an irreversible action is not repeated; check whether it took effect", act.label)}
	}
	frame := frameOf(obs, act.control)
	trusted := g.trusts(locate(obs.URL)) && g.trusts(frame)
	if g.allowRisky || d.confirms && (trusted || frame == frameOf(g.unconfirmed.obs, g.unconfirmed.control)) {
		return d, nil
	}
	terms, meant := d.terms(), ""
	for _, a := range g.approvals {
		if !approves(a.label, act.label) || a.terms != nil && *a.terms != terms || !trusted && (a.frame != frame || frame == location{}) {
			continue
		}
		if meant = g.rowMeant(obs, act.control); meant == "" || a.terms != nil {
			d.approval = a
			return d, nil
		}
	}
	g.asked = approval{act.label, frame, &terms}
	if meant != "" {
		return nil, &page.Stop{Reason: page.NeedsApproval, Subject: d.label, Message: fmt.Sprintf(
			"%q in the row %.80q looks irreversible, and is approved only for the row that the goal names, %.80q", d.label, act.control.Row, meant)}
	}
	return nil, g.needsApproval(d, frame, trusted)
}

func (g *Guard) trusts(l location) bool { return g.start.sharesSite(l) || g.origins.match(l) }

func (g *Guard) needsApproval(d *deed, frame location, trusted bool) *page.Stop {
	flag := "--allow " + shellQuote(d.label)
	if strings.HasPrefix(d.label, "-") {
		flag = "--allow=" + shellQuote(d.label)
	}
	what := fmt.Sprintf("%q", d.label)
	if d.question != "" {
		what += fmt.Sprintf(" in answer to %q", d.question)
	}
	if !trusted {
		what += " on " + frame.String()
		for _, l := range slices.Compact([]location{locate(d.obs.URL), frame}) {
			if l.web() && !g.trusts(l) {
				flag += " --allow-origin " + shellQuote(l.String())
			}
		}
	}
	return &page.Stop{Reason: page.NeedsApproval, Subject: d.label, Message: what + " looks irreversible; pass " + flag}
}

// terms are what the action applies to: its row, and for a payment the sums on show.
func (d *deed) terms() string {
	var terms []string
	if d.control != nil && len(d.obs.Ticking) == 0 {
		terms = append(terms, d.control.Row)
	} else if d.control != nil {
		terms = append(terms, withoutDigits(d.control.Row))
	}
	for line := range d.obs.SteadyLines() {
		if d.harm == pays && hasPrice(line) {
			terms = append(terms, strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsDigit(r) })...)
		}
	}
	return strings.Join(terms, "\n")
}

// withoutDigits leaves what stays of a row that may hold a clock.
func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}

// identify sums up the action and what it applies to. The rest of the page's
// text is left out, so that a spinner or an error does not make it a new one.
func (d *deed) identify() identity {
	var h maphash.Hash
	h.SetSeed(identitySeed)
	maphash.WriteComparable(&h, [...]string{d.label, d.obs.URL, d.terms()})
	for _, c := range controls(d.obs, func(c *page.Control) bool { return c.Value != "" || c.Checked || c.Selected }) {
		maphash.WriteComparable(&h, [...]string{c.Name, c.Value, c.Row})
	}
	if d.harm != pays && len(d.obs.Headings) > 0 {
		maphash.WriteComparable(&h, d.obs.Headings[0])
	}
	if c := d.control; c != nil {
		maphash.WriteComparable(&h, [...]string{c.Name, c.Row, c.Section, c.Href})
		alike := twins(d.obs, c)
		maphash.WriteComparable(&h, [2]int{slices.Index(alike, c), len(alike)})
		if overlay := d.obs.Overlay(c.Overlay); overlay != nil && overlay.Native != "" {
			maphash.WriteComparable(&h, overlay.Text)
		}
	}
	return identity(h.Sum64())
}

// twins returns the controls with c's name in its layer, c among them.
func twins(obs *page.Observation, c *page.Control) []*page.Control {
	return controls(obs, func(other *page.Control) bool {
		return other.Name == c.Name && other.Role == c.Role && other.Overlay == c.Overlay
	})
}

// isConfirmedBy reports whether next only answers a question that d raised, and
// is not a second deed, such as the next row or an offer after a purchase.
func (d *deed) isConfirmedBy(next *deed) bool {
	c := next.control
	if c == nil || len(twins(next.obs, c)) > 1 {
		return false
	}
	if c.Row != "" && first(d.obs, func(old *page.Control) bool { return old != d.control && old.Name == c.Name && old.Row == c.Row }) != nil {
		return false
	}
	if d.harm != next.harm && d.harm != unnamed && next.harm != unnamed {
		return false
	}
	lex, label := lexicon(), wordsOf(next.label)
	if !lex.affirms.leads(label) && !approves(d.label, next.label) && next.harm != destroys && !label.startsLike(wordsOf(d.label)) {
		return false
	}
	if overlay := next.obs.Overlay(c.Overlay); overlay != nil {
		old := d.obs.Overlay(overlay.ID)
		return (old == nil || old.Text != overlay.Text) && !lex.finished.in(wordsOf(overlay.Text))
	}
	if d.control != nil && c.ID == d.control.ID && c.Name == d.control.Name {
		return false
	}
	asks := false
	for line := range strings.Lines(next.obs.Text) {
		if line = strings.TrimSpace(line); !strings.Contains(d.obs.Text, line) {
			words := wordsOf(line)
			if lex.finished.in(words) {
				return false
			}
			asks = asks || lex.warns.in(words) || lex.asks.in(words) || isQuestion(line) && harmIn(words) != harmless
		}
	}
	return asks
}
