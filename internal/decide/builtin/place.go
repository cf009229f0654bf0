package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// surrounds reports whether term is around c or says which page this is.
func (t *turn) surrounds(c *control, term string) bool {
	return c.contextTerms().holds(term) > 0 || t.identityTerms().holds(term) > 0
}

// placement is the share of place that is in or around c. The page as a whole
// vouches for it only if no row has a better claim to the place.
func (t *turn) placement(c *control, place terms) float64 {
	if isNumber(place) && c.Row != "" && (t.hasTwin(c) || numbers(c, place[0])) {
		return when(numbers(c, place[0]) || !t.hasRow(place) && slices.Contains(c.row.cells(), place[0]), 1)
	}
	near := place.share(func(term string) float64 {
		if slices.Contains(c.name, term) || slices.Contains(c.contextTerms(), term) {
			return 1
		}
		return 0
	})
	if near == 1 && (len(place) <= 2 || t.hasTwin(c) || words.Index(c.nameAndContext(), place) >= 0) {
		return rowFit(c, place)
	}
	near = min(near, probable)
	if grounded := t.grounding(place); c.Row == "" || !t.hasTwin(c) {
		if near = max(near, grounded); near == 1 {
			return sameFolded
		}
	}
	// A name that differs in one word of many is another thing's.
	return near * sure
}

// grounding is the share of phrase that names this page, or something pressed
// on the way to it. The words of a long name must stand together, or those of
// one variant and of the list of the others would do.
func (t *turn) grounding(phrase terms) (best float64) {
	if isNumber(phrase) {
		return when(t.isNumbered(phrase[0]), 1)
	}
	isLong := len(phrase) > 2
	try := func(source terms) {
		best = max(best, phrase.share(func(term string) float64 {
			return when(slices.Contains(source, term) || !isLong && slices.Contains(t.identityTerms(), term), 1)
		}))
	}
	for _, source := range t.identitySources() {
		try(source)
	}
	if best == 1 {
		return best
	}
	if last := t.ownLastStep(); last != nil && last.Move.Operation == page.Hover && len(last.Control.Name) < 30 {
		try(termsOf(last.Control.Name))
	}
	// The way here vouches for a name only until a further page fails to show it.
	trail := t.trail()
	for i, past := range trail {
		if i > 0 && trail[i-1].Effect.Kind == page.Navigated && !keepsSubject(&trail[i-1]) && !t.mentions(phrase) {
			break
		}
		isRowsMenu := past.Effect.Kind != page.Navigated && past.Control.Row != ""
		if i > 0 && isRowsMenu && trail[i-1].Control.Row != past.Control.Row && trail[i-1].Control.Columns != "" {
			continue // its menu was left for another row's
		}
		try(termsOf(past.Control.Name))
		if c := newControl(&past.Control); !c.isChrome() && !c.sortsTable() && !nextPageWords.is(c.name) {
			try(c.row.leading())
		}
	}
	return best
}

// isNumbered reports whether the page is about the thing with number n, or a row of that number was pressed.
func (t *turn) isNumbered(n string) bool {
	heading := t.Page.Title + " | " + strings.Join(t.topHeadings(2), " | ")
	tokens := words.Tokens(heading)
	at := slices.Index(tokens, n)
	path := pathOf(strings.SplitN(t.Page.URL, "#", 2)[0])
	if !t.showsResults() && (saysNumber(heading, n) || at > 0 && t.isSort(tokens[at-1]) || t.isPathOf(path, n) && !strings.Contains(heading, "#")) {
		return true
	}
	return slices.ContainsFunc(t.trail(), func(past decide.Past) bool { return numbers(newControl(&past.Control), n) })
}

// isPathOf reports whether path has the number n after the name of a sort that the item speaks of: /orders/7.
func (t *turn) isPathOf(path, n string) bool {
	before, _, found := strings.Cut(path+"/", "/"+n+"/")
	return found && listFit(newControl(&page.Control{Name: before[strings.LastIndexByte(before, '/')+1:]}), t.sorts()) > 0
}

