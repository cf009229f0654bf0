package builtin

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// dateFormats are the ways in which a complaint says how a date is to be written.
var dateFormats = [][2]string{
	{"yyyy-mm-dd", "2006-01-02"}, {"dd/mm/yyyy", "02/01/2006"}, {"mm/dd/yyyy", "01/02/2006"}, {"dd.mm.yyyy", "02.01.2006"}, {"dd-mm-yyyy", "02-01-2006"},
}

var digitWords = &vocabulary{list: "digits, numbers only, only numbers, numeric, no spaces, without spaces, whole number"}

// spellings returns other ways to write the same value, each with the test for a complaint that asks for it.
func spellings(text string) map[string]func(complaint string) bool {
	others := map[string]func(string) bool{}
	if date, hasDay, ok := parseDate(text); ok && hasDay {
		for _, format := range dateFormats {
			before := others[date.Format(format[1])]
			others[date.Format(format[1])] = func(complaint string) bool {
				return strings.Contains(words.Fold(complaint), format[0]) || before != nil && before(complaint)
			}
		}
	} else if goal.ShapeOf(text) == goal.Phone && !strings.HasPrefix(text, "+") {
		digits := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
		others[digits] = func(complaint string) bool { return digitWords.in(termsOf(complaint)) }
	}
	delete(others, text)
	return others
}

// reformat makes c give its value in the form that the page asked for when it refused it. The value itself never changes.
func (t *turn) reformat(c *claim, f *field) {
	typedHere := func(past decide.Past) bool {
		return past.Move.Operation == page.TypeText && past.Control.Name == f.Name
	}
	if !t.anyPast(typedHere) {
		return
	}
	complaint := f.Error
	for _, alert := range t.Page.Alerts {
		if f.Invalid || len(f.label) > 0 && f.label.shareIn(termsOf(alert)) == 1 {
			complaint += " " + alert
		}
	}
	others := spellings(c.text)
	for _, text := range slices.Sorted(maps.Keys(others)) {
		wasTyped := t.anyPast(func(past decide.Past) bool { return typedHere(past) && past.Move.Text == text })
		if wasTyped || others[text](complaint) {
			c.move.Text, c.move.Value, c.holds = text, "", f.shows(text)
			return
		}
	}
}
