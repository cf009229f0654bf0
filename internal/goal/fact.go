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
	return slices.DeleteFunc(facts, func(f Fact) bool { return f.IsLoose() && f.Joint == " and" && listed("confirmation confirm", f.Value) })
}

// shareLabel gives the label of "A and B from Topics" to A as well.
func shareLabel(facts []Fact) {
	for i := len(facts) - 2; i >= 0; i-- {
		if next := facts[i+1]; facts[i].Label == "" && (next.Cue == "from" || next.Joint == " and" && strings.HasSuffix(next.Label, "s") && listed("as for in", next.Cue)) {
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
			if p[i].kind == comma && p[i].text == "(" && !p.at(i-1).isLiteral() && p[:i].find("with as in into for") < 0 && p.at(i+1).isProper() {
				p[i].kind = colon
			}
		}
	}
	var segments []segment
	start, joint := 0, ""
	for i, t := range p {
		if t.kind != comma && !t.is("and", "but", "plus") {
			continue
		}
		part := p[start:i]
		if s == typing && !slices.ContainsFunc(part, token.isLiteral) && part.find("into in as for") < 0 && (p[i:].find("into") > 0 || endsInField(p[i+1:])) {
			continue
		}
		if len(part) > 0 {
			segments, joint = append(segments, segment{part, joint}), ""
		}
		joint += t.gap + t.text
		start = i + 1
	}
	return append(segments, segment{p[start:], joint})
}

// endsInField reports whether p is the rest of one value and the field that it goes in: "eggs in the text area".
func endsInField(p phrase) bool {
	return p.last().in(fieldNouns) && p.find("in") > 0 && !slices.ContainsFunc(p[:p.find("in")], token.isLiteral) && p.lastJoint() < 0
}

