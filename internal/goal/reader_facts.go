package goal

import "slices"

// facts returns the values that s marks, and reports whether each label found one.
func (s *step) facts() (facts []Fact, isWhole bool) {
	marks := s.each(roleLabel, roleValue, roleUnlabelled, roleName, roleText, roleWho, roleOn, roleOff, roleClear)
	marks = slices.DeleteFunc(marks, func(m mark) bool {
		if s.deed == "login" && s.of(m).has(callersValues) {
			return true
		}
		return len(s.of(m).trim(callersValues+" i i've you these the details values")) == 0 || m.is(roleLabel) && s.of(m).last().in("details values")
	})
	marks = s.withOnePassword(marks)
	labels, isWhole := s.labelsOf(marks)
	for i, m := range marks {
		if m.is(roleLabel) {
			continue
		}
		f := s.fact(m)
		if labels[i] == nil {
			facts = append(facts, f)
		}
		for _, label := range labels[i] {
			f.Label, f.Cue = s.of(label).String(), ""
			if name := s.of(label); name.head(2).has("both") {
				f.Label, f.All = labelText(name[name.find("both")+1:]), true
			}
			facts = append(facts, f)
		}
	}
	return facts, isWhole
}

// withOnePassword drops the marks on a password's two labels, which are worded in too many ways to be paired with their one value.
// The field that asks again is filled unasked.
func (s *step) withOnePassword(marks []mark) []mark {
	isLabel := func(m mark) bool { return s.of(m).onlyNamesPassword() }
	secrets := slices.IndexFunc(marks, func(m mark) bool { return s.words[m.from].kind == secret })
	others := slices.DeleteFunc(slices.Clone(marks), isLabel)
	if secrets < 0 || len(marks)-len(others) < 2 || slices.ContainsFunc(marks[secrets+1:], func(m mark) bool { return s.words[m.from].kind == secret }) {
		return marks
	}
	others[slices.Index(others, marks[secrets])].role = roleSecret
	return others
}

// callersValues are the words by which a goal points at what was passed beside it.
const callersValues = "given provided supplied gave sent passed"

// labelsOf returns the labels of each of marks, and reports whether that leaves none over. Neighbours pair first, and the rest in their order.
func (s *step) labelsOf(marks []mark) (labels [][]mark, isWhole bool) {
	between := func(i int) phrase { return s.words[marks[i].to:marks[i+1].from] }
	is := func(i int, roles ...string) bool { return i >= 0 && i < len(marks) && marks[i].is(roles...) }
	isValue := func(i int) bool { return is(i, roleValue, roleUnlabelled, roleName, roleText, roleWho) }
	isLabelledAfter := func(i int) bool {
		isClose := between(i).lastJoint() < 0 && !between(i).hasKind(fullStop) && !between(i).has("with")
		return isClose && (is(i, roleValue) || !is(i+2, roleValue))
	}
	labels = make([][]mark, len(marks))
	var waiting []int // values that no label has taken yet
	for i := 0; i < len(marks); i++ {
		switch {
		case isValue(i) && is(i+1, roleLabel) && isLabelledAfter(i):
			labels[i] = marks[i+1 : i+2]
			i++
		case is(i, roleValue) && is(i-1, roleValue) && labels[i-1] != nil && s.of(marks[i])[0].shape == Number && !is(i+1, roleLabel):
			return labels, false // it is likelier a part of the value before it than a fact of its own
		case is(i, roleValue, roleUnlabelled):
			waiting = append(waiting, i)
		case !is(i, roleLabel):
		case is(i+1, roleLabel) && is(i+2, roleValue) && !is(i+3, roleValue) && between(i).String() == "and":
			labels[i+2] = marks[i : i+2]
			i += 2
		case isValue(i+1) && (len(waiting) == 0 || !is(waiting[0], roleValue)):
			labels[i+1] = marks[i : i+1]
			i++
		case len(waiting) > 0:
			labels[waiting[0]], waiting = marks[i:i+1], waiting[1:]
		case s.deed == "login" && s.words.has(callersValues):
		case !s.of(marks[i]).has("confirm confirmation again repeat"): // a field that asks again is filled anyway
			return labels, false
		}
	}
	return labels, true
}

// appends reports whether s adds its one text to what a field holds.
func (s *step) appends() bool {
	says := s.unmarked().has
	addsText := says("append appended") || says("line sentence paragraph") && says("end bottom more another extra last") || says("add") && says("end")
	return addsText && listed("change fill", s.deed) && len(s.each(roleText, roleValue, roleUnlabelled)) == 1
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
	before := s.words.at(m.from - 1)
	if before.is("my") && m.is(roleValue, roleUnlabelled) && !p[0].isLiteral() && !p[0].isCapital() {
		p = slices.Concat(phrase{before}, p) // "my email" is not the text to type
	}
	isDescribed := p.has(callersValues+" my") || before.in(callersValues) || s.deed == "login" && (before.in(articles) || p[0].in(articles))
	f := Fact{Value: p.String(), Exact: !isDescribed || p[0].isCapital()}
	if len(p) == 1 && p[0].isLiteral() {
		f.setLiteral(p[0])
	}
	f.Appends = m.is(roleText, roleValue, roleUnlabelled) && s.appends()
	switch m.role {
	case roleOn, roleOff:
		// A word for the state, where it stands beside the label, outweighs the mark.
		after := s.words.at(m.to)
		if len(p) > 1 && p.last().inLower("on off") {
			after, f.Value = p.last(), p[:len(p)-1].String()
		}
		f.Toggle, f.Exact = true, p[0].kind == quote
		f.Off = after.in(offStates) || m.role == roleOff
		if before.in("check tick uncheck untick") {
			f.Off = before.in("uncheck untick") != s.words[max(m.from-3, 0):m.from].has("not don't dont never without")
		}
	case roleClear:
		f.Label, f.Value = f.Value, ""
	case roleSecret:
		f.Label = "password"
	case roleName:
		f.Label = "name"
	case roleText:
		f.Label = "message"
	case roleWho:
		f.Cue = either(s.deed == "login", "as", "to")
	default:
		if f.Old = s.first(roleOld).String(); m.role == roleUnlabelled && len(p) > 1 && p[0].is("not") {
			f = Fact{Value: p[1:].String(), Toggle: true, Off: true}
		} else if m.role == roleUnlabelled && before.in("not isn't aren't longer") && len(s.each(roleUnlabelled)) == 1 {
			f = Fact{Value: f.Value, Toggle: true, Off: true}
		}
	}
	return f
}
