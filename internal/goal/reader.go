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
	// roleSecret is not the reader's own. It is a password whose labels were dropped.
	roleSecret = "secret"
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
		if i < len(p) && (read[i].StartsStep < likelierThanNot || isWithinName(p, read, i)) {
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

// isWithinName reports whether the words at i and before it are both marked, and run on in capitals: "Admin List".
func isWithinName(p phrase, read []model.Word, i int) bool {
	return p[i-1].isCapital() && p[i].isCapital() && p[i-1].kind == word && read[i].Role != "" && read[i].Role == read[i-1].Role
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

// onlySaysWhere reports whether s is as "Under Actions,", which may name a menu to open or only the place of the next step.
func (s *step) onlySaysWhere() bool {
	p := dropOpeners(s.words)
	findsRow := s.deed == "click" && p.has("find locate") && len(s.marks) == 1 && s.marks[0].is(rolePlace)
	isPlace := findsRow || p.at(0).in("in on under from at inside within for") && len(s.each(roleThing, rolePlace)) == len(s.marks)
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