func readSegment(p phrase, s style) []Fact {
	if p = p.trim("also please"); len(p) == 0 {
		return nil
	}
	if len(p) > 2 && p[0].is("assigned") && p[1].is("to") && !p[2].is("me") && s == detailed {
		return labelled(lex("assignee"), p[2:], "")
	}
	if i := p.findKind(colon); i > 0 {
		if p[i:].findKind(colon) == 0 && p[i+1:].findKind(colon) >= 0 || p[:i].last().in("details values information following data form") {
			return readSegment(p[i+1:], s)
		}
		if p[0].in(prepositions) && !p[0].isCapital() && (p[i+1:].find("is are") > 0 || p[:i].findSort() > 0 && p[:i].find("with") < 0 && !p.at(i+1).isProper()) {
			return append(readDetails(p[:i]), readSegment(p[i+1:], s)...) // "in Docs: the title is X"
		}
		lead := p[:i].findLast("with using by")
		return append(readDetails(p[:max(lead, 0)]), labelled(p[lead+1:i], p[i+1:], "")...)
	}
	switch s {
	case typing, choosing:
		// `The subject as "Hello"` gives the label first.
		if i := p.find("as"); i > 1 && p[0].is("the") && !slices.ContainsFunc(p[:i], token.isLiteral) && (p.at(i+1).isLiteral() || p.at(i+1).isCapital() && s == typing) {
			return labelled(p[:i], p[i+1:], "")
		}
		if rest := withoutCorner(p); valueEnd(rest, s) > 0 {
			p = rest
		}
		if i := valueEnd(p, s); i > 0 {
			return valueThenLabel(p, i, s)
		}
		if s == choosing || !slices.ContainsFunc(p, token.isLiteral) {
			return []Fact{readFact(p)}
		}
	case filling, setting:
		if i := p.find("as"); i > 0 && p.at(i+1).in("the my its their") && p[0].isProper() && p[:i].find("to with") < 0 {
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

// valueEnd returns the index of the word between a value and its label, or -1.
func valueEnd(p phrase, s style) int {
	if i := slices.IndexFunc(p, token.isLiteral); i >= 0 && p.at(i+1).in("into in as for from to under on inside") {
		return i + 1
	}
	if i := p.find("into"); i > 0 {
		return i
	}
	if i := p.findLast("with using on"); i > 0 && p.last().in("slider picker selector dropdown") {
		return i
	}
	if i := p.findLast("as"); i > 0 {
		return i
	}
	if slices.ContainsFunc(p[1:], token.isLiteral) && p.last().kind != quote && !p.last().in(fieldNouns) {
		return -1
	}
	if s == choosing {
		return p.find("from in for under")
	}
	return p.findLast("in for")
}

// labelEnd returns the index of the word between a label and its value, or -1.
func labelEnd(p phrase, s style) int {
	between := "to as with"
	if s == filling {
		between = "with as"
	}
	if last := len(p) - 1; p.last().isLiteral() && p.at(last-1).in(between) {
		return last - 1
	}
	if i := p.find("to"); i > 0 && s == setting {
		if p.at(i+1).is("to") && !p[i+1].isCapital() {
			return i + 1 // "Assigned to to Ann"
		}
		if verbAt(p, i+1).kind != Unread && !p[i+1].isCapital() {
			return p.findLast("to") // "rows to show to 50"
		}
		return i
	}
	return p.find(between)
}

func valueThenLabel(p phrase, i int, s style) []Fact {
	value, label := p[:i], p[i+1:]
	var places []Fact
	if end := label.find(fieldNouns); end >= 0 && label.at(end+1).in(prepositions) {
		label, places = label[:end+1], readDetails(label[end+1:])
	}
	// In `the password "x" into both fields` the words before the value label it.
	if last := len(value) - 1; value.last().isLiteral() {
		if own := labelText(value[:last]); own != "" && !listed("text word words phrase number", own) && labelText(label) == "" {
			label = slices.Concat(label[:label.find("both all each every")+1], value[:last])
		}
		value = value[last:]
	}
	if s == choosing {
		value = value.trimLeft("the").trimRight("option")
	}
	return append(labelled(label, value, p[i].fold), places...)
}

// labelled makes a fact of a label and its value, and more of what trails a literal value.
func labelled(label, value phrase, cue string) []Fact {
	if value = value.trimLeft(""); len(value) > 1 && value.last().is("instead") {
		value = value[:len(value)-1]
	}
	if i := value.find("instead rather"); i > 0 && value.at(i+1).in("of than") {
		value = value[:i]
	}
	if value.at(0).in("be say read") && len(value) > 1 {
		value = value[1:]
	}
	f := Fact{Cue: cue, Value: value.String()}
	if label = label.trimLeft(articles + " with"); len(label) == 1 && label[0].is("it") && cue == "" && !value.at(0).isLiteral() {
		return []Fact{f} // "set it to Resolved"
	}
	if n := ordinalOf(label.at(0)); n != 0 && labelText(label[1:]) == "" {
		f.Ordinal, label = n, label[1:]
	}
	if label.at(0).in("both all each every") {
		f.All, label = true, label[1:]
	}
	f.Label = labelText(label)
	if len(value) == 0 || !value[0].isLiteral() || value[0].kind == word && len(value) > 1 && !value[1].in(cues) {
		f.Exact = f.Label == "" && cue != "from" && !value.at(0).in("the my a an")
		return []Fact{f}
	}
	f.setLiteral(value[0])
	return append([]Fact{f}, readDetails(value[1:])...)
}

func (f *Fact) setLiteral(t token) {
	f.Exact, f.Value = true, t.text
	if t.kind == secret {
		f.Secret, f.Value = t.text, ""
	}
}

func labelText(p phrase) string {
	if q := p.findKind(quote); q >= 0 {
		return p[q].text
	}
	p = p.trimLeft(articles + " of").trimRight(connectors + " set")
	if p.last().in("type enter write put") && p.at(len(p)-2).in(fieldNouns) && !p.last().isCapital() {
		p = p[:len(p)-1].trimLeft("in the")
	}
	if i := p.find(naming); i > 0 && p[i-1].in(fieldNouns) {
		p = p[i+1:]
	}
	name := p.trimRight(fieldNouns)
	if len(name) == 2 && name[1].is("line") {
		name = name[:1]
	}
	if len(name) < len(p) && len(name) > 0 && len(name.trim("big large main text")) == 0 && name[0].in("big large main") ||
		p.last().in("area textarea editor") && len(name.trimRight("text")) == 0 {
		return "text"
	}
	if len(name) < len(p) && len(name) == 1 && name[0].is("text") {
		return ""
	}
	if len(name) < len(p) && len(name) > 1 {
		name = name.trimRight("text")
	}
	return name.String()
}

// placeStart returns where a closing "in the settings" starts, or -1.
func placeStart(p phrase) int {
	if !p.last().in("settings preferences page tab section profile options") {
		return -1
	}
	return p.findLast("in under on")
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
