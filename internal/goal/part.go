package goal

import (
	"slices"
	"strings"
)

// span is a stretch of a goal, by how many bytes are left at its first token and at its last. The zero span is nowhere.
type span struct{ first, last int }

func spanOf(p phrase) (s span) {
	for _, t := range p {
		if t.kind < comma {
			s = s.with(span{t.left, t.left})
		}
	}
	return s
}

func (s span) with(other span) span {
	if s.first == 0 || other.first == 0 {
		return span{max(s.first, other.first), max(s.last, other.last)}
	}
	return span{max(s.first, other.first), min(s.last, other.last)}
}

// part is a stretch of a goal at whose ends both the grammar and the reader start a step.
type part struct {
	byGrammar []Item
	steps     []step
	// isAmongMany says that the goal has several steps, and hasRemark that this part opens with a sentence that is no command.
	isAmongMany, hasRemark bool
}

// divide cuts a goal wherever no item of the grammar's reaches across two steps of the reader's.
func divide(items []Item, steps []step, hasRemark bool) (parts []part) {
	p := part{isAmongMany: len(steps) > 2}
	for i, s := range steps {
		p.steps = append(p.steps, s)
		end := s.words.last().left
		n := slices.IndexFunc(items, func(it Item) bool { return it.source.first > 0 && it.source.first < end })
		if n < 0 || i == len(steps)-1 {
			n = len(items)
		}
		isCrossed := slices.ContainsFunc(items[:n], func(it Item) bool { return it.source.first > 0 && it.source.last < end }) ||
			slices.ContainsFunc(items[n:], func(it Item) bool { return it.source.first >= end })
		if n > 0 && !isCrossed && n < len(items) || i == len(steps)-1 {
			p.byGrammar, items = items[:n], items[n:]
			p.hasRemark = hasRemark && slices.ContainsFunc(p.steps, func(s step) bool { return s.deed != "login" || !s.isCommand() })
			parts, p, hasRemark = append(parts, p), part{isAmongMany: p.isAmongMany}, hasRemark && !p.hasRemark
		}
	}
	return parts
}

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

// byReader returns the items of p's steps, and the probability of their least sure mark. It has none unless it is sure of every step.
func (p *part) byReader(before []Item) (items []Item, sureness float64) {
	sureness = 1
	for _, s := range p.steps {
		if s.deed == "other" && s.words.trim("").at(0).in("expected result note") && s.words.findKind(quote) < 0 {
			continue
		}
		own := s.items()
		if own == nil || !s.isSure(p.isAmongMany) {
			return nil, 0
		}
		for _, it := range own {
			if earlier := slices.Concat([]Item{{}}, before, items); it.isOutcome() && !it.Creates() && it.Target.Name == "" && earlier[len(earlier)-1].isOutcome() {
				previous := &earlier[len(earlier)-1]
				if it.Target = previous.Target; previous.Creates() {
					return nil, 0 // "and assign it to Ann" is a detail of the form
				}
			}
			it.Otherwise = append(it.Otherwise, otherReadings(&it)...)
			items = append(items, it)
		}
		sureness = min(sureness, s.markSureness)
	}
	return items, sureness
}
