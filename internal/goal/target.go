package goal

import (
	"slices"
	"strconv"
	"strings"
)

// readTarget reads a description such as `the Edit link in Ada's row`.
func readTarget(p phrase) Target {
	if isHere(p) {
		return Target{Noun: p.last().fold, Here: true}
	}
	p = p.trim("").trimLeft("on to over at into onto up").trimLeft(articles)
	t := Target{Whole: p.String()}
	p = t.takeCounting(p)
	if i := slices.IndexFunc(p, isPossessive); i >= 0 && i < len(p)-1 && !p[:i].has(placing) {
		t.addPlace(p[:i+1])
		p = p[i+1:]
	}
	head, places := splitPlaces(p.trimRight("below above"))
	// In `the button in the dialog labelled "OK"` the label is the button's.
	isBareControl := len(head.trim(controlNouns+" "+articles)) == 0 && head.has("button link")
	if n := len(p); isBareControl && len(places) > 0 && p.last().kind == quote && p.at(n-2).in(naming) {
		head, places = slices.Concat(head, p[n-1:]), places[:len(places)-1]
	}
	for _, place := range places {
		t.addPlace(place)
	}
	t.takeName(t.takeOrdinal(head))
	if t.Ordinal > 0 && t.Name == "" && t.Noun == "page" {
		return Target{Name: strconv.Itoa(t.Ordinal), Noun: t.Noun}
	}
	return t
}

const corners = "top bottom left right upper lower top-right top-left corner side hand right-hand left-hand"

// withoutCorner drops a closing "at the top of the page".
func withoutCorner(p phrase) phrase {
	rest := p.trimRight(corners + " of the page screen")
	if len(rest) > 1 && rest.last().in("at on in") && p[len(rest):].has(corners) {
		return rest[:len(rest)-1]
	}
	return p
}

// addPlace notes where t is. Corners of the screen and the open dialog tell
// nothing that a decider could use, or does not know.
func (t *Target) addPlace(p phrase) {
	isCorner := len(p.trim(placing+" the page screen and end far "+corners)) == 0
	isDialog := p.last().in("dialog modal popup pop-up prompt appears opens") && !p.hasKind(quote)
	if isCorner || isDialog || p.trimLeft("").at(0).is("not") {
		return
	}
	if at := p.findLast("/"); at > 0 && at < len(p)-1 {
		t.addPlace(p[at+1:])
		t.addPlace(p[:at])
	} else if text := placeText(t.takeOrdinal(p)); text != "" && !listed("row it me now today", text) {
		t.Within = append(t.Within, text)
	}
}

// splitPlaces cuts p before each word that starts to say where something is.
// Such a word between capitals is part of a title: "Terms of Service".
func splitPlaces(p phrase) (head phrase, places []phrase) {
	var parts []phrase
	start := 0
	for i, t := range p {
		inTitle := t.is("of") && p.at(i-1).isCapital() && p.at(i+1).isCapital() && verbAt(p, i-1).kind == Unread
		inTitle = inTitle || t.is("in", "on") && p.at(i-1).in("sign log check opt") && (i == 1 || p[i-1].isCapital())
		names := t.in("that which with") && (p.at(i+1).in(naming) || p[i:].head(3).find("text label name title") > 0)
		if i > start && !t.isCapital() && !inTitle && !names && (t.in(placing) || t.kind == comma) && (!t.is("next") || p.at(i+1).is("to")) {
			parts, start = append(parts, p[start:i]), i
		}
	}
	parts = append(parts, p[start:])
	return parts[0], parts[1:]
}

// placeText returns what to look for on the page to find the place that p describes.
func placeText(p phrase) string {
	if q := p.findKind(quote); q >= 0 {
		return p[q].text
	}
	if is := p.find("is are has contains " + naming); is >= 0 {
		p = p[is+1:]
	}
	if isHere(p) {
		return ""
	}
	p = slices.Clone(p.trimLeft(placing + " to " + articles).trimRight("row line entry card item"))
	for i, t := range p {
		if isPossessive(t) {
			p[i].text = withoutPossessive(t.text)
		}
	}
	return p.trim("").String()
}

// isHere reports whether p only points at the page on show: "on this issue".
func isHere(p phrase) bool {
	p = p.trimLeft(prepositions + " the")
	return len(p) == 2 && p[0].is("this", "current", "same") && !p[1].in("week month year weekend morning evening") && !p[1].in(weekdays)
}

// takeName reads the words that are left, once places and counting are gone, as a name and a noun.
func (t *Target) takeName(p phrase) {
	p = p.trimLeft(articles).trimRight("again")
	const filler = naming + " that which with the text label name title"
	if q := p.findKind(quote); q >= 0 {
		t.Name, t.Quoted = p[q].text, true
		t.Noun = strings.ToLower(slices.Concat(p[:q].trimRight(filler), p[q+1:]).trim("").String())
		return
	}
	if i := p.find(naming); i > 0 {
		t.Name, t.Noun = p[i+1:].String(), strings.ToLower(p[:i].trimRight(filler).String())
		return
	}
	if len(p) > 1 && p[len(p)-2].isSort() {
		p = p.trimRight("placed written posted sent created opened submitted made")
	}
	if len(p) > 1 && p.last().in("button icon link") {
		// Looks are no part of a label: "the big blue Save button", "the trash can icon".
		p = slices.DeleteFunc(slices.Clone(p), func(t token) bool {
			return !t.isCapital() && (t.in("big small little can") || t.in("blue green red grey gray orange") && slices.ContainsFunc(p, token.isCapital))
		})
	}
	name := withoutControlNouns(p)
	t.Noun = strings.ToLower(p[len(name):].String())
	if t.Noun == "" && len(p) > 1 && p[0].inLower(controlNouns) && !p[0].is("view") {
		t.Noun, name = p[0].fold, p[1:]
	}
	if len(name) != 1 || !name[0].in(pronouns+" one him") || name[0].isCapital() {
		t.Name = name.String()
	}
}

// withoutControlNouns drops the "menu item" of "Export menu item", but leaves the "page" of "next page link" and of "edit this page".
func withoutControlNouns(p phrase) phrase {
	name := p
	for name.last().inLower(controlNouns) && !name.at(len(name)-2).is("this") {
		if len(name) < len(p) && name.last().in("page view item list") {
			break
		}
		name = name[:len(name)-1]
	}
	return name
}
