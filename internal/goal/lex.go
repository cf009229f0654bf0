package goal

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jink/jink/internal/words"
)

// lex cuts words that jink itself supplies into tokens, which are nowhere in the goal.
func lex(text string) phrase {
	p := lexGoal(text)
	for i := range p {
		p[i].left = 0
	}
	return p
}

// lexGoal cuts a goal into tokens, each of which knows where it stands.
func lexGoal(text string) phrase {
	l := lexer{rest: text, lineStart: true}
	for l.skipSpace(); l.rest != ""; l.skipSpace() {
		if !l.listMarker() && !l.secret() && !l.quote() && !l.lineValue() {
			l.chunk()
		}
	}
	return joinShapes(l.tokens)
}

type lexer struct {
	rest      string
	tokens    phrase
	gap       string
	lineStart bool
	lineFirst int // the index of this line's first token
	multiline bool
	steps     int    // how many numbered steps have begun
	unclosed  []rune // the quote marks that nothing further on closes
}

func (l *lexer) emit(kind tokenKind, text string, length int) {
	t := token{kind: kind, text: text, gap: l.gap, left: len(l.rest)}
	if kind == word {
		t.fold = words.Fold(text)
	}
	l.tokens = append(l.tokens, t)
	l.rest, l.gap, l.lineStart = l.rest[length:], "", false
	if kind == bullet {
		l.lineFirst = len(l.tokens)
	}
}

func (l *lexer) skipSpace() {
	trimmed := strings.TrimLeftFunc(l.rest, unicode.IsSpace)
	space := l.rest[:len(l.rest)-len(trimmed)]
	if strings.Contains(space, "\n") {
		l.emit(fullStop, "", 0)
		l.lineStart, l.multiline, l.lineFirst = true, true, len(l.tokens)
	}
	if l.rest = trimmed; space != "" {
		l.gap = " "
	}
}

// firstChunk returns the text up to the first space.
func firstChunk(text string) string {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i]
	}
	return text
}

// listMarker reads "-", "2." or "Step 2:". Within a line a number must be the
// next in its list and come before a verb, or "quantity 2. Then" would be one.
func (l *lexer) listMarker() bool {
	chunk := firstChunk(l.rest)
	if l.lineStart && listed("- * • –", chunk) {
		l.emit(bullet, "", len(chunk))
		return true
	}
	n, err := strconv.Atoi(strings.Trim(chunk, "(.):"))
	if letter := strings.Trim(chunk, "(.)"); l.lineStart && len(letter) == 1 && int(letter[0]) == 'a'+l.steps {
		n, err = l.steps+1, nil
	}
	if rest := strings.TrimLeft(l.rest[len(chunk):], " "); err == nil && l.tokens.last().is("step") && listed("- – —", firstChunk(rest)) {
		chunk = l.rest[:len(l.rest)-len(rest)] + firstChunk(rest) // "Step 2 - "
	} else if err != nil || !strings.ContainsAny(chunk[len(chunk)-1:], ".):") {
		return false
	}
	previous := l.tokens.last()
	following := firstChunk(strings.TrimSpace(l.rest[len(chunk):]))
	switch {
	case previous.is("step") && l.tokens.at(len(l.tokens)-2).kind >= comma:
		l.tokens = l.tokens[:len(l.tokens)-1]
	case l.lineStart && n <= maxListed:
	case n != l.steps+1 || following == "" || previous.in(connectors):
		return false
	case n == 1 && previous.kind < colon:
		return false
	case previous.kind == colon && l.tokens.at(len(l.tokens)-2).in("quantity qty number amount count"):
		return false
	}
	l.steps = n
	l.emit(bullet, "", len(chunk))
	return true
}

// maxListed is the highest number that starts a step. A higher one is a value, such as a year.
const maxListed = 99

func (l *lexer) secret() bool {
	const opening, closing = "<secret>", "</secret>"
	inner, ok := strings.CutPrefix(l.rest, opening)
	if !ok {
		return false
	}
	name, _, closed := strings.Cut(inner, closing)
	if closed {
		l.emit(secret, strings.TrimSpace(name), len(opening)+len(name)+len(closing))
	}
	return closed
}

// quote reads quoted text. A mark that stands within a word closes nothing.
func (l *lexer) quote() bool {
	opening, size := utf8.DecodeRuneInString(l.rest)
	closers := closersOf(opening)
	if closers == "" || slices.Contains(l.unclosed, opening) {
		return false
	}
	for i, r := range l.rest[size:] {
		end := size + i + utf8.RuneLen(r)
		if !strings.ContainsRune(closers, r) {
			continue
		}
		if next, _ := utf8.DecodeRuneInString(l.rest[end:]); (r < utf8.RuneSelf || r == '’') && (unicode.IsLetter(next) || unicode.IsDigit(next)) {
			continue
		}
		inner := lexer{rest: l.rest[size : size+i]}
		if inner.secret() && inner.rest == "" {
			l.emit(secret, inner.tokens[0].text, end)
		} else {
			l.emit(quote, l.rest[size:size+i], end)
			l.endSentenceInQuote()
		}
		return true
	}
	l.unclosed = append(l.unclosed, opening)
	return false
}

// endSentenceInQuote lets a quote's own full stop end the sentence around it.
func (l *lexer) endSentenceInQuote() {
	text := l.tokens.last().text
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(l.rest, " "))
	if text != strings.TrimRight(text, ".!?") && unicode.IsUpper(next) {
		l.emit(fullStop, "", 0)
	}
}

func closersOf(opening rune) string {
	switch opening {
	case '"', '\'', '`':
		return string(opening)
	case '“', '„':
		return "”“"
	case '‘':
		return "’"
	case '«':
		return "»"
	case '「':
		return "」"
	}
	return ""
}

