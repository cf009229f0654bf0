package redact

import (
	"encoding/hex"
	"encoding/json"
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// view is a rewritten text that can be traced back to the original.
type view struct {
	text string
	// from says where each byte came from. It is nil when nobody will ask.
	from []span
}

type span struct{ start, end int }

func tracked(text string) view {
	from := make([]span, len(text))
	for i := range from {
		from[i] = span{i, i + 1}
	}
	return view{text, from}
}

// source returns the stretch of the original that became v.text[start:end].
func (v view) source(start, end int) span {
	if v.from == nil {
		return span{}
	}
	return span{v.from[start].start, v.from[end-1].end}
}

// A rule appends to out what the start of text becomes, and says how many bytes
// it read: at least one.
type rule func(out []byte, text string) ([]byte, int)

func (v view) rewrite(next rule) view {
	out := make([]byte, 0, len(v.text))
	var from []span
	for at := 0; at < len(v.text); {
		var n int
		out, n = next(out, v.text[at:])
		for v.from != nil && len(from) < len(out) {
			from = append(from, v.source(at, at+n))
		}
		at += n
	}
	return view{string(out), from}
}

// fold drops case and what cannot be seen, and collapses white space.
func fold(out []byte, text string) ([]byte, int) {
	r, n := utf8.DecodeRuneInString(text)
	switch {
	case unicode.IsSpace(r):
		if len(out) == 0 || out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	case r == 'ß' || r == 'ẞ': // its upper case is "SS"
		out = append(out, "ss"...)
	case !unseen(r):
		out = utf8.AppendRune(out, unicode.ToLower(unicode.ToUpper(r)))
	}
	return out, n
}

// pack drops the spaces and dashes that group digits, and what cannot be seen.
func pack(out []byte, text string) ([]byte, int) {
	r, n := utf8.DecodeRuneInString(text)
	dash := r == '-' || r >= utf8.RuneSelf && unicode.Is(unicode.Dash, r)
	if dash || unicode.IsSpace(r) || unseen(r) {
		return out, n
	}
	return append(out, text[:n]...), n
}

// strip keeps only folded letters and digits, which is all that a slug or a file's name keeps.
func strip(out []byte, text string) ([]byte, int) {
	r, n := utf8.DecodeRuneInString(text)
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return fold(out, text)
	}
	return out, n
}

func unseen(r rune) bool { return r == utf8.RuneError || invisible(r) }

var escapings = []struct {
	mark string
	undo rule
}{{"%", unescapeURL}, {"&", unescapeHTML}, {`\`, unescapeJSON}}

func unescapeURL(out []byte, text string) ([]byte, int) {
	if text[0] == '%' && len(text) >= 3 {
		if decoded, err := hex.AppendDecode(out, []byte(text[1:3])); err == nil {
			return decoded, 3
		}
	}
	return append(out, text[0]), 1
}

func unescapeHTML(out []byte, text string) ([]byte, int) {
	const longest = len("&CounterClockwiseContourIntegral;")
	if text[0] == '&' {
		name, _, closed := strings.Cut(text[1:min(len(text), longest)], ";")
		if closed && !strings.ContainsAny(name, "& ") {
			return append(out, html.UnescapeString(text[:len(name)+2])...), len(name) + 2
		}
	}
	return append(out, text[0]), 1
}

// unescapeJSON also reads the escapes of Go and JavaScript strings.
func unescapeJSON(out []byte, text string) ([]byte, int) {
	if text[0] != '\\' || len(text) < 2 {
		return append(out, text[0]), 1
	}
	if strings.ContainsRune(`/'"`, rune(text[1])) {
		return append(out, text[1]), 2
	}
	if r, _, rest, err := strconv.UnquoteChar(text, 0); err == nil {
		return utf8.AppendRune(out, r), len(text) - len(rest)
	}
	var pair string
	if len(text) >= maxEscape && text[1] == 'u' && text[6:8] == `\u` &&
		json.Unmarshal([]byte(`"`+text[:maxEscape]+`"`), &pair) == nil {
		return append(out, pair...), maxEscape
	}
	return append(out, text[0]), 1
}