// nameOf returns the words of a place without those for its sort, the "shop" of "shop database",
// unless the page itself has them together.
func (t *turn) nameOf(place string) terms {
	name, parts := placeTerms(place), strings.Fields(place)
	if len(parts) == 2 && t.isSort(parts[0]) && isNumber(termsOf(parts[1])) {
		return termsOf(parts[1])
	}
	if len(name) == 0 && len(parts) == 1 && isPlural(place) && slices.Contains(t.listedSorts(), termsOf(place)[0]) {
		return termsOf(place) // "products" is the name of a list
	}
	whole := termsOf(place)
	if len(parts) < 2 || len(name) == 0 || slices.ContainsFunc(t.all, func(c *control) bool { return words.Index(c.name, whole) >= 0 }) {
		return name
	}
	switch last := len(parts) - 1; {
	case t.isSortWord(parts[last]):
		return termsOf(strings.Join(parts[:last], " "))
	case t.isSortWord(parts[0]) && (!isCommonWord(parts[1]) || namesPerson(name) && len(name) > 1 && !strings.HasPrefix(parts[1], "manage")):
		return placeTerms(strings.Join(parts[1:], " "))
	}
	return name
}

// isSortWord reports whether word names a sort of thing, and has no capital that would make it part of a name.
func (t *turn) isSortWord(word string) bool { return isCommonWord(word) && t.isSort(word) }

// namesPerson tells "user bob" from "user settings".
func namesPerson(name terms) bool { return peopleWords.is(name[:1]) && !settingsWords.in(name) }

// placeOf returns w's words, were it the name of a place.
func (t *turn) placeOf(w *want) terms {
	if w.Exact && isPlaceCue(w.Cue) || w.isName() && t.item.Creates() {
		return termsOf(w.Value)
	}
	return t.nameOf(strings.TrimSpace(w.Label + " " + w.Value))
}

// placeTerms drops the nouns that only say what sort of place it is, unless a
// capital shows that one is its name.
func placeTerms(place string) terms {
	all := termsOf(place)
	if named := all.without(placeNouns); len(named) > 0 || isLower(place) {
		return named
	}
	return all[:min(1, len(all))]
}

func isPlaceCue(cue string) bool {
	return isOneOf(cue, "in", "on", "to", "from", "of", "for", "under", "inside", "at", "into")
}

// isGrounded reports whether w only says where the task is done, and the page agrees.
func (t *turn) isGrounded(w *want) bool {
	// Where a thing is to go, or what it is to become, is not where it is.
	isOutcome := isOneOf(w.Cue, "to", "into", "as") && t.item.Kind == goal.Task && !t.item.TakesDetails() && !t.item.Target.Here
	if w.Toggle || w.Secret != "" || t.item.Verb == "rename" && w.isName() || isOutcome && t.item.Verb != "add" {
		return false
	}
	place := t.placeOf(w)
	if len(place) == 0 {
		return w.Value != ""
	}
	if t.grounding(place) == 1 {
		return true
	}
	// The last word may only say what sort of place it is.
	if w.IsLoose() && isPlaceCue(w.Cue) && len(place) > 1 && t.grounding(place[:len(place)-1]) == 1 && w.Value[len(w.Value)-1] >= 'a' {
		return true
	}
	if t.item.Creates() && w.IsLoose() && isLower(w.Value) && isPlaceCue(w.Cue) && wholeSiteWords.is(place) && !t.towards(place).isSure() {
		return true
	}
	// "A bug report" describes the form, and names no value.
	said := slices.Concat(t.identityTerms(), t.submitTerms())
	return w.Cue == "a" && isLower(w.Value) && (len(w.phrase) == 1 || w.phrase[:len(w.phrase)-1].shareIn(said) > 0)
}

func (t *turn) submitTerms() (all terms) {
	for _, c := range t.controls {
		if c.Submits {
			all = append(all, c.name...)
		}
	}
	return all
}
