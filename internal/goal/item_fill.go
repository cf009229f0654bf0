package goal

import "slices"

func fillItem(v verb, p phrase) Item {
	it := Item{Kind: Fill, Verb: v.text}
	switch form := p.find("form details application survey questionnaire"); {
	case listed("write leave", v.text) && p.at(0).in("a an"):
		return taskItem(v, p)
	case v.text == "append" && p.findKind(quote) >= 0:
		return appendItem(p)
	case v.text == "put" && p.find(carts) > 0:
		return purchaseItems(v, p, false)[0]
	case v.style == filling && form >= 0 && p[:form].find("with") < 0 && p[:form].findKind(colon) < 0:
		it.Target, it.Facts = readTarget(p[:form]), readFacts(p[form+1:], detailed)
	case v.style == choosing && readTarget(p).IsCounted() && !readTarget(p).All && p.find("checkbox radio option box") < 0:
		it.Kind, it.Target = Click, readTarget(p)
	case v.style == clearing && p.last().in("checkbox checkboxes"):
		it.Facts = readFacts(p, unticking)
	case v.style == choosing && p.last().in("link tab button") && p.find("radio") < 0:
		it.Kind, it.Target = Click, readTarget(p)
	case v.style == choosing && p.trimLeft(articles).at(0).in("checkbox box") || v.text == "select" && p.last().is("checkbox"):
		it.Facts = readFacts(p, ticking)
	case len(p) == 1 && p[0].is("nothing"):
		it.Kind = Wait
	case v.text == "verify" && len(p) == 0:
		it.Kind = Submit
	case v.text == "verify", v.text == "check" && p.at(0).in("that if whether"),
		v.style == leaving && p.findKind(quote) >= 0 && p.find("see says shows appears shown displayed") >= 0:
		return expectation(p)
	case v.text == "use" && p.find("to") > 0 && verbAt(p, p.find("to")+1).kind != Unread:
		to := p.find("to")
		inner := verbAt(p, to+1)
		if inner.text == "find" && p[:to].find("search") >= 0 {
			return searchItem(Item{Kind: Search, Verb: "search"}, p[to+2:])
		}
		if inner.kind == Fill && p[to:].find("into in from") < 0 && p[:to].find(fieldNouns) >= 0 {
			return itemsOf(inner, slices.Concat(p[to+1+inner.length:], lex(" into"), p[:to]))[0]
		}
		return itemsOf(inner, p[to+1+inner.length:])[0]
	default:
		if p.last().is("instead") {
			p = p[:len(p)-1]
		}
		it.Facts = readFacts(inCase(p).trimLeft("it them"), v.style)
		thing := readTarget(p)
		if len(it.Facts) == 1 && (v.style == choosing && p.find("as dropdown drop-down") < 0 || v.style == ticking && (p.findSort() >= 0 || thing.Name == "")) {
			it.Otherwise = []Item{{Kind: Pick, Verb: v.text, Target: thing}}
		}
		if v.style == clearing && p.find(fieldNouns) < 0 {
			it.Otherwise = []Item{taskItem(v, p)} // "empty the trash"
		}
	}
	return it
}

// expectation reads `verify that the page says "Saved"`. Only text that
// must be there can be looked for.
func expectation(p phrase) Item {
	q := p.findKind(quote)
	if says := p.find("says shows"); q < 0 && says >= 0 && p.at(says+1).isProper() && p.find("not no never doesn't") < 0 {
		return Item{Kind: Wait, Verb: "verify", Target: Target{Name: p[says+1:].String(), Quoted: true}}
	}
	if q < 0 || p.find("not no never isn't doesn't gone disappears") >= 0 {
		return Item{Kind: Unread}
	}
	return Item{Kind: Wait, Verb: "verify", Target: Target{Name: p[q].text, Quoted: true}}
}
