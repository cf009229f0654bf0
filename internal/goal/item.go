package goal

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/words"
)

const carts = "cart bag basket trolley"

// itemsOf reads what follows a verb. Many verbs mean several things, which the
// words after them tell apart.
func itemsOf(v verb, p phrase) []Item {
	p, repeats := takeRepeats(p.trim(""))
	it := Item{Kind: v.kind, Verb: v.text, Repeats: repeats}
	switch v.kind {
	case Click, DoubleClick, RightClick, Hover, Open:
		return pointingItems(it, v, p)
	case Fill:
		return []Item{fillItem(v, p)}
	case Change:
		return []Item{changeItem(v, p)}
	case Submit:
		return []Item{submitItem(v, p)}
	case Search:
		return []Item{searchItem(it, p)}
	case LogIn:
		it.Facts = readFacts(p, detailed)
	case Checkout:
		it.Facts = readFacts(p.trimLeft("now"), detailed)
		it.Facts = slices.DeleteFunc(it.Facts, func(f Fact) bool { return f.Cue == "for" && listed("it order purchase items", f.Value) })
	case AddToCart:
		return purchaseItems(v, p, true)
	case Dismiss:
		if len(p) > 0 && (p.find("cookie cookies banner pop-up popup dialog modal alert prompt overlay notice consent confirmation window it all") < 0 ||
			p.at(0).is("all") && p[:min(3, len(p))].findSort() > 0) {
			return []Item{decisionItem(v, p)}
		}
		it.Target = readTarget(p)
	case Scroll:
		return []Item{scrollItem(it, p)}
	case Drag:
		return []Item{dragItem(it, p)}
	case Upload:
		what, where := cutAt(p, p.find("to into as in on using via with for"))
		it.Argument, it.Target = readTarget(what).Name, readTarget(where)
	case Back, Wait:
		if it.Target = readTarget(p.trimLeft("for until")); v.kind == Back && it.Target.Name != "" && p.find("previous one") < 0 {
			it.Kind = Open
		}
	default:
		return taskItems(v, p)
	}
	return []Item{it}
}

// cutAt returns what stands before and after p[i]; all of p and nothing for -1.
func cutAt(p phrase, i int) (before, after phrase) {
	if i < 0 {
		return p, nil
	}
	return p[:i], p[i+1:]
}

func takeRepeats(p phrase) (rest phrase, repeats int) {
	if p.last().is("twice") {
		return p[:len(p)-1], 1
	}
	if n, ok := words.Number(p.at(len(p) - 2).fold); ok && p.last().is("times") && n >= 1 && n <= 100 {
		return p[:len(p)-2], int(n) - 1
	}
	return p, 0
}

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

// appendItem reads `add the line "X" to the end of the Notes page`.
func appendItem(p phrase) Item {
	q := p.findKind(quote)
	it := Item{Kind: Change, Verb: "append", Facts: []Fact{{Label: "text", Value: p[q].text, Exact: true, Appends: true}}}
	where, details := cutAt(p[q+1:], p[q+1:].find("with using"))
	where = where.trimLeft("to at on the end bottom of as a new line")
	if where.last().in(fieldNouns + " description notes") {
		it.Facts[0].Label = labelText(where)
	} else {
		it.Target = readTarget(where)
	}
	it.Facts = append(it.Facts, readFacts(details, detailed)...)
	return it
}

