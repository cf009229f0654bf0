package builtin

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// aim is a goal's description of a control, ready to be matched.
type aim struct {
	goal.Target
	turn              *turn
	name, noun, whole terms
	places            []terms
	// scorer, if set, replaces the matching of names.
	scorer func(*control) float64
}

func (t *turn) aimAt(target goal.Target) *aim {
	a := &aim{Target: target, turn: t, name: termsOf(target.Name), noun: termsOf(target.Noun), whole: termsOf(target.Whole)}
	if len(a.name) == 0 && !target.IsCounted() {
		a.name = a.noun
	}
	for _, place := range target.Within {
		ts := placeTerms(place)
		if isLower(place) && len(ts.without(layoutWords)) == 0 {
			// Few pages mark their sidebar as one, so it only counts where it is marked.
			ts = slices.DeleteFunc(ts, func(term string) bool {
				return !slices.ContainsFunc(t.all, func(c *control) bool { return a.name.shareIn(c.name) == 1 && c.contextTerms().holds(term) > 0 })
			})
		}
		if len(ts) > 0 {
			a.places = append(a.places, ts)
		}
	}
	return a
}

func (a *aim) withoutPlaces() *aim {
	bare := *a
	bare.Within, bare.places = nil, nil
	return &bare
}

// placeTerms drops the nouns that only say what sort of place it is, unless a
// capital shows that one is its name.
func placeTerms(place string) terms {
	all := termsOf(place)
	if named := all.without(placeNouns); len(named) > 0 || isLower(place) {
		return named
	}
	return all[:min(1, len(all))]
}

// isBareName reports whether c is the "shop" of "the shop database", or the "bob" of "user bob".
func (a *aim) isBareName(c *control) bool {
	parts := strings.Fields(a.Name)
	if a.Quoted || len(parts) < 2 || c.isButton() && c.Row == "" {
		return false
	}
	last := len(parts) - 1
	rest := strings.Join(parts[1:], " ")
	return isCommonWord(parts[last]) && strings.EqualFold(c.Name, strings.Join(parts[:last], " ")) && !c.isChrome() && !actionWords.starts(c.name) ||
		isCommonWord(parts[0]) && words.Fold(strings.TrimPrefix(c.Name, "#")) == words.Fold(strings.TrimPrefix(rest, "#")) &&
			(!isCommonWord(rest) || termsOf(parts[0]).shareIn(a.turn.identityTerms()) > 0)
}

// suits reports whether c is the sort of control that the aim's noun says.
func (a *aim) suits(c *control) bool {
	switch a.Noun[strings.LastIndexByte(a.Noun, ' ')+1:] {
	case "button":
		return c.isButton() || c.isRadio()
	case "link":
		return c.Role == "link" || c.Role == "clickable"
	case "section", "sections":
		return c.Collapsed || c.Expanded || c.Role == "tab" || a.Name != ""
	case "tab":
		return c.Role == "tab" || c.Role == "link" && c.Landmark != "contentinfo"
	case "checkbox", "switch", "radio":
		return c.isToggle()
	case "field", "textbox", "input", "textarea", "box":
		return c.IsField()
	}
	return !c.IsField() || c.Role == "button"
}

// match is a control and how well it answers to an aim.
type match struct {
	*control
	score float64
	// probability is score, shared with its rivals.
	probability float64
}

// find returns the controls that answer to a and are usable, the best first.
func (a *aim) find(usable func(*control) bool) []match {
	if a.IsCounted() {
		return a.count(usable)
	}
	if len(a.name) == 0 {
		return nil
	}
	matches := a.rank(usable)
	if a.Name == "" && (len(matches) == 0 || matches[0].score < sameTerms) && (controlNouns.in(a.noun) || a.noun.has("section")) {
		// "The button" is whichever control is one.
		unnamed := *a
		unnamed.name = nil
		return a.turn.rank(usable, func(c *control) float64 { return when(a.suits(c) && !c.isChrome(), unnamed.score(c)) })
	}
	return matches
}

func when(holds bool, value float64) float64 {
	if holds {
		return value
	}
	return 0
}

// rank is turn.rank by the model's odds, which tell rivals apart where their scores no longer do.
func (a *aim) rank(usable func(*control) bool) []match { return a.turn.rankBy(usable, a.weigh) }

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
		when(c.isChrome(), chromeMalus) - when(c.Collapsed && commitWords.is(c.name), freshBonus) - when(c.CoveredBy != 0, rivalMargin)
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

func offering(op page.Operation) func(*control) bool {
	return func(c *control) bool { return c.Offers(op) }
}
