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
