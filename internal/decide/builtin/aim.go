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

// placeTerms drops the nouns that only say what sort of place it is, unless a
// capital shows that one is its name.
func placeTerms(place string) terms {
	all := termsOf(place)
	if named := all.without(placeNouns); len(named) > 0 || isLower(place) {
		return named
	}
	return all[:min(1, len(all))]
}

// matchFeatures say how a control answers to an aim.
type matchFeatures struct {
	// sameText, sameFolded and sameTerms say how closely the names are equal.
	sameText, sameFolded, sameTerms bool
	// wanted is the share of the aim's name that the control has, and shown the
	// share of the control's name that the aim has.
	wanted, shown float64
	// placed is the share of the aim's worst-matched place that is around it.
	placed float64
	// buried: the aim is one word, which the name has but does not start with.
	buried, otherVerb, otherRole, sponsored bool
	// bare: its name is the aim's without the word for what sort of thing it is.
	bare bool
	// otherNumber: its name has a number that the aim has not, perhaps only a count.
	otherNumber bool
}

func (f matchFeatures) score() float64 {
	score := f.wanted * f.wanted * (partBase + partSpan*f.shown)
	switch {
	case f.sameText:
		score = sameText
	case f.sameFolded:
		score = sameFolded
	case f.sameTerms:
		score = sameTerms
	case f.bare:
		score = max(score, probable)
	}
	for _, against := range [...]struct {
		holds  bool
		factor float64
	}{{f.buried, buriedFactor}, {f.otherVerb, otherVerbFactor}, {f.otherRole, roleFactor}, {f.otherNumber, numberFactor}, {f.sponsored, sponsoredFactor}} {
		if against.holds {
			score *= against.factor
		}
	}
	return score * (unplacedFactor + (1-unplacedFactor)*f.placed*f.placed)
}

func (a *aim) score(c *control) float64 {
	if a.scorer != nil {
		return a.scorer(c)
	}
	if len(a.name) > 0 && a.name.shareIn(c.name) == 0 && !a.mayBeInMarkup(c) {
		return 0
	}
	return a.features(c).score()
}

// mayBeInMarkup keeps the markup of well-named controls from being read at all.
func (a *aim) mayBeInMarkup(c *control) bool {
	return (c.isIcon() || c.IsField() || c.Role == "button") && a.name.shareIn(c.markupTerms()) > 0
}

func (a *aim) features(c *control) matchFeatures {
	f := matchFeatures{placed: 1, otherRole: !a.suits(c), sponsored: c.Sponsored}
	f.sameText = c.Name != "" && (c.Name == a.Name || c.Name == a.Whole)
	f.sameFolded = c.Name != "" && (strings.EqualFold(c.Name, a.Name) || strings.EqualFold(c.Name, a.Whole))
	said := slices.DeleteFunc(slices.Clone(c.name), func(term string) bool {
		return a.whole.holds(term) == 0 && a.name.holds(term) == 0 && (lightWords.has(term) || isNumeral(term) && !slices.ContainsFunc(a.name, isNumeral))
	})
	f.otherNumber = slices.ContainsFunc(c.name, func(term string) bool { return isNumeral(term) && a.whole.holds(term) == 0 && a.name.holds(term) == 0 })
	f.sameTerms = len(said) > 0 && (slices.Equal(said, a.name) || slices.Equal(said, a.whole) || c.isLink() && c.headsRow(a.name))
	f.shown = said.share(func(term string) float64 { return max(a.name.holds(term), a.whole.holds(term)) })
	if c.isIcon() && f.shown == 0 || len(a.name) == 0 {
		f.shown = 1
	}
	f.wanted = a.name.share(func(term string) float64 {
		if credit := c.name.holds(term); credit > 0 {
			return credit
		}
		credit := inMarkup * c.markupTerms().holds(term)
		if c.isIcon() && credit > 0 {
			return math.Sqrt(credit)
		}
		if f.shown > probable && !a.Quoted && (placeNouns.has(term) || a.turn.surrounds(c, term)) {
			credit = max(credit, inContext)
		}
		return credit
	})
	if len(a.name) == 0 {
		f.wanted = 1
	} else if !f.sameTerms && !f.sameFolded && len(said) > 0 {
		f.bare = a.isBareName(c)
		f.buried = len(a.name) == 1 && f.shown < probable && a.name.holds(said[0]) == 0 && (c.Row == "" || len(a.places) == 0 && !a.turn.isFresh(c))
		f.otherVerb = actionWords.has(said[0]) && a.whole.holds(said[0]) == 0 && a.name.holds(said[0]) == 0
	}
	for _, place := range a.places {
		f.placed = min(f.placed, a.turn.placement(c, place))
	}
	return f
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
	matches := a.turn.rank(usable, a.score)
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

// rank scores the usable controls and shares the probability among rivals.
// Controls that do the same thing count once.
func (t *turn) rank(usable func(*control) bool, score func(*control) float64) []match {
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
		if s := score(c); s >= floor {
			entries, top = append(entries, entry{match{control: c, score: s}, s}), max(top, s)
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
	return when(t.isFresh(c) || c.Overlay != 0 || c.Role == "tab", freshBonus) + when(c.isLocalTo(t.Page.URL), localBonus) +
		when(t.isUnderLastLink(c), freshBonus) -
		when(c.isChrome(), chromeMalus) - when(c.CoveredBy != 0, rivalMargin)
}

func equivalent(a, b *control) bool {
	if a.isLink() && b.isLink() {
		return a.Href == b.Href
	}
	// A long form may have its button above and below.
	isRepeated := a.Submits && b.Submits && (a.Row == "" || b.Row == "" || saveWords.is(a.name) && a.Hint == b.Hint)
	return a.Name == b.Name && a.Name != "" && (a.Row == b.Row || isRepeated) && a.Form == b.Form && (a.Section == b.Section || a.Submits) && a.Group == b.Group && !a.IsField()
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
