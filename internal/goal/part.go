package goal

import "slices"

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

func (p *part) words() (said phrase) {
	for _, s := range p.steps {
		said = append(said, s.words...)
	}
	return said
}

// divide cuts a goal wherever no item of the grammar's reaches across two steps of the reader's.
func divide(items []Item, steps []step, hasRemark bool) (parts []part) {
	p := part{isAmongMany: len(steps) >= manySteps}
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

// manySteps is how many make a goal spelled out. Two may be only "log in" and an outcome.
const manySteps = 3

// byReader returns the items of p's steps, and the probability of their least sure mark. A step that the reader is unsure of
// goes to the grammar by itself. There are no items if that leaves the reader nothing, or the grammar cannot read it either.
func (p *part) byReader(before []Item) (items []Item, sureness float64) {
	var previous Item
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	sureness, unsure := 1.0, 0
	for i, s := range p.steps {
		if s.isNote(p.isAmongMany) || s.announces(p.steps[i+1:]) {
			continue
		}
		own := s.items()
		if own == nil || !s.isSure(p.isAmongMany) {
			alone := parseByGrammar(s.words)
			if unsure++; 2*unsure > len(p.steps)-1 || len(alone.Items) == 0 || slices.ContainsFunc(alone.Items, Item.isLost) {
				return nil, 0
			}
			items, previous = append(items, alone.Items...), alone.Items[len(alone.Items)-1]
			continue
		}
		for _, it := range own {
			if last := len(items) - 1; last >= 0 && it.isBareChange() && items[last].isBareChange() {
				items[last].Facts, items[last].Text = append(items[last].Facts, it.Facts...), items[last].Text+" "+it.Text // one save may do for both
				continue
			}
			if it.pointsBackTo(previous) {
				if it.Target = previous.Target; previous.Creates() {
					return nil, 0 // "and assign it to Ann" is a detail of the form
				}
			}
			it.Otherwise = append(it.Otherwise, otherReadings(&it)...)
			items, previous = append(items, it), it
		}
		sureness = min(sureness, s.markSureness)
	}
	return items, sureness
}

// isBareChange reports whether the item changes a value that belongs to no thing or place.
func (it Item) isBareChange() bool {
	return it.Kind == Change && it.Target.Name+it.Target.Noun == "" && len(it.Target.Within) == 0 && len(it.Otherwise) == 0
}

// pointsBackTo reports whether the item is an outcome that names no thing of its own, after another.
func (it Item) pointsBackTo(previous Item) bool {
	return it.isOutcome() && previous.isOutcome() && it.Target.Name == "" && (!it.Creates() || it.Target.Noun == "")
}

// announces reports whether s is as the "fill in the form as follows" before later steps that give the values, or only sets their scene.
func (s *step) announces(later []step) bool {
	if len(later) == 0 {
		return false
	}
	tellsOfQuestion := listed("confirm submit", s.deed) && !s.isCommand() && s.words.has("asks asked") && later[0].deed == "click"
	if dropOpeners(s.words).setsScene() || tellsOfQuestion || later[0].refersTo(s) {
		return true
	}
	isEmpty := len(s.marks) == len(s.each(rolePlace)) && !s.words.hasLiteral() && !s.words.has(callersValues)
	return s.deed == "fill" && isEmpty && later[0].deed == "fill"
}

// isNote reports whether s is as the "Expected: it is listed" that closes a test case, or a remark among steps, and quotes nothing to look for.
func (s *step) isNote(isAmongMany bool) bool {
	restrains := s.isOpenQuestion() || s.words.has("not don't dont never only stop unless until")
	isAside := s.sureness > beyondDoubt && !s.isCommand() && s.first(roleAbout) == nil && !restrains
	return s.deed == "other" && (s.words.trim("").at(0).in("expected result note") || isAmongMany && isAside) && !s.words.hasKind(quote)
}
