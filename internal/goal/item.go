package goal

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/words"
)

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
		if len(p) > 0 && !namesOverlay(p) {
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
		if it.Target = readTarget(p.trimLeft("for until")); v.kind == Back && it.Target.Name != "" && !p.has("previous one") {
			it.Kind = Open
		}
	default:
		return taskItems(v, p)
	}
	return []Item{it}
}

// namesOverlay tells "the cookie banner" and "all" from "issue 3" and "all open issues".
func namesOverlay(p phrase) bool {
	isEveryThing := p.at(0).is("all") && p.head(3).findSort() > 0
	return p.has("cookie cookies banner pop-up popup dialog modal alert prompt overlay notice consent confirmation window it all") && !isEveryThing
}

// takeRepeats removes a closing "twice" or "3 times" from p.
func takeRepeats(p phrase) (rest phrase, repeats int) {
	if p.last().is("twice") {
		return p[:len(p)-1], 1
	}
	if n, ok := words.Number(p.at(len(p) - 2).fold); ok && p.last().is("times") && n >= 1 && n <= maxTimes {
		return p[:len(p)-2], int(n) - 1
	}
	return p, 0
}

// submitItem reads "save the changes", and tells it from "save the article", which is a task.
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
	if v.text == "accept" && p.has("terms conditions policy agreement") {
		return Item{Kind: Fill, Verb: v.text, Facts: readFacts(p, ticking)}
	}
	return taskItem(v, p)
}

// searchItem reads "search the wiki for tea".
func searchItem(it Item, p phrase) Item {
	if i := p.find("for"); i >= 0 && !p[:i].hasKind(quote) && !p[:i].hasKind(comma) && !p[:i].has("to") {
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

// dragItem reads "drag A onto B" and "drag A down by two".
func dragItem(it Item, p phrase) Item {
	if at := p.find("up down"); at > 0 && !p[at].isCapital() && p.at(at+1).kind != quote && !p[at:].has("to onto into") {
		places, isGiven := words.Number(p[at+1:].trimLeft("by").at(0).fold)
		if it.Target, it.Shift = readTarget(p[:at]), int(min(places, maxCount)); !isGiven {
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
		it.Onto = Target{Ordinal: either(edge[0].is("top"), 1, -1)}
	}
	return it
}
