package builtin

import (
	"slices"

	"github.com/jink/jink/internal/words"
)

// change is one change of state, in the ways that sites offer it.
type change struct {
	// verbs are on the buttons that make it, and options name the state that it leads to, the likeliest first.
	verbs, options string
	// ticked and unticked label the boxes that are so in that state.
	ticked, unticked string
}

var changes = []change{
	{verbs: "delete remove trash del erase bin drop destroy discard"},
	{"close resolve complete finish solve", "closed resolved done completed complete fixed solved finished", "done completed closed resolved", "open"},
	{"reopen", "open reopened new active", "open", "done completed closed resolved"},
	{"cancel", "cancelled canceled", "cancelled canceled", ""},
	{
		"disable deactivate suspend block ban pause lock", "disabled inactive deactivated suspended locked blocked banned paused",
		"disabled inactive suspended locked blocked banned", "active enabled enable activated",
	},
	{
		"enable activate reactivate unblock unban resume unlock", "enabled active activated",
		"active enabled enable activated", "disabled inactive suspended locked blocked banned",
	},
	{"lock protect freeze", "locked protected", "locked protected", ""},
	{"unlock unprotect", "unlocked active", "", "locked protected"},
	{"publish", "published live public online", "published live public visible", "draft hidden"},
	{"unpublish hide withdraw", "unpublished draft hidden private offline", "draft hidden private", "published live public visible"},
	{"archive", "archived", "archived", ""},
	{"restore unarchive undelete recover", "active", "", "archived deleted"},
	{"approve accept", "approved accepted", "approved", ""},
	{"reject decline deny refuse disapprove", "rejected declined denied", "", "approved"},
	{"pin stick highlight feature", "pinned sticky featured", "pinned sticky featured", ""},
	{"unpin unstick", "", "", "pinned sticky featured"},
	{"star favourite flag bookmark", "starred flagged", "starred favourite flagged", ""},
	{"unstar unfavourite unflag", "", "", "starred favourite flagged"},
	{verbs: "comment respond note"},
	{verbs: "reply respond answer"},
	{verbs: "subscribe watch follow"},
	{verbs: "unsubscribe unwatch unfollow"},
	{verbs: "duplicate copy clone"},
}

// changeOf returns the change that a verb makes, or the zero change.
func changeOf(verb terms) change {
	for _, isFirst := range []bool{true, false} {
		for _, c := range changes {
			if at := words.Index(termsOf(c.verbs), verb); at == 0 || at > 0 && !isFirst {
				return c
			}
		}
	}
	return change{}
}

// claimState bids for the field that holds the state which w's verb leads to: a list of states, a box, or a yes or no.
func claimState(w *want, f *field) claim {
	to, label := changeOf(w.phrase), f.label.without(lightWords).without(placeNouns).without(peopleWords)
	says := func(states string) bool { return len(label) <= 2 && label.literalShareIn(termsOf(states)) > 0 }
	isOn := says(to.ticked) || to.verbs == "" && says(w.Value)
	isSwitch := isOn || says(to.unticked)
	if isSwitch && f.isCheckbox() {
		return claim{score: likely, holds: f.Checked == isOn, move: ticking(f.control, isOn)}
	}
	answer := noWords
	if isOn {
		answer = yesWords
	}
	if i := slices.IndexFunc(f.options, func(o string) bool { return answer.is(termsOf(o)) }); isSwitch && i >= 0 {
		return f.claimOption(i, likely)
	}
	for _, state := range slices.Concat(w.phrase, termsOf(to.options)) {
		if i := slices.IndexFunc(f.options, func(o string) bool { return slices.Equal(termsOf(o), terms{state}) }); i >= 0 && !f.Multiple {
			return f.claimOption(i, probable+when(statusWords.in(f.labelAndMarkup()), localBonus))
		}
	}
	return claim{}
}

var statusWords = &vocabulary{list: "status, state, stage"}

func (f *field) claimOption(i int, score float64) claim {
	if f.radios != nil {
		return claim{score: score, text: f.options[i], holds: f.radios[i].Checked, move: ticking(f.radios[i], true)}
	}
	return claim{score: score, text: f.options[i], holds: f.shows(f.options[i]), move: choosing(f, f.options[i])}
}