// lineValue reads the rest of a "field: value" line as one value.
func (l *lexer) lineValue() bool {
	label := l.tokens[min(l.lineFirst, len(l.tokens)):]
	if !l.multiline || label.last().kind != colon || len(label) < 2 || len(label)-1 > maxTitleWords {
		return false
	}
	line, _, _ := strings.Cut(l.rest, "\n")
	if v := verbAt(label, 0); v.kind != Unread && !v.nounLike || strings.Contains(line, ": ") || strings.Contains(line, "<secret>") {
		return false
	}
	value := lex(line)
	v := verbAt(value, 0)
	isCommand := v.style == typing || v.style == choosing || v.kind == Click || v.text == "use"
	if len(value) > 1 && !value[0].isCapital() && (isCommand || value.has("given provided supplied")) || len(value.trim("")) == 1 && value[0].inLower("checked unchecked ticked unticked") {
		return false // it says what to do, and is no text to type
	}
	l.emit(quote, strings.TrimRight(line, " \t\r,;"), len(line))
	return true
}

// chunk reads a word or a punctuation mark.
func (l *lexer) chunk() {
	chunk := firstChunk(l.rest)
	first, size := utf8.DecodeRuneInString(chunk)
	switch {
	case listed("-> → =>", chunk) && l.pointsToValue(chunk):
		l.emit(colon, "=", len(chunk))
	case listed("> -> → » › >>", chunk):
		l.emit(arrow, chunk, len(chunk))
	case listed("- –", chunk) && l.joinsName(chunk):
		l.emit(word, chunk, len(chunk))
	case listed("- – —", chunk), chunk == "/" && l.partsCredentials():
		l.emit(comma, chunk, len(chunk))
	case isAreaCode(chunk):
		l.emit(word, chunk, len(chunk))
	case strings.ContainsRune(",()，、", first):
		l.emit(comma, chunk[:size], size)
	case first == ':' && l.tokens.last().in("from to on for") && !l.tokens.last().isCapital():
		l.rest = l.rest[size:]
	case strings.ContainsRune(":=：", first):
		l.emit(colon, chunk[:size], size)
	case strings.ContainsRune(";!?。", first) || first == '.' && strings.Trim(chunk, ".)") == "":
		l.emit(fullStop, chunk[:size], size)
	default:
		text := wordOf(chunk)
		if l.tokens.last().is("password") || l.tokens.at(len(l.tokens)-2).is("password") && l.tokens.last().kind == colon {
			if whole := strings.TrimRight(chunk, ",;.)"); countDigits(text) > 0 && strings.HasPrefix(whole, text) {
				text = whole // its "!" ends no sentence
			}
		}
		if l.keepsDot(text) {
			text += "."
		}
		l.emit(word, text, len(text))
	}
}

// partsCredentials reports whether a slash stands between a user and a password.
func (l *lexer) partsCredentials() bool {
	return strings.Contains(l.tokens.last().text, "@") || strings.HasPrefix(l.rest, "/ <secret>") || strings.HasPrefix(l.rest, "/ password")
}

// pointsToValue reports whether an arrow gives a field its value, as in "price -> 27".
func (l *lexer) pointsToValue(arrow string) bool {
	line, _, _ := strings.Cut(l.rest[len(arrow):], "\n")
	value, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	label := l.tokens.last()
	return label.kind == word && !label.isPluralSort() && !strings.Contains(line, arrow) && value != "" && ShapeOf(wordOf(value)) != Text
}

// joinsName reports whether a dash stands within a name, as in "Trail Jacket - Black".
func (l *lexer) joinsName(dash string) bool {
	next := firstChunk(strings.TrimLeft(l.rest[len(dash):], " "))
	return l.tokens.last().isCapital() && token{text: next}.isCapital() && !isVerb(strings.ToLower(next)) && !strings.HasSuffix(next, ":")
}

func isAreaCode(chunk string) bool {
	return len(chunk) > 3 && chunk[0] == '(' && strings.Contains(chunk, ")") && isDialled(chunk)
}

// wordOf returns the word that chunk starts with, which is never empty.
func wordOf(chunk string) string {
	if i := strings.IndexAny(chunk, "“「<，、。："); i > 0 {
		chunk = chunk[:i]
	}
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) && r != '_' }
	if i := strings.IndexFunc(chunk, notLetter); i > 1 && strings.ContainsAny(chunk[i:i+1], ":=") && !strings.HasPrefix(chunk[i:], "://") {
		// "name=Ada" is a field and its value, but "wiki:start" is one word.
		if rest := chunk[i+1:]; chunk[i] == '=' || rest == "" || !unicode.IsLower(rune(rest[0])) {
			return chunk[:i]
		}
	}
	text := strings.TrimRight(chunk, ",;:.!?)")
	if text == "" {
		return chunk
	}
	return text
}

// keepsDot reports whether a full stop follows text and only shortens it.
func (l *lexer) keepsDot(text string) bool {
	after, dotted := strings.CutPrefix(l.rest[len(text):], ".")
	if !dotted || listed("Mr Mrs Ms Dr Prof Apt apt vs e.g i.e a.m p.m", text) {
		return dotted
	}
	next := firstChunk(strings.TrimLeft(after, " "))
	isInitial := len(text) == 1 && unicode.IsUpper(rune(text[0])) && l.tokens.last().isCapital() && !l.tokens.last().in("size select choose")
	opensSentence := isVerb(strings.ToLower(next)) || listed("Then My The Use Do Don't", next)
	return (isInitial || listed("St Ave Rd Inc Ltd Co Jr Sr", text)) && next != "" && !opensSentence
}
