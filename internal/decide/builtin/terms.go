package builtin

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/jink/jink/internal/words"
)

// terms are the stems that carry a text's meaning, with one spelling for
// compounds such as "sign in" and "login".
type terms []string

func termsOf(text string) terms {
	tokens := words.Tokens(text)
	all := tokens[:0]
	content := 0
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if joined := compound(t, tokens[min(i+1, len(tokens)-1)]); joined != "" && i+1 < len(tokens) {
			t = joined
			i++
		}
		if all = append(all, respell(t)); !words.IsStop(t) {
			content++
		}
	}
	// Stop words stay where they are all there is ("To"), or are letters ("Plan A").
	kept := all[:0]
	for i, t := range all {
		if content == 0 || !words.IsStop(t) || len(t) == 1 && i > 0 && i == len(all)-1 {
			kept = append(kept, words.Stem(t))
		}
	}
	return kept
}

// termsOfIdentifier also splits "firstName".
func termsOfIdentifier(name string) terms {
	var b strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			b.WriteByte(' ')
		}
		b.WriteRune(r)
		previous = r
	}
	return termsOf(b.String())
}

func compound(first, second string) string {
	switch first {
	case "log", "sign":
		switch second {
		case "in", "on", "into":
			return "login"
		case "out", "off":
			return "logout"
		case "up":
			return "register"
		}
	case "check":
		if second == "out" || second == "in" {
			return first + second
		}
	case "e", "user", "web", "pass", "home":
		if joined := first + second; isOneOf(joined, "email", "username", "website", "password", "homepage") {
			return joined
		}
	case "zip", "post", "postal":
		if second == "code" {
			return "postcode"
		}
	}
	return ""
}

func respell(token string) string {
	switch token {
	case "signin", "logon":
		return "login"
	case "signout", "logoff":
		return "logout"
	case "signup", "registration":
		return "register"
	case "zip", "zipcode", "postalcode":
		return "postcode"
	case "qty":
		return "quantity"
	case "repo", "repos":
		return "repository"
	case "homepage":
		return "home"
	case "+":
		return "add"
	case "×", "✕", "✖", "╳", "⨯":
		return "x"
	}
	return token
}

// literalShareIn is the share of ts that other has word for word.
func (ts terms) literalShareIn(other terms) float64 {
	return ts.share(func(term string) float64 { return when(slices.Contains(other, term), 1) })
}

func (ts terms) hasNumberNotIn(other terms) bool {
	return slices.ContainsFunc(ts, func(term string) bool { return isNumeral(term) && !slices.Contains(other, term) })
}

// has reports whether ts has that very word.
func (ts terms) has(word string) bool { return slices.Contains(ts, words.Stem(word)) }

// shareIn is the share of ts that other holds.
func (ts terms) shareIn(other terms) float64 {
	return ts.share(other.holds)
}

// share is the mean of what each term counts for.
func (ts terms) share(credit func(term string) float64) float64 {
	if len(ts) == 0 {
		return 0
	}
	sum := 0.0
	for _, t := range ts {
		sum += credit(t)
	}
	return sum / float64(len(ts))
}

func (ts terms) without(v *vocabulary) terms {
	return except(ts, v.has)
}

func isNumeral(term string) bool { return term[0] >= '0' && term[0] <= '9' }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// isLower tells common words from names.
func isLower(text string) bool { return text == strings.ToLower(text) }

// isCommonWord tells "report" from "Report", "2027" and "report.pdf".
func isCommonWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLower(r) && r != ' ' })
}

// properPart returns the "INV-7" of "invoice INV-7".
func properPart(name string) terms {
	return termsOf(strings.Join(slices.DeleteFunc(strings.Fields(name), isCommonWord), " "))
}

func saysMine(text string) bool { return slices.Contains(words.Tokens(text), "my") }

func numberOf(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.NewReplacer("−", "-", ",", "", "$", "", "€", "", "£", "", "%", "").Replace(text), 64)
	return n, err == nil && hasDigit(text)
}
