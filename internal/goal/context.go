package goal

import (
	"slices"
)

// readContext puts c into plain words, and reports whether it only sets the scene.
func (r *reader) readContext(c *clause) bool {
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
	previous := r.previous()
	isFirst := len(r.ledger.Items) == 0 || previous.Kind == LogIn
	if isFirst && r.remark != nil {
		p = withReferent(p, r.remark)
	}
	if n := len(p); n > 3 && p[0].is("it") && p[1].in("should must") && p[2].in("be say read") && previous.Kind == Task && len(previous.Facts) == 0 && verbs()[previous.Verb].kind == Change {
		// "Change Ann's title. It should be Manager."
		p = slices.Concat(lex(previous.Text), lex(" to"), p[3:])
		r.ledger.Items = r.ledger.Items[:len(r.ledger.Items)-1]
		previous = r.previous()
	}
	if isFirst && r.remark != nil && len(c.words.trim(recordKeeping)) == 0 {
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
		r.remark = p
		var remark Remark
		for _, t := range p {
			if t.isLiteral() && t.kind != secret {
				remark.Values = append(remark.Values, t.text)
			}
		}
		r.ledger.Remarks = append(r.ledger.Remarks, remark)
		return true
	}
	c.words = p
	return false
}

// readLabel reads a step that is only a control's name: a stop of a path, an entry of a
// list, or the "New label" of "click Labels, then New label". It reports whether c is one.
func (r *reader) readLabel(c clause, v verb) bool {
	p, previous := c.words, r.previous()
	if c.inPath && p[0].in("in under from") && p.findKind(colon) < 0 {
		if c.afterThen && c.leadsOn {
			return false // it says where the next step is done
		}
		p = p[1:].trimLeft("the")
	}
	if len(p) == 0 || p.findKind(colon) >= 0 || p.find("is are should") >= 0 || keyOf(p) != "" && !c.inPath {
		return false
	}
	if p[0].in("in under from on at for inside") && len(p) > 1 && c.leadsOn && (!c.afterThen || !p[0].is("on")) {
		return false // "Under Posts, click Categories"
	}
	head, _ := splitPlaces(p)
	isTitle := p[0].isCapital() && len(head) <= 4 && head.find(articles) < 0 && p.findKind(quote) < 0 && p.findKind(comma) < 0 && !slices.ContainsFunc(p[1:], token.isLiteral)
	isBare := v.kind == Unread || v.length == len(p) && v.kind != Back && v.kind != LogIn && (v.kind != Submit || c.inPath)
	isPointing := previous.Kind == Click || previous.Kind == Open || previous.mayPoint()
	switch {
	case c.inPath && (isBare || isTitle && c.afterThen && v.kind != Click && v.kind != LogIn && v.style != choosing && v.style != ticking):
	case c.afterThen && isPointing && (isTitle || p[0].kind == quote || p[0].is("on", "the", "to")) && (isBare || v.kind == Task):
	case c.isListed && isTitle && isBare && len(p) <= 3 && (len(p) == 1 || !previous.TakesDetails() && previous.Kind != Fill):
	case (isPointing || previous.Kind == LogIn) && c.opensSentence && v.kind == Unread && isTitle && len(p) <= 2 && p.last().isCapital() && !p[0].in("thanks cheers done ok okay") &&
		(len(p) == 1 || p.findSort() >= 0): // "Sign in; Admin; Configuration"
	default:
		return false
	}
	pointer := verbs()["click"]
	if previous.Kind == Open && c.afterThen && v.kind == Unread && !c.inPath || c.inPath && v.kind == Unread && (previous.Kind != Click || !c.afterThen) {
		pointer = verbs()["open"]
	}
	if c.afterThen && previous.Kind == Hover && !c.inPath {
		pointer = verbs()["hover"]
	}
	c.words = p
	for _, it := range itemsOf(pointer, p) {
		r.add(c, it)
	}
	return true
}

// mayPoint reports whether the item may be a press, as "choose Settings" is where that is a menu's entry.
func (it *Item) mayPoint() bool {
	return it.Kind == Fill && len(it.Otherwise) > 0 && it.Otherwise[0].Kind == Pick
}
