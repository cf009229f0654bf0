package goal

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind int

// The order matters: from comma on a token is punctuation, and from fullStop on it ends a sentence.
const (
	word tokenKind = iota
	quote
	secret
	comma
	colon
	arrow    // the ">" of a menu path
	fullStop // also a semicolon or the end of a line
	bullet   // the number or dash that starts a listed step
)

type token struct {
	kind tokenKind
	// text is as written: for a quote what is inside it, for a secret its name.
	text string
	// fold is set for plain words only, so that a quoted "and" joins nothing.
	fold  string
	shape Shape
	// gap is the space that came before it.
	gap string
	// left is how many bytes of the goal there are from it on.
	left int
}

func (t token) is(folds ...string) bool { return t.fold != "" && slices.Contains(folds, t.fold) }

// in reports whether t is one of the words of a list that spaces separate.
func (t token) in(list string) bool { return listed(list, t.fold) }

// inLower is in, for a word with no capital. A capital makes it part of a name, as the "To" of "Back To Top" is.
func (t token) inLower(list string) bool { return t.in(list) && !t.isCapital() }

// listed reports whether entry is one of the words of a list that spaces separate.
func listed(list, entry string) bool { return hasEntry(list, ' ', entry) }

func hasEntry(list string, separator byte, entry string) bool {
	for from := 0; entry != ""; from++ {
		i := strings.Index(list[from:], entry)
		if i < 0 {
			break
		}
		from += i
		if end := from + len(entry); (from == 0 || list[from-1] == separator) && (end == len(list) || list[end] == separator) {
			return true
		}
	}
	return false
}

// either returns yes or no, as holds says.
func either[T any](holds bool, yes, no T) T {
	if holds {
		return yes
	}
	return no
}

func firstWord(s string) string {
	first, _, _ := strings.Cut(s, " ")
	return first
}

// isLiteral reports whether t can only be a value, with known ends.
func (t token) isLiteral() bool {
	return t.kind == quote || t.kind == secret || t.shape != Text && t.shape != Number
}

func (t token) isCapital() bool {
	r, _ := utf8.DecodeRuneInString(t.text)
	return t.kind == word && unicode.IsUpper(r)
}

func (t token) isProper() bool {
	return t.isCapital() || t.isLiteral() || t.is("-", "&") || countDigits(t.fold) > 0
}

func isPossessive(t token) bool { return strings.HasSuffix(t.fold, "'s") && len(t.fold) > 2 }

func isJoint(t token) bool { return t.kind == comma || t.is("and") }

func opensBracket(t token) bool { return t.kind == comma && t.text == "(" }
