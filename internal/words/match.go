package words

import (
	"slices"
	"strconv"
	"strings"
)

// Index returns where the run of tokens part first stands in whole, or -1.
func Index(whole, part []string) int {
	for i := 0; len(part) > 0 && i+len(part) <= len(whole); i++ {
		if slices.Equal(whole[i:i+len(part)], part) {
			return i
		}
	}
	return -1
}

// Best returns the option that a person means by want. The score is 1 when they
// are equal after folding, 0.9 or more when only their spelling differs, and
// from 0.5 when the words of one stand within the other. Parts of words never
// match. The index is -1 when no option fits, or different ones fit equally.
func Best(want string, options []string) (index int, score float64) {
	if i := slices.Index(options, want); i >= 0 {
		return i, 1
	}
	wanted := newChoice(want)
	index, tied := -1, false
	for i, option := range options {
		switch s := wanted.fit(newChoice(option)); {
		case s > score:
			index, score, tied = i, s, false
		case s == score && index >= 0 && Fold(option) != Fold(options[index]):
			tied = true
		}
	}
	if tied {
		return -1, 0
	}
	return index, score
}

// choice is an option, or what is wanted, prepared for comparing.
type choice struct {
	folded string
	tokens []string
	stems  []string
}

func newChoice(s string) choice {
	c := choice{folded: Fold(s)}
	c.tokens = Tokens(c.folded)
	c.stems = make([]string, 0, len(c.tokens))
	for _, t := range c.tokens {
		c.stems = append(c.stems, Stem(spellOut(t)))
	}
	for i := len(c.stems) - 2; i >= 0; i-- {
		if size := c.stems[i+1]; (c.stems[i] == "extra" || c.stems[i] == "x") && (size == "l" || size == "s" || size == "xl") {
			c.stems = slices.Replace(c.stems, i, i+2, "x"+size)
		}
	}
	return c
}

// isOtherTier reports whether the words after a name make it another plan or model, as "Pro Plus" is not "Pro".
func isOtherTier(rest []string) bool {
	return len(rest) > 0 && slices.Contains([]string{"plus", "pro", "max", "ultra", "mini", "lite", "premium", "deluxe"}, rest[0])
}

func (c choice) fit(option choice) float64 {
	switch {
	case c.folded == option.folded:
		return 1
	case len(c.tokens) == 0 || len(option.tokens) == 0 || c.isNegative() != option.isNegative():
		return 0
	case slices.Equal(c.tokens, option.tokens):
		return 0.97
	case slices.Equal(c.stems, option.stems):
		return 0.93
	case !strings.ContainsAny(c.folded, "0123456789") && strings.Join(c.tokens, "") == strings.Join(option.tokens, ""):
		return 0.92
	case isSameTime(c.folded, option.folded):
		return 0.92
	case isRegionCode(c.folded, option.folded) || isRegionCode(option.folded, c.folded):
		return 0.72
	case c.denies(option) || option.denies(c):
		return 0
	}
	// How much else an option says is no reason to prefer it: "Standard $5" and
	// "Standard tracked $7" must tie for "Standard".
	switch at := Index(option.stems, c.stems); {
	case at >= 0 && isOtherTier(option.tokens[min(at+len(c.tokens), len(option.tokens)):]):
		return 0
	case at == 0 && option.headIs(c):
		return 0.88
	case at >= 0:
		return 0.75
	case c.isInitialsOf(option) || option.isInitialsOf(c):
		return 0.7
	case containsAll(option.stems, c.stems):
		return 0.68
	case Index(c.stems, option.stems) >= 0 && (len(option.stems) > 1 || !IsStop(option.stems[0])):
		return 0.5 + 0.15*float64(len(option.stems))/float64(len(c.stems))
	}
	return 0
}

// headIs reports whether c is head followed by a remark, as in "Peru (+51)".
func (c choice) headIs(head choice) bool {
	for _, mark := range [...]string{" (", " - ", ", ", ": ", " | ", " · ", " $", " €", " £"} {
		if before, _, ok := strings.Cut(c.folded, mark); ok && slices.Equal(newChoice(before).stems, head.stems) {
			return true
		}
	}
	return false
}

func (c choice) isNegative() bool {
	return len(c.folded) > 1 && c.folded[0] == '-' && isDigit(c.folded[1])
}

// denies reports whether c negates other's words, as "Non-smoking" does. A "not"
// further on, in an option's description, negates nothing of them.
func (c choice) denies(other choice) bool {
	isDenial := func(t string) bool { return t == "not" || t == "non" || t == "no" || t == "without" || t == "dont" }
	i := slices.IndexFunc(c.stems, isDenial)
	if i < 0 || slices.ContainsFunc(other.stems, isDenial) {
		return false
	}
	at := Index(c.stems, other.stems)
	return at < 0 || i <= at+len(other.stems)
}

func (c choice) isInitialsOf(long choice) bool {
	short := strings.Join(c.tokens, "")
	var initials []byte
	for _, t := range long.tokens {
		if !IsStop(t) {
			initials = append(initials, t[0])
		}
	}
	return len(initials) > 1 && !isDigit(short[0]) && (short == string(initials) || short == "usa" && string(initials) == "us")
}

func containsAll(whole, part []string) bool {
	return !slices.ContainsFunc(part, func(s string) bool { return !IsStop(s) && !slices.Contains(whole, s) }) &&
		slices.ContainsFunc(part, func(s string) bool { return !IsStop(s) })
}

// spellOut gives one spelling to numbers, sizes and months.
func spellOut(t string) string {
	if n, ok := Number(t); ok {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	switch t {
	case "small":
		return "s"
	case "medium":
		return "m"
	case "large":
		return "l"
	case "january", "february", "march", "april", "june", "july", "august", "september", "sept", "october", "november", "december":
		return t[:3]
	}
	return t
}

// Number reads a token that is a number, in digits or as a word up to twelve.
func Number(token string) (float64, bool) {
	if token == "" {
		return 0, false
	}
	if isDigit(token[0]) {
		n, err := strconv.ParseFloat(token, 64)
		return n, err == nil && strings.Trim(token, "0123456789.") == ""
	}
	n := slices.Index([]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}, token)
	return float64(n), n >= 0
}
