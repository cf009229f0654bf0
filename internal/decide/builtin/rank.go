package builtin

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// match is a control and how well it answers to an aim.
type match struct {
	*control
	score float64
	// probability is score, shared with its rivals.
	probability float64
}

// rank scores the usable controls and shares the probability among rivals.
// Controls that do the same thing count once.
func (t *turn) rank(usable func(*control) bool, score func(*control) float64) []match {
	return t.rankBy(usable, func(c *control) (float64, float64) {
		s := score(c)
		return s, s
	})
}

func (t *turn) rankBy(usable func(*control) bool, weigh func(*control) (score, standing float64)) []match {
	type entry struct {
		match
		standing float64
	}
	var entries []entry
	top := 0.0
	for _, c := range t.controls {
		if !usable(c) {
			continue
		}
		if s, standing := weigh(c); s >= floor {
			entries, top = append(entries, entry{match{control: c, score: s}, standing}), max(top, s)
		}
	}
	hasLocalLink := slices.ContainsFunc(entries, func(e entry) bool { return e.score >= top-tieMargin && e.isLocalTo(t.Page.URL) })
	for i, e := range entries {
		if e.score >= top-tieMargin {
			// A button of the page's own is as local as any link.
			entries[i].standing += t.prominence(e.control) + when(hasLocalLink && !e.isLink() && !e.isChrome(), localBonus)
		} else {
			entries[i].standing -= chromeMalus
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(b.standing, a.standing) })
	var matches []match
	total := 0.0
	for _, e := range entries[:min(len(entries), 4*maxCandidates)] {
		if !slices.ContainsFunc(matches, func(m match) bool { return equivalent(m.control, e.control) }) {
			e.probability = math.Exp((e.standing - entries[0].standing) / temperature)
			total += e.probability
			matches = append(matches, e.match)
		}
	}
	for i := range matches {
		m := &matches[i]
		m.probability = m.score * max(m.probability/total, remote)
	}
	return matches
}

// prominence breaks ties between controls that match alike.
func (t *turn) prominence(c *control) float64 {
	onlySelectsRow := t.item.Kind == goal.Open && c.Role == "clickable" && c.Row != "" && c.Reveals == ""
	return when(t.isFresh(c) || c.Overlay != 0 || c.Role == "tab", freshBonus) + when(c.isLocalTo(t.Page.URL), localBonus) +
		when(t.isUnderLastLink(c), freshBonus) - when(c.row.isHeader || onlySelectsRow, localBonus) -
		when(c.IsField() && t.item.Kind == goal.Click && c.Columns != "", localBonus) -
		when(c.isChrome(), chromeMalus) - when(c.Collapsed && commitWords.is(c.name), freshBonus) - when(c.CoveredBy != 0, rivalMargin)
}

// isUnderLastLink reports whether c closely follows, in the site's menu, the link
// that was last taken, as that link's own entries do.
func (t *turn) isUnderLastLink(c *control) bool {
	last := t.lastStep()
	if last == nil || !c.isChrome() || last.Control.Href == "" || last.Control.Landmark != c.Landmark {
		return false
	}
	at := slices.Index(t.controls, c)
	return at > 0 && slices.ContainsFunc(t.controls[max(at-maxSubmenu, 0):at], func(o *control) bool { return o.Href == last.Control.Href })
}

// equivalent reports whether pressing either control comes to the same.
func equivalent(a, b *control) bool {
	switch {
	case a.isLink() && b.isLink():
		return sameAddress(a.Href, b.Href)
	case a.Name != b.Name || a.Name == "" || a.IsField():
		return false
	case a.Hint == b.Hint && a.isButton() && b.isButton() && !a.Submits && !b.Submits && len(a.name) > 1 && a.name[0] == "new":
		return true // an empty list repeats its toolbar's button
	case a.Form != b.Form:
		return false
	case a.Submits && b.Submits && a.Columns+b.Columns == "" && hintsAgree(a, b) && (saveWords.is(a.name) || applyWords.is(a.name)):
		return true // a long form may have its button above and below
	}
	isRepeated := a.Submits && b.Submits && (a.Row == "" || b.Row == "")
	return (a.Row == b.Row || isRepeated) && (a.Section == b.Section || a.Submits) && a.Group == b.Group
}

func hintsAgree(a, b *control) bool { return a.Hint == b.Hint || a.Hint == "" || b.Hint == "" }

// sameAddress ignores the order of a query's parts.
func sameAddress(a, b string) bool {
	parts := func(address string) []string {
		return slices.Sorted(strings.FieldsFuncSeq(address, func(r rune) bool { return r == '?' || r == '&' }))
	}
	return a == b || len(a) == len(b) && slices.Equal(parts(a), parts(b))
}

// offerEach makes op on each match a move, which completes the item where the
// match is a good one. Any link with the very name will do, unless each row has one.
func (t *turn) offerEach(op page.Operation, matches []match, completes bool) moves {
	var next moves
	for _, m := range matches {
		move := t.offer(page.Move{Operation: op, Target: m.ID}, m.probability)
		move[0].Progress.Completes = completes && (m.probability >= sure || m.score >= sameTerms && m.isLink() && !t.hasTwin(m.control))
		next = append(next, move...)
	}
	return next
}
