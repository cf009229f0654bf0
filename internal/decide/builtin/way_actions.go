package builtin

import (
	"slices"

	"github.com/jink/jink/internal/page"
)

// rowMenu opens the hidden actions of the row that place names.
func (t *turn) rowMenu(place terms, sought *aim) moves {
	matches := t.rank(func(c *control) bool {
		if c.Expanded || c.IsField() || c.isChrome() {
			return false
		}
		return c.Reveals != "" || c.Row != "" && (c.Collapsed || menuWords.is(c.name) || c.isButton() && c.says(menuWords))
	}, func(c *control) float64 {
		isRows := c.isIcon() || c.says(menuWords) || t.hasTwin(c) || place.shareIn(c.name) == 1 || c.Offers(page.Hover) && !c.Collapsed
		mayHide := c.Reveals == "" || bestHidden(c, sought.score) >= doubtful
		if !isRows || !mayHide || place.shareIn(slices.Concat(c.name, c.row.leading())) < 1 || t.unfold(c, likely) == nil {
			return 0
		}
		return likely * rowFit(c, place)
	})
	if len(matches) == 0 {
		return nil
	}
	return t.unfold(matches[0].control, matches[0].probability)
}

var actionMenuWords = &vocabulary{list: "more, actions, more actions, other actions, more options, ellipsis, kebab"}

// actionMenus returns the presses on the menus of unknown contents in which a page keeps what
// else can be done to its thing: "More", and "Mark" for a change of state.
func (t *turn) actionMenus() (next moves) {
	for _, c := range t.controls {
		if !c.isButton() || !c.isPressable() || c.Submits || c.Expanded || c.Reveals != "" || t.hasTwin(c) && c != t.pageMenu() || t.tried(page.Click, c) {
			continue
		}
		marks := slices.Equal(c.name, terms{"mark"}) && isOneOf(t.item.Verb, "flag", "unflag", "star")
		if marks || actionMenuWords.is(c.name) {
			next = append(next, t.click(c, sure+when(marks, rivalMargin))...)
		}
	}
	return next
}

var dotsWords = &vocabulary{list: "dot, dots, ellipsis, kebab, overflow, ..., ⋯, ⋮"}

// isDotsMenu reports whether place describes a menu by its icon: "the three-dot menu".
func isDotsMenu(place string) bool { return isLower(place) && dotsWords.in(termsOf(place)) }

// dotsMenu returns the page's own menu, if the item says to look in the one with three dots and names no row.
func (t *turn) dotsMenu(places []terms) *control {
	if len(places) > 0 || !slices.ContainsFunc(t.item.Target.Within, isDotsMenu) {
		return nil
	}
	if menu := t.pageMenu(); menu != nil && !t.tried(page.Click, menu) {
		return menu
	}
	return nil
}

// pageMenu returns the one menu of further actions that belongs to no entry of a list, or nil.
func (t *turn) pageMenu() *control {
	menus := filter(t.controls, func(c *control) bool {
		return c.isButton() && c.isPressable() && c.Columns == "" && len(c.row.cells()) <= 2 && (actionMenuWords.is(c.name) || dotsWords.in(c.markupTerms()))
	})
	if len(menus) != 1 {
		return nil
	}
	return menus[0]
}

var detailWords = &vocabulary{list: "details, metadata, properties, settings"}

// editorOfThing returns the press that opens the form of the thing on show, where many apps keep Delete and the like.
func (t *turn) editorOfThing() moves {
	noun, thing := termsOf(t.item.Target.Noun), termsOf(t.item.Target.Name)
	editors := filter(t.controls, func(c *control) bool {
		isOwn := len(c.name) == 1 || len(c.name) == 2 && (noun.shareIn(c.name) > 0 || detailWords.in(c.name))
		return c.isPressable() && !c.Submits && slices.Index(c.name, "edit") == 0 && isOwn && (c.Row == "" || c.Overlay != 0 || thing.shareIn(termsOf(c.Section)) == 1) && !t.hasTwin(c) && !t.tried(page.Click, c)
	})
	if len(editors) != 1 || !isInstant(termsOf(t.item.Verb)) {
		return nil
	}
	return t.click(editors[0], sure)
}
