package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// viewWords name the parts of a list that it does not show at first.
var viewWords = &vocabulary{list: "all, closed, archived, inactive, locked, resolved, completed, trash"}

// lookThrough searches, pages or scrolls for a thing that this page does not show.
func (t *turn) lookThrough(name, sort terms, sought *aim) (next moves) {
	query := t.asWritten(name)
	isThing, isList := query != "" && t.isThing(query, sought), t.isOnList(sort)
	if more := t.nextPage(); more != nil && !t.hasTurnedInVain(more) && !t.isNarrowed() && (t.modal == nil || t.isItemsOwn(t.modal) && more.isLink()) {
		next = t.click(more, probable-rivalMargin-when(!isList, remote+freshBonus))
	}
	for _, c := range t.controls {
		switch {
		case c.isChrome() || c.IsField():
		case c.MoreBelow && !t.isNavigation(c) && !t.scrolledInVain(c.ID):
			next = append(next, t.offer(page.Move{Operation: page.Scroll, Target: c.ID, Text: "down"}, doubtful+freshBonus-when(!isList, remote))...)
		case isThing && isList && len(sort) > 0 && viewWords.is(except(c.name, isNumeral)) &&
			(t.isWay(c) || c.isLink() && t.item.Verb == "restore" && !t.hasTwin(c) && len(c.name) > 1) && !c.Selected && !t.tried(page.Click, c):
			next = append(next, t.click(c, doubtful+when((t.item.Verb == "reopen" || t.item.Verb == "restore") && !c.name.has("all"), remote))...)
		}
	}
	if isThing && t.towards(name).best().Probability < doubtful {
		switch box := t.searchBox(); {
		case box == nil && !t.hasSearched(nil):
			next = append(next, t.searchOpener().atMost(sure)...)
		case box != nil && !t.hasSearched(box):
			if isNumber(name) && box.isChrome() {
				query = "#" + name[0]
			}
			next = append(next, t.offer(page.Move{Operation: page.TypeText, Target: box.ID, Text: query}, t.searchFit(box, sort))...)
		}
	}
	if t.isLongList() && !t.scrolledInVain(0) {
		content := filter(t.controls, func(c *control) bool { return !c.isChrome() })
		isListLast := slices.ContainsFunc(content[max(len(content)-3, 0):], func(c *control) bool { return c.Row != "" || c.isLink() })
		next = append(next, t.offer(page.Move{Operation: page.Scroll, Text: "bottom"}, when(isListLast, remote+when(isList, floor)))...)
	}
	return next
}

// isNarrowed reports whether the list on show has been searched for the item already.
func (t *turn) isNarrowed() bool {
	box := t.searchBox()
	return box != nil && !box.isChrome() && box.Value != "" && t.hasSearched(box) && !t.showsResults()
}

// searchFit is the probability that box is the one to find a thing of that sort.
func (t *turn) searchFit(box *field, sort terms) float64 {
	scope := box.label.without(searchWords).without(lightWords)
	isForOthers := len(scope) == 1 && len(sort) > 0 && listFit(controlNamed(scope[0]+"s"), sort) == 0 && scope.shareIn(termsOf(t.Page.Title)) == 0
	if isForOthers || !box.isChrome() && len(sort) > 0 && !t.isOnList(sort) && t.towardsList(sort).best().Probability >= possible {
		return 0
	}
	if !box.isChrome() && !t.isOnList(sort) && len(t.trail()) > 0 {
		return remote // it searches a list of something else
	}
	return probable
}

var searchWords = &vocabulary{list: "search, find, go, magnifier, lookup, filter"}

var storingWords = &vocabulary{list: "save, update"}

// searchBox returns the page's search field, or nil. One in the page's content
// is preferred to the site's own.
func (t *turn) searchBox() *field {
	var best *field
	bestScore := 0.0
	scope := termsOf(t.item.Target.Name)
	for _, f := range t.pageFields() {
		// Enter in a form of settings would save it.
		if !f.isText() || f.kind != searchKind || f.isProse() || f.Posts && t.formOf(f.Control).says(storingWords) {
			continue
		}
		score := 1 + when(!f.isChrome(), remote) + when(f.Landmark == "search", floor) + when(t.isFresh(f.control), remote) +
			when(!f.isChoice(), remote) + when(f.says(searchWords), floor) + scope.shareIn(f.labelAndMarkup())
		if score > bestScore {
			best, bestScore = f, score
		}
	}
	if best != nil {
		return best
	}
	// A lone field whose button says "Search" is one, whatever it is called.
	for _, f := range t.forms() {
		texts := filter(f.fields, (*field).isText)
		if len(texts) == 1 && slices.ContainsFunc(f.buttons, func(c *control) bool { return c.Submits && c.name.holds("search") > 0 }) {
			return texts[0]
		}
	}
	return nil
}

