package guard

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/jink/jink/internal/page"
)

const (
	currency = `(?:(?:us|ca|au|nz|hk|r|a|c)?\p{Sc}|usd|eur|gbp|chf|cad|aud|jpy|inr|sek|nok|dkk|pln|kr|zł|kč|руб|円|元|원)`
	amount   = `\d(?:[\d.,' ]*\d)?`
	price    = `(?:` + currency + ` ?` + amount + `|` + amount + ` ?` + currency + `)`
)

var (
	anyPrice      = lazyRegexp(`(?i)` + price)
	trailingPrice = lazyRegexp(`[\s\-–—·•:|,(]*` + price + `\)?$`)
)

func lazyRegexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// labelOf returns what a person would call c when approving it.
func labelOf(c *page.Control) string {
	if c == nil {
		return ""
	}
	return cmp.Or(strings.TrimSpace(c.Name), c.Placeholder, c.Hint, c.Role)
}

// approves reports whether approving one label covers a control with the other.
// An approval that names a price holds for that price only.
func approves(approved, label string) bool {
	approved, label = plainLabel(approved), plainLabel(label)
	return approved == label || approved == plainLabel(trailingPrice().ReplaceAllString(label, ""))
}

// plainLabel drops case, spacing, the style of quotes and a trailing arrow.
func plainLabel(label string) string {
	label = strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch r {
		case '‘', '’':
			return '\''
		case '“', '”':
			return '"'
		}
		return unicode.ToLower(r)
	}, label)), " ")
	return cmp.Or(strings.TrimRight(strings.TrimSuffix(label, "->"), " >›»→⇒⟶➔➜➝➞➡❯▶▸►↗\ufe0f"), label)
}

// shellQuote returns s as one word that a POSIX shell will not expand.
func shellQuote(s string) string {
	if strings.ContainsAny(s, "\"$`\\!") {
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	return `"` + s + `"`
}
