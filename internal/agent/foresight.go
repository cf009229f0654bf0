package agent

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// maxForeseen is how many of the fills left are a turn's candidates.
const maxForeseen = 5

// foresight is what the ledger last wanted of a long form. Matching every value with every field
// again after each one would make a form's time grow with the cube of its length.
type foresight struct {
	// fills may be made in any order, by whichever decider.
	fills []decide.Candidate
	// on is the page that they are for, after so many steps.
	on    *page.Observation
	steps int
}

// advance returns the fills that are left, if one was made and the page has only taken its value. Otherwise it returns none.
func (f *foresight) advance(now *page.Observation, history []decide.Past) []decide.Candidate {
	if len(f.fills) == 0 || len(history) != f.steps+1 {
		return nil
	}
	last := &history[f.steps]
	i := slices.IndexFunc(f.fills, func(c decide.Candidate) bool { return c.Move == last.Move })
	if i < 0 || last.Effect.Kind != page.ValueSet || !onlyTookValue(f.on, now, last.Move.Target) {
		return nil
	}
	return slices.Delete(slices.Clone(f.fills), i, i+1)
}

func onlyTookValue(was, now *page.Observation, field int) bool {
	return was.URL == now.URL && was.Text == now.Text && slices.Equal(was.Overlays, now.Overlays) &&
		slices.EqualFunc(was.Controls, now.Controls, func(a, b page.Control) bool {
			if a.ID == field {
				a.Value, a.Checked = b.Value, b.Checked
			}
			return a.ID == b.ID && a.State() == b.State() && a.CoveredBy == b.CoveredBy && a.Required == b.Required &&
				slices.Equal(a.Operations, b.Operations) && slices.Equal(a.Options, b.Options)
		})
}
