package guard

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// words is text in lower case without accents or punctuation. In scripts that
// have no spaces between words, each character is one.
type words []string

func wordsOf(text string) words {
	var out strings.Builder
	var last rune
	for _, r := range norm.NFKD.String(text) {
		switch {
		case r == '\'' || r == '’' || unicode.Is(unicode.Cf, r) || unicode.IsMark(r):
			continue
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			out.WriteString(" " + string(r) + " ")
		case r == '&':
			out.WriteString(" and ")
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			out.WriteByte(' ')
		case unicode.IsUpper(r) && unicode.IsLower(last):
			out.WriteString(" " + string(unicode.ToLower(r)))
		default:
			out.WriteRune(unicode.ToLower(r))
		}
		last = r
	}
	return strings.Fields(out.String())
}

func (w words) startsLike(other words) bool { return len(w) > 0 && len(other) > 0 && w[0] == other[0] }

// holds reports whether the words of phrase are in w, in a row.
func (w words) holds(phrase words) bool {
	return strings.Contains(" "+strings.Join(w, " ")+" ", " "+strings.Join(phrase, " ")+" ")
}

// phrases is a set of phrases, by their first word.
type phrases struct {
	byFirst map[string][]words
	// stems are single words that match whatever ending follows.
	stems []string
}

// add reads a list separated by commas. "a|b c" is short for "a c, b c", "_"
// joins words within an alternative, and "stem*" matches any ending.
func (p *phrases) add(list string) {
	if p.byFirst == nil {
		p.byFirst = map[string][]words{}
	}
	for entry := range strings.SplitSeq(list, ",") {
		if stem, ok := strings.CutSuffix(strings.TrimSpace(entry), "*"); ok {
			p.stems = append(p.stems, wordsOf(stem)...)
			continue
		}
		expanded := []words{nil}
		for part := range strings.FieldsSeq(entry) {
			var longer []words
			for alternative := range strings.SplitSeq(part, "|") {
				tail := wordsOf(alternative)
				for _, head := range expanded {
					longer = append(longer, slices.Concat(head, tail))
				}
			}
			expanded = longer
		}
		for _, phrase := range expanded {
			if len(phrase) > 0 {
				p.byFirst[phrase[0]] = append(p.byFirst[phrase[0]], phrase)
			}
		}
	}
}

// lead returns the length of the longest phrase that w starts with, or 0.
func (p *phrases) lead(w words) int {
	if len(w) == 0 {
		return 0
	}
	longest := 0
	if slices.ContainsFunc(p.stems, func(stem string) bool { return strings.HasPrefix(w[0], stem) }) {
		longest = 1
	}
	for _, phrase := range p.byFirst[w[0]] {
		if len(phrase) <= len(w) && slices.Equal(phrase, w[:len(phrase)]) {
			longest = max(longest, len(phrase))
		}
	}
	return longest
}

func (p *phrases) leads(w words) bool { return p.lead(w) > 0 }

// is reports whether all of w is one phrase.
func (p *phrases) is(w words) bool { return len(w) > 0 && p.lead(w) == len(w) }

func (p *phrases) in(w words) bool {
	for i := range w {
		if p.leads(w[i:]) {
			return true
		}
	}
	return false
}

// blank returns w with each of its phrases replaced by an empty word.
func (p *phrases) blank(w words) words {
	var rest words
	for len(w) > 0 {
		if n := p.lead(w); n > 0 {
			rest, w = append(rest, ""), w[n:]
		} else {
			rest, w = append(rest, w[0]), w[1:]
		}
	}
	return rest
}
