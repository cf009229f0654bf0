package replay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// Name is the decider of a replayed move.
const Name = "replay"

// Player follows one run: it offers a route's moves while they fit, and writes down the route that the run takes.
type Player struct {
	blanks *blanks
	// old is the route to follow, or nil, and at the index of its next step.
	old *Route
	at  int
	// offered is the step that Next last gave.
	offered offer
	// owed are the values whose steps were passed over. A form is not sent by replay until they are accounted for.
	owed []Step
	// yielding says that the next step has failed, so a decider must change something first.
	yielding bool
	// strayed says that the run has left the route at some point.
	strayed bool
	// standIn is the effect of a decider's move that may have taken the next step's place.
	standIn page.EffectKind
	// served says that a decider has done something for the goal since the last of the route's steps.
	served bool
	// omitted is a step that the task names, and that was passed over on its own page with nothing in its place.
	omitted *Step

	// pressed is the target of the last move, if that is new to the route and its page has not been seen.
	pressed *Target

	// made are the run's moves so far, and taken its steps.
	made  []*Made
	taken []Step
	// changes are the lines of the diff between old and taken.
	changes []string
}

type offer struct {
	index   int
	renamed bool
}

// New returns a player for a task. It follows route, if there is one and it is for that task.
func New(task *decide.Request, route *Route) *Player {
	p := &Player{blanks: newBlanks(task)}
	if route != nil && (route.Version == 0 || route.Task == p.blanks.digest(route.Pinned)) && !slices.ContainsFunc(route.Steps, p.blanks.lacksHalf) {
		p.old = route
		for _, name := range route.Pinned {
			p.blanks.doubtful[name] = true
		}
	}
	return p
}

// Follows reports whether there is a route to follow.
func (p *Player) Follows() bool { return p.old != nil }

// Ended reports whether the route has been followed to its end.
func (p *Player) Ended() bool { return p.old != nil && p.at == len(p.old.Steps) }

// Served reports whether a decider has done something for the goal where the route stopped fitting.
func (p *Player) Served() bool { return p.served }

// Next returns the route's move for the page, DONE after its last, or else why there is none. hint is the
// built-in decider's answer. If strict, the route must fit as it is.
func (p *Player) Next(obs *page.Observation, hint decide.Decision, strict bool) (page.Move, error) {
	steps := p.old.Steps
	for ; p.at < len(steps) && p.isSatisfied(obs, &steps[p.at]); p.at++ {
		p.taken = append(p.taken, steps[p.at])
	}
	if p.at == len(steps) {
		if p.strayed {
			return page.Move{}, fmt.Errorf("the route's %d steps did not all go as recorded", len(steps))
		}
		return page.Move{Operation: page.Done}, nil
	}
	if p.yielding {
		return page.Move{}, p.misfit("failed")
	}
	move, why := p.fit(obs, hint, p.at, !strict)
	if why == "" {
		return move, nil
	}
	for i := range steps {
		if steps[i].Popup != "" {
			if move, why := p.fit(obs, hint, i, false); why == "" {
				return move, nil
			}
		}
	}
	if later := p.rejoin(obs); later > 0 && !strict {
		p.skipTo(later, obs)
		return p.Next(obs, hint, strict)
	}
	return page.Move{}, p.misfit(why)
}

func (p *Player) misfit(why string) error {
	return fmt.Errorf("step %d of the route, %s, %s", p.at+1, p.old.Steps[p.at], why)
}

// isSatisfied reports whether a step is not needed: its pop-up does not show, or its box is as wanted.
func (p *Player) isSatisfied(obs *page.Observation, step *Step) bool {
	if step.Popup == "" && step.Operation != page.Check && step.Operation != page.Uncheck {
		return false
	}
	c := step.Target.find(obs, p.blanks)
	if step.Popup != "" {
		return c == nil || popupOf(c, obs) != step.Popup
	}
	return c != nil && c.Checked == (step.Operation == page.Check)
}

