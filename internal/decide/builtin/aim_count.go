package builtin

import (
	"slices"

	"github.com/jink/jink/internal/goal"
)

var hitWords = &vocabulary{list: "hit, match"}

var controlNouns = &vocabulary{list: "button, link, tab, checkbox, field, textbox, input, textarea, box, radio, switch"}

// count returns the control that a picks by its place in a list or by a number, or with All each one.
func (a *aim) count(usable func(*control) bool) []match {
	list, probability := a.members(usable)
	if len(a.places) > 0 && !controlNouns.in(a.noun) {
		list = filter(list, func(c *control) bool {
			return !slices.ContainsFunc(a.places, func(place terms) bool { return a.turn.placement(c, place) < probable && a.turn.grounding(place) < 1 })
		})
	}
	if len(a.Bounds) > 0 && a.Rank == 0 && a.Ordinal == 0 && !a.All && a.turn.item.Kind == goal.Task && len(a.withinBounds(list)) > 1 {
		probability = possible // "the one under 50" is more than one
	}
	list = a.withinBounds(list)
	if a.Rank != 0 {
		ranked := a.byRank(list)
		isSorted := len(ranked) > 2 && slices.Equal(ranked, list)
		switch {
		case a.Measure == goal.Moment && a.Rank == goal.Highest && len(ranked) < len(list) && mayLead(list[0], ranked):
			ranked, probability = list, min(probability, sure) // lists put the newest first, and date it in a way of their own
		case a.turn.nextPage() != nil && !isSorted || 2*len(ranked) < len(list):
			probability = min(probability, doubtful) // the best of all may be on a page that has not been seen
		}
		list = ranked
	}
	ordinal := a.Ordinal
	if ordinal > 0 {
		ordinal -= a.turn.pagesTurned() * len(list) // pages are of one length, but for the last
		if ordinal <= 0 {
			return nil
		}
	}
	var matches []match
	for i, c := range list {
		if at, _ := indexOfOrdinal(ordinal, len(list)); i == at || a.All {
			matches = append(matches, match{c, probability, probability})
		}
	}
	return matches
}

// mayLead reports whether ranked puts nothing ahead of c.
func mayLead(c *control, ranked []*control) bool { return slices.Index(ranked, c) <= 0 }

// indexOfOrdinal returns where in a list an ordinal points; the start for none.
func indexOfOrdinal(ordinal, length int) (i int, ok bool) {
	if i = max(ordinal-1, 0); ordinal < 0 {
		i = length + ordinal
	}
	return i, i >= 0 && i < length
}

// members returns the like controls that a counts among, in the page's order,
// and how sure it is that they are the ones meant.
func (a *aim) members(usable func(*control) bool) ([]*control, float64) {
	content := filter(a.turn.controls, func(c *control) bool { return usable(c) && !c.Sponsored && (!c.isChrome() || len(a.places) > 0) })
	if controlNouns.in(a.noun) || actionWords.starts(a.name) || a.Quoted {
		return distinct(filter(content, func(c *control) bool {
			return a.score(c) >= doubtful && (len(a.name) > 0 || a.suits(c) && (a.Noun != "tab" || c.Role == "tab"))
		})), likely
	}
	if a.turn.foundNothing() {
		return nil, 0
	}
	entries := a.turn.listEntries(content)
	name := a.name.without(placeNouns).without(resultsWords).without(hitWords)
	named := filter(entries, func(c *control) bool { return name.shareIn(termsOf(c.Name+" "+c.Row)) > probable })
	if len(named) > 0 && name.shareIn(a.turn.identityTerms()) < probable {
		return named, likely
	}
	// A page of hats need not call each one a hat.
	if len(name) <= 1 || name.shareIn(a.turn.identityTerms()) > probable {
		return entries, probable
	}
	return nil, 0
}
