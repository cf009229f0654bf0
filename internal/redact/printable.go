package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner = '\u200c'
	joiner    = '\u200d'
)

// Printable returns s without the characters that can drive a terminal, reorder
// text or hide in it. Newlines stay and a tab becomes a space. A joiner stays
// where it shapes a script or an emoji.
func Printable(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	var last rune
	for i, r := range s {
		switch {
		case r == '\n':
		case r == '\u2028' || r == '\u2029':
			r = '\n'
		case r == '\t':
			r = ' '
		case r == joiner || r == nonJoiner:
			next, _ := utf8.DecodeRuneInString(s[i+utf8.RuneLen(r):])
			// Malayalam ends words with a joiner after a mark.
			if !shaped(last) || !shaped(next) && !unicode.IsMark(last) {
				continue
			}
		case invisible(r):
			continue
		}
		out.WriteRune(r)
		last = r
	}
	return out.String()
}

func invisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == unicode.MaxASCII
	}
	const emojiStyle = '\ufe0f'
	return r != emojiStyle && unicode.In(r, unicode.Cc, unicode.Cf,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// shaped reports whether a joiner beside r can change how it is drawn.
func shaped(r rune) bool {
	return r >= utf8.RuneSelf && r != utf8.RuneError && !invisible(r) && unicode.In(r,
		unicode.So, unicode.Sk, unicode.Variation_Selector, unicode.Mn,
		unicode.Arabic, unicode.Syriac, unicode.Nko, unicode.Mongolian, unicode.Devanagari,
		unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya, unicode.Tamil,
		unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Myanmar, unicode.Khmer)
}
