package goal

import (
	"slices"
	"strings"
)

// taskItems reads what follows a verb that is done to a thing. Its cases are the exceptions to taskItem.
func taskItems(v verb, p phrase) []Item {
	switch {
	case v.text == "add" && p.find(carts) > 0 && p[:p.find(carts)].has("to into in"):
		return purchaseItems(v, p, false)
	case listed("add append", v.text) && addsText(p):
		return []Item{appendItem(p)}
	case v.text == "complete" && p.trimLeft(articles).at(0).in("checkout purchase order"):
		return []Item{{Kind: Checkout, Verb: v.text, Facts: readFacts(p.trimLeft(articles)[1:], detailed)}}
	case v.text == "complete" && p.find("with") > 0 && p.trimLeft("the").at(0).isCapital() && !p.has("form details"):
		return []Item{fillItem(verbs()["fill"], p)}
	case v.text == "add" && len(p) == 2 && p[0].is("this") && p[1].isSort():
		return []Item{taskItem(v, p[1:])} // the caller's values describe it
	case v.text == "make" && len(p) > 1 && (p[1].in("a an") && isName(p[:1]) || p[0].isCapital() || p[0].kind == quote || p[0].is("this", "the", "my")):
		return []Item{stateItem(p)}
	case v.text == "filter" && p.has("show") && asFilter(p[p.find("show")+1:]) != nil:
		return asFilter(p[p.find("show")+1:])
	case v.text == "filter":
		var limits Target
		it := taskItem(v, limits.takeCounting(p))
		it.Facts = append(it.Facts, limits.boundFacts()...)
		return []Item{it}
	case v.text == "add" && p.find("as to") > 0 && isName(p[:p.find("as to")]):
		return []Item{joinItem(p)}
	case v.text == "hide":
		it := taskItem(v, p)
		it.Otherwise = []Item{{Kind: Change, Verb: "enable", Facts: []Fact{{Value: "hide " + it.Target.Name, Toggle: true}}}}
		return []Item{it}
	case v.text == "turn" && p.last().in("on off"):
		return []Item{{Kind: Change, Verb: "turn", Facts: readFacts(p, leaving)}}
	case v.text == "move" && p.has("slider"):
		return []Item{changeItem(verbs()["set"], p)}
	case listed("send post publish commit", v.text) && len(p) <= 2 && (len(p) == 0 || p[0].in("it the")) && !p.last().isCapital():
		return []Item{submitItem(v, p)}
	}
	return []Item{taskItem(v, p)}
}

// addsText tells `the line "X"` from `a page with the text "X"`.
func addsText(p phrase) bool {
	q := p.findKind(quote)
	return q >= 0 && p.has("line sentence paragraph text end bottom") && !p[:q].has("with a")
}

// stateItem reads "make Ada an owner" and "make this project private".
func stateItem(p phrase) Item {
	thing, state := p[:len(p)-1], p[len(p)-1:]
	if i := p[1:].find("a an the"); i >= 0 {
		thing, state = p[:i+1], p[i+2:]
	}
	return Item{Kind: Change, Verb: "make", Target: readTarget(thing), Facts: readFacts(state, detailed)}
}

// joinItem reads "add Ann to the group Editors" and "add Ann as a developer on Apollo". A site may
// keep either on the page of the other.
func joinItem(p phrase) Item {
	it := taskItem(verbs()["add"], p)
	at := p.find("as to")
	who, facts := readTarget(p[:at]), readFacts(p[at:], detailed)
	role := slices.IndexFunc(facts, func(f Fact) bool { return f.Cue == "as" })
	switch {
	case it.Target.Here:
		return it
	case role >= 0:
		it.Target, it.Facts = Target{Noun: "member"}, facts
		if noun := facts[role].Value; IsSort(noun) && noun == strings.ToLower(noun) {
			it.Target.Noun, it.Facts = noun, slices.Delete(facts, role, role+1)
		}
		it.Facts = slices.Insert(it.Facts, 0, Fact{Label: "user", Value: strings.TrimPrefix(who.Name, "user "), Exact: true})
	case len(facts) == 1 && lex(facts[0].Value+" "+facts[0].Label).has("group team role"):
		facts[0].Cue = ""
		return Item{Kind: Change, Verb: "add", Target: who, Facts: facts, Otherwise: []Item{it}}
	case len(facts) == 1 && p.at(at+1).is("my"):
		it.Otherwise = []Item{{Kind: Task, Verb: "save", Target: who, Facts: facts}}
		if verb, ok := strings.CutSuffix(singular(facts[0].Value), "list"); ok && verb != "" || len(facts[0].Value) > len(singular(facts[0].Value)) {
			it.Otherwise[0].Verb, it.Otherwise[0].Facts = strings.TrimSpace(verb), nil // "to my watchlist", "to my favourites"
		}
	}
	return it
}

