package goal

import "slices"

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

// splitClauses cuts p at the ends of sentences, at the stops of a path and before each further command.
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
			// In "log in, Settings > Users" the path starts after the comma.
			if first := p[start:i].lastJoint(); first > 0 && p.at(start+first+1).isCapital() && verbAt(dropOpeners(p[start:i]), 0).kind == LogIn {
				cut(start+first, clause{})
			}
			fallthrough
		case t.kind == comma && leadsToLabel(dropOpeners(p[start:i]), p[i+1:], current.inPath):
			current.inPath = true
			cut(i, clause{opensSentence: true, afterThen: true, inPath: true})
		case current.inPath && i > start+1 && endsPath(p, i), startsConsequence(p[start:i], p[i:]):
			cut(i, clause{})
		case t.inLower("then afterwards"), t.is("then") && i == start+1, t.is("after") && p.at(i+1).is("that") && i > start+1:
			cut(i, clause{opensSentence: true, afterThen: true})
		case startsRestraint(p, i), startsCommand(p, start, i):
			cut(i, clause{})
		}
	}
	cut(len(p), clause{})
	return clauses
}

// endsPath reports whether p[i] comes after a path's last stop: a comma, or the "add" of "Posts > Tags add a tag".
func endsPath(p phrase, i int) bool {
	return p[i].kind == comma && !p.at(i+1).is("then") ||
		p[i-1].isCapital() && !p[i].isCapital() && verbAt(p, i).kind == Task && p.at(i+1).in(articles)
}

// startsConsequence reports whether rest is as the ", so close it" that follows a remark.
func startsConsequence(before, rest phrase) bool {
	return rest[0].kind == comma && rest.at(1).is("so") && (!rest.at(2).is("that") && before.has(auxiliaries) || rest.at(3).isSort())
}

// startsRestraint reports whether "until it loads" or "without saving" starts at p[i].
func startsRestraint(p phrase, i int) bool {
	next := p.at(i + 1)
	return p[i].in("until till") && !p.at(i-1).is("wait") && !next.isLiteral() || p[i].is("without") && verbOfGerund(next) != ""
}

// startsCommand reports whether p[i] ends the clause from start, because another command starts there or just after.
func startsCommand(p phrase, start, i int) bool {
	t, before := p[i], dropOpeners(p[start:i])
	switch {
	case i > start+1 && (endsScope(before, p[i:]) || before.at(0).in("in for under") && startsEntry(p, i)):
		return true
	case t.kind == colon:
		return len(before) > 0 && !p[i-1].in(headings) && isCommand(p, i+1)
	case t.kind == comma || t.is("and", "but"):
		isOneVerb := p.at(i+1).is("drop") && p[start:i].has("drag") || p.at(i-1).is("find", "locate") // "drag X and drop it", "find and click"
		return !isOneVerb && (startsClause(p, i+1) || typesNext(before, p[i+1:]))
	}
	return false
}

// typesNext reports whether rest types into what before has clicked or cleared.
func typesNext(before, rest phrase) bool {
	v := verbAt(before, 0)
	return (v.kind == Click || v.style == clearing) && rest.at(0).is("type") && !rest[0].isCapital() && rest.at(1).kind < comma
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
		return after.in(articles) || after.isLiteral() || p[i:].head(6).find("as for") > 0 && after.kind == word || p[i:].find("into in") > 0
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
		return len(p) > 0 && len(p) <= maxLabelWords && !slices.ContainsFunc(p, func(t token) bool { return !t.isCapital() })
	}
	end := slices.IndexFunc(rest, func(t token) bool { return t.kind >= comma })
	v := verbAt(before, 0)
	if len(before) > 1 && before.last().in("menu tab") && v.kind == Unread && isLabel(before[:len(before)-1]) {
		stop, _ := cutAt(rest, end)
		return isLabel(stop)
	}
	return end > 0 && rest[end].kind == comma && isLabel(rest[:end]) && (v.kind == LogIn && v.length == len(before) || inPath && isLabel(before))
}
