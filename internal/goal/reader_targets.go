package goal

import (
	"cmp"
	"slices"
	"strings"
)

// targets returns one for each thing that s marks, or one with no name.
func (s *step) targets() (targets []Target) {
	shared := Target{Noun: strings.ToLower(nameText(s.first(roleSort)))}
	for _, place := range s.each(rolePlace) {
		if name := s.of(place); !opensBracket(s.words.at(place.from-1)) && !name.last().in("confirmation dialog popup pop-up prompt") {
			shared.addPlace(phrase{{kind: quote, text: nameText(name)}})
		}
	}
	for _, m := range s.each(roleThing) {
		gloss := slices.IndexFunc(s.marks, func(next mark) bool { return next.from == m.to+1 })
		if s.of(m).at(0).is("my") && opensBracket(s.words.at(m.to)) && gloss >= 0 && s.marks[gloss].is(rolePlace) {
			m, shared.Within = s.marks[gloss], nil // "my name (Ada Byron)"
		}
		if name := s.of(m); len(name) == 1 && name[0].in("finish editing") && (s.words.at(m.to).in("with by") || s.words.at(m.from-1).is("for")) {
			continue // "finish with Save" and "for editing" name no thing
		}
		if name := s.of(m); len(name) == 1 && name[0].in("find locate") && s.words.at(m.to).is("and") {
			continue // "Find and click"
		}
		if len(targets) > 0 && slices.ContainsFunc(s.words[max(m.from-2, 0):m.from], opensBracket) {
			continue // it says the same in other words
		}
		targets = append(targets, s.target(m, shared))
	}
	switch name := nameText(s.about); {
	case name != "" && targets == nil:
		shared.Name, shared.Whole, shared.Exact = name, name, true
	case name != "":
		targets[0].Within = append(slices.Clip(targets[0].Within), name)
	}
	if sorts := s.each(roleSort); targets == nil && len(sorts) > 0 {
		before := s.words.at(sorts[0].from - 1)
		if shared.Here = before.in("this current"); s.deed == "change" && before.in("this my our") && listed("account site project", shared.Noun) {
			shared.Noun, shared.Here = "", false // it is where the settings are, and no entry of a list
		}
	}
	if targets == nil {
		return []Target{shared}
	}
	return targets
}

// target completes t, which has the sort and the places that s's things share, as the thing that m marks.
func (s *step) target(m mark, t Target) Target {
	name := s.of(m)
	if noun := s.words.at(m.to); t.Noun == "" && noun.in(controlNouns) {
		t.Noun = noun.fold
	}
	isPlural := s.deed == "pick" && !name[0].isCapital() && name[0].isPlural()
	if t.Noun == "" && len(name) == 2 && (name[0].isSort() || isPlural) && !name[1].isCapital() && s.deed != "click" && s.deed != "open" {
		t.Noun, name = name[0].fold, name[1:] // "User ahall"
	}
	if owner := slices.IndexFunc(name, isPossessive); owner >= 0 && owner < len(name)-1 && !name[owner+1].isCapital() {
		t.Within, name = append(slices.Clip(t.Within), nameText(name[:owner+1])), name[owner+1:]
	}
	if len(name) == 1 && name[0].inLower("current this") && t.Noun != "" {
		t.Here = true
		return t
	}
	if s.deed == "open" && t.Noun != "" && isPossessive(name.last()) {
		return Target{Name: t.Noun, Whole: t.Noun, Within: append(slices.Clip(t.Within), nameText(name))} // "Quinn's job" is not called Quinn
	}
	sort := cmp.Or(t.Noun, "item")
	if rest := t.takeOrdinal(t.takeCounting(append(slices.Clone(name), token{text: sort, fold: sort, gap: " "}))); t.IsCounted() || t.All {
		t.Name = either(rest.String() == t.Noun && listed(controlNouns, t.Noun), "", rest.String())
	} else {
		t.Name, t.Whole, t.Quoted, t.Exact = nameText(name), nameText(name), len(name) == 1 && name[0].kind == quote, true
	}
	return t
}
