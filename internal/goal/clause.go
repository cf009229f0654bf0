package goal

import (
	"slices"
	"strings"
)

// clause is a verb and what goes with it, or details that stand alone.
type clause struct {
	words phrase
	// opensSentence and afterThen say what came before it.
	opensSentence, afterThen bool
	// leadsOn says that its sentence goes on with another clause.
	leadsOn bool
	// inPath says that it is a stop of "Settings > Users", and isListed that it has a number or a bullet.
	inPath, isListed bool
}

func splitClauses(p phrase) []clause {
	var clauses []clause
	current, start := clause{opensSentence: true}, 0
	cut := func(end int, next clause) {
		if current.words = dropOpeners(p[start:end]); len(current.words) > 0 {
			current.leadsOn = !next.opensSentence && end < len(p)
			clauses = append(clauses, current)
			current = next
		} else {
			current.afterThen = current.afterThen || next.afterThen
			current.opensSentence = current.opensSentence || next.opensSentence
			current.isListed = current.isListed || next.isListed
		}
		start = end
	}
	for i, t := range p {
		switch {
		case t.kind >= fullStop:
			cut(i, clause{opensSentence: true, isListed: t.kind == bullet})
		case t.kind == arrow && p.at(i+1).shape != Number:
			if first := p[start:i].lastJoint(); first > 0 && p.at(start+first+1).isCapital() && verbAt(dropOpeners(p[start:i]), 0).kind == LogIn {
				cut(start+first, clause{})
			}
			current.inPath = true
			cut(i, clause{opensSentence: true, afterThen: true, inPath: true})
		case t.kind == comma && leadsToLabel(dropOpeners(p[start:i]), p[i+1:], current.inPath):
			current.inPath = true
			cut(i, clause{opensSentence: true, afterThen: true, inPath: true})
		case current.inPath && i > start+1 && (t.kind == comma && !p.at(i+1).in("then") || p[i-1].isCapital() && !t.isCapital() && verbAt(p, i).kind == Task && p.at(i+1).in(articles)),
			t.kind == comma && p.at(i+1).is("so") && !p.at(i+2).is("that") && p[start:i].find(auxiliaries) >= 0,
			t.kind == comma && p.at(i+1).is("so") && p.at(i+3).isSort():
			cut(i, clause{})
		case t.is("then", "afterwards") && !t.isCapital() || t.is("then") && i == start+1, t.is("after") && p.at(i+1).is("that") && i > start+1:
			cut(i, clause{opensSentence: true, afterThen: true})
		case t.in("until till") && p.at(i-1).fold != "wait" && !p.at(i+1).isLiteral(),
			t.is("without") && strings.HasSuffix(p.at(i+1).fold, "ing") && verbOfGerund(p.at(i+1)) != "":
			cut(i, clause{})
		case i > start+1 && endsScope(dropOpeners(p[start:i]), p[i:]),
			i > start+1 && startsEntry(p, i) && dropOpeners(p[start:i]).at(0).in("in for under"),
			t.kind == colon && len(dropOpeners(p[start:i])) > 0 && !p[i-1].in(headings) && isCommand(p, i+1),
			(t.kind == comma || t.is("and", "but")) && (!p.at(i+1).is("drop") || p[start:i].find("drag") < 0) && !p.at(i-1).is("find", "locate") && (startsClause(p, i+1) || typesNext(dropOpeners(p[start:i]), p[i+1:])):
			cut(i, clause{})
		}
	}
	cut(len(p), clause{})
	return clauses
}

// typesNext reports whether rest types into what before has clicked or cleared.
func typesNext(before, rest phrase) bool {
	v := verbAt(before, 0)
	return (v.kind == Click || v.style == clearing) && rest.at(0).is("type") && !rest[0].isCapital() && rest.at(1).kind < comma
}

