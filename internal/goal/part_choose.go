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
	case own == nil, len(p.byGrammar) == 0, p.needsGrammar(own, sureness):
	case len(own) == 1 && len(p.byGrammar) == 1 && !p.hasRemark:
		return p.pair(own[0], sureness)
	case p.readerLeads(own, sureness):
		return own, true
	}
	return p.byGrammar, false
}

// needsGrammar reports whether the grammar has seen something that own lacks. Among spelled-out
// steps that the reader has no doubt of, that is likelier the grammar's mistake.
func (p *part) needsGrammar(own []Item, sureness float64) bool {
	if p.isToldBackwards() || p.carriesText() || p.dropsCount(own) || len(own) < len(p.byGrammar) && p.dropsGesture(own) {
		return true
	}
	if p.isAmongMany && sureness > beyondDoubt && !slices.ContainsFunc(p.byGrammar, Item.isCountedOrRepeated) {
		return p.dropsCondition(own)
	}
	isOverruled := sureness > beyondDoubt && slices.ContainsFunc(p.byGrammar, Item.isRough)
	return p.dropsCondition(own) || p.leavesOut(own) && !isOverruled || p.dropsGesture(own) || slices.ContainsFunc(p.byGrammar, Item.isParticular)
}

// readerLeads reports whether own is to be tried first. The worse the grammar's reading looks, the less sure the reader need be.
func (p *part) readerLeads(own []Item, sureness float64) bool {
	first := p.byGrammar[0]
	switch {
	case p.hasRemark || slices.ContainsFunc(p.byGrammar, Item.isLost):
		return true
	case first.Kind == Fill && own[0].isOutcome() && (own[0].Target.Name == "" || !first.isRough()) && verbs()[first.Verb].style != detailed && !listed("put give use", first.Verb):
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

// isToldBackwards reports whether p has a step after the one that follows it: "click Save after entering the title".
func (p *part) isToldBackwards() bool {
	var said phrase
	for _, s := range p.steps {
		said = append(said, s.words...)
	}
	for i := 1; i < len(said); i++ {
		if (said[i].is("after") || said[i].is("by") && said[i-1].kind == quote && len(p.byGrammar) > len(p.steps)) && said[i-1].kind < comma && !said[i-1].in(connectors) && startsGerundStep(said, i) {
			return true
		}
	}
	return false
}

// carriesText reports whether the grammar has seen p take a text from the page for a later step.
func (p *part) carriesText() bool {
	return len(p.byGrammar) > 1 && slices.ContainsFunc(p.byGrammar[1:], func(it Item) bool {
		return it.Direct != nil && slices.ContainsFunc(it.Direct.Parts, func(part Part) bool { return part.Source != nil && part.Source.IsEarlier })
	})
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

// dropsCount reports whether the grammar has seen a press on "the third" where own names no place in a list.
func (p *part) dropsCount(own []Item) bool {
	isCounted := func(it Item) bool { return it.Kind == Click && it.Target.Ordinal != 0 }
	return slices.ContainsFunc(p.byGrammar, isCounted) && !slices.ContainsFunc(own, func(it Item) bool { return it.Target.IsCounted() })
}

// dropsCondition reports whether the grammar has seen an "if" that own lacks.
func (p *part) dropsCondition(own []Item) bool {
	isOptional := func(it Item) bool { return it.Optional || it.Kind == LogIn || it.Verb == "confirm" }
	return slices.ContainsFunc(p.byGrammar, func(it Item) bool { return it.Optional }) && !slices.ContainsFunc(own, isOptional)
}

// dropsGesture reports whether own lacks a step of a kind that the reader has no deed for, or has swallowed a search.
func (p *part) dropsGesture(own []Item) bool {
	return slices.ContainsFunc(p.byGrammar, func(it Item) bool {
		isGesture := slices.Contains([]Kind{Back, Press, Scroll, Wait, Hover, Upload}, it.Kind) || it.Kind == Search && it.Target.Quoted && len(own) < len(p.byGrammar)
		return isGesture && !slices.ContainsFunc(own, func(other Item) bool { return other.Kind == it.Kind })
	})
}

// leavesOut reports whether own lacks a box, an exact value, a name or the sort of a new thing that the grammar has found in a command.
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
		return len(value) > 0 && (f.Off || f.Toggle || f.Exact || isName(value)) && !slices.ContainsFunc(value, func(t token) bool {
			return slices.ContainsFunc(said, func(other token) bool { return other.text == t.text })
		})
	}
	return slices.ContainsFunc(p.byGrammar, func(it Item) bool {
		if it.Creates() && own[0].Kind == Change && isMissing(Fact{Value: it.Target.Noun, Exact: true}) {
			return true
		}
		return !it.isLost() && (it.TakesDetails() || it.Kind == Search) && slices.ContainsFunc(it.Facts, isMissing)
	})
}

// forbids reports whether l has only prohibitions, or one against what items would do.
func (l *Ledger) forbids(items []Item) bool {
	asks := slices.ContainsFunc(l.Items, func(it Item) bool { return it.Kind != LogIn })
	return slices.ContainsFunc(l.Avoid, func(phrase string) bool {
		return !asks || slices.ContainsFunc(items, func(it Item) bool { return it.isOutcome() && it.Verb == firstWord(phrase) })
	})
}
