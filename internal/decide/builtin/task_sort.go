package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

var (
	upwardWords   = &vocabulary{list: "low, lowest, ascending, asc, cheapest, oldest, least, fewest, increasing, smallest, earliest, az"}
	downwardWords = &vocabulary{list: "high, highest, descending, desc, expensive, newest, latest, most, decreasing, largest, recent, za"}
	sortWords     = &vocabulary{list: "sort, order, first"}
)

// order is a sort order: what by, and which way, if it says.
type order struct {
	key       terms
	direction int
}

// orderOf reads "Price, low to high". The first end that is named comes first.
func orderOf(text string) order {
	var o order
	for _, term := range termsOf(strings.NewReplacer("A-Z", "az", "A to Z", "az", "Z-A", "za", "Z to A", "za").Replace(text)) {
		direction := int(when(upwardWords.has(term), 1) - when(downwardWords.has(term), 1))
		if o.direction == 0 {
			o.direction = direction
		}
		switch {
		case term == "cheapest" || term == words.Stem("expensive"):
			o.key = append(o.key, termsOf("price")...)
		case isOneOf(term, "oldest", "newest", "latest"):
			o.key = append(o.key, termsOf("date")...)
		case direction == 0 && !sortWords.has(term):
			o.key = append(o.key, term)
		}
	}
	o.key = slices.Compact(o.key)
	return o
}

// fit scores an option as the order wanted. One that names no direction may be
// a column's header, which goes upward when first pressed.
func (o order) fit(option string) float64 {
	other := orderOf(option)
	share := min(o.key.shareIn(other.key), other.key.shareIn(o.key)+remote)
	switch {
	case o.direction == other.direction || o.direction == 0 && other.direction > 0:
		return share * sameTerms
	case other.direction == 0:
		return share * (probable - when(o.direction < 0, floor))
	}
	return 0
}

func (t *turn) sort() moves {
	said := ""
	for _, f := range t.item.Facts {
		said += " " + f.Label + " " + f.Value
	}
	wanted := orderOf(said)
	var next moves
	for _, f := range t.pageFields() {
		for _, option := range f.options {
			p := wanted.fit(option)
			if p >= sure && f.shows(option) {
				return nil
			}
			if f.radios == nil {
				next = append(next, t.choose(f, option, p)...)
			}
		}
		if len(f.options) == 0 && f.isChoice() && sortWords.in(f.labelAndMarkup()) {
			next = append(next, t.choose(f, strings.TrimSpace(said), sure)...)
		}
	}
	next = append(next, t.offerEach(page.Click, t.rank(func(c *control) bool {
		return c.isPressable() && len(c.name) <= 5 && !c.isChrome() && !t.tried(page.Click, c)
	},
		func(c *control) float64 { return wanted.fit(c.Name) }), false)...)
	for i := range next {
		next[i].Progress.Completes = next[i].Probability >= sure
	}
	if next.isSure() {
		return next
	}
	sought := t.aimAt(goal.Target{Name: "sort"})
	return slices.Concat(next, t.towards(sought.name), t.findWay(sought, nil))
}
