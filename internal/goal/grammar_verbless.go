package goal

import (
	"slices"
	"strings"
)

// readVerbless reads a clause that starts with no known verb.
func (g *grammar) readVerbless(c clause) {
	p := c.words
	switch first := p[0]; {
	case first.in("what which who how why where is are does do tell count compare summarize summarise"):
		g.add(c, Item{Kind: Unread})
	case first.in("it's") && len(p) > 1:
		g.attach(readFacts(p[1:], detailed))
	case first.in("thanks thank"), g.announcesSteps(p):
	case p.find("should") > 0 && p.last().kind == quote && p[:p.find("should")].has("page screen you it message"):
		g.add(c, expectation(p))
	case first.in("in under") && c.inPath && !p.hasKind(colon) && len(g.ledger.Items) > 0:
		g.early = append(g.early, readFact(p))
	case first.is("for") && c.leadsOn,
		first.in("in on under from at inside within as using") && (c.opensSentence || c.leadsOn || len(g.early) > 0) && !p.hasKind(colon):
		p = slices.Clone(p)
		p[0].text = first.fold
		if len(splitSegments(p, detailed)) > 1 && !p.hasKind(comma) && p.last().isCapital() {
			g.early = append(g.early, readFact(p)) // a heading with "and" in it
			return
		}
		g.early = append(g.early, readFacts(withoutCorner(p), detailed)...)
	case first.in("name title call describe label tag") && (p.at(1).is("it", "them") || p.at(1).is("the") && len(p) > 3 && !g.isAtStart()):
		label, value := strings.NewReplacer("call", "name", "describe", "description").Replace(first.fold), p[2:]
		if p[1].is("the") {
			value = slices.Concat(value[:1].trimLeft("new"), value[1:])[1:]
		}
		g.attach(labelled(lex(label), value.trimLeft("as with"), ""))
	case g.hasUnknownVerb(p):
		g.add(c, taskItem(verb{text: first.fold, kind: Task}, p[1:]))
	default:
		if p = slices.Clone(p.trimLeft("i i'm am")); p.at(0).in(cues + " " + negations) {
			p[0].text = p[0].fold // its capital only opens the sentence
		}
		g.attach(readFacts(p, detailed))
	}
}

// announcesSteps reports whether p is as "Steps to reproduce" or "follow these steps".
func (g *grammar) announcesSteps(p phrase) bool {
	isHeading := p[0].is("steps") && len(g.ledger.Items) == 0
	return len(p) <= maxTitleWords && (isHeading || p[0].in("follow steps complete") && p.last().in("following steps this"))
}

// hasUnknownVerb reports whether p's first word is likelier a verb, as in "pin the post", than the label of a detail.
func (g *grammar) hasUnknownVerb(p phrase) bool {
	const neverVerbs = articles + " " + cues + " " + negations + " i i'm title name subject username password description"
	if p[0].kind != word || p[0].in(neverVerbs) || p.hasKind(colon) || p.head(4).has("is are should") {
		return false
	}
	previous := g.previous()
	mayBeDetails := previous.TakesDetails() || previous.Kind == Click && len(splitSegments(p, detailed)) > 1
	return p.at(1).in(articles+" "+pronouns+" all every") || !mayBeDetails
}
