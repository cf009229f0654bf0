package goal

import (
	"slices"
	"strings"
)

// choose returns p's items, and whether they are the reader's. Before are the items so far.
func (p *part) choose(before []Item) (items []Item, byReader bool) {
	own, sureness := p.byReader(before)
	isLost := p.hasRemark || slices.ContainsFunc(p.byGrammar, Item.isLost)
	switch {
	case own == nil && sureness == 1:
		return nil, true // it only says what is expected
	case own == nil, len(p.byGrammar) == 0, p.leavesOut(own), len(p.byGrammar) == 1 && slices.Contains([]Kind{Back, Press, Scroll, Wait, Hover, Upload}, p.byGrammar[0].Kind):
	case len(own) == 1 && len(p.byGrammar) == 1 && !p.hasRemark:
		if p.readerLeads(own[0], sureness) {
			own[0].Direct = p.byGrammar[0].Direct
			return []Item{own[0].orElse(p.byGrammar[0])}, true
		}
		if sureness > 0.5 {
			return []Item{p.byGrammar[0].orElse(own[0])}, false
		}
	case isLost, sureness > 0.4 && p.isAmongMany && (slices.ContainsFunc(p.byGrammar, Item.isRough) || p.hasSwallowed(own)),
		sureness > 0.4 && len(p.steps) == 1 && own[0].Kind == Pick && p.steps[0].words.find("row rows checkbox checkboxes boxes tick") >= 0,
		sureness > 0.7 && slices.ContainsFunc(p.byGrammar, Item.isRough),
		sureness > 0.5 && len(own) == 1 && own[0].isOutcome() && p.byGrammar[0].isOutcome() && p.steps[0].words.findKind(arrow) > 0, // "Old -> New" is no path
		sureness > 0.8 && len(own) == 1 && own[0].Kind == Fill && p.byGrammar[0].Kind != Fill && len(p.byGrammar[0].Facts) == 0 && p.byGrammar[len(p.byGrammar)-1].Kind != Fill:
		return own, true
	}
	return p.byGrammar, false
}

// readerLeads reports whether, of two readings of one step, the reader's is to be tried first.
func (p *part) readerLeads(own Item, sureness float64) bool {
	other := p.byGrammar[0]
	words := lex(other.Text)
	switch {
	case other.Kind == Task && verbs()[other.Verb].kind == Unread && !own.isOutcome(), other.Kind == Task && len(words) <= 3 && p.isAmongMany && own.Kind == Click:
		return true // a control's bare name
	case other.isLost():
		// An unknown first word may be a verb that the page knows.
		return other.Kind != Task || words.at(1).isCapital() || words.find(auxiliaries) >= 0 || own.Verb == "rename"
	case other.Kind == Submit:
		return own.Kind == Click && len(other.Facts) > 0
	case other.Kind == Fill && own.Kind == Pick:
		return sureness > 0.6 && len(other.Facts) == 1 && other.Facts[0].Label == "" && other.Facts[0].Toggle
	case other.Kind == Fill && own.Kind == Open && other.Verb == "enter":
		return sureness > 0.8 && len(other.Facts) == 1 && other.Facts[0].IsLoose() // "enter the forum"
	case other.Kind == Fill && own.isOutcome():
		return sureness > 0.6 && own.Target.Name != "" && !p.isAmongMany
	case other.Kind == Change && own.Kind == Fill:
		return sureness > 0.6 && other.Target.Name != "" && p.isAmongMany
	case other.Kind == Change && other.Target.Name == "" && !other.Target.Here && len(other.Otherwise) == 0:
		// The grammar has taken a change to a thing for a setting.
		return own.Target.Name != "" && own.Target.Noun != "" && own.isOutcome() && !listed(fieldNouns, own.Target.Noun)
	}
	return sureness > 0.6 && (other.Creates() && own.Kind == Change || other.hasRoughTarget() && own.Target.Name != "" && (own.Verb != "delete" || other.Verb == "delete"))
}

// leavesOut reports whether own lacks a box or an exact value that the grammar has found in a command.
func (p *part) leavesOut(own []Item) bool {
	var said phrase
	for _, it := range own {
		said = slices.Concat(said, lex(it.Target.Name+" "+it.Target.Noun+" "+strings.Join(it.Target.Within, " ")+" "+it.Argument))
		for _, f := range it.Facts {
			said = slices.Concat(said, lex(f.Label+" "+f.Value+" "+f.Old))
		}
	}
	isMissing := func(f Fact) bool {
		value := lex(f.Value)
		return (f.Off || f.Toggle || f.Exact) && len(value) > 0 && !slices.ContainsFunc(value, func(t token) bool {
			return slices.ContainsFunc(said, func(other token) bool { return other.text == t.text })
		})
	}
	return slices.ContainsFunc(p.byGrammar, func(it Item) bool {
		return !it.isLost() && it.TakesDetails() && slices.ContainsFunc(it.Facts, isMissing)
	})
}

// hasSwallowed reports whether the grammar has taken what the reader sees as further steps for the details of one.
func (p *part) hasSwallowed(own []Item) bool {
	return len(p.steps) > len(p.byGrammar) && len(own) > len(p.byGrammar) && !slices.ContainsFunc(p.steps, func(s step) bool { return s.leansOnOthers() }) &&
		slices.ContainsFunc(p.byGrammar, func(it Item) bool {
			return it.Kind != Fill && !it.isOutcome() && len(it.Facts)+len(it.Target.Within) > 0
		})
}

// forbids reports whether l has only prohibitions, or one against what items would do.
func (l *Ledger) forbids(items []Item) bool {
	asks := slices.ContainsFunc(l.Items, func(it Item) bool { return it.Kind != Unread && it.Kind != LogIn })
	return slices.ContainsFunc(l.Avoid, func(phrase string) bool {
		return !asks || slices.ContainsFunc(items, func(it Item) bool { return it.isOutcome() && it.Verb == firstWord(phrase) })
	})
}
