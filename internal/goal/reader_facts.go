package goal

// facts returns the values that s marks, and reports whether each label found one.
func (s *step) facts() (facts []Fact, isWhole bool) {
	marks := s.each("l v u name text who on off clear")
	between := func(i int) phrase { return s.words[marks[i].to:marks[i+1].from] }
	is := func(i int, roles string) bool { return i < len(marks) && listed(roles, marks[i].role) }
	add := func(value mark, labels ...mark) {
		f := s.fact(value)
		for _, label := range labels {
			f.Label, f.Cue = s.of(label).String(), ""
			facts = append(facts, f)
		}
		if labels == nil && len(s.of(value).trim("given provided supplied these the details values")) > 0 {
			facts = append(facts, f)
		}
	}
	for i := 0; i < len(marks); i++ {
		switch {
		case is(i, "l") && s.of(marks[i]).last().in("details values"):
		case is(i, "l") && is(i+1, "v u name text who"):
			add(marks[i+1], marks[i])
			i++
		case is(i, "l") && is(i+1, "l") && is(i+2, "v") && between(i).String() == "and":
			add(marks[i+2], marks[i], marks[i+1])
			i += 2
		case is(i, "l"), is(i, "v") && i > 1 && marks[i-1].role == "v" && marks[i-2].role == "l" && !is(i+1, "l") && s.of(marks[i])[0].shape == Number:
			return nil, false
		case is(i, "v u name text who") && is(i+1, "l") && between(i).lastJoint() < 0 && between(i).findKind(fullStop) < 0 && (is(i, "v") || !is(i+2, "v")):
			add(marks[i], marks[i+1])
			i++
		default:
			add(marks[i])
		}
	}
	return facts, true
}

func (s *step) fact(m mark) Fact {
	p := withoutSuggestion(s.of(m))
	if len(p) > 1 && p[0].is("is") {
		p = p[1:]
	}
	if at := p.find("who who'll who's which that's"); at > 0 && m.role == "name" {
		p = p[:at]
	}
	f := Fact{Value: p.String(), Exact: p.find("given provided supplied my") < 0 || p[0].isCapital()}
	if len(p) == 1 && p[0].isLiteral() {
		f.setLiteral(p[0])
	}
	switch m.role {
	case "on", "off":
		// A word for the state, where it stands beside the label, outweighs the mark.
		before, after := s.words.at(m.from-1), s.words.at(m.to)
		if len(p) > 1 && p.last().in("on off") && !p.last().isCapital() {
			after, f.Value = p.last(), p[:len(p)-1].String()
		}
		f.Toggle, f.Exact = true, p[0].kind == quote
		f.Off = after.in(offStates) || before.in("uncheck untick") || m.role == "off" && !before.in("check tick")
	case "clear":
		f.Label, f.Value = f.Value, ""
	case "name":
		f.Label = "name"
	case "text":
		f.Label = "message"
	case "who":
		f.Cue = map[bool]string{true: "as", false: "to"}[s.deed == "login"]
	default:
		if f.Old = s.first("old").String(); m.role == "u" && len(p) > 1 && p[0].is("not") {
			f = Fact{Value: p[1:].String(), Toggle: true, Off: true}
		}
	}
	return f
}
