package goal

// readLabel reads a step that is only a control's name: a stop of a path, an entry of a
// list, or the "New label" of "click Labels, then New label". It reports whether c is one.
func (g *grammar) readLabel(c clause, v verb) bool {
	p, previous := c.words, g.previous()
	if c.inPath && p[0].in("in under from") && !p.hasKind(colon) {
		if c.afterThen && c.leadsOn {
			return false // it says where the next step is done
		}
		p = p[1:].trimLeft("the")
	}
	if len(p) == 0 || p.hasKind(colon) || p.has("is are should") || keyOf(p) != "" && !c.inPath {
		return false
	}
	if p[0].in("in under from on at for inside") && len(p) > 1 && c.leadsOn && (!c.afterThen || !p[0].is("on")) {
		return false // "Under Posts, click Categories"
	}
	c.words = p
	if !isLabelStep(c, v, previous) {
		return false
	}
	pointer := verbs()["click"]
	// A name that is no verb is a place, if it is a stop of a path that no click began, or follows another place.
	isPlace := c.inPath && (previous.Kind != Click || !c.afterThen) || !c.inPath && c.afterThen && previous.Kind == Open
	if isPlace && v.kind == Unread {
		pointer = verbs()["open"]
	}
	if c.afterThen && previous.Kind == Hover && !c.inPath {
		pointer = verbs()["hover"]
	}
	g.add(c, itemsOf(pointer, p)...)
	return true
}

// isLabelStep reports whether c, which starts with v, reads as a control's name where it stands.
func isLabelStep(c clause, v verb, previous *Item) bool {
	p := c.words
	isTitle := isTitle(p)
	isBare := v.kind == Unread || v.length == len(p) && v.kind != Back && v.kind != LogIn && (v.kind != Submit || c.inPath)
	isPointing := previous.Kind == Click || previous.Kind == Open || previous.mayPoint()
	isGesture := v.kind == Click || v.kind == LogIn || v.style == choosing || v.style == ticking
	switch {
	case c.inPath && (isBare || isTitle && c.afterThen && !isGesture):
		return true // "Labels > New label"
	case c.afterThen && isPointing && (isTitle || p[0].kind == quote || p[0].is("on", "the", "to")) && (isBare || v.kind == Task):
		return true // "click Labels, then New label"
	case c.isListed && isTitle && isBare && len(p) <= maxLabelWords && (len(p) == 1 || !previous.TakesDetails() && previous.Kind != Fill):
		return true // "2. Labels"
	}
	// "Sign in; Admin; Configuration"
	isShortName := isTitle && p.last().isCapital() && (len(p) == 1 || len(p) == 2 && p.hasSort()) && !p[0].in("thanks cheers done ok okay")
	return isShortName && v.kind == Unread && c.opensSentence && (isPointing || previous.Kind == LogIn)
}

// isTitle reports whether p looks like the text on a control: a capital, a few words and no value.
func isTitle(p phrase) bool {
	head, _ := splitPlaces(p)
	return p[0].isCapital() && len(head) <= maxTitleWords && !head.has(articles) && !p.hasKind(quote) && !p.hasKind(comma) && !p[1:].hasLiteral()
}
