package jink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// Move is the caller's own, on the page last observed. It passes the same guards as a decider's.
type Move struct {
	Operation string `json:"operation,omitempty"` // the control's first unless set; or PRESS, SCROLL, BACK or WAIT
	Control   int    `json:"control,omitempty"`   // its ID
	Onto      int    `json:"onto,omitempty"`      // where to DRAG it
	Text      string `json:"text,omitempty"`      // what to type, choose or press, or the way to scroll
	Value     string `json:"value,omitempty"`     // the name of an input, in place of Text
}

// Act makes one move, with the task's inputs, approvals and limits. It is Done if the move had an effect.
func (s *Session) Act(ctx context.Context, move Move, task Task) (*Result, error) {
	candidate, err := move.on(s.seen)
	if err != nil {
		return Failed(ctx, s.redactor.Error(err))
	}
	task.Goal, task.URL = string(candidate.Move.Operation), ""
	return s.begin(ctx, task, &candidate)
}

func (m Move) on(seen *page.Observation) (decide.Candidate, error) {
	if seen == nil {
		return decide.Candidate{}, errors.New("no page has been observed yet")
	}
	op, target := page.Operation(strings.ToUpper(m.Operation)), seen.Control(m.Control)
	switch {
	case m.Control == 0 && !slices.Contains(page.Untargeted, op):
		return decide.Candidate{}, fmt.Errorf("a move with no control must be one of %v", page.Untargeted)
	case m.Control != 0 && target == nil:
		return decide.Candidate{}, fmt.Errorf("the page had no control %d; observe it again", m.Control)
	case target != nil && len(target.Operations) == 0:
		return decide.Candidate{}, fmt.Errorf("control %d, %q, is disabled", m.Control, target.Name)
	case target != nil:
		op = cmp.Or(op, target.Operations[0])
		if !target.Offers(op) && !slices.Contains([]page.Operation{page.Press, page.Hover, page.DoubleClick, page.RightClick}, op) {
			return decide.Candidate{}, fmt.Errorf("control %d, %q, offers %v, not %s", m.Control, target.Name, target.Operations, op)
		}
	}
	return decide.Candidate{Move: page.Move{Operation: op, Target: m.Control, Onto: m.Onto, Text: m.Text, Value: m.Value}, Probability: 1}, nil
}
