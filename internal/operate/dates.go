package operate

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

var errNoDate = errors.New("not a date")

// ambiguousDate is a date that reads differently day-first and month-first.
type ambiguousDate struct{ dayFirst, monthFirst time.Time }

func (a *ambiguousDate) Error() string {
	return fmt.Sprintf("is ambiguous: it could be %s or %s; write it as %s or %s", a.dayFirst.Format("2 January 2006"),
		a.monthFirst.Format("2 January 2006"), a.dayFirst.Format(time.DateOnly), a.monthFirst.Format(time.DateOnly))
}

var datePatterns = sync.OnceValue(func() (p struct{ clock, numeric, filler *regexp.Regexp }) {
	p.clock = regexp.MustCompile(`(?:^|\s|(\d)t)(?:at )?(?:(\d{1,2})(?:[:.](\d\d)(?::(\d\d))?)? ?([ap])\.?m\.?|(\d{1,2})[:h](\d\d)(?::(\d\d))?|(noon|midnight))$`)
	p.numeric = regexp.MustCompile(`^(\d{1,4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,4})日?$`)
	p.filler = regexp.MustCompile(`\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|the|of|on)\b|(\d)(?:st|nd|rd|th)\b|[,./-]`)
	return p
})

// cutClock takes a time of day off the end of text.
func cutClock(text string) (rest string, clock time.Duration, found bool) {
	at := datePatterns().clock.FindStringSubmatchIndex(text)
	if at == nil {
		return text, 0, false
	}
	m := datePatterns().clock.FindStringSubmatch(text)
	number := func(digits string) int { n, _ := strconv.Atoi(digits); return n }
	hour, minute, second := number(m[2]+m[6]), number(m[3]+m[7]), number(m[4]+m[8])
	if hour > 23 || minute > 59 || second > 59 || (m[5] != "" && hour > 12) {
		return text, 0, false
	}
	if m[5] != "" {
		hour %= 12
	}
	if m[5] == "p" || m[9] == "noon" {
		hour += 12
	}
	return strings.TrimRight(text[:at[0]]+m[1], ", "), time.Duration(hour*3600+minute*60+second) * time.Second, true
}

// readDate reads a date as people write one. With no year it is the next such day from today.
func readDate(text string, today time.Time) (time.Time, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	today = time.Date(today.Year(), today.Month(), today.Day(), 0, 0, 0, 0, time.UTC)
	if days, ok := map[string]int{"yesterday": -1, "today": 0, "tomorrow": 1}[text]; ok {
		return today.AddDate(0, 0, days), nil
	}
	if m := datePatterns().numeric.FindStringSubmatch(text); m != nil {
		return readNumeric(m[1], m[2], m[3], strings.Contains(text, "."))
	}
	plain := strings.Join(strings.Fields(datePatterns().filler.ReplaceAllString(text, "$1 ")), " ")
	plain = strings.Replace(plain, "sept ", "sep ", 1)
	if date, ok := parseAny(plain, "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006", "2006 January 2", "2006 Jan 2"); ok {
		return date, nil
	}
	for year := today.Year(); year <= today.Year()+4; year++ {
		if date, ok := parseAny(fmt.Sprint(plain, " ", year), "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006"); ok && !date.Before(today) {
			return date, nil
		}
	}
	return time.Time{}, errNoDate
}

// readNumeric reads three numbers. With dots between them the day comes first wherever that is the custom.
func readNumeric(a, b, c string, dotted bool) (time.Time, error) {
	text := a + " " + b + " " + c
	if date, ok := parseAny(text, "2006 1 2"); ok {
		return date, nil
	}
	dayFirst, isDayFirst := parseAny(text, "2 1 2006", "2 1 06")
	monthFirst, isMonthFirst := parseAny(text, "1 2 2006", "1 2 06")
	switch {
	case isDayFirst && isMonthFirst && !dotted && !dayFirst.Equal(monthFirst):
		return time.Time{}, &ambiguousDate{dayFirst, monthFirst}
	case isDayFirst:
		return dayFirst, nil
	case isMonthFirst:
		return monthFirst, nil
	}
	return time.Time{}, errNoDate
}

func parseAny(text string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if date, err := time.Parse(layout, text); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}

// layoutOf turns a hint such as "DD/MM/YYYY" into a time layout, or "".
func layoutOf(hint string) string {
	pattern := layoutPattern().FindString(strings.ToLower(hint))
	layout := strings.NewReplacer("yyyy", "2006", "jjjj", "2006", "aaaa", "2006", "yy", "06", "mm", "01", "dd", "02", "tt", "02", "jj", "02", "m", "1", "d", "2").Replace(pattern)
	if date := time.Date(2001, 11, 23, 0, 0, 0, 0, time.UTC); layout != "" {
		if back, err := time.Parse(layout, date.Format(layout)); err == nil && back.Equal(date) {
			return layout
		}
	}
	return ""
}

var layoutPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b[dmyjta]{1,4} ?[-/.] ?[dmt]{1,2} ?[-/.] ?[dmyjta]{1,4}\b`)
})
