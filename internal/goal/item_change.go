package goal

import (
	"slices"
	"strings"
)

// changeItem reads "change the title of X to Y" and "change X's title to Y".
func changeItem(v verb, p phrase) Item {
	it := Item{Kind: Change, Verb: v.text}
	if i := p.find("belonging"); i > 0 && v.style == setting {
		p = slices.Concat(p[:i+1], p[i+1:].trimLeft("to")) // its "to" starts no value
	}
	if v.style != setting {
		return switchItem(v, p)
	}
	if p.last().in("on off") && !p.has("to") {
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
	if owner, field, ok := cutOwner(label, p[:end]); ok {
		it.Target, label = owner, field
	} else {
		it.Otherwise = asChangeToThing(v, label, p, end)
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

// cutOwner divides a label such as "Ann's title" into a thing and its field. Whole is the label with any "from OLD" after it.
func cutOwner(label, whole phrase) (owner Target, field phrase, ok bool) {
	if at := slices.IndexFunc(label, isPossessive); at >= 0 {
		name := placeText(label[:at+1])
		if at == 1 && label[0].is("the", "this") && !label[1].isCapital() {
			return Target{Noun: name, Here: !listed("site website app blog shop store wiki", name)}, label[at+1:], true
		}
		return Target{Name: name}, label[at+1:], true
	}
	if of := label.find("belonging"); of > 0 {
		owner, rest := readTarget(label[of+1:]), whole[of+1:]
		if label[of-1].is("text") && owner.Noun == "" && !isName(rest) && !rest.hasSort() {
			return Target{}, rest, true // "the tagline should say ..."
		}
		return owner, label[:of], true
	}
	of := ownerStart(label)
	if of > 0 && (isThing(label[of+1:]) || len(label) == of+2 && label[of-1].in("email name role password status title price")) {
		return readTarget(label[of+1:]), label[:of], true
	}
	return Target{}, nil, false
}

// asChangeToThing returns the reading of p, if any, in which its label names a thing. The value follows p[end].
func asChangeToThing(v verb, label, p phrase, end int) []Item {
	thing, of := label.trimLeft("the"), ownerStart(label)
	isRenamed := v.text == "change" && len(thing) > 1 && thing[0].in("tag label category folder group") && isName(thing) ||
		v.text == "correct" && len(thing) == 2
	switch {
	case label.hasSort() && isName(label) && countDigits(label.String()) > 0:
		// "Set issue 3 to High priority" names the thing, and no field.
		return []Item{{Kind: Change, Verb: v.text, Target: readTarget(label), Facts: readFacts(p[end+1:], detailed)}}
	case isRenamed && !thing.last().in(attributes+" colour color"):
		return []Item{taskItem(verbs()["rename"], p)}
	case of > 0 && len(label) == of+3 && label[of].is("of") && !label[of+1].in(articles):
		// Only a site can say whether "vessel aurora" is a thing.
		facts := readFacts(slices.Concat(label[:of], p[end:]), setting)
		return []Item{{Kind: Change, Verb: v.text, Target: readTarget(label[of+1:]), Facts: facts}}
	}
	return nil
}

// switchItem reads "enable comments for the Docs page", and "disable bob", which is done to a thing.
func switchItem(v verb, p phrase) Item {
	if len(p) == 1 && p[0].in("it him her them") || listed("activate deactivate enable disable", v.text) && switchesThing(v, p) {
		return taskItem(v, p)
	}
	it := Item{Kind: Change, Verb: v.text}
	of := p.findLast("belonging for")
	if owner := p[of+1:].trimLeft("to"); of > 0 && isName(owner) && (p[of].is("belonging") || owner.hasSort() || p[of-1].kind == quote) {
		it.Target, p = readTarget(owner), p[:of]
	}
	it.Facts = readFacts(p, v.style)
	return it
}

// ownerStart returns the index of the word before the thing that a label belongs to, or
// failing that of the first that could be: the second "of" in "date of birth of Ann".
func ownerStart(label phrase) int {
	const owning = "of for on in under"
	for i, t := range label {
		if t.is("of") && label.at(i-1).in("number amount count") && !label.at(i+1).in(articles) && label.at(i+1).isPluralSort() {
			return -1 // "the number of rows per page"
		}
		if rest := label[i+1:]; t.in(owning) && (i > 0 && rest.trimLeft("the").at(0).isProper() || rest.head(3).hasSort()) {
			return i
		}
	}
	return label.find(owning)
}

// isThing tells the end of "title of the Docs page" from those of "date of birth" and "day of the week".
func isThing(p phrase) bool {
	return p.at(0).in(articles) && !p.last().in("day week month year site website") || p.hasProper() ||
		len(p) > 1 && p.hasSort() && !slices.ContainsFunc(p, token.isPluralSort)
}

// switchesThing tells "disable the user bob" and "deactivate Bob's account" from "disable comments".
func switchesThing(v verb, p phrase) bool {
	isOwned := slices.ContainsFunc(p, isPossessive) && p.last().is("account") ||
		p.trimLeft("the").at(0).is("account") && p.find("of for belonging") > 0
	hasSort := p.has("user account member customer product plugin extension rule coupon")
	isNamed := len(p) == 2 && !p[0].isCapital() && strings.ContainsAny(p[1].text, "-_@0123456789") &&
		!strings.Contains(p[0].text, "-") && !p[1].in("sign-in log-in sign-up")
	return isOwned || isNamed || isName(p) && (hasSort || strings.HasSuffix(v.text, "activate") && p[0].isCapital())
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
