package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// open reaches a page, tab or section.
func (t *turn) open() moves {
	a := t.aimAt(t.item.Target)
	if len(a.Within) > 0 && a.namesOnlyASort() {
		// "The article about tea" goes by what it is about.
		a = t.aimAt(goal.Target{Name: a.Within[0], Noun: cmp.Or(a.Name, a.Noun), Whole: a.Whole, Within: a.Within[1:]})
	}
	a = t.withoutSort(t.orResult(a))
	if a.IsCounted() {
		if sort := sortTerms(slices.Concat(a.name, a.noun)); !t.isOnList(sort) && t.towardsList(sort).isSure() {
			return t.towardsList(sort)
		}
	}
	if len(a.name) == 0 && !a.IsCounted() {
		return t.lost()
	}
	if last := t.ownLastStep(); a.Noun == "menu" && last != nil && last.Effect.Kind == page.Appeared && a.score(newControl(&last.Control)) >= possible {
		return nil
	}
	if entry := t.freshEntry(a); entry != nil && !entry.leadsHere(t.Page.URL) && !entry.unfolds() {
		return t.click(entry, max(a.score(entry), probable)).completing()
	}
	isThisPage := a.Name == "" && a.Noun == "page" && len(a.places) == 0 && !a.IsCounted()
	if isThisPage || t.isAt(a) >= sameTerms || len(a.places) > 0 && t.ownLastStep() != nil && t.isAt(a) >= sure {
		return nil
	}
	matches := a.find(func(c *control) bool {
		isMenuOnTheWay := c.Offers(page.Hover) && c.Reveals != "" && !t.isLastItem() && slices.Equal(c.name, a.name)
		if !c.isPressable() && !isMenuOnTheWay || t.tried(page.Click, c) {
			return false
		}
		return !isNumber(a.name) || a.Noun == "page" || a.Noun == "" || numbers(c, a.name[0])
	})
	if entry := t.menuEntry(a, page.Click); entry != nil {
		matches = entry
	} else if len(matches) == 0 || matches[0].score < sure {
		others := slices.Concat(t.soleNamesake(a, page.Click), t.byLooks(a, page.Click), t.namedInClause(page.Click), t.soleFold(a.Name))
		matches = append(slices.DeleteFunc(others, func(m match) bool { return t.tried(page.Click, m.control) }), matches...)
	}
	if len(matches) > 0 && matches[0].score >= sure {
		best := matches[0]
		if best.probability >= sure && (best.Selected && !best.Collapsed && !best.Submits || best.Expanded || best.leadsHere(t.Page.URL)) {
			return nil
		}
		// A menu that hides the path's next stop is opened, not followed.
		hidesNext := !t.isLastItem() && bestHidden(best.control, t.aimAt(t.nextItem().Target).score) >= sure
		if !best.isPressable() || hidesNext && best.Offers(page.Hover) && best.isLink() && t.nextItem().Target.Name != "" {
			return t.offer(page.Move{Operation: page.Hover, Target: best.ID}, best.probability).completing()
		}
		return t.offerEach(page.Click, matches, true)
	}
	if t.isAt(a) >= sure && (!isNumber(a.name) || t.isNumbered(a.name[0])) || t.item.Optional || t.isSiteItself(a) || t.headsNext(a) {
		return nil
	}
	onlyPoints := isLower(a.Name) && !a.Quoted || findingVerbs.starts(termsOf(t.item.Text))
	if onlyPoints && (len(matches) == 0 || matches[0].score < possible) && t.nextItemIsAtHand() {
		return nil // "go to the form and ..." describes the page in words of its own
	}
	for _, name := range []terms{a.name, properPart(a.Name)} {
		if next := t.offerEach(page.Click, t.intoRow(name), true); next.isSure() && len(a.places) == 0 {
			return next
		}
	}
	if len(t.item.Facts) > 0 {
		if next := t.findByForm(); next != nil {
			return next
		}
	}
	return append(t.offerEach(page.Click, matches, false), t.findWay(a, a.places)...)
}