// fit returns the move for a step, or why the page does not allow it.
func (p *Player) fit(obs *page.Observation, hint decide.Decision, index int, orRenamed bool) (move page.Move, why string) {
	step := &p.old.Steps[index]
	move = page.Move{Operation: step.Operation, Value: step.Value, Text: p.blanks.fill(step.Text), Append: step.Append, At: step.At}
	p.offered = offer{index: index}
	if len(p.owed) > 0 && !step.Operation.SetsValue() && step.Popup == "" {
		return move, "would go on without a value that the route used to set"
	}
	if step.Target == nil {
		return move, ""
	}
	c := step.Target.find(obs, p.blanks)
	if step.Ranked {
		c = cmp.Or(rankedAgain(step, obs, hint), c)
	}
	if c == nil && orRenamed && !step.Irreversible {
		c, p.offered.renamed = step.Target.findRenamed(obs, p.blanks), true
	}
	switch {
	case c == nil || (step.Popup != "" && popupOf(c, obs) != step.Popup):
		return move, "is not on the page"
	case c.CoveredBy != 0:
		return move, "is covered by a pop-up"
	case len(c.Operations) == 0 || (step.Operation.SetsValue() && !c.Offers(step.Operation)):
		return move, "cannot be used"
	case unfilled(c, obs) > step.Unfilled:
		return move, "would send a form with a required field empty"
	case step.Irreversible && p.strayed && pathOf(obs) != step.Page:
		return move, "is on another page than before"
	case step.Irreversible && p.lost(index, obs, c) != nil:
		return move, "may concern another thing than before"
	}
	if move.Target = c.ID; step.Onto != nil {
		onto := step.Onto.find(obs, p.blanks)
		if onto == nil {
			return move, "has nowhere to drop"
		}
		move.Onto = onto.ID
	}
	if step.Derived {
		sameField := func(c decide.Candidate) bool {
			return c.Move.Operation == move.Operation && c.Move.Target == move.Target
		}
		if i := slices.IndexFunc(hint.Candidates, sameField); i >= 0 {
			return hint.Candidates[i].Move, ""
		}
		if move.Text == "" {
			return move, "needs text that routes do not keep: a password, which belongs in a secret, or a date that could not be worked out"
		}
	}
	return move, ""
}

// sure is the probability from which the built-in decider's pick of a row replaces the recorded one.
const sure = 0.75

// rankedAgain returns the control that the built-in decider now picks for a ranked step, or nil.
func rankedAgain(step *Step, obs *page.Observation, hint decide.Decision) *page.Control {
	best := hint.Candidates[0]
	c := obs.Control(best.Move.Target)
	if c == nil || c.Row == "" || c.Role != step.Target.Role || best.Move.Operation != step.Operation ||
		best.Probability < sure || best.Progress.Item == 0 || pathOf(obs) != step.Page {
		return nil
	}
	return c
}

// ahead returns the end of the steps that may be passed over: an irreversible one never is.
func (p *Player) ahead() int {
	steps := p.old.Steps
	if i := slices.IndexFunc(steps[p.at:], func(s Step) bool { return s.Irreversible }); i >= 0 {
		return p.at + i + 1
	}
	return len(steps)
}

// rejoin returns the later step that the page has come to, or 0. That its target shows is not
// enough, since a menu shows on every page: the run must have got to its page, or had a stand-in for the step before.
func (p *Player) rejoin(obs *page.Observation) int {
	steps, here := p.old.Steps, pathOf(obs)
	first := true
	for i := p.at + 1; i < p.ahead(); i++ {
		step := &steps[i]
		if step.Popup != "" {
			continue
		}
		if step.Page == here && (here != steps[p.at].Page || (first && p.standIn == steps[p.at].Effect)) {
			// A page that no decider led to may be a login wall, which only shares the path.
			if p.strayed || (step.Target != nil && step.Target.find(obs, p.blanks) != nil) {
				return i
			}
			return 0
		}
		first = false
	}
	return 0
}

// skipTo drops the steps before index from the route, on the page that the run has come to.
func (p *Player) skipTo(index int, obs *page.Observation) {
	p.omitted = cmp.Or(p.omitted, p.omission(index, obs))
	for ; p.at < index; p.at++ {
		step := p.old.Steps[p.at]
		if step.Popup != "" {
			p.taken = append(p.taken, step)
			continue
		}
		p.strayed, p.standIn, p.changes = true, "", append(p.changes, "- "+step.String())
		if step.Operation.SetsValue() {
			p.owed = append(p.owed, step)
		}
	}
}
