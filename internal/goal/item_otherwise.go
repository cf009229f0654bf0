package goal

import (
	"slices"
	"strings"
)

// otherReadings returns what else a task may come to on a site that has no control for
// its verb: an edit of the thing, as closing an issue is setting its status to Closed.
func otherReadings(it *Item) []Item {
	change := func(target Target, facts ...Fact) []Item {
		return []Item{{Kind: Change, Verb: "set", Text: it.Text, Wording: it.Wording, Target: target, Facts: facts}}
	}
	if it.addsAttribute() {
		// What is added to a thing may be one of its fields.
		return change(readTarget(lex(it.Facts[1].Value)), it.Facts[:1]...)
	}
	if it.Kind != Task || it.Creates() || it.Target.All {
		return nil
	}
	facts := slices.Clone(it.Facts)
	cued := slices.IndexFunc(facts, func(f Fact) bool { return f.Cue == "as" || f.Cue == "to" || f.Cue == "into" })
	base := strings.TrimPrefix(it.Verb, "un")
	switch {
	case listed("assign reassign", it.Verb) && cued >= 0:
		facts[cued].Label, facts[cued].Cue = "assignee", ""
		return change(it.Target, facts...)
	case it.removesAttribute():
		return change(readTarget(lex(it.Target.Within[0])), Fact{Label: it.Target.Name, Exact: true})
	case listed("mark flag move transfer label tag", it.Verb) && cued >= 0:
		if facts[cued].Cue = ""; listed("label tag", it.Verb) {
			facts[cued].Label = it.Verb
		}
		return change(it.Target, facts...)
	case it.Verb == "remove" && len(it.Target.Within) == 1 && lex(it.Target.Within[0]).has("group team role"):
		// The group may be a box on the person's own form.
		person := it.Target
		person.Within = nil
		name := lex(it.Target.Within[0]).trim("group team role").String()
		return change(person, Fact{Value: name, Toggle: true, Off: true})
	case listed(stateVerbs, base), !isVerb(it.Verb) && len(facts) == 0 && isName(lex(it.Target.Name)):
		return change(it.Target, append(facts, Fact{Value: it.Verb, State: true})...)
	}
	return nil
}

// addsAttribute reports whether the item is as `add the note "X" to Acme`.
func (it *Item) addsAttribute() bool {
	return it.Kind == Task && it.Verb == "add" && len(it.Facts) == 2 &&
		it.Facts[0].Exact && listed(attributes+" notes tag label keyword", it.Facts[0].Label) && listed("to for", it.Facts[1].Cue)
}

// removesAttribute reports whether the item is as "remove the phone of Acme".
func (it *Item) removesAttribute() bool {
	t := it.Target
	lastWord := t.Name[strings.LastIndexByte(t.Name, ' ')+1:]
	return listed("remove delete", it.Verb) && len(it.Facts) == 0 && len(t.Within) == 1 && !t.Quoted &&
		listed("address phone description price date", lastWord)
}

// stateVerbs leave a thing in the state of the same name.
const stateVerbs = "close resolve complete reject approve publish archive lock block suspend ban verify confirm feature pin hide " +
	"activate deactivate enable disable reopen cancel restore star"

// orElse returns the item with other's readings as its own, but for those that it has already and those that are worse.
func (it Item) orElse(other Item) Item {
	for _, reading := range append([]Item{other}, other.Otherwise...) {
		isKnown := reading.isSameAs(it) || slices.ContainsFunc(it.Otherwise, reading.isSameAs)
		if reading.Otherwise = nil; !isKnown && !reading.isWorseThan(it) {
			it.Otherwise = append(slices.Clip(it.Otherwise), reading)
		}
	}
	return it
}

// isSameAs reports whether two readings would lead to the same moves.
func (it Item) isSameAs(other Item) bool {
	a, b := it.Target, other.Target
	return it.Kind == other.Kind && (it.Kind != Task || it.Verb == other.Verb) &&
		a.Name == b.Name && slices.Equal(a.Within, b.Within) && (!it.isOutcome() || a.Exact == b.Exact) &&
		slices.EqualFunc(it.Facts, other.Facts, func(f, g Fact) bool { return f.Label == g.Label && f.Value == g.Value })
}

// isWorseThan reports whether falling back from lead to the item would do less, or do harm.
func (it Item) isWorseThan(lead Item) bool {
	deletesUnasked := it.Verb == "delete" && !listed("delete remove trash", lead.Verb)
	createsAnything := lead.Creates() && it.Creates() && it.Target.Noun == ""
	savesDifferently := it.isOutcome() != lead.isOutcome()
	return it.Kind == Unread || it.Kind == LogIn || lead.Kind == LogIn || deletesUnasked || createsAnything || savesDifferently
}
