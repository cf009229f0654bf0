package builtin

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

var controlNouns = &vocabulary{list: "button, link, tab, checkbox, field, textbox, input, textarea, box, radio, switch"}

// count returns the control that a picks by its place in a list or by a number.
func (a *aim) count(usable func(*control) bool) []match {
	list, probability := a.members(usable)
	if a.Measure != "" {
		measured := len(list)
		list = a.byMeasure(list)
		if a.Rank != 0 && (a.turn.nextPage() != nil || a.Min == nil && a.Max == nil && 2*len(list) < measured) {
			// The best of all may be on a page that has not been seen.
			probability = min(probability, doubtful)
		}
	}
	i, ok := indexOfOrdinal(a.Ordinal, len(list))
	if !ok {
		return nil
	}
	return []match{{list[i], probability, probability}}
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
	name := a.name.without(placeNouns).without(resultsWords)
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
		if !c.isPressable() || c.Name == "" || nextPageWords.is(c.name) || c.Selected || c.Collapsed {
			continue
		}
		switch last := len(rows) - 1; {
		case c.Row == "":
		case last < 0 || rows[last].Row != c.Row:
			rows = append(rows, c)
		case c.isLink() && (!rows[last].isLink() || query.shareIn(c.name) > query.shareIn(rows[last].name)):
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
	if found := filter(rows, func(c *control) bool { return query.shareIn(termsOf(c.Name+" "+c.Row)) > 0 }); len(found) == 1 {
		return found
	}
	return distinct(largestFamily(rows))
}

// largestFamily tells a list's entries from the toolbars around it: they are the
// most numerous controls that are built alike.
func largestFamily(controls []*control) []*control {
	type build struct {
		role  string
		depth int
	}
	buildOf := func(c *control) build {
		path, _, _ := strings.Cut(c.Href, "?")
		return build{c.Role, strings.Count(path, "/")}
	}
	sizes := map[build]int{}
	var largest build
	for _, c := range controls {
		b := buildOf(c)
		if sizes[b]++; sizes[b] >= sizes[largest] {
			largest = b
		}
	}
	return filter(controls, func(c *control) bool { return buildOf(c) == largest })
}

// byMeasure keeps the controls whose number is within a's bounds, in the order of its rank.
func (a *aim) byMeasure(list []*control) []*control {
	values := map[*control]float64{}
	list = filter(list, func(c *control) bool {
		v, ok := measure(cmp.Or(c.Row, c.Name), a.Measure)
		values[c] = v
		return ok && !soldOutWords.in(termsOf(c.Row)) && (a.Max == nil || v < a.Max.Value || a.Max.Inclusive && v == a.Max.Value) &&
			(a.Min == nil || v > a.Min.Value || a.Min.Inclusive && v == a.Min.Value)
	})
	slices.SortStableFunc(list, func(x, y *control) int {
		switch a.Rank {
		case goal.Lowest:
			return cmp.Compare(values[x], values[y])
		case goal.Highest:
			return cmp.Compare(values[y], values[x])
		}
		return 0
	})
	return list
}

var (
	soldOutWords = &vocabulary{list: "sold out, out stock, unavailable"}
	ratingWords  = &vocabulary{list: "rated, rating, stars"}

	amountPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\pL+:? |[$€£¥₹] ?)?(\d[\d,.]*\d|\d)( ?[$€£¥₹★]| \pL+)?`)
	})
)

// measure finds the number in text that goes with a word such as "price" or
// "stars". Of several prices the lowest is the one to pay.
func measure(text, name string) (value float64, found bool) {
	wanted := termsOf(name)
	amounts := amountPattern().FindAllStringSubmatch(text, -1)
	for _, m := range amounts {
		unit := m[1] + m[3]
		isPrice := strings.ContainsAny(unit, "$€£¥₹") || slices.ContainsFunc([]string{"USD", "EUR", "GBP"}, func(s string) bool { return strings.Contains(unit, s) })
		fits := name == "price" && isPrice || wanted.shareIn(termsOf(unit)) > 0 ||
			ratingWords.in(wanted) && (ratingWords.in(termsOf(unit)) || strings.Contains(unit, "★"))
		if n, ok := parseAmount(m[2]); ok && (fits || len(amounts) == 1 && isPrice == (name == "price")) && (!found || n < value) {
			value, found = n, true
		}
	}
	return value, found
}

// parseAmount reads 1,234.50 and 1.234,50 alike.
func parseAmount(s string) (float64, bool) {
	whole, fraction := s, "0"
	if i := strings.LastIndexAny(s, ",."); i >= 0 && len(s)-i != len(",000") {
		whole, fraction = s[:i], s[i+1:]
	}
	n, err := strconv.ParseFloat(strings.NewReplacer(",", "", ".", "").Replace(whole)+"."+fraction, 64)
	return n, err == nil
}

// nextPage returns the control that shows more of a list, or nil.
func (t *turn) nextPage() *control {
	return first(t.controls, func(c *control) bool {
		if !c.Offers(page.Click) || c.Submits && c.Posts || len(c.name) > 3 {
			return false
		}
		return nextPageWords.is(c.name) || len(c.name) > 1 && nextPageWords.longestAtStart(c.name) > 1 ||
			len(c.name) == 2 && c.name[0] == "next" && isNumeral(c.name[1]) || words.Fold(c.Name) == "go to next page"
	})
}
