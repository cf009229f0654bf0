package builtin

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/jink/jink/internal/model"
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

// synonymGroups are words that sites use for one another.
const synonymGroups = `create new add
compose write send
delete remove trash discard erase bin
edit change modify update rename pencil
save update apply store
submit send post
cart bag basket trolley
settings preferences options configuration configure config prefs
profile account
search find lookup
next continue proceed forward
previous prev back
close dismiss
register join enrol enroll
book reserve booking reservation
buy purchase
help support faq
message comment note remark feedback
comment reply
description summary details
title subject headline
picture photo image avatar
user member people
history revisions
administration admin
phone telephone mobile tel
shipping delivery
complete done finish
favourite star bookmark
newsletter marketing news offers
notification alert
terms conditions
language locale
theme appearance skin
download export
home main
copy duplicate clone
label tag
assign assignee
subscribe subscription
approve accept
reject decline deny
quantity amount
depart departure leave
run execute
guest people person traveller passenger`

var synonyms = sync.OnceValue(func() map[string]uint64 {
	groups := map[string]uint64{}
	for i, line := range strings.Split(synonymGroups, "\n") {
		for _, t := range termsOf(line) {
			groups[t] |= 1 << i
		}
	}
	return groups
})

// holds is 1 if ts has term, asSynonym if it has a word for it, and else 0.
func (ts terms) holds(term string) float64 {
	if slices.Contains(ts, term) {
		return 1
	}
	table := synonyms()
	if groups := table[term]; groups != 0 && slices.ContainsFunc(ts, func(t string) bool { return table[t]&groups != 0 }) ||
		model.AreSynonyms(term, ts) {
		return asSynonym
	}
	return 0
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

// vocabulary is a list of words and phrases that commas separate. It is
// prepared on first use.
type vocabulary struct {
	list    string
	once    sync.Once
	byFirst map[string][]terms
}

func (v *vocabulary) startingWith(term string) []terms {
	v.once.Do(func() {
		v.byFirst = map[string][]terms{}
		for entry := range strings.SplitSeq(v.list, ",") {
			ts := termsOf(entry)
			v.byFirst[ts[0]] = append(v.byFirst[ts[0]], ts)
		}
	})
	return v.byFirst[term]
}

// longestIn returns the length of the longest entry that stands in ts.
func (v *vocabulary) longestIn(ts terms) (length int) {
	for i := range ts {
		length = max(length, v.longestAtStart(ts[i:]))
	}
	return length
}

func (v *vocabulary) longestAtStart(ts terms) (length int) {
	if len(ts) == 0 {
		return 0
	}
	for _, entry := range v.startingWith(ts[0]) {
		if len(entry) <= len(ts) && slices.Equal(entry, ts[:len(entry)]) {
			length = max(length, len(entry))
		}
	}
	return length
}

func (v *vocabulary) in(ts terms) bool     { return v.longestIn(ts) > 0 }
func (v *vocabulary) starts(ts terms) bool { return v.longestAtStart(ts) > 0 }
func (v *vocabulary) is(ts terms) bool     { return len(ts) > 0 && v.longestAtStart(ts) == len(ts) }
func (v *vocabulary) has(term string) bool { return v.is(terms{term}) }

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
