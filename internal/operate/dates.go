package operate

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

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
