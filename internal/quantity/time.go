package quantity

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	day       = 24 * 60 * 60
	halfYear  = 183 * day * time.Second
	monthName = `(jan(?:uary|uar|vier)?|enero|gennaio|feb(?:ruary|ruar|rero|braio)?|f[ée]vr?(?:ier)?|mar(?:ch|s|zo)?|m[äa]rz?|apr(?:il|ile)?|avr(?:il)?|abr(?:il)?|` +
		`ma[yi]o?|maggio|jun[eio]{0,2}|juin|giugno|jul[yio]{0,2}|juil(?:let)?|luglio|aug(?:ust)?|ao[ûu]t|ago(?:sto)?|se[pt]t?(?:i?emb(?:er|re))?|` +
		`o[ckt]t(?:ober|obre|ubre)?|nov(?:i?emb(?:er|re))?|d[eéi][cz](?:i?emb(?:er|re))?)\b\.?`
	ordinal = `(\d{1,2})(?:st|nd|rd|th|er|\.)?`
	units   = `(seconds?|secs?|s|minutes?|minuten|mins?|mn|months?|mos?|m|hours?|hrs?|std|h|days?|d|weeks?|wks?|w|years?|yrs?|y)`
)

var (
	numericDate = pattern(`(?:^|[^\d.,/-])(\d{4}|\d{1,2})([-/.年]) ?(\d{1,2})[-/.月] ?(\d{4}|\d{1,2})(?:$|[^\d./-]|[./-]\D|\.$)`)
	dayMonth    = pattern(`(?i)\b` + ordinal + `[ -](?:of |de )?` + monthName + `(?:,?[ -](?:de )?(\d{4})\b|-(\d\d)\b)?`)
	monthDay    = pattern(`(?i)\b` + monthName + ` (?:` + ordinal + `\b(?:,? (\d{4})\b)?|(\d{4})\b)`)
	relative    = pattern(`(?i)\b(?:(in )?(\d+|an?|one) ?` + units + `( ago)?|(last|next) (week|month|year)|(today|yesterday|tomorrow|just now|^now$))\b`)
	clock       = pattern(`(?i)(?:^|[^\d:.,])((\d{1,2})(?:(?:[:.](\d\d)(?::(\d\d))?)? ?([ap])\.?m\b\.?|:(\d\d)(?::(\d\d))?\b)(?: ?\(?\+(\d)\b)?)`)
	afterWord   = pattern(`\pL $`)
	afterSign   = pattern(`[$€£] ?$`)
	stretch     = pattern(`(?i)(?:\b|h)(\d+(?:[.,]\d+)?) ?` + units + `(?:\b\.?|(\d\d?) ?(?:min|m)?\b)`)

	// monthStarts are in an order that tries "juil" before "jui".
	monthStarts = []struct {
		starts string
		month  time.Month
	}{
		{"jan ene gen", 1}, {"feb fév fev", 2}, {"mar mär", 3}, {"apr avr abr", 4}, {"ma", 5}, {"jul juil lug", 7}, {"jun jui giu", 6},
		{"aug ao ago", 8}, {"se", 9}, {"o", 10}, {"n", 11}, {"d", 12},
	}
)

func monthOf(name string) time.Month {
	for _, m := range monthStarts {
		for start := range strings.FieldsSeq(m.starts) {
			if strings.HasPrefix(strings.ToLower(name), start) {
				return m.month
			}
		}
	}
	return 0
}

func secondsIn(unit string) float64 {
	if unit = strings.ToLower(unit); strings.HasPrefix(unit, "mo") {
		return 30 * day
	}
	if unit == "std" {
		unit = "h"
	}
	return map[byte]float64{'s': 1, 'm': 60, 'h': 3600, 'd': day, 'w': 7 * day, 'y': 365 * day}[unit[0]]
}

// onTheWall is a time as a clock in its zone shows it.
func onTheWall(t time.Time) float64 {
	_, offset := t.Zone()
	return float64(t.Unix() + int64(offset))
}

// findDate reads a date, and the time of day if the text has one too. A time with a zone is moved to that of Now.
func (s *Style) findDate(text string) (Quantity, bool) {
	if instant, err := time.Parse(time.RFC3339, text); err == nil {
		return Quantity{Kind: Date, Value: onTheWall(instant.In(s.Now.Location())), Text: text}, true
	}
	q, found := s.findDay(text)
	if !found {
		return s.findRelative(text)
	}
	return withClock(q, text), true
}

func withClock(q Quantity, text string) Quantity {
	at, found := findClock(strings.Replace(text, q.Text, " ", 1))
	if !found || q.Span != day {
		return q
	}
	q.Value, q.Span = q.Value+at.Value, 0
	if a, b := strings.Index(text, q.Text), strings.Index(text, at.Text); b >= 0 && max(a, b)-min(a, b) < 30 {
		q.Text = text[min(a, b):max(a+len(q.Text), b+len(at.Text))]
	}
	return q
}

