package builtin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/quantity"
	"github.com/jink/jink/internal/words"
)

var (
	// endingWords label the second of two dates, which a lone date is not.
	endingWords = &vocabulary{list: "return, end, until, checkout"}
	dayWords    = &vocabulary{list: "day, dd"}
	monthWords  = &vocabulary{list: "month, mm"}
	yearWords   = &vocabulary{list: "year, yy, yyyy"}
)

// parseDate reads a day that has its year and reads one way only, or else a card's expiry.
func parseDate(text string) (date time.Time, hasDay, ok bool) {
	// A date with no year falls in the first years.
	if date, err := quantity.ReadDate(text, time.Time{}); err == nil && date.Year() > 100 {
		return date, true, true
	}
	for _, layout := range []string{"01/06", "01/2006", "2006-01"} {
		if date, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			return date, false, true
		}
	}
	return date, false, false
}

// claimDatePart bids for a field that takes only the day, month or year of r's
// date. It reports whether f is one.
func (t *turn) claimDatePart(r reading, f *field) (c claim, isPart bool) {
	said := slices.Concat(f.label, termsOf(f.Placeholder))
	isDay, isMonth, isYear := dayWords.in(said), monthWords.in(said), yearWords.in(said)
	if when(isDay, 1)+when(isMonth, 1)+when(isYear, 1) != 1 || f.isToggle() || kindOfMarkup(f.Type) == dateKind {
		return c, false
	}
	date, hasDay, ok := parseDate(r.text)
	isSplit := t.anyField(func(o *field) bool { return o != f && (monthWords.in(o.label) || yearWords.in(o.label)) })
	if !ok || !isSplit || isDay && !hasDay {
		return c, false
	}
	spellings := []string{strconv.Itoa(date.Day())}
	switch {
	case isMonth:
		spellings = []string{fmt.Sprintf("%02d", date.Month()), date.Month().String()}
	case isYear && said.has("yy"):
		spellings = []string{date.Format("06"), date.Format("2006")}
	case isYear:
		spellings = []string{date.Format("2006"), date.Format("06")}
	}
	c = claim{text: spellings[0], oneOfList: true, move: page.Move{Operation: page.TypeText, Target: f.ID}}
	if f.isChoice() {
		c.move.Operation = page.Select
		for _, spelling := range slices.Backward(spellings) {
			if i, fit := words.Best(spelling, f.options); fit >= sure {
				c.text = f.options[i]
			}
		}
	}
	c.move.Text = c.text
	c.holds = f.shows(c.text) || t.hasSet(f, c.move)
	// What the date is for is said by the part's own label, its group or its markup.
	around := slices.Concat(f.label, termsOf(f.Group), f.markupTerms(), termsOf(f.Autocomplete), termsOf(f.Row))
	fits := len(r.label.terms) == 0 || r.label.terms.shareIn(around) > probable || r.label.kind == dateKind && r.label.plain
	for _, row := range kindTable {
		fits = fits || row.kind == r.label.kind && row.kind != dateKind && row.labels.in(around)
	}
	c.score = when(fits, sameKind)
	return c, true
}
