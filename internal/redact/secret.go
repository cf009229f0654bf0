package redact

import (
	"encoding/base64"
	"iter"
	"slices"
	"strings"
)

const (
	// maxNesting is how many layers of escaping are undone, as for JSON in a URL.
	maxNesting = 2
	// minFragment is the fewest bytes of an encoded or cut secret that are worth
	// hiding. Fewer turn up by chance all over a page.
	minFragment = 4
	// minRegrouped is the length from which any secret, not only a number, is
	// found with its spaces and punctuation changed.
	minRegrouped = 8
	// maxEscape is the length of the longest escape that a cut can fall inside.
	maxEscape = len(`\ud83d\ude00`)
	ellipsis  = "…"
)

// secret holds the spellings to look for in folded, packed and bare text.
type secret struct {
	value, placeholder   string
	folded, packed, bare []string
}

// match is a stretch of the original text, and what replaces it.
type match struct {
	span
	placeholder string
}

func newSecret(name, value string) secret {
	s := secret{value: value, placeholder: "<secret>" + name + "</secret>"}
	// A form sends a space as "+".
	for _, spelling := range slices.Compact([]string{value, strings.ReplaceAll(strings.TrimSpace(value), " ", "+")}) {
		if folded := strings.TrimSpace(view{text: spelling}.rewrite(fold).text); folded != "" {
			s.folded = append(s.folded, folded)
		}
	}
	if bare := (view{text: value}).rewrite(strip).text; len(bare) >= minRegrouped {
		s.bare = []string{bare}
	}
	add := func(spelling string, least int) {
		packed := view{text: spelling}.rewrite(pack).text
		if len(packed) >= least && !slices.Contains(s.packed, packed) {
			s.packed = append(s.packed, packed)
		}
	}
	if strings.Trim(value, "0123456789 -") == "" {
		add(value, minFragment)
	}
	add(value, minRegrouped)
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		whole := encoding.EncodeToString([]byte(value))
		add(whole, minFragment)
		add(strings.TrimRight(whole, "="), minFragment)
		for shift := range 3 {
			// Inside a longer text, only the digits made of the secret's bits alone are known.
			shifted := encoding.EncodeToString(append(make([]byte, shift), value...))
			add(shifted[(shift*8+5)/6:(shift+len(value))*8/6], minFragment)
		}
	}
	return s
}

// echoes finds the secrets in v, and under up to depth layers of escaping.
func (ss secrets) echoes(v view, depth int) []match {
	var found []match
	folded, packed, bare := v.rewrite(fold), v.rewrite(pack), v.rewrite(strip)
	for _, s := range ss {
		found = s.appendMatches(found, folded, s.folded)
		found = s.appendMatches(found, packed, s.packed)
		found = s.appendMatches(found, bare, s.bare)
	}
	if depth == 0 {
		return found
	}
	for _, e := range escapings {
		if !strings.Contains(v.text, e.mark) {
			continue
		}
		if decoded := v.rewrite(e.undo); decoded.text != v.text {
			found = append(found, ss.echoes(decoded, depth-1)...)
		}
	}
	return found
}

func (s secret) appendMatches(found []match, v view, spellings []string) []match {
	for _, spelling := range spellings {
		for at := range indexes(v.text, spelling) {
			found = append(found, match{v.source(at, at+len(spelling)), s.placeholder})
		}
		for cut := range indexes(v.text, ellipsis) {
			if start, ok := cutShort(v.text[:cut], spelling); ok {
				found = append(found, match{v.source(start, cut), s.placeholder})
			}
		}
	}
	return found
}

// cutShort reports where text ends with the start of spelling, perhaps followed
// by the start of an escape.
func cutShort(text, spelling string) (start int, ok bool) {
	for end := len(text); end >= max(minFragment, len(text)-maxEscape); end-- {
		if end < len(text) && !strings.ContainsRune(`%&\`, rune(text[end])) {
			continue
		}
		for n := min(end, len(spelling)); n >= minFragment; n-- {
			if text[end-n:end] == spelling[:n] {
				return end - n, true
			}
		}
	}
	return 0, false
}

// indexes yields where each sub starts in s, overlapping ones too.
func indexes(s, sub string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; from < len(s); {
			i := strings.Index(s[from:], sub)
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + 1
		}
	}
}
