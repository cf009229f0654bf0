package builtin

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// moves are alternatives for the next move. Nil means that none is needed.
type moves []decide.Candidate

// offer makes a move for the item in focus.
func (t *turn) offer(move page.Move, probability float64) moves {
	return moves{{Move: move, Probability: probability, Progress: decide.Progress{Item: t.at + 1}}}
}

func (t *turn) click(c *control, probability float64) moves {
	return t.offer(page.Move{Operation: page.Click, Target: c.ID}, probability)
}

func (t *turn) choose(f *field, option string, probability float64) moves {
	return t.offer(choosing(f, option), probability)
}

func choosing(f *field, option string) page.Move {
	return page.Move{Operation: page.Select, Target: f.ID, Text: option}
}

func (t *turn) stop(probability float64, reason page.Reason, format string, args ...any) moves {
	next := t.offer(page.Move{Operation: page.Blocked}, probability)
	next[0].Stop = &page.Stop{Reason: reason, Message: fmt.Sprintf(format, args...)}
	return next
}

func done(probability float64) moves {
	return moves{{Move: page.Move{Operation: page.Done}, Probability: probability}}
}

// completing marks m as satisfying its item.
func (m moves) completing() moves {
	for i := range m {
		m[i].Progress.Completes = true
	}
	return m
}

// along marks m as only a step on the way.
func (m moves) along() moves {
	for i := range m {
		m[i].Progress.Completes = false
	}
	return m
}

func (m moves) atMost(probability float64) moves {
	for i := range m {
		m[i].Probability = min(m[i].Probability, probability)
	}
	return m
}

// remarkFactor is what a goal loses for having sentences that were not read as steps.
const remarkFactor = 0.95

func (m moves) scaled(factor float64) {
	for i := range m {
		m[i].Probability *= factor
	}
}

func (m moves) best() (best decide.Candidate) {
	for _, c := range m {
		if c.Probability > best.Probability {
			best = c
		}
	}
	return best
}

func (m moves) isSure() bool { return m.best().Probability >= sure }

// acts reports whether the best of m is a sure move on the page.
func (m moves) acts() bool { return m.isSure() && m.best().Move.Operation != page.Blocked }

// ranked returns the best few of m, each move once.
func (m moves) ranked() []decide.Candidate {
	slices.SortStableFunc(m, func(a, b decide.Candidate) int { return cmp.Compare(b.Probability, a.Probability) })
	var kept []decide.Candidate
	for _, c := range m {
		isListed := slices.ContainsFunc(kept, func(k decide.Candidate) bool { return k.Move == c.Move })
		if !isListed && len(kept) < maxCandidates && (len(kept) == 0 || c.Probability >= floor) {
			c.Probability = min(c.Probability, certain)
			kept = append(kept, c)
		}
	}
	return kept
}

// restOfLongForm returns all but the first of m, which is ranked, if they are many sure fills of as many fields.
// The loop then need not ask again after each. A short form is cheap to decide anew.
func (m moves) restOfLongForm() []decide.Candidate {
	const long = 8
	if len(m) < long {
		return nil
	}
	fields := map[int]bool{}
	for _, c := range m {
		if c.Probability < sure || !c.Move.Operation.SetsValue() || c.Progress.Completes || fields[c.Move.Target] {
			return nil
		}
		fields[c.Move.Target] = true
	}
	return m[1:]
}

func orElse(m moves, other func() moves) moves {
	if m != nil {
		return m
	}
	return other()
}

func setting(c *control, text string) page.Move {
	if c.Offers(page.TypeText) {
		return page.Move{Operation: page.TypeText, Target: c.ID, Text: text}
	}
	return page.Move{Operation: page.Select, Target: c.ID, Text: text}
}

func ticking(c *control, on bool) page.Move {
	if on {
		return page.Move{Operation: page.Check, Target: c.ID}
	}
	return page.Move{Operation: page.Uncheck, Target: c.ID}
}
