package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// lost is what is left when no move is any good.
func (t *turn) lost() moves {
	return t.stop(floor, page.NoWay, "found no way to %q from this page", t.item.Text)
}

// findWay returns moves that may bring what is sought into view, by way of the
// places that the goal names, the innermost first. It is never empty.
func (t *turn) findWay(sought *aim, places []terms) moves {
	if next := t.finishSearch(); next != nil {
		return next
	}
	if tab := t.undoneTab(); tab != nil {
		return t.click(tab, likely)
	}
	if menu := t.dotsMenu(places); menu != nil {
		return t.click(menu, likely)
	}
	if menu := t.namedMenuHiding(sought, places); menu.isSure() {
		return menu
	}
	next := t.lost()
	if more := t.nextPage(); sought.IsCounted() && more != nil && !t.hasTurnedInVain(more) {
		return append(next, t.click(more, probable)...)
	}
	var missing []terms
	isThere := true
	for _, place := range places {
		if menu := t.closedMenu(place); menu != nil {
			return t.click(menu, likely)
		}
		if len(place) == 0 || t.grounding(place) == 1 {
			continue
		}
		way := t.into(place, sought)
		isThere, next = false, append(next, way...)
		if way.best().Probability < doubtful && !t.hasRow(place) {
			missing = append(missing, place)
		}
	}
	if next.isSure() || next.best().Probability >= doubtful && missing == nil {
		return next
	}
	isJob := t.isOutcome()
	if isThere || missing == nil && !isJob {
		next = append(next, t.revealingBy(sought.score)...)
	}
	if missing == nil && !isJob && len(sought.name) > 0 {
		missing = []terms{sought.name}
	}
	if next.isSure() {
		return next
	}
	// The outermost of the places is looked for first: the project before its issue.
	limit := certain
	for _, place := range slices.Backward(missing) {
		sort := t.sortOf(place, sought)
		way := t.lookThrough(place, sort, sought)
		if !t.isOnList(sort) {
			way = append(way, t.towardsList(sort)...)
		}
		next = append(next, way.atMost(limit)...)
		limit = min(limit, max(way.best().Probability-rivalMargin, sure-rivalMargin))
		if settingsWords.in(place) || listWords.in(place) {
			limit = remote // what is kept there is not found from outside
		}
	}
	isPicked := t.item.Target.IsCounted() && t.hasEnteredRow()
	if t.item.Creates() || isJob && len(places) == 0 && !t.item.Target.Here && !isPicked {
		next = append(next, t.towardsList(sortTerms(sought.noun)).atMost(limit)...)
	}
	isAtThing := isThere && len(places) > 0 && !slices.ContainsFunc(places, settingsWords.in) || t.item.Target.Here || isPicked
	if isAtThing && t.item.Kind == goal.Task && !t.item.Creates() && !next.isSure() {
		next = slices.Concat(next, t.actionMenus(), t.editorOfThing())
	}
	if t.detours() < maxGuesses {
		next = slices.Concat(next, t.leads(), t.retreat())
	}
	return next
}

// into returns the ways into a place: its link, the menu that hides that, or its row's controls.
func (t *turn) into(place terms, sought *aim) moves {
	way := t.towards(place)
	if menu := t.accountMenu(place); menu != nil && !way.isSure() && bestHidden(menu, sought.withoutPlaces().score) >= sure {
		return t.unfold(menu, likely)
	}
	if menu := t.rowMenu(place, sought); menu != nil && (!way.isSure() || t.item.Kind == goal.Task && !t.item.Creates()) {
		return menu
	}
	if fold := t.soleFold(t.asWritten(place)); !way.isSure() && fold != nil && fold[0].Collapsed && !t.tried(page.Click, fold[0].control) {
		return t.offerEach(page.Click, fold, false)
	}
	if !way.isSure() {
		way = slices.Concat(way, t.revealing(place), t.offerEach(page.Click, t.intoRow(place), false))
	}
	return way
}

