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
