package goal

import "slices"

// readContext puts c into plain words, and reports whether it only sets the scene.
func (g *grammar) readContext(c *clause) bool {
	p := c.words
	if at := p.find("find locate"); at > 1 && p[at-1].is("to") && p.at(at+1).is("and") {
		p = p[at:] // what comes before "to find and click" is the way, which is found unasked
	}
	if p[0].is("navigate", "browse", "look") && p.at(1).is("through") && !c.afterThen {
		return true
	}
	if p[0].is("to") && c.leadsOn && verbAt(p, 1).kind != Unread && !p[1].isCapital() {
		return true // "To create it, click ..."
	}
	previous := g.previous()
	isFirst := len(g.ledger.Items) == 0 || previous.Kind == LogIn
	if isFirst && g.remark != nil {
		p = withReferent(p, g.remark)
	}
	if n := len(p); n > 3 && p[0].is("it") && p[1].in("should must") && p[2].in("be say read") && previous.Kind == Task && len(previous.Facts) == 0 && verbs()[previous.Verb].kind == Change {
		// "Change Ann's title. It should be Manager."
		p = slices.Concat(lex(previous.Text), lex(" to"), p[3:])
		g.ledger.Items = g.ledger.Items[:len(g.ledger.Items)-1]
		previous = g.previous()
	}
	if isFirst && g.remark != nil && len(c.words.trim(recordKeeping)) == 0 {
		return true // the remark is the news that is to be recorded
	}
	isExpectation := !isFirst && p[:min(3, len(p))].find("page screen message you it") >= 0 && p.last().kind == quote
	if v := verbAt(p, 0); !p[0].in("if unless") && (v.kind == Unread || v.nounLike || p.at(1).in("should must")) && !isExpectation {
		if at := p.findKind(comma); at > 0 && p[0].in("in on") && p[at-1].in("form dialog page screen") && p[:at].find(auxiliaries) < 0 && p.find("should must") > at {
			p = p[at+1:]
		}
		if wish := reword(p, wishes); previous.Kind != Fill && !previous.TakesDetails() {
			if p = asOrder(wish); p[0].is("set") {
				p = asSettings(p)
			}
		} else if wish[0].is("set") && p[:min(4, len(p))].find("should must") > 0 {
			p = slices.Concat(p[:p.find("should must")], lex(" is"), p[p.find("should must")+2:])
		}
	}
	if n := len(p); n > 2 && p[0].in("get have") {
		if order := asOrder(slices.Concat(lex("set"), p[1:n-1], lex(" to"), p[n-1:])); !order[0].is("set") {
			p = order // "get the project archived"
		}
	}
	if p = reword(p, rewordings); isFirst && isRemark(p) {
		g.remark = p
		var remark Remark
		for _, t := range p {
			if t.isLiteral() && t.kind != secret {
				remark.Values = append(remark.Values, t.text)
			}
		}
		g.ledger.Remarks = append(g.ledger.Remarks, remark)
		return true
	}
	c.words = p
	return false
}

// recordKeeping are the words of "keep our records up to date" and its like.
const recordKeeping = "keep update record note reflect fix change our the my that this it records system details database up to date accordingly in"