// scopeWords open a phrase that says where or when the command after it is done.
const scopeWords = "in on under from for at inside once when"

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
	for i := 2; i < min(len(p), 12) && p[i-1].kind < comma && !p[i-1].is("and", "then"); i++ {
		if endsScope(p[:i], p[i:]) {
			return true
		}
	}
	return false
}

// startsClause reports whether a new clause begins at p[i], after "and" or a comma.
func startsClause(p phrase, i int) bool {
	for p.at(i).in(openers) && !p.at(i+1).is("name") {
		i++
	}
	t, next := p.at(i), p.at(i+1)
	if t.is("save", "submit") && next.kind >= fullStop || t.is("click", "press") && next.isProper() {
		return true // whatever its case
	}
	if t.kind != word || t.isCapital() || next.kind == colon {
		return false
	}
	if t.in("don't dont never stop avoid") || t.is("do") && next.is("not") {
		return true
	}
	if t.in(scopeWords) {
		return opensScope(p[i:]) || t.in("in for under") && scopesFill(p[i:]) || t.in("once when") && next.in("you you're you've")
	}
	if t.in("can could") && next.is("you") {
		return true
	}
	v := verbAt(p, i)
	after := p.at(i + max(v.length, 1))
	switch {
	case after.shape == Date || v.text == "check" && after.is("in") || v.text == "confirm" && after.in("password email"):
		return false
	case v.text == "type":
		return after.in(articles) || after.isLiteral() || p[i:min(i+6, len(p))].find("as for") > 0 && after.kind == word || p[i:].find("into in") > 0
	case v.text == "search":
		return true
	case v.nounLike:
		return after.in(articles) || after.in(pronouns) || after.in("for on to by with as") && v.kind != Open
	case v.kind != Unread:
		return !after.in("date time")
	}
	// An unknown word before an object is taken for a verb: "and pin it".
	return !t.in(prepositions) && !t.in("with without using all both only not no or is") && t.shape == Text && next.in("the it them this my")
}

// scopesFill reports whether p is as "in the Subject field, enter ...".
func scopesFill(p phrase) bool {
	for i := 2; i < min(len(p), 7) && p[i-1].kind < colon && !p[i-1].is("and"); i++ {
		if startsEntry(p, i) {
			// After a comma, a verb that names its own field needs no scope.
			return p[i-1].kind != comma || p[i:min(i+5, len(p))].find("in into as for from") < 0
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
	return (v.style == typing || v.style == choosing) && !p[i].isCapital() && p.at(i+v.length).kind < comma &&
		(p.at(i+v.length).isLiteral() || p.at(i-1).in("field box") || (!v.nounLike || p.at(i-1).isCapital()) && p.at(i+v.length).isCapital())
}

// isCommand reports whether a verb and its object stand at p[i], after a colon.
func isCommand(p phrase, i int) bool {
	v := verbAt(p, i)
	if v.kind == Unread || v.nounLike && v.kind != Fill || p.at(i+v.length).kind >= comma {
		return false
	}
	return !p[i].isCapital() || slices.Contains([]Kind{Click, Fill}, v.kind)
}

// leadsToLabel reports whether a comma joins two stops of a path, as in "log in, Settings, Users".
func leadsToLabel(before, rest phrase, inPath bool) bool {
	isLabel := func(p phrase) bool {
		return len(p) > 0 && len(p) <= 3 && !slices.ContainsFunc(p, func(t token) bool { return !t.isCapital() })
	}
	end := slices.IndexFunc(rest, func(t token) bool { return t.kind >= comma })
	v := verbAt(before, 0)
	if len(before) > 1 && before.last().in("menu tab") && v.kind == Unread && isLabel(before[:len(before)-1]) {
		stop, _ := cutAt(rest, end)
		return isLabel(stop)
	}
	return end > 0 && rest[end].kind == comma && isLabel(rest[:end]) && (v.kind == LogIn && v.length == len(before) || inPath && isLabel(before))
}