func (s *Style) findDay(text string) (q Quantity, found bool) {
	var year, date int
	var month time.Month
	q = Quantity{Kind: Date, Span: day}
	if at := numericDate().FindStringSubmatchIndex(text); at != nil {
		a, mark, b, c := text[at[2]:at[3]], text[at[4]:at[5]], text[at[6]:at[7]], text[at[8]:at[9]]
		if len(a) < 4 && len(c) < 4 && (len(c) < 2 || (mark == "." && len(a)+len(b) < 4)) {
			return q, false // a version, such as 1.2.10
		}
		q.Text = text[at[2]:at[9]]
		if year, month, date = whole(a), time.Month(whole(b)), whole(c); len(a) < 4 {
			year, date = fullYear(c), whole(a)
			var dayFirst bool
			if dayFirst, q.Guessed = s.putsDayFirst(whole(a), whole(b), mark); !dayFirst {
				month, date = time.Month(date), int(month)
			}
		}
	} else if m := dayMonth().FindStringSubmatch(text); m != nil {
		q.Text, year, month, date = m[0], fullYear(m[3]+m[4]), monthOf(m[2]), whole(m[1])
	} else if m := monthDay().FindStringSubmatch(text); m != nil {
		q.Text, year, month, date = m[0], whole(m[3]+m[4]), monthOf(m[1]), whole(cmp.Or(m[2], "1"))
		if m[2] == "" {
			q.Span = float64(time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day() * day)
		}
	} else {
		return q, false
	}
	if year == 0 { // the nearest such day
		for year = s.Now.Year() - 1; year < s.Now.Year()+4; year++ {
			if then := time.Date(year, month, date, 0, 0, 0, 0, time.UTC); then.Day() == date && !then.Before(s.Now.Add(-halfYear)) {
				break
			}
		}
	}
	midnight := time.Date(year, month, date, 0, 0, 0, 0, time.UTC)
	q.Value = float64(midnight.Unix())
	return q, midnight.Month() == month && midnight.Day() == date
}

func fullYear(digits string) int {
	switch year := whole(digits); {
	case len(digits) != 2:
		return year
	case year < 69:
		return 2000 + year
	default:
		return 1900 + year
	}
}

func (s *Style) putsDayFirst(a, b int, mark string) (dayFirst, guessed bool) {
	switch language := strings.ToLower(s.Language); {
	case a > 12 || b > 12 || a == b:
		return a > 12, false
	case s.dayFirst != s.monthFirst:
		return s.dayFirst, false
	case language == "" || language == "en":
		return mark == ".", mark != "."
	default:
		return language != "en-us", false
	}
}

func (s *Style) findRelative(text string) (Quantity, bool) {
	all := relative().FindAllStringSubmatch(text, 4)
	i := slices.IndexFunc(all, func(m []string) bool {
		isName := m[7] != "" && m[0] != strings.ToLower(m[0]) && afterWord().MatchString(text[:strings.Index(text, m[0])]) // "USA Today"
		return !isName && m[1]+m[4]+m[5]+m[7] != ""
	})
	if i < 0 {
		return Quantity{}, false
	}
	m := all[i]
	q, now := Quantity{Kind: Date, Text: m[0]}, onTheWall(s.Now)
	switch word := strings.ToLower(m[5] + m[7]); word {
	case "":
		if q.Value = now + float64(max(whole(m[2]), 1))*secondsIn(m[3]); m[4] != "" {
			q.Value = 2*now - q.Value
		}
		return q, true
	case "last":
		q.Value = now - secondsIn(m[6])
	case "next":
		q.Value = now + secondsIn(m[6])
	case "now", "just now":
		q.Value = now
	default:
		q.Value, q.Span = float64((int64(now)/day+map[string]int64{"yesterday": -1, "tomorrow": 1}[word])*day), day
	}
	return withClock(q, text), true
}

// findClock reads a time of day. A fare's "+1" makes it the next day's.
func findClock(text string) (Quantity, bool) {
	m := clock().FindStringSubmatch(text)
	if m == nil {
		return Quantity{}, false
	}
	hour, minute, second := whole(m[2]), whole(m[3]+m[6]), whole(m[4]+m[7])
	valid := hour <= 24 && minute < 60 && (m[5] == "" || hour <= 12)
	if m[5] != "" {
		hour %= 12
	}
	if strings.EqualFold(m[5], "p") {
		hour += 12
	}
	return Quantity{Kind: Clock, Value: float64(whole(m[8])*day + hour*3600 + minute*60 + second), Text: m[1]}, valid
}

// findDuration reads "2h 30m", "2h30", "1 day, 3 hours" or "45 min".
func findDuration(text string) (q Quantity, found bool) {
	start, end := 0, 0
	for _, at := range stretch().FindAllStringSubmatchIndex(text, 4) {
		unit := text[at[4]:at[5]]
		if found && strings.Trim(text[end:at[2]], ", and") != "" {
			break
		}
		if !found && (unit == "M" || afterSign().MatchString(text[:at[0]])) {
			continue
		}
		count, _ := strconv.ParseFloat(strings.Replace(text[at[2]:at[3]], ",", ".", 1), 64) // the pattern has matched it
		if q.Value += count * secondsIn(unit); at[6] >= 0 {
			q.Value += float64(whole(text[at[6]:at[7]])) * secondsIn(unit) / 60
		}
		if !found {
			start, found = at[2], true
		}
		end = at[1]
	}
	q.Kind, q.Text = Duration, text[start:end]
	return q, found
}