// taskItem reads a verb's object and the details after it.
func taskItem(v verb, p phrase) Item {
	it := Item{Kind: Task, Verb: strings.Replace(v.text, " me ", " ", 1)}
	switch first := p.at(0); {
	case first.shape == Email && listed("email mail message", v.text):
		it.Verb, it.Target.Noun, it.Facts = "send", v.text, readFacts(slices.Concat(lex("to"), p), detailed)
		return it
	case first.shape == Number && strings.ContainsAny(first.text, currencySigns):
		amount := Fact{Label: "amount", Value: strings.Trim(first.text, currencySigns), Exact: true}
		it.Facts = append([]Fact{amount}, readFacts(p[1:], detailed)...)
		return it
	}
	if p.at(0).is("me") || p.at(0).is("them", "us", "him", "her") && p.at(1).in(articles) {
		p = p[1:]
	}
	if len(p) > 1 && p[0].in("to for on from") && !p[1].isLiteral() && !listed("sort filter", v.text) {
		p = p[1:]
	}
	if listed("book reserve", v.text) && p.at(0).is("the") && !p.has("from") {
		if counted := readTarget(p); counted.Rank != 0 || len(counted.Bounds) > 0 {
			it.Target = counted // it is picked, not made
		}
	}
	// In `the message with the subject "Lunch"` the subject says which one.
	if i := p.find("with"); i > 0 && p[i-1].isSort() && !it.Creates() && p[0].is("the") {
		if rest := p[i+1:].trimLeft("the"); rest.at(0).in("subject title name id number email username") && rest.at(1).isProper() {
			p = slices.Concat(p[:i], rest[1:])
		}
	}
	end := 0
	for end < len(p) && !endsObject(&it, p, end) {
		end++
	}
	object, rest := p[:end], p[end:]
	if rest.at(0).is("so") {
		rest = rest.trimLeft("so that it its now")
	}
	if object.at(0).kind == quote && (len(object) == 1 && v.text == "reply" || v.text == "comment") {
		object, rest = nil, p
	}
	// In "an issue in Docs called X" the name is the issue's, not the place's.
	if i := rest.find(naming); i > 0 && it.Creates() && !rest[:i].hasLiteral() && !rest[:i].has("with and") {
		i = len(rest[:i].trimRight("that which"))
		rest = slices.Concat(rest[:i], phrase{{kind: comma, text: ","}}, rest[i:])
	}
	it.Facts = readFacts(rest, detailed)
	it.Target.Here = v.text == "add" && isHere(object)
	if it.Creates() {
		it.describeNew(object, rest)
		return it
	}
	if it.Target = readTarget(object); v.text == "rename" && len(it.Facts) > 0 {
		it.labelNewName(rest)
	}
	return it
}

// labelNewName marks which of a renaming's facts, read from rest, is the name.
func (it *Item) labelNewName(rest phrase) {
	name := &it.Facts[max(slices.IndexFunc(it.Facts, func(f Fact) bool { return f.Cue == "to" || f.Cue == "as" }), 0)]
	name.Label, name.Cue = "name", ""
	if rest.at(0).is("to") && rest.at(1).isCapital() && rest.last().isCapital() && rest.lastJoint() < 0 && !rest[1:].has("in under on") {
		it.Facts = []Fact{{Label: "name", Value: rest[1:].String()}} // "to Back to Basics"
	}
}

// describeNew makes object the sort of thing that the item creates, and its further words details.
func (it *Item) describeNew(object, rest phrase) {
	noun := object.trimLeft(articles + " new another it one")
	it.Target = Target{Noun: noun.String(), Whole: noun.String()}
	// What names the new thing may follow its noun directly: "add the tag urgent".
	if rest.at(0).isLiteral() && len(it.Facts) > 0 && it.Facts[0].Label == "" {
		if it.Facts[0].Label = it.Target.Noun; len(noun) > 1 && noun.last().isSort() && !noun[len(noun)-2].isSort() {
			// In `an enhancement ticket "Dark theme"` the first word is a detail too.
			it.Target.Noun, it.Facts[0].Label = noun.last().text, noun.last().text
			it.Facts = append(it.Facts, Fact{Value: noun.String(), Cue: "a"})
		}
	} else if len(noun) > 1 && noun[0].isSort() && !noun[1].isSort() && !object[0].in("a an") && isName(noun) {
		it.Target.Noun = noun[0].text // "add version 3.0"
		it.Facts = slices.Insert(it.Facts, 0, Fact{Label: noun[0].text, Value: noun[1:].String(), Exact: true})
	} else if len(noun) > 1 || noun.at(0).isCapital() {
		it.Facts = slices.Insert(it.Facts, 0, Fact{Value: noun.String(), Cue: "a"})
	}
}

// endsObject reports whether p[i] is the first word after the object of the item's verb.
func endsObject(it *Item, p phrase, i int) bool {
	t := p[i]
	switch {
	case t.is("and") && p.at(i-2).is("between"):
		return false
	case t.kind == comma || t.kind == colon || t.is("and") && !p.at(i+1).isCapital(),
		t.is("saying") && listed("reply comment forward", it.Verb):
		return true
	case t.is("by") && p.at(i-1).isSort() && !listed("sort filter group order", it.Verb),
		t.is("by") && p.at(i-1).in("placed written posted sent created opened"):
		return false
	case t.is("with") && len(readTarget(p[i:]).Bounds) > 0, t.is("to") && p.at(i-1).is("assigned", "addressed"):
		return false
	case it.Creates():
		return t.isLiteral() || t.inLower(cues+" "+naming+" that")
	case t.is("with") && p.at(i+1).is("the") && (&Target{}).takeRank(append(p[min(i+2, len(p)):len(p):len(p)], token{})) > 0:
		return false
	}
	return (t.in("to as with using by so") || t.in("into onto") && it.Verb == "move") && !t.isCapital() && !p.at(i-1).is("next", "belonging", "up")
}
