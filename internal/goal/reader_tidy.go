package goal

import "slices"

// tidy mends the reader's commonest slips, by what a well-formed step must look like.
func (s *step) tidy() {
	s.joinSplitName()
	s.cutValues()
	s.markPlaces()
	s.trimMarks()
	s.markOwned()
	if s.isOutcome() {
		s.markOwner()
		s.mendRemoval()
		s.mendSorts()
		s.keepOneThing()
	}
}

// isOutcome reports whether s says what is to come about, and not which control to use.
func (s *step) isOutcome() bool {
	return !listed("other login open click pick fill submit confirm search", s.deed)
}

// joinSplitName makes one mark of a title that was cut at a small word: "Bus fares to rise" in "spring". Things that are listed have a joint between them.
func (s *step) joinSplitName() {
	for i := len(s.marks) - 1; i > 0; i-- {
		a, b := s.marks[i-1], s.marks[i]
		between := s.words[a.to:b.from]
		isDashed := between.String() == "-" // "Thermos - White"
		isCut := len(between) <= 1 && between.lastJoint() < 0 && !s.words[b.from].isProper() && s.words[a.from].isCapital()
		if a.is(roleThing) && b.is(roleThing) && (isDashed || isCut && !listed("open click", s.deed)) {
			s.marks[i-1].to = b.to
			s.marks = slices.Delete(s.marks, i, i+1)
		}
	}
}

// cutValues ends a value that has run on into where it goes: "Lund in the customers table", "Berlingo to the South depot".
func (s *step) cutValues() {
	for i, m := range s.marks {
		p := s.words[m.from:m.to]
		at := p.find("in to instead")
		if !m.is(roleValue, roleUnlabelled) || at <= 0 || at == len(p)-1 || !s.isOutcome() {
			continue
		}
		rest := p[at+1:].trimLeft("the")
		isList := p[at].is("in") && (len(rest) == 1 && rest[0].isPluralSort() || rest.at(1).in("table list"))
		isNamed := p[at+1].is("the") && len(rest) > 1 && rest[0].isCapital() && !rest.last().isCapital() && p[0].isCapital()
		switch from := m.to - len(rest); {
		case p[at].is("instead"):
			s.marks[i].to = m.from + at
		case isList:
			s.marks[i].to = m.from + at
			s.add(mark{rolePlace, from, from + 1})
			return
		case isNamed:
			s.marks[i].to = m.from + at
			s.add(mark{roleUnlabelled, from, m.to - 1})
			return
		}
	}
}

// add puts m among the marks, in the order of the words.
func (s *step) add(m mark) {
	at, _ := slices.BinarySearchFunc(s.marks, m, func(a, b mark) int { return a.from - b.from })
	s.marks = slices.Insert(s.marks, at, m)
}

// markPlaces marks the list that an outcome's thing is in, where the reader has passed over it or taken it for a label: "in the customers table".
func (s *step) markPlaces() {
	if !listed("create change delete rename", s.deed) {
		return
	}
	for i, t := range s.words {
		before, after := s.words[:i].trimRight("the"), s.words.at(i+1)
		isList := t.isPluralSort() || after.in("table list database") && t.kind == word && !t.in(articles)
		opensGoal := len(before) == 1 && before[0].is("in") && s.words.at(i+2).kind == comma && after.kind == word && !after.in("of") // "In the pricing experiment,"
		if !isList && (!opensGoal || s.isMarked(i+1)) || len(before) > 0 && !before.last().in("in from") || t.kind != word || t.in(articles+" my") {
			continue
		}
		at := slices.IndexFunc(s.marks, func(m mark) bool { return m.from <= i && i < m.to })
		switch {
		case at < 0:
			s.add(mark{rolePlace, i, i + 1})
		case s.marks[at] == mark{roleLabel, i, i + 1} && len(before) > 1 && isList && (s.hasOtherLabel(at) || after.in("table list")):
			s.marks[at].role = rolePlace
		}
	}
}

// hasOtherLabel reports whether the values would all have a label without the one at index at.
func (s *step) hasOtherLabel(at int) bool {
	return s.marks[at].is(roleLabel) && len(s.each(roleLabel)) > len(s.each(roleValue))
}