// detours counts the item's presses so far, but for turning pages.
func (t *turn) detours() (n int) {
	for _, past := range t.steps() {
		op, name := past.Move.Operation, past.Control.Name
		if op == page.Back || op == page.Hover || op == page.Click && !nextPageWords.starts(termsOf(name)) && !isNumber(termsOf(name)) {
			n++
		}
	}
	return n
}

// isWay reports whether pressing c would show something new and change nothing.
func (t *turn) isWay(c *control) bool {
	isOnShow := c.Expanded || c.Selected && !c.Collapsed && (!c.isLink() || c.Href[0] == '#')
	if !c.isPressable() || c.Submits || isOnShow || c.leadsHere(t.Page.URL) || strings.Contains(c.Href, "://") || c.sortsTable() {
		return false
	}
	// A thing's own name may start with a verb.
	return !isInstant(c.name) || c.isTitle() || c.isWholeRow() || c.isLink() && len(c.name) > 1 && strings.HasPrefix(c.Row, c.Name)
}

// towards returns the links and tabs that are named like place.
func (t *turn) towards(place terms) moves {
	a := &aim{Target: goal.Target{Name: t.asWritten(place)}, turn: t, name: place, whole: place}
	// A thing's name has no synonyms: the page "Setup" is not Settings.
	isName := !isLower(a.Name) && !settingsWords.in(place) && t.item.Kind == goal.Task
	return t.offerEach(page.Click, t.rank(func(c *control) bool {
		isAlike := place.literalShareIn(c.name) > 0 || !isName && (place.shareIn(c.name) > 0 || t.likeness(place, c.name) >= minLikeness)
		return isAlike && t.isWay(c) && !t.tried(page.Click, c) && (!isNumber(place) || numbers(c, place[0]))
	}, func(c *control) float64 {
		// A name may be given with its owner's: "team/notes".
		_, own, isPath := strings.Cut(c.Name, "/")
		return max(a.score(c), when(isPath && slices.Equal(termsOf(own), place) || isNumber(place), likely))
	}), false)
}

var openingWords = &vocabulary{list: "view, open, details, read, show, see, look, more, select"}

// intoRow returns the links, such as "View", that open the row or card headed name.
func (t *turn) intoRow(name terms) []match {
	if len(name) == 0 {
		return nil
	}
	return t.rank(func(c *control) bool {
		if !c.row.mayHold(name) || c.Sponsored || c.isChrome() {
			return false
		}
		return t.isWay(c) && (!actionWords.starts(c.name) || c.isTitle() || c.isWholeRow()) && !t.tried(page.Click, c)
	}, func(c *control) float64 {
		cells := c.row.cells()
		isHeaded := slices.ContainsFunc(c.row.cellTerms(3), func(cell terms) bool { return words.Index(cell, name) == 0 })
		isProse := !slices.ContainsFunc(cells, func(cell string) bool { return len(cell) < 90 && name.shareIn(termsOf(cell)) > 0 })
		if !rowHas(c, name) || isProse || len(cells) == 1 && !isHeaded && name.shareIn(c.name) == 0 && !t.hasTwin(c) {
			return 0
		}
		opens := max(when(openingWords.starts(c.name), likely), when(t.isChief(c), likely-freshBonus))
		return opens * rowFit(c, name) * (1 - when(!isHeaded && !isNumber(name), rivalMargin))
	})
}

// isChief reports whether c is what opens its row: the link with the longest name of those that other rows do not repeat.
func (t *turn) isChief(c *control) bool {
	isShown := c.isWholeRow() || !isLower(c.Name) || strings.Contains(c.Row, c.Name)
	if !isShown || !c.isLink() && (c.Role == "button" || t.hasTwin(c)) {
		return false
	}
	outranks := func(o *control) bool {
		if t.hasTwin(o) != t.hasTwin(c) {
			return t.hasTwin(c) && slices.Contains(o.row.cells(), o.Name) && !isNumber(o.name)
		}
		return len(o.Name) > len(c.Name)
	}
	return !t.anyControl(func(o *control) bool { return o.Row == c.Row && o.isLink() && (!c.isLink() || outranks(o)) })
}
