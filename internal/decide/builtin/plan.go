package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// plan says which value goes in which field.
type plan struct {
	fields []*field
	claims []claim
	// unplaced are the goal's facts that neither a field nor the history accounts for.
	unplaced []*want
	// idle are the named values that no field takes.
	idle []*want
}

// assign solves the whole form at once: the strongest claims are granted first,
// so that a weak reading cannot take the field of a strong one.
func (t *turn) assign(wants []*want, fields []*field) *plan {
	var bids []claim
	for _, w := range wants {
		least := minClaim + when(w.spare, doubtful-minClaim)
		mayBePlace := w.IsLoose() && !w.Toggle && isOneOf(w.Cue, "in", "under", "on") && len(w.phrase) > 1
		if mayBePlace && (t.isGrounded(w) || partWords.in(w.phrase)) {
			least = sameKind // it says where the form is
		}
		for _, f := range candidatesFor(w, fields) {
			if c := t.claim(w, f); c.score >= least {
				bids = append(bids, c)
			}
		}
	}
	slices.SortStableFunc(bids, func(a, b claim) int { return cmp.Compare(t.standing(b), t.standing(a)) })
	p := &plan{fields: fields}
	for _, bid := range bids {
		if p.admits(bid) {
			p.claims = append(p.claims, bid)
		}
	}
	t.placeLeftOvers(p)
	t.nameNewThing(p, wants)
	for i := range p.claims {
		if c := &p.claims[i]; slices.ContainsFunc(bids, func(bid claim) bool { return t.rivals(p, bid, *c) }) {
			c.score = min(c.score, doubtful)
		}
	}
	for i, w := range wants {
		switch {
		case p.has(w) || i > 0 && t.extend(p, wants[i-1], w) || t.isSpent(w) || p.hasNameParts(w):
		case w.spare:
			p.idle = append(p.idle, w)
		case !w.Off || w.Toggle && t.item.Kind != goal.Task && t.item.Kind != goal.Checkout:
			// A box that the form does not have cannot be ticked by mistake.
			p.unplaced = append(p.unplaced, w)
		}
	}
	t.repeatValues(p)
	return p
}

// placeLeftOvers finds a box for the "active" of "an active Owner".
func (t *turn) placeLeftOvers(p *plan) {
	for _, c := range p.claims {
		if c.leftOver == "" {
			continue
		}
		for _, w := range t.wantsOf([]goal.Fact{{Value: c.leftOver}}) {
			for _, f := range p.fields {
				if bid := t.claim(w, f); bid.score >= sure && !f.isText() && p.claimOn(f) == nil && !p.has(w) {
					p.claims = append(p.claims, bid)
				}
			}
		}
	}
}

// candidatesFor narrows fields to the one that w picks by its place.
func candidatesFor(w *want, fields []*field) []*field {
	if w.Ordinal == 0 {
		return fields
	}
	like := except(fields, func(f *field) bool { return f.isChrome() || f.isCheckbox() != w.Toggle })
	if i, ok := indexOfOrdinal(w.Ordinal, len(like)); ok {
		return like[i : i+1]
	}
	return nil
}

// standing orders claims. Between equals, the form in use beats the page's
// header and footer, and an empty field a filled one.
func (t *turn) standing(c claim) float64 {
	f := c.field
	isFree := !f.isCheckbox() && (c.holds || f.isEmpty()) && len(c.want.readings[0].label.terms) == 0
	if within := t.item.Target.Within; t.item.Kind == goal.Fill && len(within) > 0 && termsOf(within[0]).shareIn(f.contextTerms()) == 1 {
		c.score += tieMargin * rowFit(f.control, termsOf(within[0]))
	}
	isOurEntry, isInUse := c.holds && f.isText() && t.hasSet(f, c.move), t.isFresh(f.control) || f.Overlay != 0
	return c.score + when(isOurEntry, tieMargin) + when(isInUse, freshBonus) + when(isFree, freshBonus) + when(f.isRequired(), rivalMargin) -
		when(f.isChrome() || f.kind == searchKind, chromeMalus) - when(c.problem != "" && f.isChoice(), tieMargin)
}

func (p *plan) has(w *want) bool {
	return slices.ContainsFunc(p.claims, func(c claim) bool { return c.want == w })
}

func (p *plan) claimOn(f *field) *claim {
	if i := slices.IndexFunc(p.claims, func(c claim) bool { return c.field == f }); i >= 0 {
		return &p.claims[i]
	}
	return nil
}

func (p *plan) admits(bid claim) bool {
	if p.has(bid.want) && !bid.want.All && !bid.oneOfList {
		return false
	}
	// Two facts may be the halves of one option's name, and radios with no
	// legend may be several groups.
	taken := p.claimOn(bid.field)
	return taken == nil || !bid.want.spare && (taken.move == bid.move && !bid.field.isText() || bid.field.radios != nil && bid.field.Group == "")
}

// rivals reports whether bid is as good a home for granted's value, and is free.
func (t *turn) rivals(p *plan, bid, granted claim) bool {
	if bid.want != granted.want || bid.want.All || p.claimOn(bid.field) != nil {
		return false
	}
	home, other := granted.field, bid.field
	isWayBack := home.kind == dateKind && len(bid.want.readings[0].label.terms) == 0 && endingWords.in(other.label)
	// A scripted list may show as two controls.
	hasSameOptions := len(other.options) > 0 && slices.Equal(home.options, other.options)
	isSameList := home.Row != "" && home.Row == other.Row && hasSameOptions && bid.score < granted.score
	return !isWayBack && !isSameList && !home.isRepeatedBy(other) && t.standing(granted)-t.standing(bid) < rivalMargin-1e-9
}

