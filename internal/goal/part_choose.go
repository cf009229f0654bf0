package goal

import (
	"slices"
)

// choose returns p's items, and whether they are the reader's. Before are the items so far.
func (p *part) choose(before []Item) (items []Item, byReader bool) {
	own, sureness := p.byReader(before)
	switch {
	case own == nil && sureness == 1:
		return nil, true // it only says what is expected
	case own == nil, len(p.byGrammar) == 0, p.needsGrammar(own, sureness):
	case len(own) == 1 && len(p.byGrammar) == 1 && !p.hasRemark:
		return p.pair(own[0], sureness)
	case p.readerLeads(own, sureness):
		return own, true
	}
	return p.byGrammar, false
}

// readerLeads reports whether own is to be tried first. The worse the grammar's reading looks, the less sure the reader need be.
func (p *part) readerLeads(own []Item, sureness float64) bool {
	first := p.byGrammar[0]
	onlyEnters := first.Kind == Fill && verbs()[first.Verb].style != detailed && !listed("put give use", first.Verb)
	switch {
	case p.hasRemark || slices.ContainsFunc(p.byGrammar, Item.isLost):
		return true
	case onlyEnters && own[0].isOutcome() && (own[0].Target.Name == "" || !first.isRough()):
		return false // "type" and "select" ask for no saving
	case first.Kind == Fill && (own[0].Kind == Open || own[0].Kind == Pick) && !first.isRough() && len(first.Facts) == 1 && first.Facts[0].Label != "":
		return false // "select Peru from Country" is tried as a field's before it is looked for
	case first.Kind == Click && !first.isRough() && isVerb(first.Verb) && own[0].Creates():
		return sureness > beyondDoubt
	case first.Kind == Task && isVerb(first.Verb) && first.Target.Name != "" && own[0].Kind == Change && own[0].Target.Name == "" && !p.isAmongMany:
		return sureness > beyondDoubt // the reader has taken a thing for a setting
	case p.isBetterByGrammar(own):
		return false
	case len(own) > len(p.byGrammar) || slices.ContainsFunc(p.byGrammar, Item.isRough):
		return sureness > plausible
	}
	return sureness > likely
}

// isBetterByGrammar reports whether the grammar has a clean reading of one step that says all that own does, and more exactly.
func (p *part) isBetterByGrammar(own []Item) bool {
	first, read := p.byGrammar[0], own[0]
	switch {
	case len(p.byGrammar) > 1:
		return false
	case read.Verb == "filter":
		return first.Kind == Open && len(first.Otherwise) > 0 // a link to the list is tried first
	case first.isRough() && first.Kind != Click:
		return false
	case read.Kind == Pick:
		return len(first.Facts) > len(own) // own has run a list of names together
	case read.Kind == Submit:
		return len(own) == 1 && read.Verb == "submit" && first.Verb != "submit" && first.Kind != Fill && len(first.Facts) == 0 // it has the button's word
	}
	return len(own) == 1 && read.Kind == Open && first.Kind == Click && first.Target.Name == read.Target.Name && len(first.Target.Within) > 1
}

// pair makes one item of two readings of a step, and reports whether the reader's leads.
func (p *part) pair(own Item, sureness float64) (items []Item, byReader bool) {
	other := p.byGrammar[0]
	if !p.readerLeads([]Item{own}, sureness) {
		if sureness > plausible {
			other = other.orElse(own)
		}
		return []Item{other}, false
	}
	own.Direct = other.Direct
	isWorthless := other.isOutcome() && (other.isLost() || other.isRough() || other.Creates() != own.Creates())
	if sureness > verySure && isWorthless {
		return []Item{own}, true
	}
	return []Item{own.orElse(other)}, true
}

// forbids reports whether l has only prohibitions, or one against what items would do.
func (l *Ledger) forbids(items []Item) bool {
	asks := slices.ContainsFunc(l.Items, func(it Item) bool { return it.Kind != LogIn })
	return slices.ContainsFunc(l.Avoid, func(phrase string) bool {
		return !asks || slices.ContainsFunc(items, func(it Item) bool { return it.isOutcome() && it.Verb == firstWord(phrase) })
	})
}
