package goal

import (
	"slices"
	"strings"
)

// segment is the words of one fact.
type segment struct {
	words phrase
	joint string
}

// readFacts reads what follows a verb of that style.
func readFacts(p phrase, s style) []Fact {
	var facts []Fact
	if but := p.find("but except"); s.toggles() && p.at(0).in("all every everything") && but > 0 {
		facts = readFacts(slices.Concat(lex("all"), p[1:but]), s)
		for _, f := range readFacts(p[but+1:].trimLeft("for"), ticking) {
			f.Off, f.Except = s == ticking, true
			facts = append(facts, f)
		}
		return facts
	}
	segments := splitSegments(p, s)
	for at, seg := range segments {
		// "Password and Confirm password: X" gives both the value.
		if at+1 < len(segments) && len(seg.words) == 1 && seg.words[0].in("password email") && segments[at+1].joint == " and" {
			if next := segments[at+1].words; next.findKind(colon) > 0 {
				seg.words = slices.Concat(seg.words, next[next.findKind(colon):])
			}
		}
		for i, f := range readSegment(seg.words, s) {
			if i == 0 {
				f.Joint = seg.joint
			}
			if f.Value != "" || f.Exact {
				facts = append(facts, f)
			}
		}
	}
	if s == choosing || s.toggles() {
		shareLabel(facts)
	}
	// A field that asks again is filled anyway: "as the password and its confirmation".
	return slices.DeleteFunc(facts, func(f Fact) bool {
		return f.IsLoose() && f.Joint == " and" && listed("confirmation confirm", f.Value)
	})
}

// shareLabel gives the label of "A and B from Topics" to A as well.
func shareLabel(facts []Fact) {
	for i := len(facts) - 2; i >= 0; i-- {
		next := facts[i+1]
		isPlural := next.Joint == " and" && strings.HasSuffix(next.Label, "s") && listed("as for in", next.Cue)
		if facts[i].Label == "" && (next.Cue == "from" || isPlural) {
			facts[i].Label, facts[i].Cue = next.Label, next.Cue
		}
	}
}

// splitSegments cuts p at commas and at "and". While a value that is being
// typed has no known end, only a label ends it.
func splitSegments(p phrase, s style) []segment {
	if s == filling || s == typing {
		// In "fill in Name (Ada)" the brackets hold the value.
		p = slices.Clone(p)
		for i := range p {
			if p[i].in("with as in into for") {
				break
			}
			if opensBracket(p[i]) && !p.at(i-1).isLiteral() && p.at(i+1).isProper() {
				p[i].kind = colon
			}
		}
	}
	var segments []segment
	start, joint := 0, ""
	lastInto, lastJoint := p.findLast("into"), p.lastJoint()
	hasEnd := false // whether the value since start is known to have ended
	for i, t := range p {
		hasEnd = hasEnd || t.isLiteral() || t.in("into in as for")
		if t.kind != comma && !t.is("and", "but", "plus") {
			continue
		}
		if s == typing && !hasEnd && (lastInto > i || i >= lastJoint && endsInField(p[i+1:])) {
			continue
		}
		if part := p[start:i]; len(part) > 0 {
			segments, joint = append(segments, segment{part, joint}), ""
		}
		joint += t.gap + t.text
		start, hasEnd = i+1, false
	}
	return append(segments, segment{p[start:], joint})
}

// endsInField reports whether p is the rest of one value and the field that it goes in: "eggs in the text area".
func endsInField(p phrase) bool {
	return p.last().in(fieldNouns) && p.find("in") > 0 && !p[:p.find("in")].hasLiteral()
}

// readSegment reads the words between two joints, in the order that s gives label and value.
func readSegment(p phrase, s style) []Fact {
	if p = p.trim("also please"); len(p) == 0 {
		return nil
	}
	if len(p) > 2 && p[0].is("assigned") && p[1].is("to") && !p[2].is("me") && s == detailed {
		return labelled(lex("assignee"), p[2:], "")
	}
	if i := p.findKind(colon); i > 0 {
		if p[i+1:].hasKind(colon) || p[:i].last().in("details values information following data form") {
			return readSegment(p[i+1:], s)
		}
		isPlace := p[i+1:].find("is are") > 0 || p[:i].findSort() > 0 && !p[:i].has("with") && !p.at(i+1).isProper()
		if p[0].inLower(prepositions) && isPlace {
			return append(readDetails(p[:i]), readSegment(p[i+1:], s)...) // "in Docs: the title is X"
		}
		lead := p[:i].findLast("with using by")
		return append(readDetails(p[:max(lead, 0)]), labelled(p[lead+1:i], p[i+1:], "")...)
	}
	switch s {
	case typing, choosing:
		// `The subject as "Hello"` gives the label first.
		if i := p.find("as"); i > 1 && p[0].is("the") && !p[:i].hasLiteral() &&
			(p.at(i+1).isLiteral() || p.at(i+1).isCapital() && s == typing) {
			return labelled(p[:i], p[i+1:], "")
		}
		if rest := withoutCorner(p); valueEnd(rest, s) > 0 {
			p = rest
		}
		if i := valueEnd(p, s); i > 0 {
			return valueThenLabel(p, i, s)
		}
		if s == choosing || !p.hasLiteral() {
			return []Fact{readFact(p)}
		}
	case filling, setting:
		if i := p.find("as"); i > 0 && p.at(i+1).in("the my its their") && p[0].isProper() && !p[:i].has("to with") {
			return valueThenLabel(p, i, typing) // "set Ann as the owner"
		}
		if i := labelEnd(p, s); i > 0 {
			if at := placeStart(p); at > i+1 {
				return append(labelled(p[:i], p[i+1:at], ""), readDetails(p[at:])...)
			}
			return labelled(p[:i], p[i+1:], "")
		}
		if i := p.findLast("for in into"); s == filling && i > 0 && p.at(i+1).is("the") && p[0].isProper() {
			return valueThenLabel(p, i, typing) // "fill in Ada for the name"
		}
	case ticking, unticking, leaving:
		return readToggle(p, s)
	case clearing:
		return []Fact{{Label: labelText(p), Exact: true}}
	case detailed:
	}
	return readDetails(p)
}

func (f *Fact) setLiteral(t token) {
	f.Exact, f.Value = true, t.text
	if t.kind == secret {
		f.Secret, f.Value = t.text, ""
	}
}

// splitList cuts p at commas and at "and".
func splitList(p phrase) (parts []phrase) {
	for _, s := range splitSegments(p, detailed) {
		if part := s.words.trim("then"); len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}
