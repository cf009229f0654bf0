package goal

import (
	"slices"
	"strings"
)

// choose returns p's items, and whether they are the reader's. Before are the items so far.
func (p *part) choose(before []Item) (items []Item, byReader bool) {
	own, sureness := p.byReader(before)
	switch {
	case own == nil && sureness == 1:
		return nil, true // it only says what is expected
	case own == nil, len(p.byGrammar) == 0, p.leavesOut(own), p.isGesture():
	case len(own) == 1 && len(p.byGrammar) == 1 && !p.hasRemark:
		if p.readerLeads(own[0], sureness) {
			own[0].Direct = p.byGrammar[0].Direct
			return []Item{own[0].orElse(p.byGrammar[0])}, true
		}
		if sureness > likelierThanNot {
			return []Item{p.byGrammar[0].orElse(own[0])}, false
		}
	case p.readerReplaces(own, sureness):
		return own, true
	}
	return p.byGrammar, false
}

// isGesture reports whether p is one step of a kind that the reader has no deed for.
func (p *part) isGesture() bool {
	return len(p.byGrammar) == 1 && slices.Contains([]Kind{Back, Press, Scroll, Wait, Hover, Upload}, p.byGrammar[0].Kind)
}

// readerReplaces reports whether own stands in for the grammar's items, where the two cannot be paired as readings of one step.
func (p *part) readerReplaces(own []Item, sureness float64) bool {
	if p.hasRemark || slices.ContainsFunc(p.byGrammar, Item.isLost) {
		return true
	}
	first, last, said := p.byGrammar[0], p.byGrammar[len(p.byGrammar)-1], p.steps[0].words
	isRough := slices.ContainsFunc(p.byGrammar, Item.isRough)
	picksRows := len(p.steps) == 1 && own[0].Kind == Pick && said.has("row rows checkbox checkboxes boxes tick")
	isNoPath := len(own) == 1 && own[0].isOutcome() && first.isOutcome() && said.findKind(arrow) > 0 // "Old -> New"
	isOneFill := len(own) == 1 && own[0].Kind == Fill && first.Kind != Fill && len(first.Facts) == 0 && last.Kind != Fill
	return sureness > plausible && (picksRows || p.isAmongMany && (isRough || p.hasSwallowed(own))) ||
		sureness > likelierThanNot && isNoPath ||
		sureness > sure && isRough ||
		sureness > verySure && isOneFill
}

// readerLeads reports whether, of two readings of one step, the reader's is to be tried first.
func (p *part) readerLeads(own Item, sureness float64) bool {
	other := p.byGrammar[0]
	words := lex(other.Text)
	switch {
	case other.Kind == Task && !isVerb(other.Verb) && !own.isOutcome(),
		other.Kind == Task && len(words) <= maxLabelWords && p.isAmongMany && own.Kind == Click:
		return true // a control's bare name
	case other.isLost():
		// An unknown first word may be a verb that the page knows.
		return other.Kind != Task || words.at(1).isCapital() || words.has(auxiliaries) || own.Verb == "rename"
	case other.Kind == Submit:
		return own.Kind == Click && len(other.Facts) > 0
	case other.Kind == Fill && own.Kind == Pick:
		return sureness > likely && len(other.Facts) == 1 && other.Facts[0].Label == "" && other.Facts[0].Toggle
	case other.Kind == Fill && own.Kind == Open && other.Verb == "enter":
		return sureness > verySure && len(other.Facts) == 1 && other.Facts[0].IsLoose() // "enter the forum"
	case other.Kind == Fill && own.isOutcome():
		return sureness > likely && own.Target.Name != "" && !p.isAmongMany
	case other.Kind == Change && own.Kind == Fill:
		return sureness > likely && other.Target.Name != "" && p.isAmongMany
	case other.Kind == Change && other.Target.Name == "" && !other.Target.Here && len(other.Otherwise) == 0:
		// The grammar has taken a change to a thing for a setting.
		return own.Target.Name != "" && own.Target.Noun != "" && own.isOutcome() && !listed(fieldNouns, own.Target.Noun)
	}
	namesBetter := other.hasRoughTarget() && own.Target.Name != "" && (own.Verb != "delete" || other.Verb == "delete")
	return sureness > likely && (other.Creates() && own.Kind == Change || namesBetter)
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
	return len(p.steps) > len(p.byGrammar) && len(own) > len(p.byGrammar) &&
		!slices.ContainsFunc(p.steps, func(s step) bool { return s.leansOnOthers() }) &&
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
