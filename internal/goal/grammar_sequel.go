package goal

import "slices"

// readSequel reads a clause whose sense hangs on the step before it, or on there being none. It reports whether c is one.
func (g *grammar) readSequel(c clause, v verb) bool {
	p, previous := c.words, g.previous()
	rest := p[v.length:]
	isFirst := g.isAtStart()
	switch at := p.findKind(colon); {
	case repeatsPassword(p) && previous.givesPassword():
		// A field that asks again is filled anyway.
	case !isFirst && p[0].in("you you'll you'd") && p.find("log sign") > 0 && p.last().in("in first"):
		// It logs in unasked.
	case v.text == "confirm" && !isFirst && asksAgain(rest):
		g.add(c, Item{Kind: Submit, Verb: v.text})
	case v.text == "new" && isFirst && len(g.early) == 0 && at == 2 && !p[1].in(attributes):
		// "New supplier: Acme, Leeds" starts with its name.
		facts := readFacts(p[at+1:], detailed)
		if len(facts) > 0 && facts[0].Label == "" && (p.at(at+1).kind == quote || p.at(at+1).isCapital() && isName(lex(facts[0].Value))) {
			facts[0].Label = "name"
		}
		g.add(c, Item{Kind: Task, Verb: "create", Target: Target{Noun: p[1].fold, Whole: p[1].fold}, Facts: facts})
	case isFirst && len(g.early) == 0 && at == 2 && v.kind == Unread && !p[0].in(attributes+" line step option") && countDigits(p[1].text) > 0 &&
		p.at(3).kind == word && !p.at(3).isProper() && len(p) > 4 && !p[3:].hasKind(colon):
		// "Parcel A-7: weight 4, status Sent"
		g.add(c, Item{Kind: Change, Verb: "set", Target: Target{Name: p[1].text, Noun: p[0].fold}, Facts: readFacts(p[3:], detailed)})
	case (v.style == choosing || v.style == ticking) && p.last().in("rows entries records") && rest.lastJoint() > 0:
		for _, name := range splitSegments(rest[:len(rest)-1], detailed) {
			c.words = slices.Concat(p[:v.length], name.words)
			g.add(c, Item{Kind: Pick, Verb: "select", Target: readTarget(name.words)})
		}
	case listed("add append", v.text) && len(g.early) > 0 && lex(g.early[len(g.early)-1].Value).last().in("field box area editor"):
		// "In the Notes field add the text ..."
		if rest = rest.trimLeft("the"); len(rest) > 1 && !rest[0].isCapital() {
			rest = rest.trimLeft("following text words note comment line")
		}
		g.add(c, fillItem(verbs()["enter"], rest))
	default:
		return false
	}
	return true
}

// repeatsPassword reports whether p is as "confirm it in the box below".
func repeatsPassword(p phrase) bool {
	const again = "it the password again below in confirm confirmation field box"
	return len(p) > 1 && p[0].in("confirm repeat retype re-enter") && len(p[1:].trim(again)) == 0
}

func (it *Item) givesPassword() bool {
	return it.Kind != LogIn && len(it.Facts) > 0 && lex(it.Facts[len(it.Facts)-1].Label).has("password")
}

// asksAgain reports whether what follows "confirm" only says that the site will ask: "the deletion in the pop-up".
func asksAgain(p phrase) bool {
	head, _ := splitPlaces(p.trimLeft(articles))
	const asking = "deletion removal delete action dialog prompt popup pop-up modal warning alert asked prompted choice operation"
	return !p.hasProper() && len(p) > 1 && (p.has(asking) || head.at(0).in("you you're"))
}
