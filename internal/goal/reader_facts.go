package goal

// facts returns the values that s marks, and reports whether each label found one.
func (s *step) facts() (facts []Fact, isWhole bool) {
	marks := s.each(roleLabel, roleValue, roleUnlabelled, roleName, roleText, roleWho, roleOn, roleOff, roleClear)
	between := func(i int) phrase { return s.words[marks[i].to:marks[i+1].from] }
	is := func(i int, roles ...string) bool { return i >= 0 && i < len(marks) && marks[i].is(roles...) }
	isValue := func(i int) bool { return is(i, roleValue, roleUnlabelled, roleName, roleText, roleWho) }
	// Of two values after one label, a number is likelier a part of the first than a fact of its own.
	isStrayNumber := func(i int) bool {
		return is(i-2, roleLabel) && is(i-1, roleValue) && is(i, roleValue) && !is(i+1, roleLabel) && s.of(marks[i])[0].shape == Number
	}
	isLabelledAfter := func(i int) bool {
		return isValue(i) && is(i+1, roleLabel) && between(i).lastJoint() < 0 && !between(i).hasKind(fullStop) &&
			(is(i, roleValue) || !is(i+2, roleValue))
	}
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
		case is(i, roleLabel) && s.of(marks[i]).last().in("details values"):
		case is(i, roleLabel) && isValue(i+1):
			add(marks[i+1], marks[i])
			i++
		case is(i, roleLabel) && is(i+1, roleLabel) && is(i+2, roleValue) && between(i).String() == "and":
			add(marks[i+2], marks[i], marks[i+1])
			i += 2
		case is(i, roleLabel), isStrayNumber(i):
			return nil, false
		case isLabelledAfter(i):
			add(marks[i], marks[i+1])
			i++
		default:
			add(marks[i])
		}
	}
	return facts, true
}

// fact returns the value that m marks, with what its role says of its label.
func (s *step) fact(m mark) Fact {
	p := withoutSuggestion(s.of(m))
	if len(p) > 1 && p[0].is("is") {
		p = p[1:]
	}
	if at := p.find("who who'll who's which that's"); at > 0 && m.role == roleName {
		p = p[:at]
	}
	f := Fact{Value: p.String(), Exact: !p.has("given provided supplied my") || p[0].isCapital()}
	if len(p) == 1 && p[0].isLiteral() {
		f.setLiteral(p[0])
	}
	switch m.role {
	case roleOn, roleOff:
		// A word for the state, where it stands beside the label, outweighs the mark.
		before, after := s.words.at(m.from-1), s.words.at(m.to)
		if len(p) > 1 && p.last().inLower("on off") {
			after, f.Value = p.last(), p[:len(p)-1].String()
		}
		f.Toggle, f.Exact = true, p[0].kind == quote
		f.Off = after.in(offStates) || before.in("uncheck untick") || m.role == roleOff && !before.in("check tick")
	case roleClear:
		f.Label, f.Value = f.Value, ""
	case roleName:
		f.Label = "name"
	case roleText:
		f.Label = "message"
	case roleWho:
		f.Cue = either(s.deed == "login", "as", "to")
	default:
		if f.Old = s.first(roleOld).String(); m.role == roleUnlabelled && len(p) > 1 && p[0].is("not") {
			f = Fact{Value: p[1:].String(), Toggle: true, Off: true}
		}
	}
	return f
}
