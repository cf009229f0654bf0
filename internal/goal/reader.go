package goal

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/model"
)

// step is a run of a goal's words as the trained reader marks it up. train/goals defines the deeds and roles.
type step struct {
	words phrase
	deed  string
	marks []mark
	// sureness is the probability of the deed, and markSureness that of the least sure role.
	sureness, markSureness float64
	// about is the thing that a remark has named, for a step that only points back to it.
	about phrase
}

// The roles of a mark, as train/goals spells them.
const (
	roleThing      = "t"
	roleSort       = "s"
	rolePlace      = "p"
	roleLabel      = "l"
	roleValue      = "v"
	roleUnlabelled = "u"
	roleName       = "name"
	roleText       = "text"
	roleWho        = "who"
	roleOld        = "old"
	roleOn         = "on"
	roleOff        = "off"
	roleClear      = "clear"
	roleVerb       = "do"
	roleAbout      = "about"
)

// mark is words[from:to] of its step, in a role.
type mark struct {
	role     string
	from, to int
}

func (m mark) is(roles ...string) bool { return slices.Contains(roles, m.role) }

// markUp cuts a goal into steps.
func markUp(text string) []step {
	p := lexGoal(text)
	return stepsOf(p, model.Read(p.features()))
}

func stepsOf(p phrase, read []model.Word) (steps []step) {
	start := 0
	for i := 1; i <= len(p); i++ {
		if i < len(p) && read[i].StartsStep < likelierThanNot {
			continue
		}
		s := newStep(p[start:i], read[start:i])
		if last := len(steps) - 1; last >= 0 && steps[last].onlySaysWhere() {
			s, steps = s.after(steps[last]), steps[:last]
		}
		steps, start = append(steps, s), i
	}
	return withReferents(steps)
}

// newStep gathers what the model says of each of p's words into a deed and marks.
func newStep(p phrase, read []model.Word) step {
	s := step{words: p, markSureness: 1}
	s.deed, s.sureness = model.Deed(read)
	for j, word := range read {
		s.markSureness = min(s.markSureness, word.Sureness, max(word.StartsStep, 1-word.StartsStep))
		if last := len(s.marks) - 1; last >= 0 && s.marks[last].role == word.Role && s.goesOn(s.marks[last], j, word.Begins) {
			s.marks[last].to = j + 1
		} else if word.Role != "" && s.words[j].kind < comma {
			s.marks = append(s.marks, mark{word.Role, j, j + 1})
		}
	}
	s.tidy()
	return s
}

// tidy mends the reader's commonest slips: a mark that takes in the word after it, and a place marked as a thing.
func (s *step) tidy() {
	s.joinSplitName()
	s.markPlaces()
	things := len(s.each(roleThing))
	for i := range s.marks {
		m := &s.marks[i]
		p := s.words[m.from:m.to].trimRight("again /")
		// The "in" of "Edit in the row" is no part of the name, as that of "log in" is.
		mayEndInPlace := m.role == roleThing && s.words.at(m.to).is("the") && !p.at(0).in("log sign")
		leadsToLabel := m.role == roleValue && (s.words.at(m.to).is("the") || i+1 < len(s.marks) && s.marks[i+1].from == m.to)
		for len(p) > 1 && (p.last().inLower("is are and both the before rows") || mayEndInPlace && p.last().is("in") || leadsToLabel && p.last().inLower("for in as")) {
			p = p[:len(p)-1]
		}
		m.to = m.from + max(len(p), 1)
		switch before := s.words[:m.from].trimRight("the").last(); {
		case m.role == roleWho && isPossessive(p.last()):
			m.role = rolePlace
		case m.role != roleThing || things < 2:
		case isPossessive(p.last()), i == 0 && s.words.at(m.to).in("has have"):
			m.role, things = rolePlace, things-1
		case len(p) == 1 && p[0].in("checkbox checkboxes boxes rows"):
			m.role, things = roleSort, things-1
		case before.in("under from in of") && listed("open click pick", s.deed):
			m.role, things = rolePlace, things-1
		}
	}
}

// joinSplitName makes one mark of a title that was cut at a small word: "Bus fares to rise" in "spring". Things that are listed have a joint between them.
func (s *step) joinSplitName() {
	for i := len(s.marks) - 1; i > 0; i-- {
		a, b := s.marks[i-1], s.marks[i]
		between := s.words[a.to:b.from]
		isCut := len(between) <= 1 && between.lastJoint() < 0 && !s.words[b.from].isProper() && s.words[a.from].isCapital()
		if a.is(roleThing) && b.is(roleThing) && isCut && !listed("open click", s.deed) {
			s.marks[i-1].to = b.to
			s.marks = slices.Delete(s.marks, i, i+1)
		}
	}
}

// markPlaces marks the list that an outcome's thing is in, where the reader has passed over it: "in the customers table".
func (s *step) markPlaces() {
	for i, t := range s.words {
		isList := t.isPluralSort() || s.words.at(i+1).in("table list") && t.kind == word && !t.in(articles)
		before := s.words[:i].trimRight("the").last()
		if isList && (i == 0 || before.in("in from")) && !s.isMarked(i) && listed("create change delete rename", s.deed) {
			at := slices.IndexFunc(append(s.marks, mark{from: len(s.words)}), func(m mark) bool { return m.from > i })
			s.marks = slices.Insert(s.marks, at, mark{rolePlace, i, i + 1})
		}
	}
}

// onlySaysWhere reports whether s is as "Under Actions,", which may name a menu to open or only the place of the next step.
func (s *step) onlySaysWhere() bool {
	p := dropOpeners(s.words)
	isPlace := p.at(0).in("in on under from at inside within for") && len(s.each(roleThing, rolePlace)) == len(s.marks)
	return isPlace && s.words.last().kind < arrow && listed("open fill click", s.deed) && !p.has("click press hit tap open choose select pick")
}

// after returns s with the place before it.
func (s *step) after(place step) step {
	whole := *s
	whole.words, whole.marks = slices.Concat(place.words, s.words), nil
	for _, m := range place.marks {
		whole.marks = append(whole.marks, mark{rolePlace, m.from, m.to})
	}
	for _, m := range s.marks {
		whole.marks = append(whole.marks, mark{m.role, m.from + len(place.words), m.to + len(place.words)})
	}
	return whole
}

// goesOn reports whether the word at i, which has m's role, is more of m.
func (s *step) goesOn(m mark, i int, begins bool) bool {
	switch m.to {
	case i: // two names do not stand side by side
		return !begins || s.words[i].kind == word && s.words[i-1].kind == word
	case i - 1: // "City / Town" is one label, and "4. Low" one value
		between := s.words[i-1].text
		return between == "/" && m.role == roleLabel || between == "." && s.words[m.from].shape == Number
	}
	return false
}

// each returns the marks in any of roles.
func (s *step) each(roles ...string) []mark {
	return slices.DeleteFunc(slices.Clone(s.marks), func(m mark) bool { return !m.is(roles...) })
}

// of returns m's words. A bracket that they open is closed.
func (s *step) of(m mark) phrase {
	p := s.words[m.from:m.to]
	if text := p.String(); strings.Count(text, "(") > strings.Count(text, ")") && s.words.at(m.to).text == ")" {
		return s.words[m.from : m.to+1]
	}
	return p
}

// first returns the words of the first mark in a role, or nil.
func (s *step) first(role string) phrase {
	if marks := s.each(role); len(marks) > 0 {
		return s.of(marks[0])
	}
	return nil
}