// isRepeatedBy reports whether other is the same field shown a second time.
func (f *field) isRepeatedBy(other *field) bool {
	isKnown := f.kind != unknownKind || f.Name != "" && !f.isCheckbox() && f.Section == other.Section && f.Group == other.Group
	isAlike := f.kind == other.kind && f.Row == other.Row && slices.Equal(f.label, other.label)
	return isKnown && isAlike && (f.Form == other.Form || f.kind == searchKind)
}

// extend adds w to the value before it, where the comma or preposition between
// them was part of that value. It reports whether it did.
func (t *turn) extend(p *plan, before, w *want) bool {
	i := slices.IndexFunc(p.claims, func(c claim) bool { return c.want == before })
	if i < 0 || w.Joint == "" || w.spare || w.Off || p.claims[i].move.Text == "" {
		return false
	}
	c := &p.claims[i]
	f := c.field
	switch isList := w.Cue == "" || f.Multiple && w.Label == before.Label; {
	case f.Multiple && isList && (w.Label == "" || w.Label == before.Label):
		c.move.Text += ", " + w.Value
	case !w.IsLoose() || before.Exact || !f.isText() || placeNouns.in(w.phrase):
		return false
	case (f.kind == originKind || f.kind == destinationKind) && w.Joint == "," && len(w.Value) == len("NY") && w.Value == strings.ToUpper(w.Value),
		f.isProse() && (!isList || isLower(w.Value)),
		f.kind == titleKind && !isList && w.Cue != "with",
		isList && before.Label != "" && isRestOf(w, c.text, f),
		f.kind == streetKind && w.Joint == "," && !p.hasKind(cityKind):
		c.move.Text = t.joined(c.move.Text, w)
	default:
		return false
	}
	c.want, c.text = w, c.move.Text
	c.holds = f.shows(c.text) || t.hasSet(f, c.move)
	return true
}

// joined returns text and w as the goal has them, with the article that w's value has lost.
func (t *turn) joined(text string, w *want) string {
	for _, article := range []string{"the", "a", "an", "my", "our", "your", "his", "her", "their", "its", "this", "that", "some"} {
		if whole := text + w.Joint + " " + article + " " + w.Value; strings.Contains(t.Goal, whole) {
			return whole
		}
	}
	return text + w.Joint + " " + w.Value
}

// isRestOf reports whether w, which no field takes, goes on from text as "Development"
// does from "Head of Research". A person's or a town's name has no such rest.
func isRestOf(w *want, text string, f *field) bool {
	if w.Toggle || isLower(text) || f.kind.isContact() && f.kind != companyKind || hasDigit(w.Value) {
		return false
	}
	parts := strings.Fields(w.Value)
	isProper := !isLower(parts[0]) && !slices.ContainsFunc(parts, isCommonWord)
	return isProper || w.Joint == " and" && f.kind == titleKind && len(w.phrase) == 1
}

// isPlacedBy reports whether place is around a field that the plan sets.
func (p *plan) isPlacedBy(place terms) bool {
	return slices.ContainsFunc(p.claims, func(c claim) bool { return place.shareIn(c.field.contextTerms()) == 1 })
}

func (p *plan) hasKind(k kind) bool {
	return slices.ContainsFunc(p.fields, func(f *field) bool { return f.kind == k })
}

// hasNameParts reports whether w is a name that went in as its parts, or a part
// that went in as the whole.
func (p *plan) hasNameParts(w *want) bool {
	return slices.ContainsFunc(p.claims, func(c claim) bool {
		return c.want.spare && c.text != "" && (c.field.kind == lastNameKind && strings.HasSuffix(w.Value, " "+c.text) ||
			c.field.kind == nameKind && slices.ContainsFunc(w.readings, func(r reading) bool {
				return (r.label.kind == firstNameKind || r.label.kind == lastNameKind) && r.text != "" && strings.Contains(c.text, r.text)
			}))
	})
}

// repeatValues fills the fields that ask again for a value given higher up: a
// password's confirmation, or a second address that is required.
func (t *turn) repeatValues(p *plan) {
	for i, f := range p.fields {
		isSecondAddress := f.isRequired() && f.isEmpty() && f.kind.isContact() && f.plain
		if p.claimOn(f) != nil || !f.isText() || !f.repeats() && !isSecondAddress {
			continue
		}
		for _, above := range slices.Backward(p.fields[:i]) {
			source := p.claimOn(above)
			isAlike := above.kind == f.kind || above.Sensitive && f.Sensitive && f.repeats() || f.kind == unknownKind
			if source == nil || !isAlike || source.move.Operation != page.TypeText || above.Form != f.Form || source.want.used {
				continue
			}
			again := *source
			again.field, again.move.Target = f, f.ID
			again.holds = !f.Sensitive && again.text != "" && f.shows(again.text) || t.hasSet(f, again.move)
			p.claims = append(p.claims, again)
			break
		}
	}
}

// evidence is how much of the goal the plan accounts for.
func (p *plan) evidence() (sum float64) {
	for _, c := range p.claims {
		if c.score >= sure && !c.want.used {
			sum += c.score * (1 - when(c.want.spare, possible))
		}
	}
	return sum
}