// changeItem reads "change the title of X to Y" and "change X's title to Y".
func changeItem(v verb, p phrase) Item {
	it := Item{Kind: Change, Verb: v.text}
	if i := p.find("belonging"); i > 0 && v.style == setting {
		p = slices.Concat(p[:i+1], p[i+1:].trimLeft("to")) // its "to" starts no value
	}
	if v.style != setting && len(p) == 1 && p[0].in("it him her them") {
		return taskItem(v, p)
	}
	if v.style != setting {
		of := p.findLast("belonging for")
		switch rest := p[of+1:].trimLeft("to"); {
		case listed("activate deactivate enable disable", v.text) && switchesThing(v, p):
			return taskItem(v, p)
		case of > 0 && isName(rest) && (p[of].is("belonging") || rest.findSort() >= 0 || p[of-1].kind == quote):
			it.Target, p = readTarget(rest), p[:of]
		}
		it.Facts = readFacts(p, v.style)
		return it
	}
	if p.last().in("on off") && p.find("to") < 0 {
		it.Facts = readFacts(p, leaving)
		return it
	}
	if i := p.findKind(colon); i > 0 && p[i].text == "=" {
		it.Facts = readFacts(p, setting)
		return it
	}
	end := labelEnd(splitSegments(p, setting)[0].words, setting)
	if end <= 0 || p[end].is("with") && v.text != "replace" {
		return taskItem(v, p)
	}
	label := p[:end]
	var old phrase
	if from := label.find("from"); from > 0 {
		label, old = label[:from], label[from+1:]
	}
	if owner := slices.IndexFunc(label, isPossessive); owner >= 0 {
		if it.Target.Name = placeText(label[:owner+1]); owner == 1 && label[0].is("the", "this") && !label[1].isCapital() {
			it.Target = Target{Noun: it.Target.Name, Here: !listed("site website app blog shop store wiki", it.Target.Name)}
		}
		label = label[owner+1:]
	} else if of := label.find("belonging"); of > 0 {
		if it.Target, label = readTarget(label[of+1:]), label[:of]; label.last().is("text") && it.Target.Noun == "" && !isName(p[of+1:end]) && p[of+1:end].findSort() < 0 {
			it.Target, label = Target{}, p[of+1:end] // "the tagline should say ..."
		}
	} else if of := ownerStart(label); of > 0 && (isThing(label[of+1:]) || len(label) == of+2 && label[of-1].in("email name role password status title price")) {
		it.Target, label = readTarget(label[of+1:]), label[:of]
	} else if label.findSort() >= 0 && isName(label) && countDigits(label.String()) > 0 {
		// "Set issue 3 to High priority" names the thing, and no field.
		it.Otherwise = []Item{{Kind: Change, Verb: v.text, Target: readTarget(label), Facts: readFacts(p[end+1:], detailed)}}
	} else if thing := label.trimLeft("the"); (v.text == "change" && len(thing) > 1 && thing[0].in("tag label category folder group") && isName(thing) || v.text == "correct" && len(thing) == 2) && !thing.last().in(attributes+" colour color") {
		it.Otherwise = []Item{taskItem(verbs()["rename"], p)}
	} else if of > 0 && len(label) == of+3 && label[of].is("of") && !label[of+1].in(articles) {
		// Only a site can say whether "vessel aurora" is a thing.
		it.Otherwise = []Item{{Kind: Change, Verb: v.text, Target: readTarget(label[of+1:]), Facts: readFacts(slices.Concat(label[:of], p[end:]), setting)}}
	}
	it.Facts = readFacts(slices.Concat(label, p[end:]), setting)
	if len(it.Facts) > 0 && strings.EqualFold(it.Facts[0].Label, "password") {
		it.Facts[0].Label = "new password"
		if len(old) > 0 {
			it.Facts = append(it.Facts, labelled(lex("current password"), old, "")...)
		}
	}
	return it
}

// ownerStart returns the index of the word before the thing that a label belongs to, or
// failing that of the first that could be: the second "of" in "date of birth of Ann".
func ownerStart(label phrase) int {
	for i, t := range label {
		if t.is("of") && label.at(i-1).in("number amount count") && !label.at(i+1).in(articles) && label.at(i+1).isPluralSort() {
			return -1 // "the number of rows per page"
		}
		if i > 0 && t.in("of for on in under") && label[i+1:].trimLeft("the").at(0).isProper() || t.in("of for on in under") && label[i+1:min(i+4, len(label))].findSort() >= 0 {
			return i
		}
	}
	return label.find("of for on in under")
}

// isThing tells the end of "title of the Docs page" from those of "date of birth" and "day of the week".
func isThing(p phrase) bool {
	return p.at(0).in(articles) && !p.last().in("day week month year site website") || slices.ContainsFunc(p, token.isProper) || len(p) > 1 && p.findSort() >= 0 && !slices.ContainsFunc(p, token.isPluralSort)
}

// switchesThing tells "disable the user bob" and "deactivate Bob's account" from "disable comments".
func switchesThing(v verb, p phrase) bool {
	isOwned := (slices.ContainsFunc(p, isPossessive) && p.last().is("account")) || p.trimLeft("the").at(0).is("account") && p.find("of for belonging") > 0
	hasSort := slices.ContainsFunc(p, func(t token) bool { return t.in("user account member customer product plugin extension rule coupon") })
	isNamed := len(p) == 2 && !p[0].isCapital() && strings.ContainsAny(p[1].text, "-_@0123456789") && !strings.Contains(p[0].text, "-") && !p[1].in("sign-in log-in sign-up")
	return isOwned || isNamed || isName(p) && (hasSort || strings.HasSuffix(v.text, "activate") && p[0].isCapital())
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
	if at < 0 || limits.Rank != 0 || len(p) == 1 && len(limits.Bounds) == 0 || p[at].isCapital() || p.last().in(controlNouns+" table") && at == len(p)-2 || p[:at].find(placing) >= 0 {
		return nil
	}
	facts := readFacts(p[at+1:].trim("that which are only"), detailed)
	if at > 0 {
		facts = slices.Insert(facts, 0, Fact{Value: p[:at].String()})
	}
	return []Item{{Kind: Task, Verb: "filter", Target: Target{Name: p[at].text, Whole: p[at].text}, Facts: append(facts, limits.boundFacts()...)}}
}

