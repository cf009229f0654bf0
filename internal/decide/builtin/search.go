package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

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

func pathOf(address string) string {
	path, _, _ := strings.Cut(address, "?")
	return path
}

// searchOpener returns the press that brings out a hidden search box.
func (t *turn) searchOpener() moves {
	return t.offerEach(page.Click, t.aimAt(goal.Target{Name: "search"}).find(func(c *control) bool {
		return c.isPressable() && !c.Submits && !t.tried(page.Click, c)
	}), false)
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

func (t *turn) search() moves {
	last := t.ownLastStep()
	if last != nil && last.Effect.Kind != page.Refused && (last.Progress.Completes || typedSearch(last) && last.Effect.Kind == page.Navigated) {
		return nil // a list that filters as one types has no use for Enter
	}
	// A search with several terms has a form of its own: "from Oslo to Rome".
	wants := t.withValues(t.wantsOf(t.item.Facts))
	if len(wants) > 0 && !wants[0].spare && wants[0].Cue == "" && wants[0].IsLoose() {
		wants[0].Cue = "a" // it says what is sought, as in "a direct train"
	}
	if f := t.formInPlay(wants, byValues); f != nil && !f.isSearch() && (f.plan.evidence() > 1 || t.searchBox() == nil && !t.item.Target.Quoted) {
		f.plan.unplaced = slices.DeleteFunc(f.plan.unplaced, func(w *want) bool { return w == wants[0] && w.Cue == "a" && len(w.phrase) == 1 })
		return t.completeAndSend(f)
	}
	if next := t.finishSearch(); next != nil {
		if f := t.formOf(&t.ownLastStep().Control); f != nil && t.isSentLater(f) {
			return nil
		}
		return next.completing()
	}
	if typed := t.lastStep(); t.item.Argument == "" && typed != nil && typedSearch(typed) && t.control(typed.Move.Target) != nil {
		return t.offer(page.Move{Operation: page.Press, Target: typed.Move.Target, Text: "Enter"}, likely).completing()
	}
	move := page.Move{Operation: page.TypeText, Text: t.item.Argument}
	if v := t.queryValue(); v != nil {
		move.Text, move.Value = "", v.Name
	}
	box := t.searchBox()
	texts := filter(t.pageFields(), (*field).isText)
	if box == nil && len(texts) == 1 && !texts[0].kind.isContact() {
		box = texts[0]
	}
	switch {
	case box == nil:
		return append(t.searchOpener(), t.findWay(t.aimAt(goal.Target{Name: "search"}), nil)...)
	case move.Text == "" && move.Value == "":
		return t.askFor(box.asked(), "needs something to search for")
	}
	move.Target = box.ID
	return t.offer(move, sameTerms)
}

// queryValue returns the named value that the search is for, or nil.
func (t *turn) queryValue() *decide.Value {
	if t.item.Target.Quoted {
		return nil
	}
	if t.item.Argument == "" && len(t.Values) == 1 {
		return &t.Values[0]
	}
	return t.namedValue(t.item.Argument)
}

var nothingFoundWords = &vocabulary{list: "no results, 0 results, no matches, nothing found, nothing matched, not match any, no products, " +
	"no items found"}

// foundNothing reports whether the page says that the last search has no results.
// Whatever it lists then is something else.
func (t *turn) foundNothing() bool {
	return t.lastQuery() != nil && nothingFoundWords.in(termsOf(t.Page.Text))
}
