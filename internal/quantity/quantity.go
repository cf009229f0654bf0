// Package quantity reads the prices, numbers, dates, times and durations that
// pages show and people give, so that they can be compared and converted in code.
package quantity

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// Kind is what a text measures.
type Kind string

// The kinds. Text measures nothing.
const (
	Text     Kind = ""
	Number   Kind = "number"
	Money    Kind = "price"
	Date     Kind = "date"
	Clock    Kind = "time"
	Duration Kind = "duration"
)

// Quantity is a value that can be ordered among those of its kind.
type Quantity struct {
	Kind Kind
	// Value is in seconds for a Date, Clock or Duration.
	Value float64
	// Span is how far a Date reaches: a day, if it has no time.
	Span     float64
	Currency string
	// Text is the part of the text that was read.
	Text string
	// Guessed says that it could be read in two ways, and that nothing said which.
	Guessed bool
}

// Style is how one column writes what could be read in two ways. Its zero value knows nothing.
type Style struct {
	// Language is the page's tag, such as "de-CH".
	Language string
	// Now is what "yesterday" is counted from.
	Now time.Time

	decimal              byte
	dayFirst, monthFirst bool
}

// pattern compiles when first used, so that commands which read no list do not pay for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var plain = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "−", "-", "’", "'")

// Learn notes what a text of the column shows of its style, as "13/01/2027" or "9,90" does.
func (s *Style) Learn(text string) {
	if !strings.ContainsAny(text, ".,/-") {
		return
	}
	text = plain.Replace(text)
	if m := numericDate().FindStringSubmatch(text); m != nil {
		if len(m[1]) <= 2 {
			s.dayFirst, s.monthFirst = s.dayFirst || whole(m[1]) > 12, s.monthFirst || whole(m[3]) > 12
		}
	} else if m := amount().FindStringSubmatch(text); m != nil && s.decimal == 0 {
		s.decimal = decimalMark(m[amountDigits])
	}
}

func (s *Style) speaks(languages string) bool {
	language, _, _ := strings.Cut(strings.ToLower(s.Language), "-")
	return slices.Contains(strings.Fields(languages), language)
}

// Find returns the first quantity of a kind in text. A price also serves as a Number, and the reverse.
func (s *Style) Find(text string, kind Kind) (Quantity, bool) {
	text = plain.Replace(text)
	switch kind {
	case Date:
		return s.findDate(text)
	case Clock:
		return findClock(text)
	case Duration:
		return findDuration(text)
	case Money, Number:
		return s.findAmount(text)
	}
	return Quantity{}, false
}

// Read returns the quantity that text is, give or take a few words such as "from" or "per night".
func (s *Style) Read(text string) Quantity {
	const spare = 22
	if len(text) > 70 {
		return Quantity{}
	}
	for _, kind := range []Kind{Date, Duration, Clock, Money} {
		q, found := s.Find(text, kind)
		if !found {
			continue
		}
		before, after, _ := strings.Cut(plain.Replace(text), q.Text)
		switch {
		case q.Kind != Number && len(before) <= spare && len(after) <= spare && len(strings.Fields(before+" "+after)) <= 4:
		case q.Kind == Number && strings.Trim(before, "#([~≈+<> ") == "" && len(after) <= spare && !strings.HasPrefix(after, "-"):
		default:
			continue
		}
		return q
	}
	return Quantity{}
}
