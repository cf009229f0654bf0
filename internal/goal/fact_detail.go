package goal

import (
	"slices"
	"strings"
)

// readDetails cuts p before each cue word and after each literal.
func readDetails(p phrase) []Fact {
	p = p.trim("")
	if i := p.find("is are"); i > 0 && i < len(p)-1 && !p[1:i].has("with for from to in on at") && !p[:i].has(naming) &&
		!p[:i].hasLiteral() {
		return labelled(p[:i].trimLeft("whose where"), p[i+1:], "")
	}
	var facts []Fact
	for len(p) > 0 {
		n := detailLength(p)
		// `"Ada" as the name` and `"Ada" in the Name field` label what came before.
		if rest := p[n:]; len(rest) > 1 {
			label := rest[1 : 1+detailLength(rest[1:])]
			if labelsValue(p[n-1], rest[0], label) {
				facts = append(facts, labelled(label, p[:n].trimLeft(cues), "")...)
				p = rest[1+len(label):]
				continue
			}
		}
		if isHere(p[:n]) {
			p = p[n:]
			continue
		}
		f := readFact(p[:n])
		if p[0].in(cues) {
			f.Joint = " " + p[0].text
		}
		facts, p = append(facts, f), p[n:]
	}
	return facts
}

// labelsValue reports whether the words after joint name the field for the value that ends before it.
func labelsValue(last, joint token, label phrase) bool {
	if joint.is("as") {
		return label[0].in("the my your its") || last.isLiteral() && !label[0].in("a an") && !label.hasLiteral()
	}
	return joint.in("in into") && label.last().in("field box")
}

// detailLength returns how many tokens at the start of p are one detail.
func detailLength(p phrase) int {
	if p[0].is("saying", "says") && !p.at(1).isLiteral() {
		return len(p)
	}
	for i := 1; i < len(p); i++ {
		t, before := p[i], p[i-1]
		switch {
		case before.isLiteral():
			// A noun may trail a quote: `in the "Docs" project`.
			if before.kind == quote && p.at(i-2).is("the") && !t.in(cues) && !t.isLiteral() {
				return i + 1
			}
			return i
		case t.in("due starting ending expiring") && p[0].in(naming) && (p.at(i+1).in("on by at") || p.at(i+1).shape == Date):
			return i
		case t.inLower("costing worth weighing lasting") && p.at(i+1).shape == Number:
			return i
		case before.in("due starting ending expiring") && i == 1:
		case before.is("that") && i == 1:
		case t.is("that") && p.at(i+1).in("says reads"):
			return i
		case t.is("of") || t.isCapital() || before.is("check", "set", "opt", "sign") || before.in(cues):
		case t.in(cues), t.in(naming) && (!p[0].in(prepositions) || i == 1 || t.is("saying")):
			return i
		}
	}
	return len(p)
}

// readFact reads a phrase that holds at most one value.
func readFact(p phrase) Fact {
	var f Fact
	if p.at(0).in(cues) && len(p) > 1 && !p[0].isCapital() {
		f.Cue, f.Off, p = p[0].fold, p[0].is("without"), p[1:]
	}
	if p.at(0).in(negations) && len(p) > 1 && !p[0].isCapital() {
		f.Off, p = true, p[1:]
	}
	if len(p) > 1 && (p.last().in(offStates) || p.last().in(onStates)) {
		f.Toggle, f.Off, p = true, f.Off != p.last().in(offStates), p[:len(p)-1].trimRight("left turned switched")
	}
	if p.at(0).in("that which") && len(p) > 1 {
		p = p[1:]
	}
	if p.at(0).in(naming) && len(p) > 1 {
		f.Label, f.Value = labelOfNaming(p[0].fold), p[1:].String()
		if p[1].isLiteral() {
			f.setLiteral(p[1])
		}
		return f
	}
	if i := slices.IndexFunc(p, token.isLiteral); i >= 0 {
		f.setLiteral(p[i])
		if f.Label = labelText(p[:i].trimRight(naming + " that by at")); f.Label == "" {
			f.Label = labelText(p[i+1:])
		}
		return f
	}
	if len(p) > 1 && !p[0].isCapital() {
		p = p.trimLeft(articles)
	}
	if i := p.find("to"); i > 0 && p[i-1].is("set") {
		f.Label, p = labelText(p[:i]), p[i+1:]
	}
	if name := p.trimRight("option checkbox radio button box"); len(name) > 0 {
		p = name
	}
	f.Value = p.String()
	return f
}

// inCase carries out the `in capitals` of `type "ada" in capitals`.
func inCase(p phrase) phrase {
	q := p.findKind(quote)
	if q < 0 || !p.at(q+1).is("in") {
		return p
	}
	rest := p[q+2:].trimLeft("all")
	change := strings.ToLower
	switch {
	case rest.at(0).in("upper uppercase upper-case capitals capital caps"):
		change = strings.ToUpper
	case !rest.at(0).in("lower lowercase lower-case"):
		return p
	}
	p = slices.Concat(p[:q+1], rest[1:].trimLeft("case letters"))
	p[q].text = change(p[q].text)
	return p
}

// placeStart returns where a closing "in the settings" starts, or -1.
func placeStart(p phrase) int {
	if !p.last().in("settings preferences page tab section profile options") {
		return -1
	}
	return p.findLast("in under on")
}
