package goal

import (
	"slices"
	"strings"
)

// pointingItems reads what follows "click", "hover" or "open", and "press", which may name a key.
func pointingItems(it Item, v verb, p phrase) []Item {
	if listed("press hit tap push", v.text) {
		keys, where := cutAt(p, p.find("in on inside to"))
		if key := keyOf(keys); key != "" {
			it.Kind, it.Argument = Press, key
			if !p.at(len(keys)).is("to") {
				it.Target = readTarget(where)
			}
			return []Item{it}
		}
	}
	if listed("show display", v.text) && p.at(0).shape == Number && len(p) > 1 {
		return []Item{{Kind: Change, Verb: "set", Facts: readFacts(p, detailed)}}
	}
	if v.kind == Open && p.at(0).is("a") && p.at(1).is("new") && !p.at(2).is("tab") {
		return []Item{taskItem(verbs()["create"], p)}
	}
	// "Click Next to continue": the purpose is no part of the label.
	whole := readTarget(p).Whole
	if i := p.findLast("to"); i > 0 && verbAt(p, i+1).kind != Unread && !verbAt(p, i+1).nounLike && !p[i+1].isCapital() &&
		(p[i-1].kind == quote || p[i-1].in(controlNouns) || p[i-1].isCapital() || p.at(i+2).in(articles+" "+pronouns)) {
		p = p[:i]
	}
	items := namedItems(v, p)
	if len(items) == 1 && !items[0].Target.Quoted && items[0].Target.Noun == "" {
		items[0].Target.Whole = whole // it may be the label all the same: "Proceed to pay"
	}
	items[len(items)-1].Repeats = it.Repeats
	if v.kind == Open && len(items) == 1 {
		items[0].Otherwise = asFilter(p)
	}
	if details := readFacts(p, detailed); v.text == "find" && len(details) > 1 {
		details[0].Cue = "a"
		items[len(items)-1].Facts = details
	}
	return items
}

// namedItems makes an item of each of `"A" and "B"`.
func namedItems(v verb, p phrase) []Item {
	var items []Item
	start := 0
	for i := range len(p) + 1 {
		lists := v.kind == Click && (p.at(i).kind == comma || p.at(i).is("and")) && p.at(i-1).kind == quote && p[i:].trimLeft("and").at(0).kind == quote
		if i == len(p) || lists {
			items = append(items, Item{Kind: v.kind, Verb: v.text, Target: readTarget(p[start:i].trimLeft("and"))})
			start = min(i+1, len(p))
		}
	}
	return items
}

// asFilter reads "the closed issues" and "orders from Ann" as a list to narrow.
func asFilter(p phrase) []Item {
	p = p.trimLeft("to only just all list of " + articles)
	var limits Target
	p = limits.takeCounting(p)
	at := slices.IndexFunc(p, token.isPluralSort)
	if at < 0 && len(limits.Bounds) > 0 {
		at = slices.IndexFunc(p, func(t token) bool { return strings.HasSuffix(t.fold, "s") && !t.isCapital() })
	}
	if at < 0 || limits.Rank != 0 || len(p) == 1 && len(limits.Bounds) == 0 {
		return nil
	}
	// "Orders", "the orders tab" and "Ann in the users" are places to go to.
	if p[at].isCapital() || p.last().in(controlNouns+" table") && at == len(p)-2 || p[:at].has(placing) {
		return nil
	}
	facts := readFacts(p[at+1:].trim("that which are only"), detailed)
	if at > 0 {
		facts = slices.Insert(facts, 0, Fact{Value: p[:at].String()})
	}
	return []Item{{Kind: Task, Verb: "filter", Target: Target{Name: p[at].text, Whole: p[at].text}, Facts: append(facts, limits.boundFacts()...)}}
}
