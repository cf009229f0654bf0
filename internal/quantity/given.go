package quantity

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// ErrNoDate is a text that is not one date.
var ErrNoDate = errors.New("not a date")

// AmbiguousDate is a date that reads differently day-first and month-first.
type AmbiguousDate struct{ DayFirst, MonthFirst time.Time }

func (a *AmbiguousDate) Error() string {
	return fmt.Sprintf("is ambiguous: it could be %s or %s; write it as %s or %s", a.DayFirst.Format("2 January 2006"),
		a.MonthFirst.Format("2 January 2006"), a.DayFirst.Format(time.DateOnly), a.MonthFirst.Format(time.DateOnly))
}

var (
	dateFiller  = pattern(`\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|the|of|on)\b|[,./-]`)
	dottedDigit = pattern(`\b\d\.`)
	yearFirst   = pattern(`^(\d{4}) (\pL+ \d\d?)$`)
	hourMark    = pattern(`(\d)h(\d\d)$`)
	beforeTime  = pattern(`(\d)t$|,? *(?:\bat )?$`)
)

// ReadDate reads a text that is one day and nothing else, as a person gives it. With no year it is the next such day.
// Its error is ErrNoDate or an *AmbiguousDate.
func ReadDate(text string, today time.Time) (time.Time, error) {
	text = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "日")
	today = time.Date(today.Year(), today.Month(), today.Day(), 0, 0, 0, 0, time.UTC)
	if days, ok := map[string]int{"yesterday": -1, "today": 0, "tomorrow": 1}[text]; ok {
		return today.AddDate(0, 0, days), nil
	}
	if numericDate().MatchString(text) {
		text = dottedDigit().ReplaceAllString(text, "0$0") // or 5.3.27 would pass for a version
	} else {
		text = yearFirst().ReplaceAllString(strings.Join(strings.Fields(dateFiller().ReplaceAllString(text, " ")), " "), "$2 $1")
	}
	in := func(language string) (time.Time, Quantity, bool) {
		q, found := (&Style{Language: language, Now: today.Add(halfYear)}).findDay(text)
		return time.Unix(int64(q.Value), 0).UTC(), q, found
	}
	date, q, found := in("")
	switch {
	case !found || q.Text != text || q.Span != day:
		return time.Time{}, ErrNoDate
	case q.Guessed:
		dayFirst, _, _ := in("en-GB")
		return time.Time{}, &AmbiguousDate{dayFirst, date}
	}
	return date, nil
}

// CutClock takes a time of day off the end of text, and returns the rest in lower case.
func CutClock(text string) (rest string, clock time.Duration, found bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	spelled := hourMark().ReplaceAllString(strings.NewReplacer("noon", "12:00", "midnight", "0:00").Replace(text), "$1:$2")
	q, found := findClock(spelled)
	rest, isLast := strings.CutSuffix(spelled, q.Text)
	if !found || !isLast || q.Value >= day {
		return text, 0, false
	}
	return beforeTime().ReplaceAllString(rest, "$1"), time.Duration(q.Value) * time.Second, true
}
