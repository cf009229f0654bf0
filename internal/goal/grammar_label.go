package goal

import "slices"

// readLabel reads a step that is only a control's name: a stop of a path, an entry of a
// list, or the "New label" of "click Labels, then New label". It reports whether c is one.
func (g *grammar) readLabel(c clause, v verb) bool {
	p, previous := c.words, g.previous()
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
		g.add(c, it)
	}
	return true
}
