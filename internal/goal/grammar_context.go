package goal

import "slices"

// readContext puts c into plain words, and reports whether it only sets the scene.
func (g *grammar) readContext(c *clause) bool {
	p := c.words
	p = p[p.wayLength():]
	if p.setsScene() && !c.afterThen {
		return true
	}
	if p[0].is("to") && c.leadsOn && verbAt(p, 1).kind != Unread && !p[1].isCapital() {
		return true // "To create it, click ..."
	}
	previous := g.previous()
	isFirst := g.isAtStart()
	if isFirst && g.remark != nil {
		p = withReferent(p, g.remark)
	}
	if givesValueOf(previous, p) {
		p = slices.Concat(lex(previous.Text), lex(" to"), p[3:])
		g.ledger.Items = g.ledger.Items[:len(g.ledger.Items)-1]
		previous = g.previous()
	}
	if isFirst && g.remark != nil && len(c.words.trim(recordKeeping)) == 0 {
		return true // the remark is the news that is to be recorded
	}
	isExpectation := !isFirst && p.head(3).has("page screen message you it") && p.last().kind == quote
	v := verbAt(p, 0)
	if mayWish := v.kind == Unread || v.nounLike || p.at(1).in("should must"); mayWish && !p[0].in("if unless") && !isExpectation {
		p = withoutWish(p, previous)
	}
	if n := len(p); n > 2 && p[0].in("get have") {
		if order := asOrder(slices.Concat(lex("set"), p[1:n-1], lex(" to"), p[n-1:])); !order[0].is("set") {
			p = order // "get the project archived"
		}
	}
	if p = reword(p, rewordings); isFirst && isRemark(p) {
		g.addRemark(p)
		return true
	}
	c.words = p
	return false
}

// givesValueOf reports whether p is as the second sentence of "Change Ann's title. It should be Manager."
func givesValueOf(previous *Item, p phrase) bool {
	lacksValue := previous.Kind == Task && len(previous.Facts) == 0 && verbs()[previous.Verb].kind == Change
	return lacksValue && len(p) > 3 && p[0].is("it") && p[1].in("should must") && p[2].in("be say read")
}

// withoutWish turns "the title should be X" into a command, or into a detail if previous has a form.
func withoutWish(p phrase, previous *Item) phrase {
	if at := p.findKind(comma); at > 0 && p[0].in("in on") && p[at-1].in("form dialog page screen") {
		if !p[:at].has(auxiliaries) && p.find("should must") > at {
			p = p[at+1:] // "In the form, the title should be X"
		}
	}
	wish := reword(p, wishes)
	if previous.Kind != Fill && !previous.TakesDetails() {
		if p = asOrder(wish); p[0].is("set") {
			p = asSettings(p)
		}
	} else if at := p.head(4).find("should must"); at > 0 && wish[0].is("set") {
		p = slices.Concat(p[:at], lex(" is"), p[at+2:])
	}
	return p
}

// recordKeeping are the words of "keep our records up to date" and its like.
const recordKeeping = "keep update record note reflect fix change our the my that this it records system details database up to date accordingly in"

// setsScene reports whether p is as "browse through the list", which names no move.
func (p phrase) setsScene() bool { return p.at(0).in("navigate browse look") && p.at(1).is("through") }

// wayLength counts the words before "to find and click". They tell the way, which is found unasked.
func (p phrase) wayLength() int {
	if at := p.find("find locate"); at > 1 && p[at-1].is("to") && p.at(at+1).is("and") {
		return at
	}
	return 0
}