// trimMarks drops the word after a name that a mark has taken in, and makes a place of a second thing that is one.
func (s *step) trimMarks() {
	things := len(s.each(roleThing))
	for i := range s.marks {
		m := &s.marks[i]
		p := s.words[m.from:m.to].trimRight("again /")
		// The "in" of "Edit in the row" is no part of the name, as that of "log in" is.
		mayEndInPlace := m.role == roleThing && s.words.at(m.to).is("the") && !p.at(0).in("log sign")
		leadsToLabel := m.role == roleValue && (s.words.at(m.to).is("the") || i+1 < len(s.marks) && s.marks[i+1].from == m.to)
		for len(p) > 1 && (p.last().inLower("is are and both the before rows") || m.is(roleThing) && p.last().inLower("to after") && s.words.at(m.to).kind == word || mayEndInPlace && p.last().is("in") || leadsToLabel && p.last().inLower("for in as")) {
			p = p[:len(p)-1]
		}
		m.to = m.from + max(len(p), 1)
		switch before := s.words[:m.from].trimRight("the").last(); {
		case m.role == roleWho && isPossessive(p.last()):
			m.role = rolePlace
		case m.role != roleThing || things < 2:
		case isPossessive(p.last()), i == 0 && s.words.at(m.to).in("has have"):
			m.role, things = rolePlace, things-1
		case len(p) == 1 && p[0].in("checkbox checkboxes boxes rows"):
			m.role, things = roleSort, things-1
		case before.in("under from in of") && listed("open click pick", s.deed):
			m.role, things = rolePlace, things-1
		}
	}
}

// mendSorts tells an outcome's sort of thing from the words beside it.
func (s *step) mendSorts() {
	for i := range s.marks {
		m := &s.marks[i]
		p, previous := s.of(*m), s.marks[max(i-1, 0)]
		switch {
		case !m.is(roleSort):
		case s.deed == "change" && i > 0 && isPossessive(s.words[m.from-1]) && len(s.each(roleLabel)) < len(s.each(roleValue)):
			m.role = roleLabel // "Ann's email should be"
		case i > 0 && previous.is(roleThing) && previous.to == m.from && s.words[m.from-1].isPlainWord() && len(p) == 1 && p[0].looksLikeID():
			m.role, s.marks[i-1].role = roleThing, roleSort // "the run tiny-net"
		case listed("label unlabel", s.deed) && len(p) > 1 && p.last().in("label tag"):
			m.role, m.to = roleUnlabelled, m.to-1 // "the bug label"
		case s.deed == "change" && len(s.each(roleThing)) == 0 && p.last().in("configuration settings preferences"):
			m.role = rolePlace
		}
	}
}

// keepOneThing finds the thing among two that are not listed side by side: "the Chat topic Bonfire night" is one topic, in Chat.
func (s *step) keepOneThing() {
	for i := 0; i+2 < len(s.marks); i++ {
		first, sort, second := s.marks[i], s.marks[i+1], s.marks[i+2]
		if !first.is(roleThing) || !sort.is(roleSort) || !second.is(roleThing) || first.to != sort.from || sort.to != second.from {
			continue
		}
		if s.words[first.from].isCapital() {
			s.marks[i].role = rolePlace
		} else {
			s.marks = slices.Delete(s.marks, i, i+1) // "the registered model toy"
		}
	}
}

// markOwner marks the thing of a change that has none, where a name's possessive stands before a label: "the user bob's email".
func (s *step) markOwner() {
	if s.deed != "change" || len(s.each(roleThing)) > 0 {
		return
	}
	for _, m := range s.each(roleLabel) {
		if i := m.from - 1; i > 0 && isPossessive(s.words[i]) && !s.isMarked(i) && s.words[i-1].isSort() {
			s.add(mark{roleThing, i, i + 1})
			return
		}
	}
}

// mendRemoval reads "remove X from the list of sites" as the deletion that it is. A thing can leave a group, but not its own sort.
func (s *step) mendRemoval() {
	from := s.words.find("from off")
	if !listed("remove unlabel", s.deed) || from < 0 || len(s.each(roleThing)) == 0 {
		return
	}
	end := len(s.words.trimRight("list")) - 1
	for end > from && s.words[end].kind >= comma || s.words[end].is("list") {
		end--
	}
	sort := s.words[end]
	isOwnList := sort.isPluralSort() || s.words.at(end-1).is("of") && s.words.at(end-2).is("list") && sort.isPlural()
	if !isOwnList || sort.isCapital() || sort.in("members collaborators watchers authors") || s.words[from:end].hasName() {
		return
	}
	s.deed = "delete"
	s.marks = append(slices.DeleteFunc(s.marks, func(m mark) bool { return m.from > from }), mark{roleSort, end, end + 1})
}

// markOwned marks the noun after a thing's possessive as its sort: "Quinn's job".
func (s *step) markOwned() {
	things := s.each(roleThing)
	if len(things) != 1 || len(s.marks) != 1 || s.deed != "open" {
		return
	}
	if at := things[0].to; isPossessive(s.words[at-1]) && s.words.at(at).isPlainWord() && s.words.at(at).text != "" {
		s.add(mark{roleSort, at, at + 1})
	}
}
