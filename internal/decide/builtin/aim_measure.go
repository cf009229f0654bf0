package builtin

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/quantity"
	"github.com/jink/jink/internal/words"
)

// withinBounds keeps the controls whose rows meet all of a's bounds.
func (a *aim) withinBounds(list []*control) []*control {
	for _, b := range a.Bounds {
		limit, ok := limitOf(b)
		list = filter(list, func(c *control) bool {
			v, found := measureOf(c, b.Measure)
			if b.Measure == goal.Moment {
				v -= float64(int64(v) % secondsPerDay)
			}
			return ok && found && meets(v, limit, b)
		})
	}
	return list
}

func meets(value, limit float64, b goal.Bound) bool {
	return value == limit && b.Inclusive || value != limit && value > limit == b.Above
}

func limitOf(b goal.Bound) (float64, bool) {
	if b.Measure == goal.Clock || b.Measure == goal.Moment {
		return measure(strings.NewReplacer("noon", "12:00", "midday", "12:00").Replace(b.Limit), b.Measure)
	}
	if n, ok := words.Number(words.Fold(b.Limit)); ok {
		return n, true
	}
	return quantityIn(b.Limit, quantity.Number)
}

// byRank returns the controls that have a's measure and can be had, the best first.
func (a *aim) byRank(list []*control) []*control {
	values, serials := map[*control]float64{}, map[*control]float64{}
	list = filter(list, func(c *control) bool {
		v, ok := measureOf(c, a.Measure)
		if _, after, found := strings.Cut(c.Row, "#"); found && a.Measure == goal.Moment {
			serials[c], _ = measure(strings.Fields(after + " x")[0], "") // of two made in one minute, the later has the higher number
		}
		values[c] = v
		return ok && !soldOutWords.in(c.row.terms())
	})
	slices.SortStableFunc(list, func(x, y *control) int {
		if a.Rank == goal.Highest {
			x, y = y, x
		}
		return cmp.Or(cmp.Compare(values[x], values[y]), cmp.Compare(serials[x], serials[y]))
	})
	return list
}

// cellsOf returns c's row and its table's headers, without a last cell of buttons that has none.
func cellsOf(c *control) (cells, columns []string) {
	cells, columns = c.row.cells(), strings.Split(c.Columns, " | ")
	if last := len(cells) - 1; last == len(columns) && c.isButton() && strings.Contains(cells[last], c.Name) {
		cells = cells[:last]
	}
	return cells, columns
}

// measureOf finds a measure in c's row: in the column of that name if there is one.
func measureOf(c *control, name string) (float64, bool) {
	cells, columns := cellsOf(c)
	i := slices.IndexFunc(columns, func(column string) bool { return termsOf(name).shareIn(termsOf(column)) > probable })
	if i >= 0 && len(cells) == len(columns) {
		if v, ok := measure(cells[i], name); ok {
			return v, true
		}
		return measure(cells[i], "")
	}
	return measure(cmp.Or(c.Row, c.Name), name)
}

var (
	soldOutWords = &vocabulary{list: "sold out, out stock, unavailable"}
	ratingWords  = &vocabulary{list: "rated, rating, stars"}
	moneyWords   = &vocabulary{list: "price, size, total, amount, cost, value, balance"}

	amountPattern  = lazyPattern(`(\pL+:? |[$€£¥₹] ?)?(\d[\d,.]*\d|\d)( ?[$€£¥₹★]| \pL+)?`)
	decimalPattern = lazyPattern(`(?:^|\| )(\d[\d,]*\.\d\d?)(?:$| \|)`)
)

func lazyPattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// measure finds the number in text that goes with a word such as "price" or
// "stars". Of several prices the lowest is the one to pay.
func measure(text, name string) (value float64, found bool) {
	switch name {
	case goal.Clock:
		return quantityIn(text, quantity.Clock)
	case goal.Moment:
		return momentIn(text)
	case goal.Duration:
		seconds, found := quantityIn(text, quantity.Duration)
		return seconds / 60, found
	}
	wanted := termsOf(name)
	isMoney := moneyWords.is(wanted)
	amounts := amountPattern().FindAllStringSubmatch(text, -1)
	for _, m := range amounts {
		unit := m[1] + m[3]
		isPrice := namesCurrency(unit)
		fits := isMoney && isPrice || wanted.shareIn(termsOf(unit)) > 0 ||
			ratingWords.in(wanted) && (ratingWords.in(termsOf(unit)) || strings.Contains(unit, "★"))
			// Only a euro sign says how to read the digits; a unit such as MB must not scale them.
		n, ok := quantityIn(m[2]+" "+strings.TrimFunc(unit, func(r rune) bool { return r != '€' }), quantity.Number)
		isOnlyOne := len(amounts) == 1 && (name == "" || isPrice == (name == goal.Price))
		if ok && (fits || isOnlyOne) && (!found || n < value) {
			value, found = n, true
		}
	}
	if decimals := decimalPattern().FindAllStringSubmatch(text, 2); !found && isMoney && len(decimals) == 1 {
		return quantity.Digits(decimals[0][1]) // a table may leave out the currency
	}
	return value, found
}

func namesCurrency(unit string) bool {
	return isPriced(unit) || strings.Contains(unit, "USD") || strings.Contains(unit, "EUR") || strings.Contains(unit, "GBP")
}

func isPriced(text string) bool { return strings.ContainsAny(text, "$€£¥₹") }

const secondsPerDay = 24 * 3600

func quantityIn(text string, kind quantity.Kind) (float64, bool) {
	q, found := (&quantity.Style{Now: time.Now()}).Find(text, kind)
	return q.Value, found && (kind != quantity.Date || !q.Guessed)
}

// momentIn returns the first date or age in text, in seconds. A time of day alone is today's.
func momentIn(text string) (float64, bool) {
	if moment, found := quantityIn(text, quantity.Date); found {
		return moment, true
	}
	today, _ := quantityIn("today", quantity.Date)
	clock, hasClock := quantityIn(text, quantity.Clock)
	return today + clock, hasClock && !strings.ContainsAny(text, "/") && !weekdayWords.in(termsOf(text))
}

var weekdayWords = &vocabulary{list: "mon, tue, wed, thu, fri, sat, sun"}
