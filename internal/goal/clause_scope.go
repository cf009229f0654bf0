package goal

// scopeWords open a phrase that says where or when the command after it is done.
const scopeWords = "in on under from for at inside once when"

// How far ahead a command is looked for, in tokens, after the word that opens a scope. One further on is not the scope's.
const (
	maxScope      = 12
	maxFieldScope = 7
)

// endsScope reports whether rest is a command, and before a leading "In Settings" that has no comma.
func endsScope(before, rest phrase) bool {
	v, last := verbAt(rest, 0), before.last()
	if v.kind == Unread || v.nounLike || rest[0].isCapital() || len(before) < 2 || !before[0].in(scopeWords) || last.kind >= comma {
		return false
	}
	if last.isCapital() || last.kind == quote || last.in(controlNouns+" form boxes fields") {
		return true
	}
	after := rest.at(v.length)
	return !last.in(articles+" "+prepositions+" you and") && (after.isProper() || after.in("the to") || v.kind == Click)
}

// opensScope reports whether p starts with a phrase that endsScope ends.
func opensScope(p phrase) bool {
	for i := 2; i < min(len(p), maxScope) && p[i-1].kind < comma && !p[i-1].is("and", "then"); i++ {
		if endsScope(p[:i], p[i:]) {
			return true
		}
	}
	return false
}

// scopesFill reports whether p is as "in the Subject field, enter ...".
func scopesFill(p phrase) bool {
	for i := 2; i < min(len(p), maxFieldScope) && p[i-1].kind < colon && !p[i-1].is("and"); i++ {
		if startsEntry(p, i) {
			// After a comma, a verb that names its own field needs no scope.
			return p[i-1].kind != comma || !p[i:].head(5).has("in into as for from")
		}
		if p[i-1].kind == comma {
			break
		}
	}
	return false
}

// startsEntry reports whether a verb of typing or choosing, and its value, stand at p[i].
func startsEntry(p phrase, i int) bool {
	v := verbAt(p, i)
	value, before := p.at(i+v.length), p.at(i-1)
	if v.style != typing && v.style != choosing || p[i].isCapital() || value.kind >= comma {
		return false
	}
	return value.isLiteral() || before.in("field box") || value.isCapital() && (!v.nounLike || before.isCapital())
}
