package goal

import (
	"slices"
	"strings"
)

func taskItems(v verb, p phrase) []Item {
	switch {
	case v.text == "add" && p.find(carts) > 0 && p[:p.find(carts)].find("to into in") >= 0:
		return purchaseItems(v, p, false)
	case listed("add append", v.text) && p.findKind(quote) >= 0 && p.find("line sentence paragraph text end bottom") >= 0 && p[:p.findKind(quote)].find("with a") < 0:
		return []Item{appendItem(p)}
	case v.text == "complete" && p.trimLeft(articles).at(0).in("checkout purchase order"):
		return []Item{{Kind: Checkout, Verb: v.text, Facts: readFacts(p.trimLeft(articles)[1:], detailed)}}
	case v.text == "make" && len(p) > 1 && (p[0].isCapital() || p[0].kind == quote || p[0].is("this", "the", "my")):
		return []Item{stateItem(p)}
	case listed("delete remove archive approve restore star", v.text) && len(splitNames(p)) > 1:
		var items []Item
		for _, name := range splitNames(p) {
			items = append(items, taskItem(v, name.words))
		}
		return items
	case v.text == "turn" && p.last().in("on off"):
		return []Item{{Kind: Change, Verb: "turn", Facts: readFacts(p, leaving)}}
	case v.text == "move" && p.find("slider") >= 0:
		return []Item{changeItem(verbs()["set"], p)}
	case listed("send post publish commit", v.text) && len(p) <= 2 && (len(p) == 0 || p[0].in("it the")) && !p.last().isCapital():
		return []Item{submitItem(v, p)}
	}
	return []Item{taskItem(v, p)}
}

// stateItem reads "make Ada an owner" and "make this project private".
func stateItem(p phrase) Item {
	thing, state := p[:len(p)-1], p[len(p)-1:]
	if i := p[1:].find("a an the"); i >= 0 {
		thing, state = p[:i+1], p[i+2:]
	}
	return Item{Kind: Change, Verb: "make", Target: readTarget(thing), Facts: readFacts(state, detailed)}
}

// splitNames divides a list of full names or quotes. Single words stay together,
// as in "Terms and Conditions".
func splitNames(p phrase) []segment {
	names := splitSegments(p, detailed)
	for _, name := range names {
		if w := name.words; w.last().kind != quote && (len(w) < 2 || !w.last().isCapital() || !w[len(w)-2].isCapital()) {
			return nil
		}
	}
	return names
}

// taskItem reads a verb's object and the details after it.
func taskItem(v verb, p phrase) Item {
	it := Item{Kind: Task, Verb: strings.Replace(v.text, " me ", " ", 1)}
	switch first := p.at(0); {
	case first.shape == Email && listed("email mail message", v.text):
		it.Verb, it.Target.Noun, it.Facts = "send", v.text, readFacts(slices.Concat(lex("to"), p), detailed)
		return it
	case first.shape == Number && strings.ContainsAny(first.text, "$€£¥"):
		amount := Fact{Label: "amount", Value: strings.Trim(first.text, "$€£¥"), Exact: true}
		it.Facts = append([]Fact{amount}, readFacts(p[1:], detailed)...)
		return it
	}
	if p.at(0).is("me") || p.at(0).is("them", "us", "him", "her") && p.at(1).in(articles) {
		p = p[1:]
	}
	if len(p) > 1 && p[0].in("to for on from") && !p[1].isLiteral() && !listed("sort filter", v.text) {
		p = p[1:]
	}
	end := 0
	for end < len(p) && !endsObject(&it, p, end) {
		end++
	}
	object, rest := p[:end], p[end:]
	if rest.at(0).is("so") {
		rest = rest.trimLeft("so that it its now")
	}
	if len(object) == 1 && object[0].kind == quote && listed("comment reply", v.text) {
		object, rest = nil, p
	}
	// In "an issue in Docs called X" the name is the issue's, not the place's.
	if i := rest.find(naming); i > 0 && it.Creates() && !slices.ContainsFunc(rest[:i], token.isLiteral) && rest[:i].find("with and") < 0 {
		rest = slices.Concat(rest[:i], phrase{{kind: comma, text: ","}}, rest[i:])
	}
	it.Facts = readFacts(rest, detailed)
	it.Target.Here = v.text == "add" && isHere(object)
	if !it.Creates() {
		it.Target = readTarget(object)
		if v.text == "rename" && len(it.Facts) > 0 {
			last := &it.Facts[len(it.Facts)-1]
			last.Label, last.Cue = "name", ""
		}
		return it
	}
	noun := object.trimLeft(articles + " new another it one")
	it.Target = Target{Noun: noun.String(), Whole: noun.String()}
	// What names the new thing may follow its noun directly: "add the tag urgent".
	if rest.at(0).isLiteral() && len(it.Facts) > 0 && it.Facts[0].Label == "" {
		it.Facts[0].Label = it.Target.Noun
	} else if len(noun) > 1 || noun.at(0).isCapital() {
		it.Facts = slices.Insert(it.Facts, 0, Fact{Value: noun.String(), Cue: "a"})
	}
	return it
}

func endsObject(it *Item, p phrase, i int) bool {
	t := p[i]
	switch {
	case t.kind == comma || t.kind == colon || t.is("and") && !p.at(i+1).isCapital():
		return true
	case it.Creates():
		return t.isLiteral() || t.in(cues+" "+naming+" that") && !t.isCapital()
	case t.is("with") && p.at(i+1).is("the") && (&Target{}).takeRank(append(p[min(i+2, len(p)):len(p):len(p)], token{})) > 0:
		return false
	}
	return (t.in("to as with using by so") || t.in("into onto") && it.Verb == "move") && !t.isCapital() && !p.at(i-1).is("next", "belonging", "up")
}
