package goal

import "slices"

// ignoresVerb reports whether s's deed is at odds with its verb.
func (s *step) ignoresVerb() bool {
	at := s.verbIndex()
	verb := s.words.at(at)
	if s.isMarked(at) {
		return s.deed == "login" && !verb.in("log login sign") // it opens with a place to go
	}
	switch s.deed {
	case "login":
		goesElsewhere := verb.in("go open") && s.words.at(at+2).isCapital() && !s.isMarked(at+2)
		return goesElsewhere || verb.in("tick untick check uncheck")
	case "change":
		return s.hasDeedBeforeChange()
	case "create":
		return verb.in("search find look")
	case "fill":
		return verb.is("search")
	case "open", "click":
		return s.onlyPointsAtObject()
	}
	return false
}

// hasDeedBeforeChange reports whether s is as "defer issue 3 and set its priority", whose first verb is a step of its own.
func (s *step) hasDeedBeforeChange() bool {
	at, things := s.verbIndex(), s.each(roleThing)
	if len(things) == 0 || things[0].from <= at || s.words.at(at).in("open find edit go select take update") {
		return false
	}
	return s.words.at(things[0].to).is("and") && s.words.at(things[0].to+1).in("set change")
}

// onlyPointsAtObject reports whether s would press what its verb is to be done to: "edit HB-103".
func (s *step) onlyPointsAtObject() bool {
	verb := s.words.at(s.verbIndex())
	if things := s.each(roleThing); len(things) > 0 {
		at := things[0].from - 1
		if s.words.at(at).inLower("edit") && !s.isMarked(at) && s.words.at(at-1).kind == comma {
			verb = s.words[at] // "On the Staff page, edit Ann"
		}
	}
	namesMeans := s.words.has("using with via") && !s.first(roleThing).at(0).is("my")
	return verb.in("edit delete remove rename comment reply forward send") && !namesMeans
}

// hidesStep reports whether s runs on into the next entry of a list, or from its values into a command of another kind.
func (s *step) hidesStep() bool {
	if s.deed != "fill" {
		return s.words.trim("").hasKind(bullet) && !listed("create change login", s.deed) // their values may be listed
	}
	for i := s.verbIndex() + 2; i < len(s.words); i++ {
		if s.isMarked(i) || !isJoint(s.words[i-1]) && s.words[i-1].kind < fullStop {
			continue
		}
		// The object of the second command would be taken for the place of the values.
		namesThing := s.words[i-1].kind >= fullStop && slices.ContainsFunc(s.each(roleThing), func(m mark) bool { return m.from > i })
		if kind := verbAt(s.words, i).kind; kind != Unread && namesThing || slices.Contains([]Kind{Search, Back, Scroll, Submit}, kind) {
			return true
		}
	}
	return false
}

// verbIndex returns where the verb stands, after any openers. The added dot keeps dropOpeners from trimming the end too.
func (s *step) verbIndex() int {
	return len(s.words) + 1 - len(dropOpeners(slices.Concat(s.words, phrase{{text: "."}})))
}

// isCommand reports whether s opens with a verb, and not with a remark or a wish.
func (s *step) isCommand() bool { return verbAt(s.words, s.verbIndex()).kind != Unread }
