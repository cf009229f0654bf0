package goal

import (
	"slices"
	"strings"
	"sync"

	"github.com/jink/jink/internal/model"
)

// step is a run of a goal's words as the trained reader marks it up. train/goals defines the deeds and roles.
type step struct {
	words phrase
	deed  string
	marks []mark
	// sureness is the probability of the deed, and markSureness that of the least sure role.
	sureness, markSureness float64
}

// mark is words[from:to] of its step, in a role.
type mark struct {
	role     string
	from, to int
}

// markUp cuts a goal into steps.
func markUp(text string) (steps []step) {
	p := lexGoal(text)
	read := model.Read(p.features())
	start := 0
	for i := 1; i <= len(p); i++ {
		if i < len(p) && read[i].StartsStep < 0.5 {
			continue
		}
		s := step{words: p[start:i], markSureness: 1}
		s.deed, s.sureness = model.Deed(read[start:i])
		for j, word := range read[start:i] {
			s.markSureness = min(s.markSureness, word.Sureness, max(word.StartsStep, 1-word.StartsStep))
			if last := len(s.marks) - 1; last >= 0 && s.marks[last].role == word.Role && s.goesOn(s.marks[last], j, word.Begins) {
				s.marks[last].to = j + 1
			} else if word.Role != "" && s.words[j].kind < comma {
				s.marks = append(s.marks, mark{word.Role, j, j + 1})
			}
		}
		s.tidy()
		if last := len(steps) - 1; last >= 0 && steps[last].onlySaysWhere() {
			s, steps = s.after(steps[last]), steps[:last]
		}
		steps, start = append(steps, s), i
	}
	return steps
}

// tidy mends the reader's commonest slips: a mark that takes in the word after it, and a place marked as a thing.
func (s *step) tidy() {
	things := len(s.each("t"))
	for i := range s.marks {
		m := &s.marks[i]
		p := s.words[m.from:m.to].trimRight("again /")
		for len(p) > 1 && (p.last().in("is are and both") && !p.last().isCapital() || m.role == "t" && p.last().is("in") && s.words.at(m.to).is("the") && !p[0].in("log sign")) {
			p = p[:len(p)-1]
		}
		m.to = m.from + max(len(p), 1)
		switch before := s.words[:m.from].trimRight("the").last(); {
		case m.role != "t" || things < 2:
		case len(p) == 1 && p[0].in("checkbox checkboxes boxes rows"):
			m.role, things = "s", things-1
		case before.in("under from in of") && listed("click pick", s.deed):
			m.role, things = "p", things-1
		}
	}
}

// onlySaysWhere reports whether s is as "Under Actions,", which may name a menu to open or only the place of the next step.
func (s *step) onlySaysWhere() bool {
	p := dropOpeners(s.words)
	return p.at(0).in("in on under from at inside within") && s.words.last().kind < arrow && len(s.each("t p")) == len(s.marks) && listed("open fill click", s.deed) &&
		!slices.ContainsFunc(p, func(t token) bool { return t.in("click press hit tap open choose select pick") })
}

// after returns s with the place before it.
func (s *step) after(place step) step {
	whole := *s
	whole.words, whole.marks = slices.Concat(place.words, s.words), nil
	for _, m := range place.marks {
		whole.marks = append(whole.marks, mark{"p", m.from, m.to})
	}
	for _, m := range s.marks {
		whole.marks = append(whole.marks, mark{m.role, m.from + len(place.words), m.to + len(place.words)})
	}
	return whole
}

// goesOn reports whether the word at i, which has m's role, is more of m. Two names do not stand side by side, nor two labels around a slash; "4. Low" is one.
func (s *step) goesOn(m mark, i int, begins bool) bool {
	return m.to == i && (!begins || s.words[i].kind == word && s.words[i-1].kind == word) || m.to == i-1 && (m.role == "l" && s.words[i-1].text == "/" || s.words[i-1].text == "." && s.words[m.from].shape == Number)
}

// each returns the marks in any of roles, which spaces separate.
func (s *step) each(roles string) []mark {
	return slices.DeleteFunc(slices.Clone(s.marks), func(m mark) bool { return !listed(roles, m.role) })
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

// markedUp is markUp, which is asked the same before every move of a run.
func markedUp(text string) []step {
	marked.Lock()
	steps, known := marked.steps[text]
	marked.Unlock()
	if !known {
		steps = markUp(text)
		marked.Lock()
		defer marked.Unlock()
		if len(marked.steps)%256 == 0 {
			marked.steps = map[string][]step{}
		}
		marked.steps[text] = steps
	}
	return steps
}

var marked struct {
	sync.Mutex
	steps map[string][]step
}