var findingVerbs = &vocabulary{list: "find, locate, look"}

// namesOnlyASort reports whether a's name is no more than "article" or "message".
func (a *aim) namesOnlyASort() bool {
	return !a.IsCounted() && !a.Quoted && isLower(a.Name) && !isPlural(a.Name) && len(a.name.without(placeNouns).without(documentNouns)) == 0
}

// withoutSort returns a, or the "Sales" of "the Sales report" if the page knows it better by that.
func (t *turn) withoutSort(a *aim) *aim {
	parts := strings.Fields(a.Name)
	if len(parts) < 2 || a.Quoted || a.IsCounted() || actionWords.starts(a.name) {
		return a
	}
	bare := a.Target
	switch last := len(parts) - 1; {
	case t.isSortWord(parts[last]) && !isPlural(parts[last]):
		bare.Name, bare.Noun = strings.Join(parts[:last], " "), parts[last]
	case t.isSortWord(parts[0]) && (!isCommonWord(parts[1]) || namesPerson(a.name)):
		bare.Name, bare.Noun = strings.Join(parts[1:], " "), parts[0]
	default:
		return a
	}
	// "Issues 2" counts them, and is not issue 2.
	matches := a.find(func(c *control) bool { return c.isPressable() && (!isNumber(termsOf(bare.Name)) || !isPlural(c.Name)) })
	if len(matches) > 0 && matches[0].score >= sure || t.isAt(a) >= sure {
		return a
	}
	return t.aimAt(bare)
}

var matchWords = &vocabulary{list: "matching, his, her, their, its, name, title, link, result"}

// orResult returns a, or the query of the search just made if a only says what
// sort of thing that was for: "the matching post".
func (t *turn) orResult(a *aim) *aim {
	if t.at == 0 || t.previousItem().Kind != goal.Search || a.Quoted || a.IsCounted() || len(a.places) > 0 || !isCommonWord(a.Name) {
		return a
	}
	query, rest := t.lastQuery(), a.name.without(placeNouns).without(documentNouns).without(matchWords)
	if query == nil || a.Noun == "button" || slices.ContainsFunc(rest, func(term string) bool { return t.titleTerms().holds(term) == 0 }) {
		return a
	}
	return &aim{turn: t, name: query, whole: query}
}

// headsNext reports whether a names only the heading under which the next item's control stands.
func (t *turn) headsNext(a *aim) bool {
	if t.isLastItem() || len(a.places) > 0 {
		return false
	}
	next := t.aimAt(t.nextItem().Target)
	return len(next.name) > 0 && t.anyControl(func(c *control) bool {
		if !c.isLink() || c.Columns != "" || !slices.Equal(c.name, next.name) {
			return false
		}
		return slices.ContainsFunc([]string{c.Section, c.Group, c.row.head()}, func(heading string) bool { return slices.Equal(termsOf(heading), a.name) })
	})
}

// nextItemIsAtHand reports whether the next item spells out a move that this page offers.
func (t *turn) nextItemIsAtHand() bool {
	if t.isLastItem() {
		return false
	}
	defer t.focus(t.at)
	t.focus(t.at + 1)
	return (t.item.Kind == goal.Fill || t.item.Kind == goal.Click) && t.pursue().best().Probability >= likely
}

// findByForm treats "find a train from Oslo to Rome" as the search that it is.
func (t *turn) findByForm() moves {
	wants := t.withValues(t.wantsOf(t.item.Facts))
	f := t.formInPlay(wants, byValues)
	if f == nil {
		return nil
	}
	return t.completeAndSend(f)
}

// isSiteItself reports whether a only says to be where the run starts.
func (t *turn) isSiteItself(a *aim) bool {
	address := strings.TrimSuffix(a.Name, "/")
	isAddress := strings.Contains(address, "/") && strings.HasSuffix(strings.TrimSuffix(t.Page.URL, "/"), address)
	return t.at == 0 && len(t.ledger.Items) > 1 && (isAddress || len(placeTerms(a.Name)) == 0 && a.Noun != "tab")
}
