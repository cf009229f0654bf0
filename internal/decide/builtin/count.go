package builtin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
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

// pagesTurned counts the item's presses of a list's next page. "Load more" leaves what came before in place.
func (t *turn) pagesTurned() (n int) {
	for _, past := range t.trail() {
		name := termsOf(past.Control.Name)
		n += int(when(past.Progress.Item == t.at+1 && (nextPageWords.starts(name) && !name.has("more") || isNumber(name) && !past.Progress.Completes), 1))
	}
	return n
}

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

func distinct(controls []*control) []*control {
	return slices.CompactFunc(controls, func(a, b *control) bool { return a.isLink() && a.Href == b.Href })
}

// listEntries returns the main control of each entry of the page's chief list.
func (t *turn) listEntries(content []*control) []*control {
	query := t.lastQuery()
	var rows, headings, links []*control
	for _, c := range content {
		if !t.mayBeEntry(c) {
			continue
		}
		switch last := len(rows) - 1; {
		case c.Row == "":
		case last < 0 || rows[last].Row != c.Row:
			rows = append(rows, c)
		case c.isPressable() && !rows[last].isPressable(), c.isLink() && (!rows[last].isLink() || query.shareIn(c.name) > query.shareIn(rows[last].name)):
			rows[last] = c
		}
		if c.Role == "link" && (len(c.name) != 1 || !isNumeral(c.name[0])) {
			if links = append(links, c); c.Name == c.Section {
				headings = append(headings, c)
			}
		}
	}
	if len(headings) > 1 {
		return distinct(headings)
	}
	if len(rows) == 0 {
		rows = links
	}
	found := filter(rows, func(c *control) bool { return query.shareIn(termsOf(c.Name+" "+c.Row)) > 0 })
	if len(found) == 1 && t.item.Target.Ordinal <= 1 {
		return found
	}
	return distinct(largestFamily(rows))
}

// mayBeEntry reports whether c could stand for one of a list's things, and is none of the list's own tools.
func (t *turn) mayBeEntry(c *control) bool {
	if !c.isPressable() && c.Role != "checkbox" || c.Name == "" || c.Selected || c.Collapsed {
		return false
	}
	return !nextPageWords.is(c.name) && !t.isPaging(c) && !c.sortsTable() && !selectsAll(c)
}

var earlierPageWords = &vocabulary{list: "previous, prev, first, last, newer, <, <<, ‹, ←"}

// isPaging reports whether c turns a list's pages or searches it, and is no entry.
func (t *turn) isPaging(c *control) bool {
	if earlierPageWords.is(c.name) || searchWords.is(c.name) && c.Form != 0 {
		return true
	}
	return isNumber(c.name) && t.anyControl(func(o *control) bool {
		return o != c && o.Row == c.Row && isNumber(o.name) && o.Role == c.Role && (o.Selected || nextPageWords.in(termsOf(c.Row[max(len(c.Row)-2, 0):])))
	})
}

// largestFamily tells a list's entries from the toolbars around it: they are the
// most numerous controls that are built alike.
func largestFamily(controls []*control) []*control {
	type family struct {
		role  string
		depth int
	}
	familyOf := func(c *control) family {
		return family{c.Role, strings.Count(pathOf(c.Href), "/")}
	}
	sizes := map[family]int{}
	var largest family
	for _, c := range controls {
		b := familyOf(c)
		if sizes[b]++; sizes[b] >= sizes[largest] {
			largest = b
		}
	}
	return filter(controls, func(c *control) bool { return familyOf(c) == largest })
}

// nextPage returns the control that shows more of a list, or nil.
func (t *turn) nextPage() *control {
	return cmp.Or(t.nextLink(), t.nextNumber())
}

// nextNumber returns the following page of a pager that has only numbers.
func (t *turn) nextNumber() *control {
	for i, c := range t.controls[:max(len(t.controls)-1, 0)] {
		n, err := strconv.Atoi(c.Name)
		if next := t.controls[i+1]; c.Selected && err == nil && next.Name == strconv.Itoa(n+1) && next.isPressable() && c.Role != "tab" &&
			i >= n-1 && t.controls[i-n+1].Name == "1" && first(t.controls, func(o *control) bool { return o.Name == "28" }) == nil { // a calendar is no pager
			return next
		}
	}
	return nil
}

func (t *turn) nextLink() *control {
	return first(t.controls, func(c *control) bool {
		if !c.Offers(page.Click) || c.Submits && c.Posts || len(c.name) > 3 {
			return false
		}
		return nextPageWords.is(c.name) || len(c.name) > 1 && nextPageWords.longestAtStart(c.name) > 1 ||
			len(c.name) == 2 && c.name[0] == "next" && isNumeral(c.name[1]) || words.Fold(c.Name) == "go to next page"
	})
}
