package goal

import "slices"

// fillItem reads what follows a verb of typing, choosing or ticking, which may turn out to be a press or a check.
func fillItem(v verb, p phrase) Item {
	it := Item{Kind: Fill, Verb: v.text}
	switch form := p.find("form details application survey questionnaire"); {
	case listed("write leave", v.text) && p.at(0).in("a an"):
		return taskItem(v, p)
	case v.text == "append" && p.hasKind(quote):
		return appendItem(p)
	case v.text == "put" && p.find(carts) > 0:
		return purchaseItems(v, p, false)[0]
	case v.style == filling && form >= 0 && !p[:form].has("with") && !p[:form].hasKind(colon):
		it.Target, it.Facts = readTarget(p[:form]), readFacts(p[form+1:], detailed)
	case v.style == choosing && readTarget(p).IsCounted() && !readTarget(p).All && !p.has("checkbox radio option box"):
		it.Kind, it.Target = Click, readTarget(p)
	case v.style == clearing && p.last().in("checkbox checkboxes"):
		it.Facts = readFacts(p, unticking)
	case v.style == choosing && p.last().in("link tab button") && !p.has("radio"):
		it.Kind, it.Target = Click, readTarget(p)
	case v.style == choosing && p.trimLeft(articles).at(0).in("checkbox box") || v.text == "select" && p.last().is("checkbox"):
		it.Facts = readFacts(p, ticking)
	case len(p) == 1 && p[0].is("nothing"):
		it.Kind = Wait
	case v.text == "verify" && len(p) == 0:
		it.Kind = Submit
	case v.text == "verify", v.text == "check" && p.at(0).in("that if whether"),
		v.style == leaving && p.hasKind(quote) && p.has("see says shows appears shown displayed"):
		return expectation(p)
	case v.text == "use" && p.find("to") > 0 && verbAt(p, p.find("to")+1).kind != Unread:
		return useItem(p)
	default:
		if p.last().is("instead") {
			p = p[:len(p)-1]
		}
		it.Facts = readFacts(inCase(p).trimLeft("it them"), v.style)
		thing := readTarget(p)
		mayBeRow := v.style == choosing && !p.has("as dropdown drop-down") || v.style == ticking && (p.hasSort() || thing.Name == "")
		if len(it.Facts) == 1 && mayBeRow {
			it.Otherwise = []Item{{Kind: Pick, Verb: v.text, Target: thing}}
		}
		if v.style == clearing && !p.has(fieldNouns) {
			it.Otherwise = []Item{taskItem(v, p)} // "empty the trash"
		}
	}
	return it
}

// useItem reads what follows "use" in "use the slider to select 5".
func useItem(p phrase) Item {
	to := p.find("to")
	inner := verbAt(p, to+1)
	if inner.text == "find" && p[:to].has("search") {
		return searchItem(Item{Kind: Search, Verb: "search"}, p[to+2:])
	}
	if inner.kind == Fill && !p[to:].has("into in from") && p[:to].has(fieldNouns) {
		return itemsOf(inner, slices.Concat(p[to+1+inner.length:], lex(" into"), p[:to]))[0]
	}
	return itemsOf(inner, p[to+1+inner.length:])[0]
}

// expectation reads `verify that the page says "Saved"`. Only text that
// must be there can be looked for.
func expectation(p phrase) Item {
	q := p.findKind(quote)
	if says := p.find("says shows"); q < 0 && says >= 0 && p.at(says+1).isProper() && !p.has("not no never doesn't") {
		return Item{Kind: Wait, Verb: "verify", Target: Target{Name: p[says+1:].String(), Quoted: true}}
	}
	if q < 0 || p.has("not no never isn't doesn't gone disappears") {
		return Item{Kind: Unread}
	}
	return Item{Kind: Wait, Verb: "verify", Target: Target{Name: p[q].text, Quoted: true}}
}
