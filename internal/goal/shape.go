package goal

import (
	"strings"
	"unicode"
)

// Shape is what a value looks like.
type Shape int

// The shapes. Text is any other.
const (
	Text Shape = iota
	Email
	URL
	Date
	Time
	Phone
	Number
)

// ShapeOf returns the shape of a whole value.
func ShapeOf(value string) Shape {
	if p := lex(value).trim(""); len(p) == 1 {
		return p[0].shape
	}
	return Text
}

const (
	months = "january february march april may june july august september october november december " +
		"jan feb mar apr jun jul aug sep sept oct nov dec"
	weekdays      = "monday tuesday wednesday thursday friday saturday sunday"
	currencySigns = "$€£¥"
)

// minPhoneDigits is the length of a local number. Fewer are a code or an amount.
const minPhoneDigits = 7

// joinShapes marks the words that have a shape, and makes one token of a date,
// time or phone number that is written as several. It reuses p.
func joinShapes(p phrase) phrase {
	joined := p[:0] // it never overtakes i
	for i := 0; i < len(p); {
		t := p[i]
		shape, n := shapeAt(p, i)
		if t.shape = shape; n > 1 {
			t.text = p[i : i+n].String()
			t.fold = strings.ToLower(t.text)
		}
		joined = append(joined, t)
		i += n
	}
	return joined
}

func shapeAt(p phrase, i int) (shape Shape, length int) {
	if p[i].kind != word {
		return Text, 1
	}
	if n := dateLength(p, i); n > 0 {
		return Date, n
	}
	if startsWithDigit(p[i].fold) && p.at(i+1).in("am pm a.m. p.m.") {
		return Time, 2
	}
	n, digits := 0, 0
	for ; p.at(i+n).kind == word && isDialled(p[i+n].text); n++ {
		digits += countDigits(p[i+n].text)
	}
	if n > 1 && digits >= minPhoneDigits && wordShape(p[i].fold) != Date {
		return Phone, n
	}
	return wordShape(p[i].fold), 1
}

// dateLength returns how many tokens from i spell a date that names its month.
func dateLength(p phrase, start int) int {
	i := start
	skip := func(match bool) bool {
		if match {
			i++
		}
		return match
	}
	if skip(p.at(i).in(weekdays)) {
		skip(p.at(i).kind == comma)
	}
	dayFirst := skip(isDay(p.at(i)))
	skip(dayFirst && p.at(i).is("of"))
	if !skip(p.at(i).in(months)) {
		return 0
	}
	hasDay := dayFirst || skip(isDay(p.at(i)))
	skip(hasDay && p.at(i).kind == comma && isYear(p.at(i+1)))
	if !skip(isYear(p.at(i))) && !hasDay {
		return 0
	}
	return i - start
}

func isDay(t token) bool {
	digits := countDigits(t.fold)
	return startsWithDigit(t.fold) && digits <= 2 && (digits == len(t.fold) || listed("st nd rd th", t.fold[digits:]))
}

func isYear(t token) bool { return len(t.fold) == 4 && countDigits(t.fold) == 4 }

func wordShape(w string) Shape {
	digits := countDigits(w)
	user, host, hasAt := strings.Cut(w, "@")
	switch {
	case strings.Contains(w, "://") || strings.HasPrefix(w, "www."):
		return URL
	case hasAt && user != "" && strings.Contains(host, "."):
		return Email
	case digits == 0:
		return Text
	case isNumericDate(w):
		return Date
	case startsWithDigit(w) && (strings.HasSuffix(w, "am") || strings.HasSuffix(w, "pm")) && digits >= len(w)-3,
		strings.Contains(w, ":") && digits == len(w)-1 && digits <= 4:
		return Time
	case digits >= minPhoneDigits && digits < len(w) && isDialled(w):
		return Phone
	case strings.Trim(w, currencySigns+"-+.,%0123456789") == "":
		return Number
	}
	return Text
}

func isNumericDate(w string) bool {
	parts := strings.FieldsFunc(w, func(r rune) bool { return r == '-' || r == '/' || r == '.' })
	if len(parts) != 3 || countDigits(w) != len(w)-2 || len(parts[1]) > 2 {
		return false
	}
	first, last := len(parts[0]), len(parts[2])
	return first == 4 && last <= 2 || first <= 2 && (last == 4 || last == 2 && strings.Contains(w, "/"))
}

// isDialled reports whether s has only what a phone number is written with.
func isDialled(s string) bool { return strings.Trim(s, "+()-0123456789") == "" }

func countDigits(s string) (n int) {
	for _, r := range s {
		if r < unicode.MaxASCII && unicode.IsDigit(r) {
			n++
		}
	}
	return n
}

func startsWithDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }
