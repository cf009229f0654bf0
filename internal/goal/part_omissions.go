package goal

import (
	"slices"
	"strings"
)

// needsGrammar reports whether the grammar has seen something that own lacks. Among spelled-out
// steps that the reader has no doubt of, that is likelier the grammar's mistake.
func (p *part) needsGrammar(own []Item, sureness float64) bool {
	if p.isToldBackwards() || p.words().wayLength() > 0 || p.carriesText() || p.dropsCount(own) || len(own) < len(p.byGrammar) && p.dropsGesture(own) {
		return true
	}
	if p.isAmongMany && sureness > beyondDoubt && !slices.ContainsFunc(p.byGrammar, Item.isCountedOrRepeated) {
		return p.dropsCondition(own)
	}
	isOverruled := sureness > beyondDoubt && slices.ContainsFunc(p.byGrammar, Item.isRough)
	return p.dropsCondition(own) || p.leavesOut(own) && !isOverruled || p.dropsGesture(own) || slices.ContainsFunc(p.byGrammar, Item.isParticular)
}

// isToldBackwards reports whether p has a step after the one that follows it: "click Save after entering the title".
func (p *part) isToldBackwards() bool {
	said := p.words()
	for i := 1; i < len(said); i++ {
		hidesEntry := said[i].is("by") && said[i-1].kind == quote && len(p.byGrammar) > len(p.steps) // run "X" by pressing Go
		if (said[i].is("after") || hidesEntry) && said[i-1].kind < comma && !said[i-1].in(connectors) && startsGerundStep(said, i) {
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
