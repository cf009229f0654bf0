package replay

import (
	"cmp"
	"slices"

	"github.com/jink/jink/internal/page"
)

// Made is a move that was made, on the page as Seen.
type Made struct {
	Seen   *page.Observation
	Move   page.Move
	Effect page.Effect
	// Replayed says that it is the move that Next last gave.
	Replayed     bool
	Irreversible bool
	// Dismisses says that it only clears a pop-up out of the way, and Masked that its text may not be kept.
	Dismisses, Masked bool
	// Serves says that its decider was sure of it as a part of the goal, or that the checks still called for a move.
	Serves bool
	// Reasoned says that the built-in decider chose it, and was sure.
	Reasoned bool
}

// Note takes in a move, whoever chose it.
func (p *Player) Note(made *Made) {
	p.noteOpened(made.Seen)
	if p.old != nil && made.Effect.Kind != page.Refused {
		p.made = append(p.made, made)
	}
	switch kind := made.Effect.Kind; {
	case made.Replayed:
		p.noteReplayed(made)
	case kind == page.Refused || kind == page.Unknown || (kind == page.Rejected && made.Move.Operation.SetsValue()):
	case p.old == nil:
		p.taken = append(p.taken, p.describe(made))
	default:
		p.noteDecided(made)
	}
}

func (p *Player) describe(made *Made) Step {
	step := describeMove(made, p.blanks)
	p.pressed = step.Target
	return step
}

func (p *Player) noteReplayed(made *Made) {
	step := p.old.Steps[p.offered.index]
	if !made.Effect.Worked() && made.Effect.Kind != step.Effect {
		// A click that showed nothing may have counted all the same, so it is not made again.
		if p.strayed = true; made.Effect.Kind != page.Nothing && made.Effect.Kind != page.Unknown {
			p.yielding = true
			return
		}
	}
	switch {
	case p.offered.index != p.at: // a pop-up, out of its turn
	case p.offered.renamed:
		p.replace(p.describe(made))
	default:
		p.advance(step)
	}
}

// advance takes a step as the route's next.
func (p *Player) advance(step Step) {
	p.taken, p.standIn, p.served = append(p.taken, step), "", false
	p.at++
}

// replace puts a step in the place of the next.
func (p *Player) replace(step Step) {
	p.changes = append(p.changes, "- "+p.old.Steps[p.at].String(), "+ "+step.String())
	p.advance(step)
}

// noteDecided works out what a decider's move means for the route: it is one of its steps, stands in for one, or is new.
func (p *Player) noteDecided(made *Made) {
	steps, step := p.old.Steps, p.describe(made)
	p.strayed, p.yielding, p.standIn = true, p.yielding && !made.Effect.Worked(), ""
	target := made.Seen.Control(made.Move.Target)
	for i := p.at; i < p.ahead(); i++ {
		old := &steps[i]
		if old.Operation == step.Operation && old.Target != nil && target != nil && old.Target.find(made.Seen, p.blanks) == target {
			p.skipTo(i, made.Seen)
			if !step.Operation.SetsValue() && old.Popup == "" {
				p.owed = nil // the decider has seen fit to go on without them
			}
			if old.Value != step.Value || (old.Text != step.Text && !old.Derived) || step.Unfilled > old.Unfilled || (old.Irreversible && old.Page != step.Page) {
				p.replace(step)
				return
			}
			p.advance(*old)
			return
		}
	}
	setsSame := func(old Step) bool { return p.valueOf(old) != "" && same(p.valueOf(old), p.valueOf(step)) }
	p.owed = slices.DeleteFunc(p.owed, setsSame)
	if p.at < len(steps) && step.Popup == "" && target != nil {
		next := steps[p.at]
		missing := next.Target != nil && next.Target.find(made.Seen, p.blanks) == nil
		if missing && (setsSame(next) || (next.Irreversible && step.Irreversible)) {
			p.replace(step)
			return
		}
		if missing && next.Operation == step.Operation && !target.Collapsed && target.Reveals == "" {
			p.standIn = step.Effect
		}
	}
	p.served = p.served || (made.Serves && !made.Dismisses)
	p.taken, p.changes = append(p.taken, step), append(p.changes, "+ "+step.String())
}

// valueOf is what a step sets, whichever widget takes it, or "".
func (p *Player) valueOf(step Step) string {
	switch {
	case !step.Operation.SetsValue():
		return ""
	case step.Value != "":
		return cmp.Or(p.blanks.text[step.Value], step.Value)
	case step.Target.Role == "radio":
		return p.blanks.fill(step.Target.Name)
	}
	return cmp.Or(p.blanks.fill(step.Text), string(step.Operation))
}

// Route returns the route that the run has taken, and how it differs from the one that it followed.
func (p *Player) Route() (route *Route, changes []string) {
	if p.old != nil {
		if p.skipTo(len(p.old.Steps), &page.Observation{}); len(p.changes) == 0 {
			return p.old, nil
		}
	}
	pinned := p.blanks.pinned(p.taken)
	return &Route{Version: Version, Task: p.blanks.digest(pinned), Pinned: pinned, Steps: append([]Step{}, p.taken...)}, p.changes
}