// searchOpener returns the press that brings out a hidden search box.
func (t *turn) searchOpener() moves {
	return t.offerEach(page.Click, t.aimAt(goal.Target{Name: "search"}).find(func(c *control) bool {
		return c.isPressable() && !c.Submits && !t.tried(page.Click, c)
	}), false)
}

func typedSearch(past *decide.Past) bool {
	return past.Move.Operation == page.TypeText && newField(newControl(&past.Control)).kind == searchKind
}

// typedInSearchBox reports whether past typed in a field that only its button shows to be the search.
func (t *turn) typedInSearchBox(past *decide.Past) bool {
	box := t.searchBox()
	return box != nil && box.ID == past.Move.Target && t.item.Kind != goal.Fill && len(t.formOf(box.Control).fields) == 1
}

// hasSearched reports whether the item has used box, or with nil any search.
// Each list's own box is worth a try, and the site's once.
func (t *turn) hasSearched(box *field) bool {
	return t.anyStep(func(past decide.Past) bool {
		if box == nil {
			return typedSearch(&past)
		}
		searched := typedSearch(&past) || past.Move.Operation == page.TypeText && box.sameAs(&past.Control)
		return searched && (box.Value != "" || t.showsResults() || t.isSameBox(box, &past))
	})
}

// isSameBox reports whether box searches what the one typed in at past did.
func (t *turn) isSameBox(box *field, past *decide.Past) bool {
	return box.Name == past.Control.Name && (box.isChrome() || pathOf(past.URL) == pathOf(t.Page.URL) || t.isSiteWide(box, past))
}

// isSiteWide reports whether box is like the one typed in at past and sends its query to another page, as one in every header does.
func (t *turn) isSiteWide(box *field, past *decide.Past) bool {
	button := first(t.controls, func(c *control) bool { return c.Submits && c.Form == box.Form })
	return button != nil && button.Href != "" && !strings.HasSuffix(pathOf(t.Page.URL), pathOf(button.Href)) && box.Hint == past.Control.Hint
}

// lastQuery returns the words last searched for.
func (t *turn) lastQuery() terms {
	for _, past := range slices.Backward(t.History) {
		if typedSearch(&past) {
			return termsOf(past.Move.Text)
		}
	}
	return nil
}

// finishSearch sends the query that the last move typed, unless the page has
// answered it already.
func (t *turn) finishSearch() moves {
	last := t.ownLastStep()
	if last == nil || last.Move.Operation != page.TypeText || !last.Effect.Worked() || last.Effect.Kind == page.Navigated ||
		!typedSearch(last) && t.item.Kind != goal.Search && !t.typedInSearchBox(last) {
		return nil
	}
	box := t.control(last.Move.Target)
	if box == nil {
		// The page has swapped the field for a scripted one.
		if box = first(t.controls, func(c *control) bool { return c.Focused && c.Offers(page.TypeText) }); box == nil {
			return nil
		}
	}
	if f := t.formOf(box.Control); f != nil && box.Form == 0 {
		if button := first(f.buttons, func(c *control) bool {
			return c.isPressable() && len(c.name) <= 2 && c.says(searchWords) && !c.says(retreatWords)
		}); button != nil {
			return t.click(button, likely)
		}
	}
	return t.offer(page.Move{Operation: page.Press, Target: box.ID, Text: "Enter"}, likely)
}

var nothingFoundWords = &vocabulary{list: "no results, 0 results, no matches, nothing found, nothing matched, not match any, no products, " +
	"no items found"}

// foundNothing reports whether the page says that the last search has no results.
// Whatever it lists then is something else.
func (t *turn) foundNothing() bool {
	return t.lastQuery() != nil && nothingFoundWords.in(termsOf(t.Page.Text))
}