func submitItem(v verb, p phrase) Item {
	object := p.trimLeft("to " + articles)
	switch first := object.at(0); {
	case first.in("with using") && len(object) > 1 && (object[1].kind == quote && len(object) == 2 || object.last().is("button")):
		return Item{Kind: Click, Verb: "click", Target: readTarget(object[1:])}
	case first.in("checkout") || first.in("order purchase") && len(object) == 1:
		if v.text == "proceed" || v.text == "continue" {
			return Item{Kind: Open, Verb: v.text, Target: readTarget(object)}
		}
		return Item{Kind: Checkout, Verb: v.text}
	case len(object) == 0, first.in(pronouns + " form changes change with using"),
		listed("save submit", v.text) && len(object) == 2 && p[0].in("the my") && object[1].in("details information changes form settings"),
		len(object) == 1 && !first.isCapital() && !first.isLiteral() && !p[0].in("a an"):
		details := object[max(object.find("with using"), 0):]
		if !details.at(0).in("with using") {
			details = nil
		}
		return Item{Kind: Submit, Verb: v.text, Target: Target{Noun: first.fold}, Facts: readFacts(details, detailed)}
	}
	return taskItem(v, p)
}

// decisionItem reads "accept the terms", which ticks a box, and "close issue 3".
func decisionItem(v verb, p phrase) Item {
	if v.text == "accept" && p.find("terms conditions policy agreement") >= 0 {
		return Item{Kind: Fill, Verb: v.text, Facts: readFacts(p, ticking)}
	}
	return taskItem(v, p)
}

func searchItem(it Item, p phrase) Item {
	if i := p.find("for"); i >= 0 && p[:i].findKind(quote) < 0 && p[:i].findKind(comma) < 0 && p[:i].find("to") < 0 {
		it.Target, p = readTarget(p[:i]), p[i+1:]
	}
	if q := p.findKind(quote); q >= 0 {
		it.Argument, it.Target.Quoted, it.Facts = p[q].text, true, readFacts(p[q+1:], detailed)
		return it
	}
	if i := p.findLast("in on using with"); i > 0 && p.last().in("box bar field site wiki shop store page catalog catalogue website search") {
		p = p[:i]
	}
	it.Argument, it.Facts = p.trimLeft("a an the").String(), readFacts(p, detailed)
	return it
}

func scrollItem(it Item, p phrase) Item {
	const directions = "down up bottom top end"
	it.Argument = "down"
	if i := p.findLast(directions); i >= 0 {
		it.Argument = strings.Replace(p[i].fold, "end", "bottom", 1)
	}
	it.Target = readTarget(p.trim(directions + " to of all way the page"))
	return it
}

func dragItem(it Item, p phrase) Item {
	if at := p.find("up down"); at > 0 && !p[at].isCapital() && p.at(at+1).kind != quote && p[at:].find("to onto into") < 0 {
		places, isGiven := words.Number(p[at+1:].trimLeft("by").at(0).fold)
		if it.Target, it.Shift = readTarget(p[:at]), int(min(places, 1000)); !isGiven {
			it.Shift = 1
		}
		if p[at].is("up") {
			it.Shift = -it.Shift
		}
		return it
	}
	end := p.find("onto into over above below before after")
	if end < 0 {
		end = p.findLast("to on in")
	}
	what, where := cutAt(p, end)
	if where.at(0).shape == Number && len(where) == 1 {
		return Item{Kind: Change, Verb: "set", Facts: labelled(what, where, "")}
	}
	it.Kind, it.Target, it.Onto = Drag, readTarget(what.trimRight("and drop it")), readTarget(where)
	if edge := where.trim("the very of list"); len(edge) == 1 && edge[0].in("top bottom end") {
		it.Onto = Target{Ordinal: map[bool]int{true: 1, false: -1}[edge[0].is("top")]}
	}
	return it
}
