package hosted

import (
	"slices"
	"strconv"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
	"github.com/jink/jink/systemone"
)

// A model may know the operation and target questions and no others. Its answer
// about a field's value is then flat, which counts as none, or the first option,
// which is "keep". This file finds the value for the field that it picks all the same.

// sameWords is the least score of words.Best for texts that differ only in spelling.
const sameWords = 0.9

// bindings returns what may go into the field that the model chose to set, best first.
func (p *poll) bindings(c *control) []vote {
	votes := p.values[c.field].tally(p.answers)
	named, ok := p.namedAfter(c)
	if !ok {
		return votes
	}
	if len(votes) > 0 && votes[0].p > even && votes[0].pool != keep && (votes[0].p >= sure || votes[0].move != named.move) {
		return votes
	}
	return []vote{{named, sure}}
}

// namedAfter returns the option for the one value whose name is c's label, if
// no other field has that label.
func (p *poll) namedAfter(c *control) (option, bool) {
	ballot := p.values[c.field]
	hasNamesake := slices.ContainsFunc(p.controls, func(other *control) bool {
		return other != c && other.field != nil && other.CoveredBy == 0 && label(other.Control) == label(c.Control)
	})
	var names []string
	for _, value := range p.Values {
		names = append(names, value.Name)
	}
	i, score := words.Best(label(c.Control), names)
	if ballot == nil || hasNamesake || i < 0 || score < sameWords {
		return option{}, false
	}
	value := p.Values[i]
	for _, o := range ballot.options {
		if o.pool != keep && (o.move.Value == value.Name || o.move.Text != "" && words.Fold(o.move.Text) == words.Fold(value.Text)) {
			return o, true
		}
	}
	return option{}, false
}

// askAsTarget asks once more for an option of the list that the model chose to
// set but gave no value, this time in the shape of a target question.
func (p *poll) askAsTarget(c *control) []systemone.Question {
	id := "select_target_of_" + c.key()
	asked, votes := p.values[c.field], p.bindings(c)
	if setter(c) != page.Select || asked.id == id || len(votes) > 0 && votes[0].pool != keep {
		return nil
	}
	again := &ballot{id: id, instructions: p.instruct("Which option should be chosen next?"), options: []option{keepOption}, flatIsBlank: true}
	for i, o := range asked.options {
		if o.move.Text != "" && o.pool != keep {
			o.key, o.description = c.key()+":"+strconv.Itoa(i), describe(c)+" → "+o.description
			again.options = append(again.options, o)
		}
	}
	if len(again.options) == 1 {
		return nil
	}
	p.values[c.field] = again
	return again.questions()
}
