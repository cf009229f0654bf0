package goal

import "slices"

// readRestraint reads a prohibition or a stop condition, if p is one.
func (g *grammar) readRestraint(p phrase) bool {
	switch {
	case p[0].in("until till") && p.at(1).in("next further we spring summer autumn winter"):
		// It says for how long the change is meant, and nothing about the page.
	case p[0].in("until till") || p[0].is("stop") && p.at(1).in("when once as at on after"):
		g.readStop(p)
	case p[0].is("stop") && (len(p) == 1 || p[1].in("there here")):
	case p[0].is("stop") && p[1].in("before short"):
		g.forbid(p[2:].trimLeft("of you"))
	case p[0].is("do") && p.at(1).is("not"):
		g.forbid(p[2:])
	case p[0].in("don't dont never avoid"), p[0].is("without") && verbOfGerund(p.at(1)) != "":
		g.forbid(p[1:])
	default:
		return false
	}
	return true
}

func (g *grammar) readStop(p phrase) {
	if q := p.findKind(quote); q >= 0 {
		g.ledger.Until = p[q].text
		return
	}
	p = p.trimLeft("until till stop when once as soon at on after you you're see reach are get to it says shows " + articles)
	g.ledger.Until = p.trimRight("appears shows is are shown displayed visible loads opens page step screen message").String()
}

// forbid turns "do not tick X" into a fact, and anything else into a control to avoid.
func (g *grammar) forbid(p phrase) {
	if p.at(0).in("change touch edit modify alter changing touching") && p.find("else other others rest") > 0 {
		return // only what the goal names is changed anyway
	}
	if p = slices.Clone(p.trimRight("yet it them anything else")); len(p) == 0 {
		return
	}
	if base := verbOfGerund(p[0]); base != "" {
		p[0].text, p[0].fold = base, base
	}
	v := verbAt(p, 0)
	switch {
	case v.style == ticking || v.style == choosing || listed("subscribe include join", v.text) || v.text == "sign up":
		g.attach(readFacts(p[v.length:].trimLeft("me to for"), unticking))
	case v.kind == Click || v.kind == Open || v.text == "use":
		g.ledger.Avoid = append(g.ledger.Avoid, readTarget(p[v.length:]).Name)
	default:
		g.ledger.Avoid = append(g.ledger.Avoid, p.String())
	}
}
