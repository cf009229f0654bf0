package goal

import "slices"

// isRemark reports whether p tells of something, and neither asks for a step nor gives a detail such as "my name is Ada".
func isRemark(p phrase) bool {
	at := p.find(auxiliaries)
	v := verbAt(p, 0)
	isCommand := v.kind != Unread && !v.nounLike
	if at < 0 || isCommand || p[0].in("my do don't if when once after what which who how "+cues) || p.hasKind(colon) {
		return false
	}
	isDetail := p[at].in("is are") && at > 0 && at <= 3 && at < len(p)-1 && !p[1:at].hasProper() && p[at+1].isProper()
	return !isDetail
}

// withReferent puts what remark is about in the place of p's "it", "his" or "that ticket".
func withReferent(p, remark phrase) phrase {
	i := p.find("it him her his its their he she them that")
	if i < 0 || p[i].is("that") && i < len(p)-1 && !p[i+1].isSort() && !p[i+1].in("one request problem thing") {
		return p
	}
	referent := slices.Clone(referentOf(remark, p[i].in("him her his he she") || p.at(i+1).in("user person customer")))
	if len(referent) == 0 {
		return p
	}
	referent[0].gap = " "
	end := i + 1
	if p[i].in("her his its their") {
		for end < len(p) && p[end].kind == word && !p[end].in(prepositions+" with and") {
			end++
		}
	}
	switch {
	case p[i].is("that") && p.at(end).isSort() && !referent.hasSort():
		return slices.Concat(p[:i], lex(" the"), p[end:end+1], referent.trimLeft("the"), p[end+1:])
	case p[i].is("that"):
		return slices.Concat(p[:i], referent, p[min(end+1, len(p)):])
	case end == i+1:
		return slices.Concat(p[:i], referent, p[end:])
	}
	return slices.Concat(p[:i], lex(" the"), p[i+1:end], lex(" belonging to"), referent, p[end:])
}

// referentOf returns the person or the thing that remark is about, or nil.
func referentOf(remark phrase, isPerson bool) phrase {
	subject := remark[:remark.find(auxiliaries)]
	isNamed := isName(subject) && !subject[0].in("i we you he she they it nobody somebody someone everyone there")
	if isNamed && (isPerson || subject.hasSort() || subject.hasKind(quote)) {
		return subject
	}
	if q := remark.findKind(quote); q >= 0 {
		return remark[q : q+1]
	}
	if at := remark.find("the our"); at >= 0 && !isPerson && (!isNamed || remark[at:].find("issue ticket bug problem task request") > 0) {
		end := at + 1
		for end < len(remark) && remark[end].kind < comma && (!remark[end].in(auxiliaries+" myself any yet now") || remark[end].is("that's")) {
			end++
		}
		return remark[at:end]
	}
	if isNamed {
		return subject
	}
	return nil
}

// newsItem reads a goal that only tells news, "Ann Lee works for Acme now", as a change to what it is about.
func newsItem(p phrase) Item {
	at := p.find(auxiliaries)
	if p[at].in("is are") && p.at(at+1).is("now") && at < len(p)-2 && (slices.ContainsFunc(p[:max(at-1, 0)], isPossessive) || p[:at].find("of") > 0) {
		it := changeItem(verbs()["set"], slices.Concat(p[:at], lex(" to"), p[at+2:])) // "Ann's phone is now ..."
		it.Text = p.String()
		return it
	}
	it := Item{Kind: Change, Verb: "set", Text: p.String(), Target: readTarget(p[:at])}
	rest := p[at:].trimRight(asides + " these days")
	value := slices.IndexFunc(rest, token.isProper)
	switch wanted := rest.find("want wants need needs"); {
	case at == 0 || p[0].in("i we you he she they it there") || !isName(p[:at]) && !p[:at].hasSort() && !p[1:at].hasProper():
	case wanted > 0 && rest[wanted-1].in("doesn't don't longer not"):
		it.Facts = readFacts(rest[wanted+1:], unticking)
	case rest.has("not never isn't doesn't don't shouldn't won't can't no"):
	case value > 3 && rest[1].is("a") && rest[2].is("new") && isName(rest[value:]):
		it.Facts = labelled(rest[3:value].trim(""), rest[value:], "")
	case value > 0 && isName(rest[value:]):
		it.Facts = []Fact{{Value: rest[value:].String(), Exact: true, Cue: "by"}}
	case len(rest.trimLeft(auxiliaries+" been just now already a an")) == 1:
		it.Facts = []Fact{{Value: rest.last().text}}
	}
	if len(it.Facts) == 0 {
		return Item{Kind: Unread, Text: p.String()}
	}
	return it
}

func (g *grammar) addRemark(p phrase) {
	g.remark = p
	var remark Remark
	for _, t := range p {
		if t.isLiteral() && t.kind != secret {
			remark.Values = append(remark.Values, t.text)
		}
	}
	g.ledger.Remarks = append(g.ledger.Remarks, remark)
}
