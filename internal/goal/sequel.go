package goal

import "slices"

// readSequel reads a clause whose sense hangs on the step before it, or on there being none. It reports whether c is one.
func (r *reader) readSequel(c clause, v verb) bool {
	p, previous := c.words, r.previous()
	rest := p[v.length:]
	isFirst := len(r.ledger.Items) == 0 || previous.Kind == LogIn
	switch at := p.findKind(colon); {
	case listed("confirm repeat retype re-enter", p[0].fold) && len(p) > 1 && len(p[1:].trim("it the password again below in confirm confirmation field box")) == 0 && previous.givesPassword():
		// A field that asks again is filled anyway.
	case !isFirst && p[0].in("you you'll you'd") && p.find("log sign") > 0 && p.last().in("in first"):
		// It logs in unasked.
	case v.text == "confirm" && !isFirst && asksAgain(rest):
		r.add(c, Item{Kind: Submit, Verb: v.text})
	case v.text == "new" && isFirst && len(r.early) == 0 && at == 2 && !p[1].in(attributes):
		// "New supplier: Acme, Leeds" starts with its name.
		facts := readFacts(p[at+1:], detailed)
		if len(facts) > 0 && facts[0].Label == "" && (p.at(at+1).kind == quote || p.at(at+1).isCapital() && isName(lex(facts[0].Value))) {
			facts[0].Label = "name"
		}
		r.add(c, Item{Kind: Task, Verb: "create", Target: Target{Noun: p[1].fold, Whole: p[1].fold}, Facts: facts})
	case isFirst && len(r.early) == 0 && at == 2 && v.kind == Unread && !p[0].in(attributes+" line step option") && countDigits(p[1].text) > 0 &&
		p.at(3).kind == word && !p.at(3).isProper() && len(p) > 4 && p[3:].findKind(colon) < 0:
		// "Parcel A-7: weight 4, status Sent"
		r.add(c, Item{Kind: Change, Verb: "set", Target: Target{Name: p[1].text, Noun: p[0].fold}, Facts: readFacts(p[3:], detailed)})
	case (v.style == choosing || v.style == ticking) && p.last().in("rows entries records") && rest.lastJoint() > 0:
		for _, name := range splitSegments(rest[:len(rest)-1], detailed) {
			c.words = slices.Concat(p[:v.length], name.words)
			r.add(c, Item{Kind: Pick, Verb: "select", Target: readTarget(name.words)})
		}
	case listed("add append", v.text) && len(r.early) > 0 && lex(r.early[len(r.early)-1].Value).last().in("field box area editor"):
		// "In the Notes field add the text ..."
		if rest = rest.trimLeft("the"); len(rest) > 1 && !rest[0].isCapital() {
			rest = rest.trimLeft("following text words note comment line")
		}
		r.add(c, fillItem(verbs()["enter"], rest))
	default:
		return false
	}
	return true
}

// attributes are what things have, as opposed to things.
const attributes = "password name title email address username value price status date number phone text description"

func (it *Item) givesPassword() bool {
	return it.Kind != LogIn && len(it.Facts) > 0 && slices.ContainsFunc(lex(it.Facts[len(it.Facts)-1].Label), func(t token) bool { return t.is("password") })
}

// asksAgain reports whether what follows "confirm" only says that the site will ask: "the deletion in the pop-up".
func asksAgain(p phrase) bool {
	head, _ := splitPlaces(p.trimLeft(articles))
	return !slices.ContainsFunc(p, token.isProper) && len(p) > 1 &&
		(p.find("deletion removal delete action dialog prompt popup pop-up modal warning alert asked prompted choice operation") >= 0 || head.at(0).in("you you're"))
}

// asSettings turns the further wishes of "set A to 1 and B should be 2" into settings too.
func asSettings(p phrase) phrase {
	for at := p.find("should must"); at > 0 && p.at(at+1).is("be"); at = p.find("should must") {
		p = slices.Concat(p[:at], lex(" to"), p[at+2:])
	}
	return p
}

// isSetting reports whether a Fill, were it the whole goal, would be of no use unsaved: it says whose field it is, or in which settings.
func (it *Item) isSetting() bool {
	if it.Kind != Fill || len(it.Facts) == 0 {
		return false
	}
	last := it.Facts[len(it.Facts)-1]
	place := lex(last.Value)
	return it.Verb == "use" && last.Label != "" ||
		len(it.Facts) > 1 && last.IsLoose() && listed("in for under on", last.Cue) && (place.find("settings preferences profile") >= 0 || place.findSort() >= 0 && isName(place))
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

// recordKeeping are the words of "keep our records up to date" and its like.
const recordKeeping = "keep update record note reflect fix change our the my that this it records system details database up to date accordingly in"
